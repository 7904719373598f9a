// Home, Library, Search and Places, from what this device has.

import { icon } from "../../browser/dom.js";
import { placesIn } from "../answers.js";
import { allTitles } from "../known.js";
import { begun, upNext } from "../wanted.js";
import { byTagOrder, matcher } from "../folding.js";
import { chip, el, emptyState, row, section } from "./parts.js";

const shownLimit = 200;
const kinds = ["episode", "book", "show", "channel", "video", "photo"];
const advice = "With a connection, choose “Keep on this device” on an episode, a book or a tag.";

/** @param {LocalLibrary} library */
export function home({ items, pack, packed }) {
  const handle = (/** @type {Known} */ { title }) =>
    el("button.round.handle", { "aria-label": `Reorder ${title}`, title: "Drag, or use the arrow keys" }, icon("grip"));
  const [started, queue] = [begun(packed), upNext(items)];
  const rest = packed.filter((item) => !started.includes(item) && !queue.includes(item));
  return [
    el("h1", {}, "Home"),
    packed.length === 0 && emptyState("Nothing is kept on this device", advice),
    section(
      "Continue",
      started.map((item) => row(item, pack)),
    ),
    section(
      "Up next",
      queue.map((item) => row(item, pack, handle(item))),
    ),
    section(
      "Also on this device",
      rest.map((item) => row(item, pack)),
    ),
  ];
}

/**
 * @param {LocalLibrary} library
 * @param {URLSearchParams} query
 */
export async function library({ items, pack, packed }, query) {
  const [titles, usable, tag] = [await allTitles(), [...packed, ...placesIn(items)], query.get("tag")];
  const present = kinds.filter((kind) => [...packed, ...titles].some((item) => item.kind === kind));
  const kind = tag ? undefined : (query.get("kind") ?? packed[0]?.kind ?? present[0]);
  const matches = (/** @type {Known} */ item) => (tag ? item.tags?.includes(tag) : item.kind === kind);
  const here = usable.filter(matches);
  const away = [...(tag ? items : titles)].filter((item) => matches(item) && !here.some(({ id }) => id === item.id));
  const tags = [...new Set(usable.flatMap((item) => item.tags ?? []))].sort(byTagOrder);
  const plural = (/** @type {string} */ name) => `${name.charAt(0).toUpperCase()}${name.slice(1)}s`;
  const kindChips = present.map((name) => chip(plural(name), `/library?kind=${name}`, name === kind));
  const tagChips = tags.map((name) => chip(name, `/library?tag=${encodeURIComponent(name)}`, name === tag));
  return [
    el("h1", {}, "Library"),
    el("nav.chips.tabs", { "aria-label": "Kinds" }, kindChips),
    el("nav.chips", { "aria-label": "Tags" }, tagChips),
    here.length + away.length === 0 && emptyState("Nothing here", advice),
    ...results(here, away, pack),
  ];
}

/**
 * @param {LocalLibrary} library
 * @param {URLSearchParams} query
 */
export async function search({ items, pack, packed }, query) {
  const text = query.get("q") ?? "";
  const isIn = matcher(text);
  const matches = (/** @type {Known} */ item) => {
    const { title, parentTitle, creators, tags, category, note, notes = [] } = item;
    const own = notes.flatMap((it) => [it.text, it.quote]);
    return isIn?.([title, parentTitle, creators, tags, category, note, own, pack.get(item.id)?.text].join(" "));
  };
  const here = isIn ? [...packed, ...placesIn(items)].filter(matches) : [];
  const titles = isIn ? await allTitles() : [];
  const away = titles.filter((item) => matches(item) && !here.some(({ id }) => id === item.id));
  const field = { type: "search", name: "q", value: text, placeholder: "Search this device", "aria-label": "Search" };
  const box = el("input", { ...field, autocomplete: "off", autocapitalize: "none", autofocus: true });
  const [title, hint] = isIn ? ["Nothing found", "Try other words."] : ["Search this device", ""];
  return [
    el("h1.unseen", {}, "Search"),
    el(
      "form.search",
      { id: "offline-search", role: "search", action: "/search", "data-in-place": true },
      icon("search"),
      box,
    ),
    here.length + away.length === 0 && emptyState(title, hint || "What is kept here, and the titles of all the rest."),
    ...results(here, away, pack),
  ];
}

/** @param {LocalLibrary} library */
export function places({ items, pack }) {
  const rows = placesIn(items).map((place) => row(place, pack));
  return [
    el("header", {}, el("h1", {}, "Places"), el("a.button.primary", { href: "/places/new" }, icon("plus"), "Check in")),
    rows.length > 0 && el("p.hint", {}, "The last known check-ins. The map and the filters need a connection."),
    rows.length > 0 ? el("ul.rows", {}, rows) : emptyState("No places yet", "A check-in is sent when you are back."),
  ];
}

/**
 * @param {Known[]} here
 * @param {Known[]} away
 * @param {Map<string, Packed>} pack
 */
function results(here, away, pack) {
  return [
    section(
      "On this device",
      here.map((item) => row(item, pack)),
    ),
    section(
      "Not on this device",
      away.slice(0, shownLimit).map((item) => row(item, pack)),
    ),
    away.length > shownLimit && el("p.hint", {}, `Search finds the other ${away.length - shownLimit}.`),
  ];
}
