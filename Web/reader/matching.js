// Finds words in any case or accents, and however they are spaced, since a PDF may have no spaces at all.

/** @typedef {[start: number, end: number]} Span */

/**
 * @param {string} text
 * @param {string} words
 * @returns {Generator<Span>}
 */
export function* findAll(text, words) {
  const needle = fold(words).text;
  if (!needle) return;
  const { text: haystack, starts, ends } = fold(text);
  for (let index = haystack.indexOf(needle); index >= 0; index = haystack.indexOf(needle, index + needle.length)) {
    yield [starts[index] ?? 0, ends[index + needle.length - 1] ?? 0];
  }
}

/**
 * The first match from an offset on, or else the first of all.
 * @param {string} text
 * @param {string} words
 * @param {number} [offset]
 * @returns {Span | undefined}
 */
export function findFrom(text, words, offset = 0) {
  // It is nearly always right there, and folding a whole chapter is slow.
  const [near] = findAll(text.slice(offset, offset + 2 * words.length + 200), words);
  if (near) return [offset + near[0], offset + near[1]];
  const all = [...findAll(text, words)];
  return all.find(([start]) => start >= offset) ?? all[0];
}

/**
 * Its letters and digits, and where in the text each of them starts and ends.
 * @param {string} text
 */
function fold(text) {
  const folded = { text: "", starts: /** @type {number[]} */ ([]), ends: /** @type {number[]} */ ([]) };
  for (const { 0: run = "", 1: ascii, index = 0 } of text.matchAll(/([A-Za-z0-9]+)|[\p{L}\p{N}]/gu)) {
    const plain = (ascii ?? run.normalize("NFKD").replace(/\p{M}/gu, "")).toLowerCase();
    folded.text += plain;
    for (let place = 0; place < plain.length; place++) {
      folded.starts.push(ascii ? index + place : index);
      folded.ends.push(ascii ? index + place + 1 : index + run.length);
    }
  }
  return folded;
}
