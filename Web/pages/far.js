// In a long list, rows far from the screen keep their place and their state but are neither laid out nor painted.
// `content-visibility: auto` would do that too, but it watches every row, which costs as much as it saves.
import { all } from "../dom.js";

/** A shorter list is left whole, so that the browser can find text in it. */
const longList = 150;
const rowsPerBlock = 4;

/** @type {Map<Element, HTMLElement[]>} By the first row of each. */
const blocks = new Map();

const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      for (const row of blocks.get(target) ?? []) row.toggleAttribute("data-far", !isIntersecting);
    }
  },
  { rootMargin: "1200px" },
);

/**
 * Rows that join a long list are laid out a few at a time, as they come near.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
export function appendRows(list, rows) {
  const isLong = list.matches(".rows") && list.childElementCount > longList;
  for (const row of rows) row.toggleAttribute("data-far", isLong);
  list.append(...rows);
}

export function watchRows() {
  nearScreen.disconnect();
  blocks.clear();
  const rows = all("main .rows[data-list] > li:not([hidden])");
  if (rows.length <= longList) return rows.forEach((row) => row.removeAttribute("data-far"));
  rows.forEach((row, index) => {
    if (index % rowsPerBlock) return;
    blocks.set(row, rows.slice(index, index + rowsPerBlock));
    nearScreen.observe(row);
  });
}
