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
 * @property {number} above The height of the far rows before them
 * @property {number} below
 * @property {number} slack Makes up for wrong guesses while scrolling goes on, since a correction would stop it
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
  const shown = windows.get(list) ?? { rows: [], near: new Set(children), scroll: 0, above: 0, below: 0, slack: 0 };
  shown.rows = children.filter((row) => !row.hasAttribute("hidden"));
  // First as it was, so that what is measured is what is being looked at.
  draw(list, shown, children);
  if (!isWhole) choose(list, shown);
}

export function startFarRows() {
  const follow = (/** @type {number} */ distance) => {
    const list = currentList();
    const shown = list && windows.get(list);
    if (shown && Math.abs(scrollY - shown.scroll) >= distance) choose(list, shown);
  };
  let pause = 0;
  addEventListener("scroll", () => {
    follow(step);
    clearTimeout(pause);
    pause = setTimeout(takeUpSlack, 500);
  });
  addEventListener("resize", () => follow(0));
}

function currentList() {
  const list = document.querySelector("main .rows[data-list]");
  return list instanceof HTMLElement ? list : undefined;
}

function takeUpSlack() {
  const list = currentList();
  const shown = list && windows.get(list);
  if (!list || !shown?.slack) return;
  const target = scrollY - shown.slack;
  shown.slack = 0;
  draw(list, shown);
  scrollTo(scrollX, target);
}

/**
 * @param {HTMLElement} list
 * @param {Shown} before
 */
function choose(list, before) {
  const boxes = [...before.near]
    .map((row) => ({ row, box: row.getBoundingClientRect() }))
    .filter((it) => it.box.height);
  for (const { row, box } of boxes) heights.set(row, box.height);
  const guess = boxes.reduce((sum, { box }) => sum + box.height, 0) / boxes.length || 90;

  /** @type {Shown} */
  const shown = { ...before, near: new Set(), scroll: scrollY, above: 0, below: 0 };
  const end = innerHeight + reach;
  let top = list.getBoundingClientRect().top + shown.slack;
  for (const row of shown.rows) {
    if (!heights.has(row)) heights.set(row, guess);
    const height = heights.get(row) ?? guess;
    if (top + height < -reach) shown.above += height;
    else if (top > end) shown.below += height;
    else shown.near.add(row);
    top += height;
  }
  windows.set(list, shown);
  draw(list, shown, [...before.near, ...shown.near]);

  // A wrong guess about a row above must not move the ones on the screen.
  const anchor = boxes.find(({ row, box }) => box.bottom > 0 && shown.near.has(row));
  const drift = anchor ? anchor.row.getBoundingClientRect().top - anchor.box.top : 0;
  shown.slack = shown.above > 0 ? Math.max(shown.slack - drift, -shown.above) : 0;
  draw(list, shown);
}

/**
 * @param {HTMLElement} list
 * @param {Shown} shown
 * @param {Element[]} [changed] Rows that may have come near or gone far
 */
function draw(list, { near, above, below, slack }, changed = []) {
  for (const row of changed) row.toggleAttribute("data-far", !near.has(row));
  list.style.paddingBlock = `${Math.max(above + slack, 0)}px ${below}px`;
}
