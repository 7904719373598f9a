// Rows that are added to a long list go into batches: further lists, which the browser neither lays out nor paints
// while they are far from the screen. Unlike hidden rows, they can still be read by a screen reader and found by the
// browser's search.
//
// A batch is laid out in one frame when it comes near, so it is small. But every frame costs a little for each batch
// that the browser watches, so those of one page of rows are in a group, which is skipped in the same way.

import { make } from "../browser/dom.js";

const batchSize = 5;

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
export function groupsOf(list) {
  const groups = [];
  for (let next = list.nextElementSibling; next?.matches(".batches"); next = next.nextElementSibling) groups.push(next);
  return groups;
}

/**
 * Its own, and those of its batches.
 * @param {Element} list
 */
export function rowsOf(list) {
  const batches = groupsOf(list).flatMap((group) => [...group.children]);
  return [list, ...batches].flatMap((part) => [...part.children]);
}

/**
 * @param {HTMLElement} list
 * @param {Element[]} rows
 */
export function extendList(list, rows) {
  // Tiles flow across the end of a page, and a row can be dragged only within its own list.
  if (!list.matches(".rows") || list.querySelector(".handle")) return list.append(...rows);
  const rowHeight = list.offsetHeight / list.childElementCount;
  const group = make("div", { className: "batches" });
  group.dataset.local = "";
  reserve(group, rowHeight * rows.length);
  for (let start = 0; start < rows.length; start += batchSize) {
    const batch = make("ul", { className: "rows batch" }, ...rows.slice(start, start + batchSize));
    reserve(batch, rowHeight * batch.childElementCount);
    group.append(batch);
  }
  for (const part of [group, ...group.children]) measuring.observe(part);
  (groupsOf(list).at(-1) ?? list).after(group);
}
