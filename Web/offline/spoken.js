// Search in a transcript that is on this device. It only computes.

import { findAll } from "../reader/matching.js";
import { matcher } from "./folding.js";

/** So many cues in a row may hold the words of one search between them. */
const span = 3;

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
  for (const test of [isPhrase, isIn]) {
    for (let length = 1; length <= span; length++) {
      const index = cues.findIndex((_, start) => test(textOf(cues.slice(start, start + length))));
      if (index < 0) continue;
      const speaker = cues.slice(0, index + 1).findLast((cue) => cue.speaker)?.speaker;
      return { startSeconds: cues[index]?.startSeconds, speaker, text: textOf(cues.slice(index, index + length)) };
    }
  }
  return undefined;
}
