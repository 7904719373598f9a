// The region that one page takes over from another: where it is, how it is fetched, and how it is merged.

import { one } from "../browser/dom.js";
import { orOffline } from "../server/api.js";
import { forgetCopies } from "./copies.js";
import { keepingFocus } from "./focus.js";
import { keepLoadedRows } from "./lists.js";
import { load } from "./load.js";
import { morph } from "./morph.js";

/** @typedef {{page: Document, url: string}} Loaded */

export function view() {
  return one("#view", HTMLElement);
}

/**
 * The server's page or, with no connection, what this device can show in its place.
 * @param {string} url
 * @param {AbortSignal} [signal]
 * @returns {Promise<Loaded>}
 */
export function loadOrDraw(url, signal) {
  const draw = async () => (await import("../offline/screens/draw.js")).draw(url);
  const { pathname } = new URL(url, location.href);
  const isStillSearchingHere = pathname === "/search" && document.activeElement?.matches("#offline-search input");
  return pathname === "/device" || isStillSearchingHere ? draw() : orOffline(() => load(url, signal), draw);
}

/** @param {HTMLElement} fresh */
export function update(fresh) {
  keepingFocus(() => {
    keepLoadedRows(view(), fresh);
    morph(view(), fresh);
  });
  document.dispatchEvent(new Event("satchel:updated"));
}

/**
 * Has the browser load a page, which must then not be one of the copies.
 * @param {string} [url] By default, this one
 */
export async function startAfresh(url) {
  await forgetCopies().catch(() => undefined);
  if (url) location.assign(url);
  else location.reload();
}

/**
 * The frame and the scripts' own texts change language only by loading. A page that is drawn here names none.
 * @param {Document} page
 */
export function isInAnotherLanguage({ documentElement: { lang } }) {
  return lang !== "" && lang !== document.documentElement.lang;
}
