// Names the largest towns in view, so that a map with no tiles still gives its bearings.

import { make } from "../browser/dom.js";
import { storedTowns } from "../offline/basemap.js";
import { isInBox } from "../offline/geography.js";
import { nearest } from "./pin.js";

const labelLimit = 14;
/** In pixels, between the middles of two names. */
const spacing = { x: 90, y: 26 };

/**
 * @param {LeafletMap} map
 * @param {AbortSignal} signal
 */
export async function labelTowns(map, signal) {
  const towns = await storedTowns();
  if (signal.aborted) return;
  /** @type {LeafletMarker[]} */
  let labels = [];
  const redraw = () => {
    for (const label of labels) label.remove();
    labels = chosen(towns, map).map(({ name, position }) => {
      const icon = L.divIcon({ html: make("span", {}, name), className: "town", iconSize: [0, 0] });
      return L.marker(position, { icon, interactive: false, keyboard: false, zIndexOffset: -2000 }).addTo(map);
    });
  };
  map.on("moveend", redraw);
  redraw();
}

/**
 * @param {Town[]} towns The largest first
 * @param {LeafletMap} map
 */
function chosen(towns, map) {
  const box = map.getBounds().toBBoxString().split(",").map(Number);
  /** @type {{name: string, position: Coordinates, x: number, y: number}[]} */
  const labels = [];
  for (const [name, latitude, longitude] of towns) {
    if (labels.length === labelLimit) break;
    if (!isInBox({ latitude, longitude }, box)) continue;
    /** @type {Coordinates} */
    const position = [latitude, nearest(longitude, map.getCenter().lng)];
    const { x, y } = map.latLngToContainerPoint(position);
    const isCrowded = labels.some((it) => Math.abs(it.x - x) < spacing.x && Math.abs(it.y - y) < spacing.y);
    if (!isCrowded) labels.push({ name, position, x, y });
  }
  return labels;
}
