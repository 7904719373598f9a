// Where the reader is, which is kept on the server, and where they have only gone to look.

import { newestUnsent, submit } from "../changes/outbox.js";
import { get } from "../server/api.js";
import { placeAt } from "./sections.js";

/** So many screens after a jump, the way back is no longer offered. */
const screensToSettle = 5;
/** In milliseconds. Someone who leafs through those screens faster is still only looking. */
const timeToSettle = 60000;
const saveDelay = 1000;

/**
 * A change that this device has not sent yet is newer than what the server has.
 * @param {Item} item
 * @param {number[]} sizes
 * @param {string | undefined} shownFormat
 * @returns {Place | undefined}
 */
function lastPlace(item, sizes, shownFormat) {
  const { section, offset = 0, progress = 0, format } = newestUnsent(item.id, "location") ?? item.location ?? {};
  if (section === undefined) return undefined;
  const within = placeAt(sizes, progress);
  // Of a place in another of the book's formats, only how far into the book it is means anything here.
  if (format !== shownFormat) return within;
  return { section, offset, fraction: within.section === section ? within.fraction : undefined };
}

/** Sends "changed" when `origin` has, and "steered" when the reader has chosen another place. */
export class Journey extends EventTarget {
  /**
   * Where the reader was before a jump, for as long as they are offered the way back.
   * @type {Place | undefined}
   */
  origin;
  /** Whether they have followed a link, a note or a search. The saved place then stays at the origin. */
  isAway = false;

  #id;
  #view;
  #format;
  #jumpedAt = 0;
  /** @type {Set<string>} */
  #screensSinceJump = new Set();
  /** @type {Place | undefined} */
  #saved;
  /** @type {Place | undefined} */
  #unsaved;
  #timer = 0;
  #hasHistoryEntry = false;

  /**
   * @param {Item} item
   * @param {BookView} view
   * @param {string | undefined} format The one that is shown, unless it is the book's usual one
   * @param {AbortSignal} signal
   */
  constructor(item, view, format, signal) {
    super();
    this.#id = item.id ?? "";
    this.#view = view;
    this.#format = format;
    this.#saved = lastPlace(item, view.sizes, format);
    const save = () => this.#save();
    const catchUp = () => this.#catchUp();
    view.addEventListener("moved", () => this.#readOn());
    signal.addEventListener("abort", save);
    addEventListener("pagehide", save, { signal });
    document.addEventListener("visibilitychange", () => (document.hidden ? save() : catchUp()), { signal });
    document.addEventListener("satchel:read-elsewhere", catchUp, { signal });
  }

  /**
   * @param {Place | undefined} asked A place to look at, in place of the saved one
   * @param {Place} start Of a book that has not been opened before
   */
  async begin(asked, start) {
    await this.#view.show(asked ?? this.#saved ?? start);
    if (!this.#saved) this.#notePlace();
    else if (asked) this.#setOrigin(this.#saved, true);
  }

  /**
   * Goes on reading from another place, as chosen in the contents.
   * @param {Place} place
   */
  async goTo(place) {
    this.#setOrigin(this.origin ?? this.#view.place, false);
    await this.#steer(place);
    this.#notePlace();
  }

  /**
   * Looks at another place, as a link does.
   * @param {Place} place
   */
  async visit(place) {
    this.#save();
    // The browser's Back then opens the book again, which is at its saved place.
    if (!this.#hasHistoryEntry) history.pushState(history.state, "");
    this.#hasHistoryEntry = true;
    this.#setOrigin(this.isAway ? this.origin : this.#view.place, true);
    await this.#steer(place);
  }

  async goBack() {
    if (this.origin) await this.#steer(this.origin);
    this.stay();
  }

  stay() {
    this.#setOrigin(undefined, false);
    this.#notePlace();
  }

  /**
   * Resolves to false at an end of the book.
   * @param {1 | -1} step
   */
  async turn(step) {
    const hasTurned = await this.#view.turn(step);
    if (hasTurned) this.dispatchEvent(new Event("steered"));
    return hasTurned;
  }

  /** @param {Place} place */
  async #steer(place) {
    await this.#view.show(place);
    this.dispatchEvent(new Event("steered"));
  }

  /**
   * @param {Place | undefined} origin
   * @param {boolean} isAway
   */
  #setOrigin(origin, isAway) {
    this.origin = origin;
    this.isAway = isAway;
    this.#jumpedAt = performance.now();
    this.#screensSinceJump.clear();
    this.dispatchEvent(new Event("changed"));
  }

  #readOn() {
    if (this.origin) this.#screensSinceJump.add(this.#view.screen);
    const hasReadLong = !this.isAway || performance.now() - this.#jumpedAt > timeToSettle;
    if (this.#screensSinceJump.size >= screensToSettle && hasReadLong) this.#setOrigin(undefined, false);
    if (!this.isAway) this.#notePlace();
  }

  /** It is measured at once, because the page may be gone when it is saved. */
  #notePlace() {
    const { section, offset } = this.#view.place;
    this.#unsaved = { section, offset, progress: this.#view.progress };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), saveDelay);
  }

  #save() {
    clearTimeout(this.#timer);
    if (!this.#unsaved) return;
    submit({ type: "location", item: this.#id, format: this.#format, ...this.#unsaved });
    this.#saved = this.#unsaved;
    this.#unsaved = undefined;
  }

  /** Follows another device that has read on. */
  async #catchUp() {
    const item = await get(`items/${this.#id}`).catch(() => undefined);
    const place = item && lastPlace(item, this.#view.sizes, this.#format);
    const isKnown = place?.section === this.#saved?.section && place?.offset === this.#saved?.offset;
    if (!place || this.#unsaved || isKnown) return;
    this.#saved = place;
    if (this.isAway) return this.#setOrigin(place, true);
    this.#setOrigin(this.origin ?? this.#view.place, false);
    await this.#view.show(place);
  }
}
