// How the server spells tags and matches words, so that the offline app agrees with it.

/**
 * Letters that have no decomposition, but that people type and file as these.
 * @type {Record<string, string>}
 */
const plainSpellings = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ħ: "h", ı: "i", ς: "σ" };
/** Combining accents, Hebrew and Arabic vowel points, and the soft hyphen. Indic and Thai marks are letters. */
const accents = /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]|\u00ad|\u0640/gu;
/** Scripts that are written without spaces, in which a word is found anywhere. */
const unspaced =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Myanmar}\p{sc=Khmer}]+/gu;

/**
 * A tag as it is shown: with single spaces and one capital.
 * @param {string} typed
 */
export function tagName(typed) {
  const words = typed.split(/[\s\p{Cc}]+/u).filter(Boolean);
  // The capital is put on twice, since that of a letter such as ß is two letters.
  return capitalized(capitalized(words.join(" ")));
}

/**
 * Favorite comes first, then A to Z with accented letters beside their plain ones.
 * @param {string} left
 * @param {string} right
 */
export function byTagOrder(left, right) {
  const favoriteFirst = Number(right === "Favorite") - Number(left === "Favorite");
  return favoriteFirst || compare(folded(left), folded(right)) || compare(left, right);
}

/**
 * A test for whether a text has every word of a query, in any case or accents. The last word may be unfinished.
 * @param {string} query
 * @returns {((text: string) => boolean) | undefined} Nothing if the query has no words
 */
export function matcher(query) {
  const words = spaced(query).split(" ").filter(Boolean);
  const needles = words.map((word, index) => {
    if (word.search(unspaced) === 0) return word;
    return index === words.length - 1 ? ` ${word}` : ` ${word} `;
  });
  if (needles.length === 0) return undefined;
  return (text) => {
    const haystack = spaced(text);
    return needles.every((needle) => haystack.includes(needle));
  };
}

/** @param {string} text */
function capitalized(text) {
  const lower = text.normalize("NFC").replaceAll("İ", "i").toLowerCase();
  const [first = "", ...rest] = lower.replace(/[σς](?=\p{L})/gu, "σ").replace(/σ(?!\p{L})/gu, "ς");
  return first.toUpperCase() + rest.join("");
}

/**
 * Without case, accents or width variants.
 * @param {string} text
 */
function folded(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(accents, "").normalize("NFC");
  return bare.replace(/[ßæœøłđðþħıς]/gu, (letter) => plainSpellings[letter] ?? letter);
}

/**
 * Folded, with a space on each side of every word.
 * @param {string} text
 */
function spaced(text) {
  return ` ${folded(text).replace(unspaced, " $& ")} `.replace(/[^\p{L}\p{N}\p{M}]+/gu, " ");
}

/**
 * @param {string} left
 * @param {string} right
 */
function compare(left, right) {
  return Number(left > right) - Number(left < right);
}
