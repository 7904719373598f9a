// Search in a transcript that is on this device. It only computes.

import { findAll } from "../reader/matching.js";
import { matcher } from "./folding.js";

/** A hit shows so many cues in a row, if they hold its words between them. */
const span = 3;
/** In seconds: how far apart else the words of one search may be said, as on the server. */
const reach = 300;

/**
 * The first place where the words are said. Its text is that of all the cues that they run across.
 * @param {Cue[]} cues
 * @param {string} words
 * @returns {Cue | undefined}
 */
export function cueWith(cues, words) {
  const isIn = matcher(words);
  const textOf = (/** @type {Cue[]} */ some) => some.map(({ text }) => text).join(" ");
  if (!isIn?.(textOf(cues))) return undefined;
  const isPhrase = (/** @type {string} */ text) => isIn(text) && !findAll(text, words, "punctuation").next().done;
  const passageAt = (/** @type {number} */ index, /** @type {number} */ length) => {
    const speaker = cues.slice(0, index + 1).findLast((cue) => cue.speaker)?.speaker;
    return { startSeconds: cues[index]?.startSeconds, speaker, text: textOf(cues.slice(index, index + length)) };
  };
  for (const test of [isPhrase, isIn]) {
    for (let length = 1; length <= span; length++) {
      const index = cues.findIndex((_, start) => test(textOf(cues.slice(start, start + length))));
      if (index >= 0) return passageAt(index, length);
    }
  }
  const [firstWord = ""] = words.trim().split(/\s+/);
  const hasFirstWord = matcher(firstWord) ?? isIn;
  const index = cues.findIndex(({ text, startSeconds: time = 0 }) => {
    const isNear = (/** @type {Cue} */ { startSeconds = 0 }) => Math.abs(startSeconds - time) <= reach;
    return hasFirstWord(text) && isIn(textOf(cues.filter(isNear)));
  });
  return index < 0 ? undefined : passageAt(index, 1);
}
