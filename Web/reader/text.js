// Places in a section's text, counted in characters so that they hold at any type size and on any screen.

/**
 * @param {Node} root
 * @param {number} start
 * @param {number} end
 */
export function rangeOf(root, start, end) {
  const [range, walker] = [new Range(), document.createTreeWalker(root, NodeFilter.SHOW_TEXT)];
  range.setStart(root, 0);
  for (let node, passed = 0; passed < end && (node = walker.nextNode()); ) {
    const length = node.nodeValue?.length ?? 0;
    if (start >= passed) range.setStart(node, Math.min(start - passed, length));
    range.setEnd(node, Math.min(end - passed, length));
    passed += length;
  }
  return range;
}

/**
 * @param {Node} root
 * @param {Range} range
 */
export function offsetOf(root, range) {
  const before = new Range();
  before.setStart(root, 0);
  before.setEnd(range.startContainer, range.startOffset);
  return before.toString().length;
}

/**
 * The box of the first character from here on that is drawn.
 * @param {Node} root
 * @param {number} offset
 */
export function boxAt(root, offset) {
  const start = offset + Math.max((root.textContent ?? "").slice(offset, offset + 2000).search(/\S/), 0);
  return rangeOf(root, start, start + 1).getBoundingClientRect();
}

/**
 * The first character that is not above this height in the window.
 * @param {Node} root
 * @param {number} top
 */
export function offsetAt(root, top) {
  let [low, high] = [0, root.textContent?.length ?? 0];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (boxAt(root, middle).top < top) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Finds words in any case or accents, and however they are spaced, since a PDF may have no spaces at all.
 * @param {string} text
 * @param {string} words
 * @param {number} [from]
 * @returns {[number, number] | undefined}
 */
export function find(text, words, from = 0) {
  const [haystack, needle] = [fold(text.slice(from)), fold(words).text];
  const index = needle ? haystack.text.indexOf(needle) : -1;
  if (index < 0) return undefined;
  return [from + (haystack.origins[index] ?? 0), from + (haystack.origins[index + needle.length - 1] ?? 0) + 1];
}

/** @param {string} text */
function fold(text) {
  const folded = { text: "", origins: /** @type {number[]} */ ([]) };
  for (const { 0: character = "", index = 0 } of text.matchAll(/[\p{L}\p{N}]/gu)) {
    const plain = character < "\u0080" ? character : character.normalize("NFKD").replace(/\p{M}/gu, "");
    folded.text += plain.toLowerCase();
    while (folded.origins.length < folded.text.length) folded.origins.push(index + character.length - 1);
  }
  return folded;
}

/**
 * Paints ranges without changing the document. An older browser shows nothing.
 * @param {string} name
 * @param {Range[]} ranges
 */
export function paint(name, ranges) {
  CSS.highlights?.set(name, new Highlight(...ranges));
}
