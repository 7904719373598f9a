// Places in a section's text, counted in characters so that they hold at any type size and on any screen.

/** Their text is not counted. */
const uncounted = "style, title, [data-satchel-added]";
/** So many characters are measured at once, since one alone may have no width. */
const sampleLength = 4;

/** The text under an element, which must not change meanwhile. The element may be in another frame. */
export class SectionText {
  /** @type {Text[]} */
  #nodes = [];
  /** @type {number[]} */
  #starts = [];
  #document;
  whole = "";

  /** @param {Element} root */
  constructor(root) {
    this.root = root;
    this.#document = root.ownerDocument;
    const skipped = new Set(root.querySelectorAll(uncounted));
    const walker = this.#document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node.parentElement && skipped.has(node.parentElement)) continue;
      this.#nodes.push(/** @type {Text} */ (node));
      this.#starts.push(this.whole.length);
      this.whole += node.nodeValue;
    }
  }

  /** The same with soft hyphens in place of ruby, whose readings would otherwise part the words beside them. */
  get searchable() {
    if (!this.root.querySelector("rt")) return this.whole;
    const blanked = (/** @type {Text} */ { data, parentElement }) =>
      parentElement?.closest("rt, rp") ? "\u00ad".repeat(data.length) : data;
    return this.#nodes.map(blanked).join("");
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  rangeOf(start, end) {
    const range = this.#document.createRange();
    range.setStart(...this.#boundary(start, this.#indexAt(start)));
    range.setEnd(...this.#boundary(end, this.#indexAt(Math.max(end - 1, start))));
    return range;
  }

  /**
   * How much text comes before a point in the document.
   * @param {Node} node
   * @param {number} offset
   */
  offsetOf(node, offset) {
    const point = this.#document.createRange();
    point.setStart(node, offset);
    const index = firstIndex(this.#nodes.length, (it) => {
      const text = /** @type {Text} */ (this.#nodes[it]);
      return point.comparePoint(text, text.length) >= 0;
    });
    return (this.#starts[index] ?? this.whole.length) + (this.#nodes[index] === node ? offset : 0);
  }

  /**
   * The box of the first character from here on that is drawn.
   * @param {number} offset
   * @returns {DOMRect | undefined}
   */
  boxAt(offset) {
    const range = this.#document.createRange();
    for (let index = this.#indexAt(offset), node; (node = this.#nodes[index]); index++) {
      const from = Math.max(offset - (this.#starts[index] ?? 0), 0);
      const blanks = node.data.slice(from).search(/\S/);
      if (blanks < 0) continue;
      range.setStart(node, from + blanks);
      range.setEnd(node, Math.min(from + blanks + sampleLength, node.length));
      const box = [...range.getClientRects()].find(({ width, height }) => width > 0 && height > 0);
      if (box) return box;
    }
    return undefined;
  }

  /**
   * The first character whose box meets a condition that all later ones meet too.
   * @param {(box: DOMRect) => boolean} condition
   */
  firstOffset(condition) {
    return firstIndex(this.whole.length, (offset) => {
      const box = this.boxAt(offset);
      return !box || condition(box);
    });
  }

  /** @param {number} offset */
  #indexAt(offset) {
    return Math.max(firstIndex(this.#nodes.length, (index) => (this.#starts[index] ?? 0) > offset) - 1, 0);
  }

  /**
   * @param {number} offset
   * @param {number} index Of the node that it is in
   * @returns {[Node, number]}
   */
  #boundary(offset, index) {
    const node = this.#nodes[index];
    return node ? [node, Math.min(offset - (this.#starts[index] ?? 0), node.length)] : [this.root, 0];
  }
}

/**
 * By bisection. It is `count` if none meets the condition.
 * @param {number} count
 * @param {(index: number) => boolean} condition
 */
export function firstIndex(count, condition) {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (condition(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * Paints ranges without changing the document. An older browser shows nothing.
 * @param {Surface["window"]} window That the ranges are in
 * @param {string} name
 * @param {Range[]} ranges
 */
export function paint(window, name, ranges) {
  window.CSS.highlights?.set(name, new window.Highlight(...ranges));
}
