// Draws a page in the browser, in the shape in which the server would have sent it.

import { all, icon, one } from "../../browser/dom.js";
import { user } from "../../browser/storage.js";
import { localizeDates } from "../../text/format.js";
import { localLibrary } from "../answers.js";
import { startDevice } from "../device.js";
import { allTitles } from "../known.js";
import { deviceScreen } from "./device.js";
import { checkinScreen, itemScreen, readerScreen } from "./item.js";
import { home, library, places, search } from "./lists.js";
import { el, emptyState, row, section } from "./parts.js";

/** @param {string} address */
export async function draw(address) {
  const url = new URL(address, location.href);
  await startDevice();
  const known = user ? await content(url) : undefined;
  const main = el("main", { id: "main", tabindex: -1 }, known ?? (await unavailable(url)));
  const page = document.implementation.createHTMLDocument(
    `${main.querySelector("h1")?.textContent ?? "Offline"} · Satchel`,
  );
  const source = url.pathname + url.search;
  page.body.dataset.user = user;
  page.body.append(
    navigation(url),
    el("div", { id: "view", "data-source": source, "data-drawn": known ? "" : "unavailable" }, main),
  );
  localizeDates(page);
  return { page, url: url.origin + source, isOK: true };
}

/**
 * Nothing if it needs a connection.
 * @param {URL} url
 */
async function content({ pathname, searchParams: query }) {
  const [, first, id, last] = pathname.split("/");
  if (first === "device") return deviceScreen();
  const local = await localLibrary();
  const item = local.items.find((item) => id && (item.id === id || item.guid === id));
  const packed = local.pack.get(item?.id ?? "");
  if (pathname === "/" || ["shelves", "sign-in", "offline"].includes(first ?? "")) return home(local);
  if (first === "library") return library(local, query);
  if (first === "search") return search(local, query);
  if (first === "more") return more();
  if (first === "places" && !id) return places(local);
  if (first === "places" && (id === "new" || item)) return [await checkinScreen(item)];
  if (first !== "items" || !item || ["show", "channel"].includes(item.kind)) return undefined;
  return [await (last === "read" && packed ? readerScreen(item) : itemScreen(item, packed))];
}

function more() {
  const links = all("#nav .wide-only").map((link) => {
    return el("li", {}, el("a", { href: link.getAttribute("href") ?? "" }, [...link.cloneNode(true).childNodes]));
  });
  return [el("h1", {}, "More"), el("ul.menu", {}, links)];
}

/**
 * A show's page still lists its packed episodes.
 * @param {URL} url
 */
async function unavailable({ pathname }) {
  if (!user) return [emptyState("No connection", "Sign in when Satchel can be reached again.")];
  const [id, { pack, packed }] = [pathname.match(/^\/items\/([^/]+)/)?.[1], await localLibrary()];
  const title = id && (await allTitles()).find((item) => item.id === id)?.title;
  const episodes = packed.filter(({ parent }) => id && parent === id).map((item) => row(item, pack));
  return [
    title && el("h1", {}, title),
    section("On this device", episodes),
    emptyState(
      episodes.length > 0 ? "The rest needs a connection" : "This needs a connection",
      "It appears when Satchel is back.",
    ),
    el("div.hint.centred", {}, el("a.button", { href: "/" }, icon("home"), "What is on this device")),
  ];
}

/** @param {URL} url */
function navigation({ pathname }) {
  const nav = /** @type {HTMLElement} */ (one("#nav", HTMLElement).cloneNode(true));
  const section = `/${pathname.split("/")[1]}`.replace("/items", "/library");
  const isUnderMore = all(".wide-only", nav).some((link) => link.getAttribute("href") === section);
  for (const link of all("a", nav)) {
    const href = link.getAttribute("href");
    if (href === section || (href === "/more" && isUnderMore)) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  return nav;
}
