// Rows that are added to a long list go into batches: further lists, which the browser neither lays out nor paints
// while they are far from the screen. Unlike hidden rows, they can still be read by a screen reader and found by the
// browser's search. If each row were skipped by itself, every frame would cost more the longer the list is.

import { make } from "../browser/dom.js";

/** A batch is laid out in one frame when it comes near. */
const batchSize = 25;

/** The browser forgets a batch's height when its page is left, and Back needs it to find the place. */
const measuring = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (target instanceof HTMLElement && contentRect.height > 0) reserve(target, contentRect.height);
  }
});

/**
 * @param {HTMLElement} batch
 * @param {number} height In pixels, for while it is skipped
 */
function reserve(batch, height) {
  batch.style.setProperty("contain-intrinsic-block-size", `auto ${height}px`);
}

/** @param {Element} list */
export function batchesOf(list) {
  const batches = [];
  for (let next = list.nextElementSibling; next?.matches(".batch"); next = next.nextElementSibling) batches.push(next);
  return batches;
}

/**
 * Its own, and those of its batches.
 * @param {Element} list
 */
export function rowsOf(list) {
  return [list, ...batchesOf(list)].flatMap((part) => [...part.children]);
}

/**
 * @param {HTMLElement} list
 * @param {Element[]} rows
 */
export function extendList(list, rows) {
  // Tiles flow across the end of a page, and a row can be dragged only within its own list.
  if (!list.matches(".rows") || list.querySelector(".handle")) return list.append(...rows);
  const rowHeight = list.offsetHeight / list.childElementCount;
  const batches = [];
  for (let start = 0; start < rows.length; start += batchSize) {
    const batch = make("ul", { className: "rows batch" }, ...rows.slice(start, start + batchSize));
    batch.dataset.local = "";
    reserve(batch, rowHeight * batch.childElementCount);
    measuring.observe(batch);
    batches.push(batch);
  }
  (batchesOf(list).at(-1) ?? list).after(...batches);
}
