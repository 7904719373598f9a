// Brings the page that is shown up to date, without moving the user's place in it.

import { user } from "../browser/storage.js";
import { isOnline } from "../server/connection.js";
import { isInAnotherLanguage, loadOrDraw, startAfresh, update, view } from "./view.js";

/** In milliseconds. */
const gatheringPeriod = 60;
const typingPause = 1000;

let timer = 0;
let newsCount = 0;
let redrawCount = 0;
/** Answers may arrive out of order, and an older one must not replace a newer. */
let requestCount = 0;
let appliedRequest = 0;

/** Call before asking for a page, and call the result once it is shown: it may have been overtaken on its way. */
export function watchForNews() {
  const newsBefore = newsCount;
  const redrawsBefore = redrawCount;
  return () => {
    if (newsCount !== newsBefore) refresh();
    else if (redrawCount !== redrawsBefore) redraw();
  };
}

/** Brings the page up to date if it is drawn from what this device holds, or turns out to be when it arrives. */
export function redraw() {
  redrawCount++;
  if (view().hasAttribute("data-drawn")) refresh();
}

/** Brings the page up to date. Calls that come close together share one request. */
export function refresh() {
  newsCount++;
  if (timer) return;
  timer = setTimeout(() => {
    timer = 0;
    refreshNow();
  }, gatheringPeriod);
}

async function refreshNow() {
  const current = view();
  const request = ++requestCount;
  const source = current.dataset.source;
  if (!source || current.querySelector("main > article[data-keep]")) return;
  const isDrawnHere = current.hasAttribute("data-drawn");
  // The server's page has other fields than the one drawn here, so it waits until nothing is being typed.
  if (isOnline && isDrawnHere && isTyping() && !source.startsWith("/device")) {
    setTimeout(refresh, typingPause);
    return;
  }

  const loaded = await loadOrDraw(source).catch(() => undefined);
  const fresh = loaded?.page.getElementById("view");
  const isOvertaken = current !== view() || current.dataset.source !== source || request < appliedRequest;
  if (!loaded || !fresh || isOvertaken) return;
  // What the server sent earlier is worth more than a page that says it cannot be had.
  if (fresh.dataset.drawn === "unavailable" && !current.hasAttribute("data-drawn")) return;
  if (loaded.page.body.dataset.user !== user || isInAnotherLanguage(loaded.page)) return startAfresh();

  appliedRequest = request;
  if (current.querySelector(".dragging")) refresh();
  else update(fresh);
  document.title = loaded.page.title;
  document.dispatchEvent(new Event("satchel:refreshed"));
}

function isTyping() {
  return document.activeElement instanceof HTMLInputElement && document.activeElement.value !== "";
}

export function startRefreshing() {
  document.addEventListener("satchel:page-outdated", refresh);
  document.addEventListener("satchel:device-changed", redraw);
}
