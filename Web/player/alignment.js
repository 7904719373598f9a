// Estimates a jump between a book and its audiobook from the points that the server has found. It only computes.

/**
 * @typedef {object} PairMap As `GET /api/v1/items/ID/alignment` gives it.
 * @property {string} book
 * @property {string} audiobook
 * @property {number[]} sectionLengths
 * @property {{offset: number, seconds: number}[]} points
 */

/** @typedef {{seconds: number} | {section: number, offset: number}} JumpOrigin */
/**
 * @typedef {{book: string, audiobook: string, section: number, offset: number, seconds: number,
 *   estimate: boolean, error?: string}} Jump
 */

/**
 * @param {PairMap} map
 * @param {JumpOrigin} origin
 * @returns {Jump}
 */
export function estimateJump({ book, audiobook, sectionLengths, points }, origin) {
  const pair = { book, audiobook, estimate: true };
  if ("section" in origin) {
    const passed = sectionLengths.slice(0, origin.section).reduce((sum, length) => sum + length, 0);
    return { ...pair, ...origin, seconds: interpolate(points, "offset", "seconds", passed + origin.offset) };
  }
  let offset = Math.floor(interpolate(points, "seconds", "offset", origin.seconds));
  let section = 0;
  for (const length of sectionLengths.slice(0, -1)) {
    if (offset < length) break;
    offset -= length;
    section += 1;
  }
  return { ...pair, ...origin, section, offset };
}

/**
 * @param {PairMap["points"]} points
 * @param {"offset" | "seconds"} known
 * @param {"offset" | "seconds"} wanted
 * @param {number} value
 */
function interpolate(points, known, wanted, value) {
  const before = points.findLast((point) => point[known] <= value);
  const after = points.find((point) => point[known] > value);
  if (!before || !after) return (before ?? after)?.[wanted] ?? 0;
  return before[wanted] + ((value - before[known]) / (after[known] - before[known])) * (after[wanted] - before[wanted]);
}
