// Draws a page in the browser, in the shape in which the server would have sent it.

import { all, one } from "../../browser/dom.js";
import { user } from "../../browser/storage.js";
import { kinds } from "../../model.js";
import { prepare } from "../../pages/load.js";
import { t } from "../../text/words.js";
import { localLibrary, withTitles } from "../answers.js";
import { startDevice } from "../device.js";
import { deviceScreen } from "./device.js";
import { checkinScreen, itemScreen, readerScreen, showScreen } from "./item.js";
import { historyScreen, playlistScreen, playlistsScreen, shelf } from "./listening.js";
import { home, library, search } from "./lists.js";
import { emptyState } from "./parts.js";
import { placeScreen, placesScreen, townsScreen } from "./places.js";
import { shareScreen } from "./sharing.js";
import { fill, loadTemplates } from "./templates.js";

/** @param {string} address */
export async function draw(address) {
  const url = new URL(address, location.href);
  const source = url.pathname + url.search;
  await Promise.all([startDevice(), loadTemplates()]);
  const known = user ? await content(url) : undefined;
  const view = one("#view", HTMLElement, fill("view", { source, content: known ?? unavailable() }));
  view.dataset.drawn = known ? "" : "unavailable";
  const title = view.querySelector("h1")?.textContent ?? t("Offline");
  const page = document.implementation.createHTMLDocument(`${title} · Satchel`);
  page.body.dataset.user = user;
  page.body.append(navigation(url), view);
  prepare(page);
  return { page, url: url.origin + source, isOK: true };
}

/**
 * Nothing if it needs a connection.
 * @param {URL} url
 */
async function content({ pathname, searchParams: query }) {
  const [, first, id, last] = pathname.split("/");
  if (first === "device") return deviceScreen();
  if (first === "history") return historyScreen();
  const local = await localLibrary();
  const isAsked = (/** @type {Known} */ item) => item.id === id || item.guid === id;
  const item = id ? (local.items.find(isAsked) ?? (await withTitles([])).find(isAsked)) : undefined;
  const packed = local.pack.get(item?.id ?? "");
  const playlist = local.playlists.find((it) => it.id === id);
  if (first === "shelves" && (id === "queue" || id === "inbox")) return shelf(local, id, query);
  if (first === "playlists") return id ? playlist && playlistScreen(local, playlist) : playlistsScreen(local);
  if (pathname === "/" || ["shelves", "sign-in", "offline"].includes(first ?? "")) return home(local);
  if (first === "library") return library(local, query);
  if (first === "search") return search(local, query);
  if (first === "more") return fill("more");
  if (pathname === "/settings/playback") return fill("playback");
  if (pathname === "/settings") return fill("settings");
  if (pathname === "/places/towns") return townsScreen(local);
  if (first === "places" && !id) return placesScreen(local, query);
  if (first === "places" && (id === "new" || (item && !item.isTitleOnly))) return checkinScreen(item);
  if (first !== "items" || !item) return undefined;
  if (last === "share") return shareScreen(item);
  if (kinds[item.kind]?.childKind) return showScreen(item, local);
  if (item.kind === "place") return placeScreen(item, local);
  return last === "read" && packed ? readerScreen(item) : itemScreen(item, packed);
}

function unavailable() {
  if (!user) return emptyState(t("No connection"), t("Sign in when Satchel can be reached again."));
  return [emptyState(t("This needs a connection"), t("It appears when Satchel is back.")), fill("way-home")];
}

/** @param {URL} url */
function navigation({ pathname }) {
  const nav = /** @type {HTMLElement} */ (one("#nav", HTMLElement).cloneNode(true));
  const first = `/${pathname.split("/")[1]}`;
  const isListening = ["/shelves", "/playlists", "/history"].includes(first);
  const section = isListening ? "/shelves/queue" : first.replace("/items", "/library");
  const isUnderMore = all(".wide-only", nav).some((link) => link.getAttribute("href") === section);
  for (const link of all("a", nav)) {
    const href = link.getAttribute("href");
    if (href === section || (href === "/more" && isUnderMore)) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  return nav;
}
