// Shows an EPUB, a chapter or a spread at a time, and keeps the next one ready.

import { t } from "../../text/words.js";
import { appearance, isDark, stepTypeSize } from "../appearance.js";
import { headingsAround, progressAt } from "../sections.js";
import { isDoublePage, layOutFixed } from "./fixed.js";
import { Flow } from "./flow.js";
import { fetchText, Leaf } from "./leaf.js";
import { spreadsOf } from "./spreads.js";
import { chapterStatus } from "./status.js";

/** In milliseconds. Laying the next chapter out at once would hold up the first turns in this one. */
const preloadDelay = 400;

/** @typedef {{leaf: Leaf, flow?: Flow, layout?: string}} Page `layout` is what it was last laid out for. */

/** @implements {BookView} */
export class EPUBView extends EventTarget {
  /**
   * Called with each document before it is shown.
   * @type {(leaf: Leaf) => void}
   */
  onLoad = () => {};

  hasSpaces = true;

  #sheet;
  #signal;
  /** @type {Map<number, Promise<Page>>} By index in the spine */
  #pages = new Map();
  /** @type {Page[]} */
  #shown = [];
  #index = 0;
  #layout = "";
  #zoom = 1;
  /**
   * The offset that was last gone to or measured. It outlasts a change of layout, so that many do not make it drift.
   * @type {number | undefined}
   */
  #offset;
  /** Where script last scrolled to. Any other position is the reader's doing. */
  #placed = 0;
  /** @type {Promise<unknown>} */
  #work = Promise.resolve();
  #preloading = 0;
  /** @type {Map<number, Map<string | undefined, number>>} By section, the offsets of its anchors in the contents */
  #anchorOffsets = new Map();

  /**
   * @param {Publication} publication
   * @param {HTMLElement} sheet
   * @param {AbortSignal} signal
   */
  constructor(publication, sheet, signal) {
    super();
    this.publication = publication;
    this.sizes = publication.sizes;
    this.contents = publication.contents;
    this.rightToLeft = publication.rightToLeft;
    this.#sheet = sheet;
    this.#signal = signal;
    sheet.dir = this.rightToLeft ? "rtl" : "ltr";
    signal.addEventListener("abort", () => clearTimeout(this.#preloading));
  }

  get surfaces() {
    return this.#shown.map(({ leaf }) => leaf);
  }

  /** Nothing while a fixed page is shown. */
  get flow() {
    return this.#shown[0]?.flow;
  }

  get #section() {
    return this.publication.readingOrder[this.#index]?.section ?? 0;
  }

  get place() {
    this.#offset ??= this.flow?.firstOffset ?? 0;
    const fraction = this.flow && this.flow.position / this.flow.length;
    return { section: this.#section, offset: this.#offset, fraction };
  }

  get progress() {
    const { flow } = this;
    const last = this.surfaces.at(-1)?.section ?? 0;
    return progressAt(this.sizes, last, flow && !flow.isAtEnd ? flow.position / flow.length : 1);
  }

  get status() {
    const [leaf] = this.surfaces;
    const place = t("{percent}%", { percent: Math.round(this.progress * 100) });
    return { ...(leaf && chapterStatus(this.publication, leaf, this.flow)), place };
  }

  get screen() {
    return `${this.#index} ${this.flow ? Math.round(this.flow.position / this.flow.stride) : 0}`;
  }

  get scrollAxis() {
    if (!this.flow) return this.#zoom > 1 || appearance.fit === "width" ? "y" : undefined;
    return this.flow.isScrolling ? this.flow.axis : undefined;
  }

  /** @param {1 | -1} step */
  canScroll(step) {
    return !this.flow || (step > 0 ? !this.flow.isAtEnd : this.flow.position >= 1);
  }

  /** @param {Place} place */
  show({ section, offset, anchor, fraction }) {
    return this.#inTurn(async () => {
      const wanted = Math.min(Math.max(section, 0), this.sizes.length - 1);
      const index = this.publication.readingOrder.findIndex((entry) => entry.section === wanted);
      // Of a file that is repeated, the copy on the screen is meant.
      await this.#open(wanted === this.#section ? this.#index : Math.max(index, 0), (flow) => {
        if (offset !== undefined) return flow.positionOfPlace(offset, fraction);
        return fraction === undefined ? flow.positionOfAnchor(anchor) : fraction * flow.length;
      });
      this.#offset = offset;
      this.#announce("arrived");
    });
  }

  /** @param {1 | -1} step */
  turn(step) {
    return this.#inTurn(async () => {
      if (!this.flow?.turn(step)) {
        const index = this.#neighbour(step)?.at(step > 0 ? 0 : -1);
        if (index === undefined) return false;
        await this.#open(index, (flow) => (step > 0 ? 0 : flow.lastPosition));
      }
      this.#moved();
      return true;
    });
  }

  /**
   * Goes on to the next document that meets a condition, as reading aloud does. Resolves to false if there is none.
   * @param {(entry: SpineEntry) => unknown} condition
   */
  skipAhead(condition) {
    return this.#inTurn(async () => {
      const last = this.#spreadOf(this.#index).at(-1) ?? 0;
      const index = this.publication.readingOrder.findIndex((it, place) => place > last && it.linear && condition(it));
      if (index < 0) return false;
      await this.#open(index, () => 0);
      this.#moved();
      return true;
    });
  }

  /** @param {number} position In the flow that is shown, to which reading aloud has come */
  keepUpWith(position) {
    if (!this.flow || this.flow.isOnScreen(position + (this.flow.isScrolling ? this.flow.size / 5 : 0))) return;
    this.flow.moveTo(position);
    this.#moved();
  }

  /** @param {Place} place */
  isOnScreen({ section, offset = 0 }) {
    const page = this.#shown.find(({ leaf }) => leaf.section === section);
    if (!page?.flow) return page !== undefined;
    return offset === this.place.offset || page.flow.isOnScreen(page.flow.positionOfOffset(offset));
  }

  /** @param {number} section */
  async textOf(section) {
    const entry = this.entryOf(section);
    if (!entry) return "";
    const text = await fetchText(entry);
    this.#noteAnchors(section, text);
    return text.searchable;
  }

  /**
   * @param {number} section
   * @param {number} offset
   */
  labelOf(section, offset) {
    const anchors = this.#anchorOffsets.get(section);
    const isFirst = (/** @type {Heading} */ it) => it === this.contents.find((other) => other.section === section);
    // In a section that has not been read yet, only the first chapter is sure to have begun.
    const start = (/** @type {Heading} */ it) => anchors?.get(it.anchor) ?? (isFirst(it) ? 0 : Infinity);
    return headingsAround(this.contents, section, (heading) => start(heading) - offset).current?.title ?? "";
  }

  /** @param {number} section */
  entryOf(section) {
    return this.publication.readingOrder.find((entry) => entry.section === section);
  }

  /**
   * A place in the book, or an address outside it.
   * @param {Element} link
   * @returns {Place | string | undefined}
   */
  targetOf(link) {
    const read = (/** @type {string[]} */ ...names) => names.map((it) => link.getAttribute(it)).find((it) => it) ?? "";
    // The second of each is how a plain chapter has it.
    const section = read("data-satchel-section", "data-section");
    if (section) return { section: Number(section), anchor: read("data-satchel-anchor", "data-target") };
    const address = read("data-satchel-outside", "href");
    return /^(https?|mailto):/i.test(address) ? address : undefined;
  }

  /** @param {1 | -1} step */
  resize(step) {
    if (this.flow) stepTypeSize(step);
    else this.#zoom = Math.min(Math.max(this.#zoom * 1.5 ** step, 1), 5);
    return this.refit();
  }

  refit() {
    return this.#inTurn(async () => {
      if (this.#layout === this.#wantedLayout) return;
      const { offset, fraction } = this.place;
      await this.#open(this.#index, (flow) => flow.positionOfPlace(offset, fraction));
      this.#offset = offset;
      this.#announce("arrived");
    });
  }

  /** All that a layout depends on. */
  get #wantedLayout() {
    return JSON.stringify([this.#sheet.offsetWidth, this.#sheet.offsetHeight, this.#zoom, appearance, isDark()]);
  }

  /**
   * One thing is done at a time, so that a key that is pressed while a chapter loads counts once it has.
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    // The frames of a book that has been closed are gone.
    const result = this.#work.then(() => (this.#signal.aborted ? new Promise(() => {}) : work()));
    this.#work = result.catch(() => undefined);
    return /** @type {Promise<T>} */ (result);
  }

  get #spreads() {
    const isLandscape = this.#sheet.offsetWidth > this.#sheet.offsetHeight && appearance.fit !== "width";
    return spreadsOf(this.publication.readingOrder, isLandscape, this.rightToLeft);
  }

  /** @param {number} index */
  #spreadOf(index) {
    return this.#spreads.find((spread) => spread.includes(index)) ?? [index];
  }

  /**
   * What a turn leads to. It passes over what only a link leads to.
   * @param {1 | -1} step
   */
  #neighbour(step) {
    const spreads = this.#spreads;
    const current = spreads.findIndex((spread) => spread.includes(this.#index));
    const onward = step > 0 ? spreads.slice(current + 1) : spreads.slice(0, current).reverse();
    return onward.find(([index = 0]) => this.publication.readingOrder[index]?.linear);
  }

  /**
   * @param {number} index
   * @param {(flow: Flow) => number} position
   */
  async #open(index, position) {
    // Only once they have loaded is it known whether one of them is a double page.
    await Promise.all(this.#spreadOf(index).map((member) => this.#load(member)));
    const spread = this.#spreadOf(index);
    const pages = await this.#prepare(spread);
    const hadFocus = this.surfaces.some(({ frame }) => frame === document.activeElement);
    const isSame = pages.length === this.#shown.length && pages[0] === this.#shown[0];
    for (const page of this.#shown) if (!pages.includes(page)) page.leaf.setShown(false);
    for (const [order, { leaf }] of pages.entries()) {
      leaf.box.style.order = String(order);
      leaf.setShown(true);
    }
    this.#sheet.querySelector(":scope > .hint")?.remove();
    this.#shown = pages;
    this.#index = index;
    this.#layout = pages[0]?.layout ?? "";
    this.flow?.moveTo(position(this.flow));
    this.#placed = this.flow?.position ?? 0;
    if (!isSame) this.#sheet.scrollTo(0, 0);
    if (hadFocus && !isSame) this.#sheet.focus();
    this.#announce("drawn");
    clearTimeout(this.#preloading);
    this.#preloading = setTimeout(() => this.#preload(), preloadDelay);
  }

  /**
   * Loads the pages of a spread and lays them out, unless that has been done.
   * @param {number[]} spread
   */
  async #prepare(spread) {
    const pages = await Promise.all(spread.map((index) => this.#load(index)));
    const layout = this.#wantedLayout;
    const [first] = pages;
    if (!first?.flow) layOutFixed(pages.map(({ leaf }) => leaf), this.#sheet, this.#zoom);
    else if (first.layout !== layout) await first.flow.layOut(this.#sheet);
    for (const page of pages) page.layout = layout;
    return pages;
  }

  /** @param {number} index */
  #load(index) {
    const entry = /** @type {SpineEntry} */ (this.publication.readingOrder[index]);
    const load = async () => {
      const leaf = await Leaf.load(entry, this.#sheet);
      this.onLoad(leaf);
      if (entry.fixed && isDoublePage(leaf.document)) entry.side ??= "center";
      this.#noteAnchors(leaf.section, leaf.text);
      leaf.window.addEventListener("scroll", () => this.#scrolled(leaf));
      leaf.document.addEventListener("focusin", () => this.#focused(leaf));
      return { leaf, flow: entry.fixed ? undefined : new Flow(leaf, this.rightToLeft) };
    };
    if (!this.#pages.has(index)) this.#pages.set(index, load());
    return /** @type {Promise<Page>} */ (this.#pages.get(index));
  }

  /** Gets the next spread ready, keeps the one before, and lets the rest go. */
  async #preload() {
    const next = this.#neighbour(1) ?? [];
    await Promise.all(next.map((index) => this.#load(index)));
    await this.#inTurn(async () => {
      const near = [this.#neighbour(-1) ?? [], this.#spreadOf(this.#index), this.#neighbour(1) ?? []];
      for (const [index, page] of this.#pages) {
        if (near.flat().includes(index)) continue;
        this.#pages.delete(index);
        page.then(({ leaf }) => leaf.box.remove());
      }
      if (next.length > 0 && String(next) === String(near[2])) await this.#prepare(next);
    });
  }

  /**
   * @param {number} section
   * @param {import("../text.js").SectionText} text
   */
  #noteAnchors(section, text) {
    const offsetOf = (/** @type {string | undefined} */ anchor) => {
      const element = anchor && text.root.ownerDocument.getElementById(anchor);
      return element && text.root.contains(element) ? text.offsetOf(element, 0) : 0;
    };
    const headings = this.contents.filter((heading) => heading.section === section);
    this.#anchorOffsets.set(section, new Map(headings.map(({ anchor }) => [anchor, offsetOf(anchor)])));
  }

  /** @param {Leaf} leaf */
  #scrolled(leaf) {
    const { flow } = this;
    const isReaders = leaf === this.surfaces[0] && this.#shown[0]?.layout === this.#wantedLayout;
    if (!flow || !isReaders || Math.abs(flow.position - this.#placed) < 1) return;
    // The browser's own search, or a selection that is dragged, scrolls to anywhere on a page.
    if (!flow.isScrolling) flow.moveTo(flow.position + flow.size / 2);
    if (Math.abs(flow.position - this.#placed) >= 1) this.#moved();
  }

  /**
   * The Tab key may go to a link on another page.
   * @param {Leaf} leaf
   */
  #focused(leaf) {
    const element = leaf.document.activeElement;
    if (leaf !== this.surfaces[0] || !this.flow || this.flow.isScrolling || !element?.matches(":focus-visible")) return;
    this.flow.moveTo(this.flow.positionOfElement(element));
  }

  #moved() {
    this.#offset = undefined;
    this.#placed = this.flow?.position ?? 0;
    this.#announce("arrived");
    this.#announce("moved");
  }

  /** @param {string} name */
  #announce(name) {
    this.dispatchEvent(new Event(name));
  }
}
