// Lays out a document that reflows, as pages or as one scroll, and moves through it.
//
// Pages are CSS columns, so the browser never cuts a line. The frame is magnified for the size of type, which works
// even where a publisher has given sizes in pixels. A position is a distance from the start, in the frame's pixels.

import { appearance, typeSize } from "../appearance.js";
import { adoptStyles } from "../colors.js";
import { deepMark, flowingStyles, proseMark, wideMark } from "./styles.js";

const baseTypeSize = 16;
/** On a wider screen the margins grow. */
const phoneWidth = 520;
/** In the frame's pixels. */
const gap = 56;
const narrowestColumn = 340;
const overlap = 40;
/**
 * The least margin in the screen's pixels, and the longest line in the frame's.
 * @type {Record<string, {least: number, measure: number}>}
 */
const margins = {
  narrow: { least: 12, measure: 720 },
  normal: { least: 24, measure: 580 },
  wide: { least: 44, measure: 480 },
};

export class Flow {
  /** @type {"x" | "y"} */
  axis = "x";
  isScrolling = false;
  /** How much is on the screen, and how far one screen is from the next. */
  size = 0;
  stride = 0;
  /** Of the whole. */
  length = 0;
  /** Whether it runs towards the left or the top. */
  #isReversed = false;
  #leaf;
  #rightToLeft;
  /** The publisher's, before the reader's styles have had a say. */
  #writing = "";
  #textDirection = "";
  /** @type {Map<string | undefined, number>} */
  #anchors = new Map();

  /**
   * @param {import("./leaf.js").Leaf} leaf
   * @param {boolean} rightToLeft Whether its book's pages run so, whichever way its text does
   */
  constructor(leaf, rightToLeft) {
    this.#leaf = leaf;
    this.#rightToLeft = rightToLeft;
  }

  get position() {
    return Math.abs(this.axis === "x" ? this.#leaf.window.scrollX : this.#leaf.window.scrollY);
  }

  get lastPosition() {
    return Math.max(this.length - this.size, 0);
  }

  get isAtEnd() {
    return this.position >= this.lastPosition - 2;
  }

  /** @param {HTMLElement} sheet What it has to fit */
  async layOut(sheet) {
    const { document } = this.#leaf;
    this.#fit(sheet);
    document.documentElement.getBoundingClientRect();
    // Only laying it out has made the browser ask for the fonts.
    await document.fonts.ready;
    this.#confineLargeElements();
    this.#anchors.clear();
    this.#measure();
  }

  /** @param {number} position With pages, any position on one stands for it. */
  moveTo(position) {
    const start = this.isScrolling ? position : Math.floor((position + gap / 2) / this.stride) * this.stride;
    const distance = Math.min(Math.max(start, 0), this.lastPosition) * (this.#isReversed ? -1 : 1);
    this.#leaf.window.scrollTo(this.axis === "x" ? distance : 0, this.axis === "y" ? distance : 0);
  }

  /**
   * Returns false, and stays, at an end.
   * @param {1 | -1} step
   */
  turn(step) {
    if (step > 0 ? this.isAtEnd : this.position < 1) return false;
    this.moveTo(this.position + step * (this.isScrolling ? this.size - overlap : this.stride));
    return true;
  }

  /** @param {DOMRect} box */
  positionOfBox({ left, top, right, bottom }) {
    const near = this.axis === "x" ? left : top;
    const far = this.axis === "x" ? right : bottom;
    return this.position + (this.#isReversed ? this.size - far : near);
  }

  /** @param {number} offset */
  positionOfOffset(offset) {
    const box = this.#leaf.text.boxAt(offset);
    return offset === 0 ? 0 : box ? this.positionOfBox(box) : this.lastPosition;
  }

  /**
   * Pages of pictures have the offset of the text that follows them, so the fraction chooses among those.
   * @param {number} offset
   * @param {number | undefined} fraction
   */
  positionOfPlace(offset, fraction) {
    const exact = this.positionOfOffset(offset);
    const guess = (fraction ?? 1) * this.length;
    if (guess >= exact) return exact;
    this.moveTo(guess);
    return this.firstOffset === offset ? guess : exact;
  }

  /**
   * One that is empty or hidden stands for the text that follows it.
   * @param {Element} element
   */
  positionOfElement(element) {
    const box = [...element.getClientRects()].find(({ width, height }) => width > 0 && height > 0);
    return box ? this.positionOfBox(box) : this.positionOfOffset(this.#leaf.text.offsetOf(element, 0));
  }

  /** @param {string | undefined} anchor The start, if there is no such element */
  positionOfAnchor(anchor) {
    if (!this.#anchors.has(anchor)) {
      const element = this.#leaf.element(anchor);
      this.#anchors.set(anchor, element ? this.positionOfElement(element) : 0);
    }
    return this.#anchors.get(anchor) ?? 0;
  }

  /** @param {number} position */
  isOnScreen(position) {
    const start = this.position - (this.isScrolling ? 1 : gap / 2);
    return position >= start && position < start + this.stride;
  }

  /** Of the first character on the screen. */
  get firstOffset() {
    const start = this.position - (this.isScrolling ? 1 : gap / 2);
    return this.position < 1 ? 0 : this.#leaf.text.firstOffset((box) => this.positionOfBox(box) >= start);
  }

  /** @param {HTMLElement} sheet */
  #fit(sheet) {
    const leaf = this.#leaf;
    const scale = typeSize() / baseTypeSize;
    const { least, measure } = margins[appearance.margins] ?? { least: 0, measure: Infinity };
    const margin = least * Math.max(sheet.clientWidth / phoneWidth, 1);
    const room = even((sheet.clientWidth - 2 * margin) / scale);
    const height = even(sheet.clientHeight / scale);
    if (!this.#writing) this.#readWriting(room, height);
    if (appearance.alignment) this.#markProse();

    this.isScrolling = appearance.flow === "scroll";
    const isVertical = this.#writing.includes("vertical");
    const isWide = room >= 2 * narrowestColumn + gap && room > height;
    const columns = isWide && !isVertical && !this.isScrolling ? 2 : 1;
    const width = isVertical ? room : Math.min(room, columns * measure + (columns - 1) * gap);
    const lineLength = isVertical ? height : (width - (columns - 1) * gap) / columns;
    const depth = isVertical ? width : height;

    // Columns follow one another in the direction of a line, and a scroll runs across the lines.
    this.axis = isVertical === this.isScrolling ? "x" : "y";
    this.#isReversed = this.#writing.includes(this.isScrolling ? "vertical-rl" : "rtl");
    this.size = this.axis === "x" ? width : height;
    this.stride = this.isScrolling ? this.size : this.size + gap;
    const layout = this.isScrolling
      ? `inline-size: auto; block-size: auto; columns: auto; overflow: hidden; overflow-${this.axis}: auto;
         touch-action: pan-${this.axis} pinch-zoom;`
      : `width: ${width}px; height: ${height}px; columns: ${lineLength}px auto; column-gap: ${gap}px;
         column-fill: auto; overflow: hidden; touch-action: pinch-zoom;`;
    leaf.document.documentElement.style.removeProperty("--satchel-extent");
    leaf.setSize(width, height, scale);
    const root = `${this.#writing} --satchel-depth: ${depth * 0.96}px; ${layout}`;
    adoptStyles(leaf.window, flowingStyles(sheet, root, this.#textDirection));
  }

  /**
   * Columns go by the root element, and books often set only the body.
   * @param {number} width
   * @param {number} height
   */
  #readWriting(width, height) {
    this.#leaf.setSize(width, height, 1);
    const { body } = this.#leaf.document;
    const { writingMode, direction: ofText } = this.#leaf.window.getComputedStyle(body);
    const direction = this.#rightToLeft && writingMode === "horizontal-tb" ? "rtl" : ofText;
    this.#textDirection = ofText;
    this.#writing = `writing-mode: ${writingMode}; direction: ${direction};`;
  }

  /** What is centred, or set against the far side, stays so. */
  #markProse() {
    const { document, window } = this.#leaf;
    if (document.querySelector(`[${proseMark}]`)) return;
    const paragraphs = [...document.querySelectorAll("p, li, dd")].filter((paragraph) => {
      const { textAlign, direction } = window.getComputedStyle(paragraph);
      return ["start", "justify", direction === "rtl" ? "right" : "left"].includes(textAlign);
    });
    for (const paragraph of paragraphs) paragraph.setAttribute(proseMark, "");
  }

  /** Marks what would run over the side of a page, or is in a box that the browser will not part at its foot. */
  #confineLargeElements() {
    const { document } = this.#leaf;
    const isVertical = this.#writing.includes("vertical");
    for (const element of document.querySelectorAll(`[${wideMark}]`)) element.removeAttribute(wideMark);
    const lineLength = isVertical ? document.body.clientHeight : document.body.clientWidth;
    const isTooWide = (/** @type {Element} */ it) => (isVertical ? it.scrollHeight : it.scrollWidth) > lineLength + 4;
    const wide = [...document.querySelectorAll("table, pre, math[display=block]")].filter(isTooWide);
    for (const element of wide) element.setAttribute(wideMark, "");
    if (this.isScrolling) return;

    const { innerWidth, innerHeight } = this.#leaf.window;
    const isTooDeep = (/** @type {DOMRect} */ box) => (isVertical ? box.width > innerWidth : box.height > innerHeight);
    const boxes = [...document.querySelectorAll("div, section, aside, figure, blockquote, pre, table, ul, ol, p")];
    const deep = boxes.filter((element) => [...element.getClientRects()].some(isTooDeep));
    for (const element of deep) element.setAttribute(deepMark, "");
  }

  #measure() {
    const { documentElement, scrollingElement } = this.#leaf.document;
    const { scrollWidth, scrollHeight } = scrollingElement ?? documentElement;
    const extent = this.axis === "x" ? scrollWidth : scrollHeight;
    const pages = Math.max(Math.ceil((extent - 2) / this.stride), 1);
    this.length = this.isScrolling ? extent : pages * this.stride - gap;
    // A last page that is not full could not be scrolled to otherwise.
    if (!this.isScrolling) documentElement.style.setProperty("--satchel-extent", `${this.length}px`);
  }
}

/**
 * Two columns then have whole pixels each, so that pages do not drift.
 * @param {number} length
 */
function even(length) {
  return Math.max(2 * Math.floor(length / 2), 2);
}
