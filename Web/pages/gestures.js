// A swipe on a row presses one of its buttons, and a long press opens all its actions.

import { all, on } from "../browser/dom.js";
import { showActions } from "./actions.js";

/** In pixels: how far a finger may stray in a press, and how far it must go in a swipe. */
const slop = 10;
const swipeDistance = 88;
/** In milliseconds. */
const longPress = 450;
const longestUpdate = 3000;

let isTouching = false;

/**
 * @param {HTMLElement} row
 * @param {number} distance To the right
 */
function buttonFor(row, distance) {
  return all(`[data-swipe=${distance > 0 ? "right" : "left"}]`, row)[0];
}

/**
 * The stylesheet shows the button's label in the room that the row leaves.
 * @param {HTMLElement} row
 * @param {number} distance
 */
function drawSwipe(row, distance) {
  const button = buttonFor(row, distance);
  row.classList.toggle("swiping", Boolean(button));
  row.closest("main")?.classList.add("has-swipe");
  row.classList.toggle("leftward", distance < 0);
  row.classList.toggle("armed", Math.abs(distance) >= swipeDistance);
  row.dataset.swipeLabel = button?.title ?? "";
  row.style.translate = button ? `${distance}px` : "";
}

/**
 * The next swipe is meant for the next row, and may come before the page is brought up to date.
 * @param {HTMLElement} row
 */
function putOutOfSight(row) {
  row.dataset.leaving = "";
  setTimeout(() => delete row.dataset.leaving, longestUpdate);
}

/**
 * @param {HTMLElement} row
 * @param {PointerEvent} start
 */
function follow(row, start) {
  const listeners = new AbortController();
  let distance = 0;
  let isSwiping = false;
  const end = () => {
    clearTimeout(timer);
    listeners.abort();
    row.classList.remove("swiping", "leftward", "armed");
    row.closest("main")?.classList.remove("has-swipe");
    row.style.translate = "";
  };
  const timer = setTimeout(() => {
    if (!row.querySelector("[data-actions]")) return;
    end();
    showActions(row);
  }, longPress);
  const move = (/** @type {PointerEvent} */ event) => {
    distance = event.clientX - start.clientX;
    if (!isSwiping && Math.abs(event.clientY - start.clientY) > slop + Math.abs(distance)) return end();
    isSwiping ||= Math.abs(distance) > slop;
    if (!isSwiping) return;
    clearTimeout(timer);
    drawSwipe(row, distance);
  };
  const lift = () => {
    end();
    const button = Math.abs(distance) >= swipeDistance ? buttonFor(row, distance) : undefined;
    button?.click();
    // Every swipe takes a row out of the Inbox, which is where one to the left dismisses.
    if (button && (distance < 0 || row.querySelector("[data-swipe=left][value*=dismiss]"))) putOutOfSight(row);
  };
  document.addEventListener("pointermove", move, listeners);
  document.addEventListener("pointerup", lift, listeners);
  document.addEventListener("pointercancel", end, listeners);
}

export function startGestures() {
  on("pointerdown", ".rows > li[data-item]", (row, event) => {
    isTouching = event.pointerType === "touch";
    const isOnHandle = event.target instanceof Element && event.target.closest(".handle");
    if (isTouching && event.isPrimary && !isOnHandle && !document.querySelector(".select[open]")) follow(row, event);
  });
  // Android would show its menu for the row's link.
  on("contextmenu", ".rows > li[data-item]", (row, event) => {
    if (isTouching && row.querySelector("[data-actions]")) event.preventDefault();
  });
}
