// Shows a PDF as one long scroll. Only the pages near the screen are drawn, so its length costs no memory.

import { make } from "../../browser/dom.js";
import { withStorage } from "../../browser/storage.js";
import { messageOf } from "../../server/request.js";
import { t } from "../../text/words.js";
import { headingsAround } from "../sections.js";
import { firstIndex, SectionText } from "../text.js";
import { drawPage } from "./drawing.js";

/** In pixels. */
const widestPage = 900;
const margin = 8;
const overlap = 48;

/** @implements {BookView} */
export class PDFView extends EventTarget {
  rightToLeft = false;
  hasSpaces = false;
  /** @readonly */
  scrollAxis = "y";
  /** All the pages' boxes are in it. */
  pages = make("div", { className: "leaves" });

  #file;
  #sheet;
  #signal;
  #leaves;
  /** @type {Map<number, {surface: Surface, width: number}>} */
  #drawn = new Map();
  #section = 0;
  #zoom;
  #width = 0;
  /** Where script last scrolled to. Any other position is the reader's doing. */
  #placed = 0;
  /** @type {Promise<void> | undefined} */
  #drawing;

  /**
   * @param {import("./file.js").PDFFile} file
   * @param {Heading[]} contents
   * @param {number} shape The first page's width by its height, which stands for the others' until they are drawn
   * @param {HTMLElement} sheet
   * @param {AbortSignal} signal
   */
  constructor(file, contents, shape, sheet, signal) {
    super();
    this.#file = file;
    this.#sheet = sheet;
    this.#signal = signal;
    this.#zoom = Number(withStorage((storage) => storage.getItem(this.#zoomKey))) || 1;
    this.contents = contents;
    this.sizes = Array(file.document.numPages).fill(1);
    this.#leaves = this.sizes.map(() => this.pages.appendChild(make("div", { className: "leaf" })));
    this.pages.style.setProperty("--shape", String(shape));
    sheet.replaceChildren(this.pages);
    this.#setWidth();
    sheet.addEventListener("scroll", () => this.#scrolled(), { signal });
  }

  get surfaces() {
    return [...this.#drawn.values()].map(({ surface }) => surface).sort((left, right) => left.section - right.section);
  }

  get place() {
    const { offsetTop, offsetHeight } = this.#leaf(this.#section);
    const fraction = Math.min(Math.max((this.#sheet.scrollTop - offsetTop) / offsetHeight, 0), 0.99);
    return { section: this.#section, offset: 0, fraction };
  }

  get progress() {
    const isAtEnd = this.#section === this.sizes.length - 1 && !this.canScroll(1);
    return isAtEnd ? 1 : (this.#section + this.place.fraction) / this.sizes.length;
  }

  get status() {
    const place = t("{page} / {total}", { page: this.#section + 1, total: this.sizes.length });
    return { heading: headingsAround(this.contents, this.#section, () => 0).current, place };
  }

  get screen() {
    return String(this.#section);
  }

  /** @param {Place} place */
  async show({ section, offset, fraction = 0 }) {
    this.#goTo(Math.min(Math.max(section || 0, 0), this.sizes.length - 1));
    await this.#drawNear();
    const { offsetTop, offsetHeight } = this.#leaf(this.#section);
    if (fraction > 0.01) this.#scrollTo(offsetTop + fraction * offsetHeight);
    const box = offset ? this.#drawn.get(section)?.surface.text.boxAt(offset) : undefined;
    const sheet = this.#sheet.getBoundingClientRect();
    const isBelow = box && box.bottom > sheet.bottom - overlap;
    if (isBelow) this.#scrollTo(this.#sheet.scrollTop + box.top - sheet.top - sheet.height / 3);
    if (box && box.right > sheet.right) this.#sheet.scrollLeft += box.left - sheet.left - sheet.width / 3;
    this.#drawNear();
    this.#announce("arrived");
  }

  /** @param {1 | -1} step */
  async turn(step) {
    const { scrollTop, clientHeight } = this.#sheet;
    const { offsetTop, offsetHeight } = this.#leaf(this.#section);
    const hidden = step > 0 ? offsetTop + offsetHeight - scrollTop - clientHeight : scrollTop - offsetTop;
    if (hidden > margin) {
      this.#scrollTo(scrollTop + step * Math.min(clientHeight - overlap, hidden + margin));
    } else if (this.#leaves[this.#section + step]) {
      this.#goTo(this.#section + step);
      const rest = this.#leaf(this.#section).offsetHeight + 2 * margin - clientHeight;
      if (step < 0 && rest > 0) this.#scrollTo(this.#sheet.scrollTop + rest);
    } else {
      return false;
    }
    this.#moved();
    return true;
  }

  /** @param {1 | -1} step */
  canScroll(step) {
    const { scrollTop, scrollHeight, clientHeight } = this.#sheet;
    return step > 0 ? scrollTop + clientHeight < scrollHeight - 2 : scrollTop > margin;
  }

  /** @param {Place} place */
  isOnScreen({ section }) {
    return section === this.#section;
  }

  /** @param {number} section */
  async textOf(section) {
    const { items } = await (await this.#file.page(section)).getTextContent();
    return items.map((item) => item.str).join("");
  }

  /** @param {number} section */
  labelOf(section) {
    return t("Page {number}", { number: section + 1 });
  }

  /** @param {1 | -1} step */
  resize(step) {
    return this.zoomBy(1.25 ** step, this.#sheet.clientWidth / 2, 0);
  }

  refit() {
    return this.zoomBy(1, 0, 0);
  }

  /**
   * The point stays where it is on the screen.
   * @param {number} factor
   * @param {number} x From the sheet's left
   * @param {number} y From its top
   */
  async zoomBy(factor, x, y) {
    const sheet = this.#sheet;
    const leaf = this.#leaf(this.#sectionAt(sheet.scrollTop + y));
    const across = (sheet.scrollLeft + x - leaf.offsetLeft) / leaf.offsetWidth;
    const down = (sheet.scrollTop + y - leaf.offsetTop) / leaf.offsetHeight;
    this.#zoom = Math.min(Math.max(this.#zoom * factor, 0.4), 6);
    if (factor !== 1) withStorage((storage) => storage.setItem(this.#zoomKey, String(this.#zoom)));
    if (this.#setWidth()) {
      sheet.scrollLeft = leaf.offsetLeft + across * leaf.offsetWidth - x;
      this.#scrollTo(leaf.offsetTop + down * leaf.offsetHeight - y);
    }
    await this.#drawNear();
  }

  get #zoomKey() {
    return `satchel:zoom:${this.#file.id}`;
  }

  /** Returns whether it has changed. */
  #setWidth() {
    const before = this.#width;
    this.#width = Math.floor(Math.min(this.#sheet.clientWidth - 2 * margin, widestPage) * this.#zoom);
    this.pages.style.setProperty("--width", `${this.#width}px`);
    return this.#width !== before;
  }

  /** @param {number} section */
  #leaf(section) {
    return /** @type {HTMLElement} */ (this.#leaves[section]);
  }

  /** @param {number} top From the top of the first page */
  #sectionAt(top) {
    const isBelow = (/** @type {number} */ it) => this.#leaf(it).offsetTop + this.#leaf(it).offsetHeight > top;
    return firstIndex(this.#leaves.length - 1, isBelow);
  }

  /** @param {number} section */
  #goTo(section) {
    this.#section = section;
    this.#scrollTo(this.#leaf(section).offsetTop - margin);
  }

  /** @param {number} top */
  #scrollTo(top) {
    this.#sheet.scrollTop = top;
    this.#placed = this.#sheet.scrollTop;
  }

  #scrolled() {
    const { scrollTop, clientHeight } = this.#sheet;
    if (Math.abs(scrollTop - this.#placed) < 1) return;
    this.#placed = scrollTop;
    const isAtEnd = scrollTop > 0 && !this.canScroll(1);
    const readingLine = Math.min(clientHeight, this.#leaf(this.#section).offsetHeight) / 2;
    this.#section = isAtEnd ? this.#leaves.length - 1 : this.#sectionAt(scrollTop + readingLine);
    this.#moved();
  }

  #moved() {
    this.#drawNear();
    this.#announce("arrived");
    this.#announce("moved");
  }

  /** One page is drawn at a time and the next is chosen afresh, so that those that have scrolled by are skipped. */
  #drawNear() {
    const drawAll = async () => {
      while (!this.#signal.aborted) {
        const section = this.#nextToDraw();
        if (section === undefined) return;
        await this.#draw(section);
      }
    };
    this.#drawing ??= drawAll().finally(() => (this.#drawing = undefined));
    return this.#drawing;
  }

  /** It also lets go of the pages that are far. */
  #nextToDraw() {
    const { scrollTop, clientHeight } = this.#sheet;
    const first = this.#sectionAt(scrollTop - clientHeight / 2);
    const last = this.#sectionAt(scrollTop + 2 * clientHeight);
    for (const section of this.#drawn.keys()) if (section < first - 1 || section > last + 1) this.#clear(section);
    const near = Array.from({ length: last - first + 1 }, (_, index) => first + index);
    const stale = near.filter((section) => this.#drawn.get(section)?.width !== this.#width);
    return stale.find((section) => section >= this.#section) ?? stale.at(-1);
  }

  /** @param {number} section */
  async #draw(section) {
    const width = this.#width;
    const leaf = this.#leaf(section);
    const page = await drawPage(this.#file, section, width).catch(messageOf);
    this.#clear(section);
    if (typeof page === "string") {
      leaf.append(make("p", { className: "error hint" }, t("This page cannot be drawn: {reason}", { reason: page })));
    } else {
      // A page of another shape than was thought must not move the one that is being read.
      const before = this.#leaf(this.#section).offsetTop;
      leaf.style.setProperty("--shape", String(page.shape));
      leaf.append(page.canvas, page.text, ...page.links);
      const shift = this.#leaf(this.#section).offsetTop - before;
      if (shift !== 0) this.#scrollTo(this.#sheet.scrollTop + shift);
    }
    const text = new SectionText(typeof page === "string" ? leaf : page.text);
    this.#drawn.set(section, { surface: { section, text, window }, width });
    this.#announce("drawn");
  }

  /** @param {number} section */
  #clear(section) {
    // Safari keeps a canvas's memory long after it has been removed.
    for (const canvas of this.#leaf(section).querySelectorAll("canvas")) canvas.width = 0;
    this.#leaf(section).replaceChildren();
    this.#drawn.delete(section);
  }

  /** @param {string} name */
  #announce(name) {
    this.dispatchEvent(new Event(name));
  }
}
