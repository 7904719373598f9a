// In a long list, rows far from the screen keep their state but have no box; the list's padding stands in for them.
// With `content-visibility` they would keep theirs, and every frame would cost more the longer the list is.

/** A shorter list is left whole, so that the browser can find text in it. */
const longList = 150;
/** In pixels: how far beyond the screen rows are shown, and after how much scrolling they are chosen again. */
const [reach, step] = [1200, 200];

/** @type {WeakMap<Element, number>} As last measured, or else guessed. */
const heights = new WeakMap();
/**
 * @typedef {object} Shown
 * @property {Element[]} rows All that belong in the list
 * @property {Set<Element>} near
 * @property {number} scroll Where the page was when they were chosen
 * @property {string} padding
 */
/** @type {WeakMap<Element, Shown>} By list. */
const windows = new WeakMap();

/** Call when rows have been added or drawn afresh. */
export function restFarRows() {
  const list = currentList();
  if (!list) return;
  // Dragging needs to know where every row is.
  const isWhole = list.childElementCount <= longList || list.firstElementChild?.querySelector(".handle");
  if (isWhole && !windows.delete(list)) return;
  const children = [...list.children];
  const before = windows.get(list) ?? { near: new Set(children), padding: "" };
  // First as it was, so that what is measured is what is being looked at.
  for (const row of children) row.toggleAttribute("data-far", !before.near.has(row));
  list.style.paddingBlock = before.padding;
  const rows = children.filter((row) => !row.hasAttribute("hidden"));
  if (!isWhole) choose(list, rows, before.near);
}

export function startFarRows() {
  const follow = (/** @type {number} */ distance) => {
    const list = currentList();
    const shown = list && windows.get(list);
    if (shown && Math.abs(scrollY - shown.scroll) >= distance) choose(list, shown.rows, shown.near);
  };
  addEventListener("scroll", () => follow(step));
  addEventListener("resize", () => follow(0));
}

function currentList() {
  const list = document.querySelector("main .rows[data-list]");
  return list instanceof HTMLElement ? list : undefined;
}

/**
 * @param {HTMLElement} list
 * @param {Element[]} rows
 * @param {Set<Element>} before Those that have a box now
 */
function choose(list, rows, before) {
  const boxes = [...before].map((row) => ({ row, box: row.getBoundingClientRect() })).filter(({ box }) => box.height);
  for (const { row, box } of boxes) heights.set(row, box.height);
  const guess = boxes.reduce((sum, { box }) => sum + box.height, 0) / boxes.length || 90;

  /** @type {Set<Element>} */
  const near = new Set();
  const [scroll, end] = [scrollY, innerHeight + reach];
  let [top, above, below] = [list.getBoundingClientRect().top, 0, 0];
  for (const row of rows) {
    if (!heights.has(row)) heights.set(row, guess);
    const height = heights.get(row) ?? guess;
    if (top + height < -reach) above += height;
    else if (top > end) below += height;
    else near.add(row);
    top += height;
  }
  for (const row of [...before, ...near]) row.toggleAttribute("data-far", !near.has(row));
  list.style.paddingBlock = `${above}px ${below}px`;
  windows.set(list, { rows, near, scroll, padding: list.style.paddingBlock });

  // A wrong guess about a row above must not move the ones on the screen.
  const anchor = boxes.find(({ row, box }) => box.bottom > 0 && near.has(row));
  const drift = anchor ? anchor.row.getBoundingClientRect().top - anchor.box.top : 0;
  if (Math.abs(drift) >= 1) scrollBy(0, drift);
}
