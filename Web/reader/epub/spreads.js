// Which fixed pages share the screen. It only computes.

/**
 * The spine's indexes, in the groups in which they are shown.
 * @param {SpineEntry[]} entries
 * @param {boolean} isLandscape
 * @param {boolean} rightToLeft
 */
export function spreadsOf(entries, isLandscape, rightToLeft) {
  const leading = rightToLeft ? "right" : "left";
  const trailing = rightToLeft ? "left" : "right";
  /** @type {number[][]} */
  const spreads = [];
  /** @type {number[] | undefined} */
  let halfFull;
  for (const [index, { fixed, spread, side, linear }] of entries.entries()) {
    const mayShare = fixed && linear && (spread === "both" || (spread === "landscape" && isLandscape));
    // As in print, a book begins with a single page.
    const place = mayShare ? (side ?? (halfFull || index === 0 ? trailing : leading)) : "center";
    if (place === trailing && halfFull) halfFull.push(index);
    else spreads.push([index]);
    if (linear) halfFull = place === leading ? spreads.at(-1) : undefined;
  }
  return spreads;
}
