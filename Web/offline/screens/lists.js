// Home, Library, Search and Places, from what this device has.

import { t, tn } from "../../text/words.js";
import { placesIn } from "../answers.js";
import { byTagOrder, matcher } from "../folding.js";
import { allTitles } from "../known.js";
import { readPacked } from "../pack.js";
import { cueWith } from "../spoken.js";
import { begun, upNext } from "../wanted.js";
import { emptyState, row, section } from "./parts.js";
import { fill, labels } from "./templates.js";

const shownLimit = 200;
const advice = t("With a connection, choose “Keep on this device” on an episode, a book or a tag.");

/** @param {LocalLibrary} library */
export function home({ items, pack, packed }) {
  const started = begun(packed).filter(({ putAway }) => !putAway);
  const queue = upNext(items).filter((item) => !started.includes(item));
  const rest = packed.filter((item) => !started.includes(item) && !queue.includes(item));
  const queueRows = queue.map((item) => row(item, pack, { shelf: "queue" }));
  const startedRows = started.map((item) => row(item, pack, { shelf: "started" }));
  const content = [
    packed.length === 0 && emptyState(t("Nothing is kept on this device"), advice),
    section(t("Continue", {}, "shelf"), startedRows),
    section(t("Up next"), queueRows),
    section(t("Also on this device"), rows(rest, pack)),
  ];
  return fill("home", { content });
}

/**
 * @param {LocalLibrary} library
 * @param {URLSearchParams} query
 */
export async function library({ items, pack, packed }, query) {
  const titles = await allTitles();
  const usable = [...packed, ...placesIn(items)];
  const isPresent = (/** @type {string} */ kind) => [...packed, ...titles].some((item) => item.kind === kind);
  const kinds = [...labels("kinds")].filter(([name]) => name !== "place" && isPresent(name));
  const tags = [...new Set(usable.flatMap((item) => item.tags ?? []))].sort(byTagOrder);
  const tag = query.get("tag");
  const kind = tag ? undefined : (query.get("kind") ?? packed[0]?.kind ?? kinds[0]?.[0]);
  const matches = (/** @type {Known} */ item) => (tag ? item.tags?.includes(tag) : item.kind === kind);
  const here = usable.filter(matches);
  const away = [...(tag ? items : titles)].filter((item) => matches(item) && !here.some(({ id }) => id === item.id));
  return fill("library", {
    kinds: kinds.map(([value, title]) => chip({ title, field: "kind", value }, value === kind)),
    tags: tags.map((value) => chip({ title: value, field: "tag", value }, value === tag)),
    content: here.length + away.length === 0 ? emptyState(t("Nothing here"), advice) : results(here, away, pack),
  });
}

/**
 * @param {{title: string, field: string, value: string}} slots The field and the value filter the library.
 * @param {boolean} isCurrent
 */
function chip(slots, isCurrent) {
  return fill(isCurrent ? "current-chip" : "chip", slots);
}

/**
 * @param {LocalLibrary} library
 * @param {URLSearchParams} query
 */
export async function search({ items, pack, packed }, query) {
  const words = query.get("q") ?? "";
  const isIn = matcher(words);
  if (!isIn) {
    const invitation = emptyState(t("Search this device"), t("What is kept here, and the titles of all the rest."));
    return fill("search", { words, content: invitation });
  }
  const matches = (/** @type {Known} */ item) => {
    const { title, parentTitle, creators, narrators, series, tags, category, note, notes = [] } = item;
    const own = notes.flatMap((it) => [it.text, it.quote]);
    const names = [title, parentTitle, creators, narrators, series];
    return isIn([...names, tags, category, note, own, pack.get(item.id)?.text].join(" "));
  };
  /** @type {Map<string, Cue | undefined>} */
  const spoken = new Map();
  for (const [id, { extras }] of pack) {
    const transcript = extras.find((url) => url.endsWith("/transcript"));
    if (transcript) spoken.set(id, cueWith((await readPacked(transcript)) ?? [], words));
  }
  const here = [...packed, ...placesIn(items)].filter((item) => matches(item) || spoken.get(item.id));
  const away = (await allTitles()).filter((item) => matches(item) && !here.some(({ id }) => id === item.id));
  const isEmpty = here.length + away.length === 0;
  const content = isEmpty ? emptyState(t("Nothing found"), t("Try other words.")) : results(here, away, pack, spoken);
  return fill("search", { words, content });
}

/** @param {LocalLibrary} library */
export function places({ items, pack }) {
  const known = placesIn(items);
  if (known.length === 0) {
    return fill("places", { content: emptyState(t("No places yet"), t("A check-in is sent when you are back.")) });
  }
  const hint = fill("hint", { text: t("The last known check-ins. The map and the filters need a connection.") });
  return fill("places", { content: [hint, fill("rows", { rows: rows(known, pack) })] });
}

/**
 * @param {Known[]} items
 * @param {Map<string, Packed>} pack
 */
function rows(items, pack) {
  return items.map((item) => row(item, pack));
}

/**
 * @param {Known[]} here
 * @param {Known[]} away
 * @param {Map<string, Packed>} pack
 * @param {Map<string, Cue | undefined>} [spoken] What a search has found to be said in them
 */
function results(here, away, pack, spoken = new Map()) {
  const leftOut = away.length - shownLimit;
  const text = tn("Search finds the other {count}.", "Search finds the other {count}.", leftOut);
  return [
    section(t("On this device"), here.map((item) => row(item, pack, { said: spoken.get(item.id) }))),
    section(t("Not on this device"), rows(away.slice(0, shownLimit), pack)),
    leftOut > 0 && fill("hint", { text }),
  ];
}
