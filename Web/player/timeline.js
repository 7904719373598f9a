// Turns times in a rendition, which has cuts, into times in the original, and back. It only computes.

/**
 * @param {number} seconds In the rendition
 * @param {Cut[]} cuts In order
 */
export function toOriginal(seconds, cuts) {
  let original = seconds;
  for (const { startSeconds, endSeconds } of cuts) {
    if (startSeconds > original) break;
    original += endSeconds - startSeconds;
  }
  return original;
}

/**
 * A moment that was cut out becomes the one at which the sound goes on.
 * @param {number} seconds In the original
 * @param {Cut[]} cuts In order
 */
export function toRendition(seconds, cuts) {
  let skipped = 0;
  for (const { startSeconds, endSeconds } of cuts) {
    if (startSeconds >= seconds) break;
    skipped += Math.min(endSeconds, seconds) - startSeconds;
  }
  return seconds - skipped;
}
