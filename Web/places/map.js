// A Leaflet map in one of the page's frames: of all places, of one, or for choosing a position.

import { loadFile, make, one } from "../browser/dom.js";
import { positionIn } from "../browser/locate.js";
import { isOnline } from "../server/connection.js";
import { t } from "../text/words.js";
import { pinAt, streetZoom } from "./pin.js";
import { PlacesLayer } from "./places.js";
import { labelTowns } from "./towns.js";

/**
 * Runs until the signal is aborted.
 * @param {HTMLElement} frame
 * @param {AbortSignal} signal
 */
export async function showMap(frame, signal) {
  await Promise.all([loadFile("/leaflet/leaflet.min.js"), loadFile("/leaflet/leaflet.css")]);
  if (signal.aborted) return;
  const role = frame.dataset.map;
  const canvas = one(":scope > div", HTMLElement, frame);
  const options = { attributionControl: false, minZoom: 1, maxZoom: 19, scrollWheelZoom: role === "places" };
  const map = L.map(canvas, {
    ...options,
    // A map that is removed in the middle of zooming throws.
    zoomAnimation: false,
    // In Safari, Leaflet 1.7 would add a click of its own to each real one, which closes the popup just opened.
    tap: false,
    // The one that Leaflet adds by itself has English labels.
    zoomControl: false,
  });
  L.control.zoom({ zoomInTitle: t("Zoom in"), zoomOutTitle: t("Zoom out") }).addTo(map);
  const resizing = new ResizeObserver(() => map.invalidateSize());
  signal.addEventListener("abort", () => {
    resizing.disconnect();
    map.remove();
  });
  if (role === "places") new PlacesLayer(map, frame, signal).start();
  else showOne(map, frame, signal);
  resizing.observe(canvas);
  if (frame.dataset.tiles) addTiles(map, frame.dataset.tiles, signal);
  if (!isOnline && isSecureContext) await labelTowns(map, signal);
}

/**
 * OpenStreetMap asks for a Referer, and that only the tiles on screen are fetched.
 * @param {LeafletMap} map
 * @param {string} template
 * @param {AbortSignal} signal
 */
function addTiles(map, template, signal) {
  const Tiles = L.TileLayer.extend({
    createTile(coordinates, done) {
      const tile = make("img", { alt: "", referrerPolicy: "strict-origin" });
      tile.onload = () => done(undefined, tile);
      tile.onerror = (error) => done(error, tile);
      // WebKit asks for the image at once, so this has to come after the policy.
      // The fragment has the service worker take the browser's own copy.
      tile.src = this.getTileUrl(coordinates) + (isOnline ? "" : "#seen");
      return tile;
    },
  });
  new Tiles(template, { maxZoom: 19, updateWhenIdle: true, updateWhenZooming: false }).addTo(map);
  // A page that was loaded before the setting changed may show only the old server's tiles.
  const reload = (/** @type {SecurityPolicyViolationEvent} */ { effectiveDirective }) => {
    const [visit] = performance.getEntriesByType("navigation");
    if (effectiveDirective === "img-src" && visit?.name !== location.href) location.reload();
  };
  document.addEventListener("securitypolicyviolation", reload, { signal });
}

/**
 * In a form, the pin follows the position's field, and a tap on the map fills that in.
 * @param {LeafletMap} map
 * @param {HTMLElement} frame
 * @param {AbortSignal} signal
 */
function showOne(map, frame, signal) {
  const field = frame.closest("form")?.querySelector("[name=position]");
  /** @type {LeafletMarker | undefined} */
  let pin;
  const show = (/** @type {string | undefined} */ text, isTap = false) => {
    const position = positionIn(text);
    pin?.remove();
    if (!position) return;
    if (!isTap) map.setView([position.latitude, position.longitude], streetZoom, { animate: false });
    pin = pinAt(position, frame.dataset.icon ?? "pin", "").addTo(map);
  };
  const lookAround = () => {
    const around = positionIn(frame.closest("form")?.dataset.around);
    if (around && !pin) map.setView([around.latitude, around.longitude], streetZoom - 3, { animate: false });
  };
  map.setView([25, 0], 1);
  if (!(field instanceof HTMLInputElement)) return show(frame.dataset.position);
  show(field.value);
  lookAround();
  field.addEventListener("input", () => show(field.value), { signal });
  field.addEventListener("satchel:suggested", lookAround, { signal });
  map.on("click", ({ latlng }) => {
    field.value = `${latlng.lat.toFixed(5)}, ${latlng.wrap().lng.toFixed(5)}`;
    show(field.value, true);
    field.dispatchEvent(new Event("change"));
  });
}
