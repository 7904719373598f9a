// Swaps the main region in place of loading a page, so that the player keeps playing.
import { all, on, one } from "../browser/dom.js";
import { user, withStorage } from "../browser/storage.js";
import { toast } from "../browser/toast.js";
import { isOnline } from "../server/connection.js";
import { messageOf } from "../server/request.js";
import { copyOf } from "./copies.js";
import { scrollDownTo } from "./lists.js";
import { pageFrom, withParameters } from "./load.js";
import { morph } from "./morph.js";
import { previewFrom } from "./preview.js";
import { refresh, watchForNews } from "./refresh.js";
import { isInAnotherLanguage, loadOrDraw, startAfresh, update, view } from "./view.js";

/** @typedef {import("./view.js").Loaded} Loaded */
/** @typedef {{view: HTMLElement, nav?: Node, title: string, scroll?: number}} Screen */
/** @typedef {"push" | "replace" | "update"} Mode "update" changes the address and the page but not the place in it. */

/** Pages that were left, as they were, so that Back returns to the same place in a long list. */
const left = /** @type {Map<number, Screen>} */ (new Map());
const ownVersion = document.documentElement.dataset.version;
const hasRoomForDetails = matchMedia("(min-width: 1100px)");
let entry = Math.random();
let pending = new AbortController();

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
    const finish = mode === "push" ? beginPage(url, preview) : (/** @type {Loaded} */ loaded) => show(loaded, mode);
    const loaded = await loading;
    if (signal.aborted) return;
    finish({ ...loaded, url: loaded.url + new URL(url, location.href).hash });
    catchUp();
  } catch (error) {
    if (!signal.aborted) toast(messageOf(error));
  }
  if (!signal.aborted) document.body.classList.remove("loading");
}

/**
 * Shows the preview or the copy of a new page, if there is one.
 * @param {string} url
 * @param {Screen} [preview]
 * @returns {(loaded: Loaded) => void} What shows the page itself
 */
function beginPage(url, preview) {
  const standIn = isOnline ? (preview ?? screenOfCopy(url)) : undefined;
  if (!standIn) return (loaded) => show(loaded, "push");
  enter(standIn, url, "push");
  const entered = location.href;
  return (loaded) => {
    // Typing into the copy of Search has made it another page.
    if (location.href !== entered) return;
    // A copy is brought up to date where it stands, since the user may be using it already.
    const isSameAsCopy = !preview && !loaded.page.querySelector("#view[data-drawn]");
    show(loaded, isSameAsCopy ? "update" : "replace", true);
  };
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

/** @param {string} url */
export function setAddress(url) {
  history.replaceState(entry, "", url);
  view().dataset.source = withParameters(url, {});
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
