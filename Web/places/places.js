// The pins of the Places screen. The server gathers them into clusters for the part of the map that is shown.

import { all, make, one } from "../browser/dom.js";
import { locate, positionIn } from "../browser/locate.js";
import { toast } from "../browser/toast.js";
import { withParameters } from "../pages/load.js";
import { visit } from "../pages/navigation.js";
import { view } from "../pages/view.js";
import { get } from "../server/api.js";
import { isOnline } from "../server/connection.js";
import { messageOf } from "../server/request.js";
import { t, tn } from "../text/words.js";
import { nearest, pinAt, streetZoom, townZoom } from "./pin.js";

/** @typedef {Position & {count?: number, box?: number[], id?: string, title?: string, icon?: string}} Pin */
/** @typedef {Pin & {item?: string, text?: string}} PinOrNote */

/** With any of these, notes in books are left off the map. */
const narrowingFilters = ["person", "category", "minRating", "town", "country", "tag"];

export class PlacesLayer {
  /**
   * By what each shows, so that a pin that has not changed keeps its open label and its focus.
   * @type {Map<string, LeafletMarker>}
   */
  #markers = new Map();
  /** @type {LeafletMarker | undefined} */
  #here;
  #turn = 0;
  #map;
  #frame;
  #signal;

  /**
   * @param {LeafletMap} map
   * @param {HTMLElement} frame
   * @param {AbortSignal} signal
   */
  constructor(map, frame, signal) {
    this.#map = map;
    this.#frame = frame;
    this.#signal = signal;
  }

  start() {
    const [signal, state] = [this.#signal, this.#frame.dataset];
    const middle = positionIn(state.middle) ?? { latitude: 25, longitude: 0 };
    this.#map.setView([middle.latitude, middle.longitude], Number(state.zoom ?? 1));
    this.#map.on("moveend", () => this.#load());
    for (const type of ["pointerdown", "wheel", "keydown"]) {
      this.#frame.addEventListener(type, () => (state.moved = ""), { signal, capture: true, passive: true });
    }
    for (const type of ["satchel:updated", "satchel:extended"]) {
      document.addEventListener(type, () => this.#frame.isConnected && this.#followList(), { signal });
    }
    const goHere = () => this.#showHere(true).catch((error) => toast(messageOf(error)));
    one("[data-locate]", HTMLElement, this.#frame).addEventListener("click", goHere, { signal });
    navigator.permissions
      ?.query({ name: "geolocation" })
      .then((permission) => (permission.state === "granted" ? this.#showHere(false) : undefined))
      .catch(() => undefined);
    this.#followList();
  }

  get #filters() {
    const query = new URL(view().dataset.source ?? "/", location.href).searchParams;
    return new URLSearchParams([...query].filter(([name, value]) => value && name !== "open"));
  }

  /** Until someone moves the map, and again with each new filter, it shows the top of the list. */
  #followList() {
    const state = this.#frame.dataset;
    if (state.filters !== String(this.#filters)) delete state.moved;
    state.filters = String(this.#filters);
    const near = positionIn(this.#filters.get("near") ?? undefined);
    if (near) this.#markHere(near);
    const rows = all("main li[data-position]:not([hidden])").slice(0, 20);
    const listed = rows.flatMap((row) => positionIn(row.dataset.position) ?? []);
    if (state.moved === undefined) this.#fit(near ? [near, ...listed] : listed);
    this.#load();
  }

  /** @param {Position[]} positions */
  #fit(positions) {
    const around = positions[0]?.longitude ?? 0;
    /** @type {Coordinates[]} */
    const points = positions.map(({ latitude, longitude }) => [latitude, nearest(longitude, around)]);
    // With no connection there may be no tiles, and only a wider view has a town's name in it.
    const closest = isOnline ? streetZoom : townZoom;
    const maxZoom = Math.max(closest, this.#frame.dataset.moved === undefined ? 0 : this.#map.getZoom() + 3);
    if (points.length > 0) this.#map.fitBounds(points, { padding: [44, 44], maxZoom, animate: false });
  }

  /** @param {boolean} isAsked */
  async #showHere(isAsked) {
    const position = await locate();
    if (this.#signal.aborted) return;
    this.#markHere(position);
    if (isAsked || !document.querySelector("main li[data-position]")) {
      this.#map.setView([position.latitude, position.longitude], streetZoom - 1, { animate: false });
    }
  }

  /** @param {Position} position */
  #markHere(position) {
    this.#here?.remove();
    this.#here = pinAt(position, "", "").addTo(this.#map);
  }

  /**
   * @param {string} box
   * @param {number} zoom
   * @returns {Promise<{pins: Pin[], notes: PinOrNote[]}>}
   */
  #ask(box, zoom) {
    return get(`map?${this.#filters}&box=${box}&zoom=${zoom}`);
  }

  async #load() {
    const [turn, middle, zoom] = [++this.#turn, this.#map.getCenter(), this.#map.getZoom()];
    Object.assign(this.#frame.dataset, { middle: `${middle.lat.toFixed(5)},${middle.wrap().lng.toFixed(5)}`, zoom });
    const answer = await this.#ask(this.#map.getBounds().toBBoxString(), zoom).catch(() => undefined);
    if (!answer || turn !== this.#turn || this.#signal.aborted) return;
    const isFiltered = narrowingFilters.some((name) => this.#filters.has(name));
    const notes = isFiltered ? [] : answer.notes.map((note) => ({ ...note, icon: "book" }));
    const pins = [...answer.pins, ...notes].map((pin) => ({ ...pin, longitude: nearest(pin.longitude, middle.lng) }));
    const old = this.#markers;
    this.#markers = new Map(pins.map((pin) => [JSON.stringify(pin), old.get(JSON.stringify(pin)) ?? this.#draw(pin)]));
    for (const [key, marker] of old) if (!this.#markers.has(key)) marker.remove();
  }

  /** @param {PinOrNote} pin */
  #draw(pin) {
    const title = titleOf(pin);
    const marker = pinAt(pin, pin.box ? (pin.count ?? 0) : (pin.icon ?? "pin"), title).addTo(this.#map);
    Object.assign(marker.getElement(), { role: "button", ariaLabel: title });
    if (pin.box) {
      const open = () => this.#open(pin).catch((error) => toast(messageOf(error)));
      marker.getElement().addEventListener("keydown", ({ key }) => key === "Enter" && open());
      return marker.on("click", open);
    }
    const href = pin.item ? `/items/${pin.item}/read?note=${pin.id}` : `/items/${pin.id}`;
    const link = make("a", { href, dir: "auto" }, make("b", {}, title), pin.text ?? "");
    return marker.bindPopup(link, { closeButton: false, offset: [0, -8] });
  }

  /**
   * Zooms in on a cluster. If its places are all at one spot, no zoom would part them, so they are listed.
   * @param {Pin} cluster
   */
  async #open(cluster) {
    const { pins } = await this.#ask(String(cluster.box), 30);
    const [only] = pins.length === 1 ? pins : [];
    const inner = only?.box ? (await this.#ask(String(only.box), 30)).pins : pins;
    if (this.#signal.aborted) return;
    if (inner.length > 1 && this.#map.getZoom() < 19) return this.#fit(inner);
    const near = `${cluster.latitude.toFixed(6)},${nearest(cluster.longitude, 0).toFixed(6)}`;
    await visit(withParameters(view().dataset.source ?? "/places", { near, within: "500" }), "update");
  }
}

/** @param {PinOrNote} pin */
function titleOf({ item, title, count = 0 }) {
  if (item) return t("Note in {title}", { title: title ?? "" });
  return title ?? tn("{count} place", "{count} places", count);
}
