// Reordering Up next or a playlist: by dragging a row's handle, with the arrow keys, or by pressing the handle.
import { all, on } from "../browser/dom.js";
import { choice, showSheet } from "../browser/sheet.js";
import { toast } from "../browser/toast.js";
import { submit } from "../changes/outbox.js";
import { t } from "../text/words.js";

/** In pixels: how far a pointer may stray in a press. */
const slop = 6;
/** A drag ends with a click, which is no press. */
let wasDragged = false;

/**
 * A row and those beside it, in order.
 * @param {HTMLElement} row
 */
function listOf(row) {
  return all(":scope > li:not([hidden])", row.parentElement ?? row);
}

/**
 * A long list keeps the rows that have left it, hidden.
 * @param {Element} row
 * @param {boolean} isUp
 */
function neighbourOf(row, isUp) {
  const direction = isUp ? "previousElementSibling" : "nextElementSibling";
  let neighbour = row[direction];
  while (neighbour?.hasAttribute("hidden")) neighbour = neighbour[direction];
  return neighbour;
}

/** @param {Element} row */
function rankAttributeOf(row) {
  return row.closest("[data-playlist]") ? "data-playlist-rank" : "data-rank";
}

/** @param {Element} row */
function rankOf(row) {
  return Number(row.getAttribute(rankAttributeOf(row)));
}

/**
 * Those of the row before, the row itself and the row after. There is none past an end of the list.
 * @param {Element} row
 */
function ranksAround(row) {
  return [neighbourOf(row, true), row, neighbourOf(row, false)].map((it) => (it ? rankOf(it) : undefined));
}

/**
 * Puts a row where its rank belongs, which another device may have changed. One that belongs past the loaded rows is
 * removed, and comes again with its page. A list without handles has no ranks to go by.
 * @param {HTMLElement} row
 */
export function placeByRank(row) {
  if (!row.querySelector(".handle") || row.matches(".dragging")) return;
  const [before = -Infinity, own = 0, after = Infinity] = ranksAround(row);
  if (before <= own && own <= after) return;
  const next = listOf(row).find((other) => rankOf(other) > own);
  if (next) next.before(row);
  else if (isWholeListLoaded()) row.parentElement?.append(row);
  else row.remove();
}

function isWholeListLoaded() {
  return !document.querySelector("main .more");
}

/**
 * Gives a moved row a rank between its neighbours'. If there is none, the rows before it are renumbered too.
 * @param {HTMLElement} row
 */
function save(row) {
  const playlist = row.closest("[data-playlist]")?.getAttribute("data-playlist") ?? undefined;
  const [before, own, after] = ranksAround(row);
  if (own === undefined || ((before ?? -Infinity) < own && own < (after ?? Infinity))) return;
  // The smallest step past the last row, because the list may go on beyond what is shown.
  const upper = after ?? (before ?? 0) + 1e-4;
  const middle = ((before ?? upper - 2) + upper) / 2;
  const rows = listOf(row);
  const hasRoom = (before ?? -Infinity) < middle && middle < upper;
  const moved = hasRoom ? [row] : rows.slice(0, rows.indexOf(row) + 1);
  const intents = moved.map((element, index) => {
    const rank = hasRoom ? middle : upper - moved.length + index;
    element.setAttribute(rankAttributeOf(element), String(rank));
    return { type: playlist ? "addToPlaylist" : "queue", playlist, item: element.dataset.item ?? "", rank };
  });
  submit(...intents);
}

/**
 * The neighbour is what moves, so that the row keeps the focus and the pointer.
 * @param {HTMLElement} row
 * @param {boolean} isUp
 */
function step(row, isUp) {
  const neighbour = neighbourOf(row, isUp);
  if (neighbour) row[isUp ? "after" : "before"](neighbour);
}

/**
 * For someone who is not dragging it, and so may not see where it goes.
 * @param {HTMLElement} row
 * @param {number} steps Down the list
 */
function move(row, steps) {
  for (let count = 0; count < Math.abs(steps); count++) step(row, steps < 0);
  save(row);
  all(".handle", row)[0]?.focus();
  const rows = listOf(row);
  toast(t("Moved to place {place} of {total}", { place: rows.indexOf(row) + 1, total: rows.length }));
}

/** @param {HTMLElement} row */
function offerMoves(row) {
  const rows = listOf(row);
  const above = rows.indexOf(row);
  const below = rows.length - above - 1;
  const upward = [
    choice("to-top", t("Move to the top"), () => move(row, -above)),
    choice("chevron-up", t("Move up"), () => move(row, -1)),
  ];
  const downward = [choice("chevron-down", t("Move down"), () => move(row, 1))];
  if (isWholeListLoaded()) downward.push(choice("to-bottom", t("Move to the bottom"), () => move(row, below)));
  const title = row.querySelector(".title")?.textContent ?? "";
  showSheet(title, [...(above > 0 ? upward : []), ...(below > 0 ? downward : [])]);
}

/**
 * @param {HTMLElement} handle
 * @param {PointerEvent} start
 */
function drag(handle, start) {
  const row = handle.closest("li");
  if (!row) return;
  const grip = start.pageY - row.offsetTop;
  const listeners = new AbortController();
  let pointerY = start.clientY;
  wasDragged = false;
  // By the clock, so that holding still at an edge goes on scrolling.
  const scrolling = setInterval(() => {
    const edge = pointerY < 60 ? -1 : pointerY > innerHeight - 150 ? 1 : 0;
    if (edge === 0 || pointerY === start.clientY) return;
    scrollBy(0, edge * 10);
    follow(pointerY);
  }, 16);
  const follow = (/** @type {number} */ y) => {
    pointerY = y;
    wasDragged ||= Math.abs(y - start.clientY) > slop;
    const offset = () => y + scrollY - grip - row.offsetTop;
    const threshold = (/** @type {boolean} */ isUp) => (neighbourOf(row, isUp)?.clientHeight ?? Infinity) / 2 + 2;
    while (-offset() > threshold(true)) step(row, true);
    while (offset() > threshold(false)) step(row, false);
    row.style.translate = `0 ${offset()}px`;
  };
  const drop = () => {
    listeners.abort();
    clearInterval(scrolling);
    row.classList.remove("dragging");
    row.style.translate = "";
    save(row);
  };
  row.classList.add("dragging");
  handle.setPointerCapture(start.pointerId);
  handle.addEventListener("pointermove", (event) => follow(event.clientY), listeners);
  // A quick first move would otherwise drag the link that lies under the handle.
  document.addEventListener("dragstart", (event) => event.preventDefault(), listeners);
  handle.addEventListener("lostpointercapture", drop, listeners);
}

export function startReordering() {
  on("pointerdown", ".handle", drag);
  on("keydown", ".handle", (handle, event) => {
    const row = handle.closest("li");
    if (!row || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    move(row, event.key === "ArrowUp" ? -1 : 1);
  });
  on("click", ".handle", (handle, event) => {
    const row = handle.closest("li");
    const isEndOfDrag = wasDragged && event.detail > 0;
    if (row && !isEndOfDrag) offerMoves(row);
  });
}
