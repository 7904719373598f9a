// Finds words in any case or accents. It only computes.

/** @typedef {[start: number, end: number]} Span */

/**
 * What is passed over. A PDF's text may have no spaces at all, and a quote may have lost its punctuation.
 * @typedef {"nothing" | "spaces" | "punctuation"} Leniency
 */

/** Accents, the vowel points of Hebrew and Arabic, and what is invisible. Japanese voicing marks make other words. */
const unseen = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]|\p{Cf}/gu;
/** @type {Record<string, string>} */
const plainSigns = { "‘": "'", "’": "'", "“": '"', "”": '"', "‐": "-", "–": "-", "—": "-" };

/**
 * @param {string} text
 * @param {string} words
 * @param {Leniency} leniency
 * @returns {Generator<Span>}
 */
export function* findAll(text, words, leniency) {
  const needle = fold(words.trim(), leniency).text;
  if (!needle) return;
  const { text: haystack, starts, ends } = fold(text, leniency);
  for (let index = haystack.indexOf(needle); index >= 0; index = haystack.indexOf(needle, index + needle.length)) {
    yield [starts[index] ?? 0, ends[index + needle.length - 1] ?? 0];
  }
}

/**
 * Finds a passage again: from an offset on, or else anywhere.
 * @param {string} text
 * @param {string} quote
 * @param {number} [offset]
 * @returns {Span | undefined}
 */
export function findQuote(text, quote, offset = 0) {
  for (const leniency of /** @type {const} */ (["spaces", "punctuation"])) {
    // It is nearly always right there, and folding a whole chapter is slow.
    const [near] = findAll(text.slice(offset, offset + 2 * quote.length + 200), quote, leniency);
    if (near) return [offset + near[0], offset + near[1]];
    const all = [...findAll(text, quote, leniency)];
    if (all.length > 0) return all.find(([start]) => start >= offset) ?? all[0];
  }
  return undefined;
}

/**
 * The text as it is compared, and where each of its characters starts and ends in the original.
 * @param {string} text
 * @param {Leniency} leniency
 */
function fold(text, leniency) {
  const folded = { text: "", starts: /** @type {number[]} */ ([]), ends: /** @type {number[]} */ ([]) };
  for (const { 0: run = "", 1: ascii, index = 0 } of text.matchAll(/([A-Za-z0-9]+)|\s+|./gsu)) {
    const plain = ascii?.toLowerCase() ?? foldSign(run, leniency);
    folded.text += plain;
    for (let place = 0; place < plain.length; place++) {
      folded.starts.push(ascii ? index + place : index);
      folded.ends.push(ascii ? index + place + 1 : index + run.length);
    }
  }
  return folded;
}

/**
 * @param {string} sign One character, or a run of spaces
 * @param {Leniency} leniency
 */
function foldSign(sign, leniency) {
  if (!sign.trim()) return leniency === "nothing" ? " " : "";
  if (leniency === "punctuation" && !/[\p{L}\p{N}]/u.test(sign)) return "";
  return plainSigns[sign] ?? sign.normalize("NFKD").replace(unseen, "").normalize("NFC").toUpperCase().toLowerCase();
}
