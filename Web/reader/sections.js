// Progress through a book, whose sections weigh as much as their sizes. It only computes.

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * From 0 to 1.
 * @param {number[]} sizes
 * @param {number} section
 * @param {number} fraction Of that section
 */
export function progressAt(sizes, section, fraction) {
  const passed = sum(sizes.slice(0, section)) + fraction * (sizes[section] ?? 0);
  return Math.min(passed / (sum(sizes) || 1), 1);
}

/**
 * @param {number[]} sizes
 * @param {number} progress From 0 to 1
 * @returns {Place}
 */
export function placeAt(sizes, progress) {
  let rest = progress * sum(sizes);
  for (const [section, size] of sizes.entries()) {
    if (rest < size - 1e-9) return { section, fraction: Math.max(rest, 0) / size };
    rest -= size;
  }
  return { section: sizes.length - 1, fraction: 1 };
}

/**
 * The entries of the contents between which a place lies. The contents need not be in order.
 * @param {Heading[]} contents
 * @param {number} section
 * @param {(heading: Heading) => number} distanceTo From the place, for an entry in the same section
 */
export function headingsAround(contents, section, distanceTo) {
  const placed = contents.map((heading) => {
    const sections = heading.section - section;
    return { heading, sections, distance: sections === 0 ? distanceTo(heading) : 0 };
  });
  placed.sort((left, right) => left.sections - right.sections || left.distance - right.distance);
  const isPassed = (/** @type {(typeof placed)[0]} */ it) => it.sections < 0 || (it.sections === 0 && it.distance <= 0);
  return { current: placed.findLast(isPassed)?.heading, next: placed.find((it) => !isPassed(it))?.heading };
}
