// Swaps the main region in place of loading a page, so that the player keeps playing.
import { all, on, one } from "../browser/dom.js";
import { user, withStorage } from "../browser/storage.js";
import { toast } from "../browser/toast.js";
import { orOffline } from "../server/api.js";
import { isOnline } from "../server/connection.js";
import { messageOf } from "../server/request.js";
import { copyOf, forgetCopies } from "./copies.js";
import { keepingFocus } from "./focus.js";
import { keepLoadedRows, scrollDownTo } from "./lists.js";
import { load, pageFrom, withParameters } from "./load.js";
import { morph } from "./morph.js";
import { previewFrom } from "./preview.js";

/** @typedef {{page: Document, url: string}} Loaded */
/** @typedef {{view: HTMLElement, nav?: Node, title: string, scroll?: number}} Screen */
/** @typedef {"push" | "replace" | "update"} Mode "update" changes the address and the page but not the place in it. */

/** Pages that were left, as they were, so that Back returns to the same place in a long list. */
const left = /** @type {Map<number, Screen>} */ (new Map());
const ownVersion = document.documentElement.dataset.version;
const hasRoomForDetails = matchMedia("(min-width: 1100px)");
let entry = Math.random();
let pending = new AbortController();
let refreshCount = 0;
let appliedCount = 0;
let refreshTimer = 0;
let newsCount = 0;
let redrawCount = 0;

export function view() {
  return one("#view", HTMLElement);
}

/**
 * A new page begins at once with what the device has of it, if anything.
 * @param {string} url
 * @param {Mode} [mode]
 * @param {Screen} [preview] A part of the page, to show until all of it is there
 */
export async function visit(url, mode = "push", preview) {
  pending.abort();
  const { signal } = (pending = new AbortController());
  document.body.classList.add("loading");
  const catchUp = watchForNews();
  try {
    const loading = loadOrDraw(url, signal);
    const standIn = mode === "push" && isOnline ? (preview ?? screenOfCopy(url)) : undefined;
    if (standIn) enter(standIn, url, "push");
    const entered = location.href;
    const loaded = await loading;
    if (signal.aborted) return;
    const address = loaded.url + new URL(url, location.href).hash;
    // A copy is brought up to date where it stands, since the user may be using it already.
    const modeAfterStandIn = preview || loaded.page.querySelector("#view[data-drawn]") ? "replace" : "update";
    // Typing into the copy of Search has made it another page.
    const isOvertaken = standIn !== undefined && location.href !== entered;
    if (!isOvertaken) show({ ...loaded, url: address }, standIn ? modeAfterStandIn : mode, mode === "push");
    catchUp();
  } catch (error) {
    if (!signal.aborted) toast(messageOf(error));
  }
  if (!signal.aborted) document.body.classList.remove("loading");
}

/** @param {string} url */
function screenOfCopy(url) {
  const html = copyOf(url);
  return html ? screenOf(pageFrom(html)) : undefined;
}

/**
 * @param {Document} page
 * @returns {Screen}
 */
function screenOf(page) {
  return { view: one("#view", HTMLElement, page), nav: one("#nav", HTMLElement, page), title: page.title };
}

/**
 * The server's page or, with no connection, what this device can show in its place.
 * @param {string} url
 * @param {AbortSignal} [signal]
 * @returns {Promise<Loaded>}
 */
function loadOrDraw(url, signal) {
  const draw = async () => (await import("../offline/screens/draw.js")).draw(url);
  const { pathname } = new URL(url, location.href);
  const isStillSearchingHere = pathname === "/search" && document.activeElement?.matches("#offline-search input");
  return pathname === "/device" || isStillSearchingHere ? draw() : orOffline(() => load(url, signal), draw);
}

/**
 * @param {Loaded} loaded
 * @param {Mode} mode
 * @param {boolean} [isNewPage] Whether the user has just gone there
 */
export function show({ page, url }, mode, isNewPage = mode === "push") {
  const fresh = page.getElementById("view");
  // Signed out, or signed in as someone else: nothing of this page may stay.
  if (!fresh || page.body.dataset.user !== user) return startAfresh(url);
  if (isInAnotherLanguage(page) && fresh.dataset.source) return startAfresh(url);
  // A new version takes over at the next page, unless that would stop the sound or lose a form's result.
  const { version = ownVersion } = page.documentElement.dataset;
  const mayReload = isNewPage && fresh.dataset.source && !document.body.matches(".playing");
  if (version !== ownVersion && mayReload) return startAfresh(url);
  if (mode === "update") {
    setAddress(url);
    return update(fresh);
  }
  // The result of a form has no address of its own.
  return enter(screenOf(page), fresh.dataset.source ? url : location.href, mode);
}

/**
 * @param {Screen} screen
 * @param {string} url
 * @param {"push" | "replace"} mode
 */
function enter(screen, url, mode) {
  if (mode === "push") leave(Math.random());
  history[mode === "push" ? "pushState" : "replaceState"](entry, "", url);
  arrive(screen);
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  (all("[autofocus]", screen.view)[0] ?? one("main", HTMLElement)).focus({ preventScroll: true });
}

/**
 * Has the browser load a page, which must then not be one of the copies.
 * @param {string} [url] By default, this one
 */
async function startAfresh(url) {
  await forgetCopies().catch(() => undefined);
  if (url) location.assign(url);
  else location.reload();
}

/**
 * The frame and the scripts' own texts change language only by loading. A page that is drawn here names none.
 * @param {Document} page
 */
function isInAnotherLanguage({ documentElement: { lang } }) {
  return lang !== "" && lang !== document.documentElement.lang;
}

/** @param {string} url */
export function setAddress(url) {
  history.replaceState(entry, "", url);
  view().dataset.source = withParameters(url, {});
}

/** Call before asking for a page, and call the result once it is shown: it may have been overtaken on its way. */
export function watchForNews() {
  const [news, redraws] = [newsCount, redrawCount];
  return () => {
    if (newsCount !== news) refresh();
    else if (redrawCount !== redraws) redraw();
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
  if (refreshTimer) return;
  refreshTimer = setTimeout(async () => {
    refreshTimer = 0;
    const [current, count] = [view(), ++refreshCount];
    const source = current.dataset.source;
    if (!source || current.querySelector("main > article[data-keep]")) return;
    // The server's page has other fields than the one drawn here, so it waits until nothing is being typed.
    const isTyping = document.activeElement instanceof HTMLInputElement && document.activeElement.value !== "";
    if (isOnline && isTyping && current.hasAttribute("data-drawn") && !source.startsWith("/device"))
      return void setTimeout(refresh, 1000);
    const loaded = await loadOrDraw(source).catch(() => undefined);
    const fresh = loaded?.page.getElementById("view");
    if (!fresh || current !== view() || current.dataset.source !== source || count < appliedCount) return;
    // What the server sent earlier is worth more than a page that says it cannot be had.
    if (fresh.dataset.drawn === "unavailable" && !current.hasAttribute("data-drawn")) return;
    if (loaded?.page.body.dataset.user !== user || isInAnotherLanguage(loaded.page)) return startAfresh();
    appliedCount = count;
    if (current.querySelector(".dragging")) refresh();
    else update(fresh);
    document.title = loaded.page.title;
    document.dispatchEvent(new Event("satchel:refreshed"));
  }, 60);
}

/** @param {HTMLElement} fresh */
function update(fresh) {
  keepingFocus(() => {
    keepLoadedRows(view(), fresh);
    morph(view(), fresh);
  });
  document.dispatchEvent(new Event("satchel:updated"));
}

/** @param {number} next */
function leave(next) {
  const nav = one("#nav", HTMLElement).cloneNode(true);
  left.set(entry, { view: view(), nav, title: document.title, scroll: scrollY });
  for (const old of [...left.keys()].slice(0, -8)) left.delete(old);
  entry = next;
}

/** @param {Screen} state */
function arrive(state) {
  view().replaceWith(state.view);
  if (state.nav instanceof Element) morph(one("#nav", HTMLElement), state.nav);
  document.title = state.title;
  scrollTo(0, state.scroll ?? 0);
  document.dispatchEvent(new Event("satchel:arrived"));
  document.dispatchEvent(new Event("satchel:updated"));
}

/**
 * @param {HTMLElement} link
 * @param {MouseEvent} event
 */
function follow(link, event) {
  const href = link.getAttribute("href") ?? "";
  const isPlainClick = !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  const isPageLink = href.startsWith("/") && !href.startsWith("/api/") && !link.matches(".more, [data-ask], [target]");
  if (!isPlainClick || !isPageLink) return;
  event.preventDefault();
  const source = view().dataset.source;
  const id = link.closest("[data-item]")?.getAttribute("data-item");
  if (link.matches("[data-detail]") && hasRoomForDetails.matches && source && id) {
    visit(withParameters(source, { open: id }), "update");
  } else if (link.closest("[data-close], [data-in-place]")) {
    visit(href, "update");
  } else {
    visit(href, href === source ? "replace" : "push", previewFrom(link));
  }
}

/** The pages that Back and Forward return to. */
export function earlierViews() {
  return [...left.values()].map((state) => state.view);
}

/** The browser's own way is switched off, because it would also act when Back swaps the page. */
function keepScrollOverReload() {
  const key = "satchel:scroll";
  addEventListener("pagehide", () => withStorage((storage) => storage.setItem(key, String(scrollY))));
  const [arrival] = performance.getEntriesByType("navigation");
  if (!(arrival instanceof PerformanceNavigationTiming) || arrival.type !== "reload") return;
  scrollDownTo(Number(withStorage((storage) => storage.getItem(key))));
}

export function startNavigation() {
  keepScrollOverReload();
  history.replaceState(entry, "");
  history.scrollRestoration = "manual";
  on("click", ".skip", (_, event) => {
    event.preventDefault();
    one("main", HTMLElement).focus();
  });
  on("click", "a[href]", follow);
  document.addEventListener("satchel:page-outdated", refresh);
  document.addEventListener("satchel:device-changed", redraw);
  addEventListener("popstate", ({ state }) => {
    one("#player", HTMLDialogElement).close();
    pending.abort();
    document.body.classList.remove("loading");
    const earlier = left.get(state);
    left.delete(state);
    leave(state ?? Math.random());
    // A form's result may hold a secret that is shown only once.
    if (!earlier?.view.dataset.source) return visit(location.href, "replace");
    arrive(earlier);
    return refresh();
  });
}
