// Home, Library and Search, from what this device has.

import { tagLabel } from "../../text/format.js";
import { t } from "../../text/words.js";
import { placesIn, withTitles } from "../answers.js";
import { byTagOrder, matcher, tagName } from "../folding.js";
import { readPacked } from "../pack.js";
import { cueWith } from "../spoken.js";
import { describeShortfall } from "../verdict.js";
import { begun, standsForChildren, upNext, worksOffline } from "../wanted.js";
import { emptyState, leftOutHint, row, section } from "./parts.js";
import { map } from "./places.js";
import { receivedShares } from "./sharing.js";
import { fill, labels } from "./templates.js";

const shownLimit = 200;
const tagLimit = 100;
const advice = t("With a connection, choose “Keep on this device” on an episode, a book or a tag.");

/** @param {LocalLibrary} library */
export async function home({ items, pack, packed }) {
  const started = begun(packed).filter(({ putAway }) => !putAway);
  const queue = upNext(items).filter((item) => !started.includes(item));
  const rest = packed.filter((item) => !started.includes(item) && !queue.includes(item));
  const queueRows = queue.map((item) => row(item, pack, { shelf: "queue" }));
  const startedRows = started.map((item) => row(item, pack, { shelf: "started" }));
  const content = [
    ...(await receivedShares()),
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
  const everything = await withTitles(items);
  const present = new Set(everything.map(({ kind }) => kind));
  const kinds = [...labels("kinds")].filter(([name]) => name !== "place" && present.has(name));
  const tag = tagName(query.get("tag") ?? "");
  const kind = tag ? undefined : (query.get("kind") ?? packed[0]?.kind ?? kinds[0]?.[0]);
  const listed = everything.filter((item) => (tag ? item.tags?.includes(tag) : item.kind === kind));
  const content = [
    tag && fill("keep", { subject: `tag:${tag}` }),
    tag && exclusions(listed),
    tag && placesIn(listed).length > 0 && (await map()),
    ...(listed.length === 0 ? [emptyState(t("Nothing here"), advice)] : results(listed, pack)),
  ];
  return fill("library", {
    kinds: kinds.map(([value, title]) => chip({ title, field: "kind", value }, value === kind)),
    tags: commonTags(everything, tag).map((value) =>
      chip({ title: tagLabel(value), field: "tag", value }, value === tag),
    ),
    content,
  });
}

/**
 * Says what keeping a tag leaves out.
 * @param {Known[]} tagged
 */
function exclusions(tagged) {
  const items = tagged.filter((item) => !worksOffline(item) && !standsForChildren(item));
  return items.length > 0 && fill("hint", { text: describeShortfall({ reason: "unpackable", items }) });
}

/**
 * A shelf of books can have thousands of tags, so only the most used are offered.
 * @param {Known[]} items
 * @param {string} current
 */
function commonTags(items, current) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const tag of items.flatMap(({ tags = [] }) => tags)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  const byUse = [...counts].sort((left, right) => right[1] - left[1]).map(([tag]) => tag);
  return byUse.filter((tag, index) => index < tagLimit || [current, "Favorite"].includes(tag)).sort(byTagOrder);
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
export async function search({ items, pack }, query) {
  const words = query.get("q") ?? "";
  const isIn = matcher(words);
  if (!isIn) {
    const invitation = emptyState(t("Search this device"), t("What is kept here, and the titles of all the rest."));
    return fill("search", { words, content: invitation });
  }
  const matches = (/** @type {Known} */ item) => {
    const { title, parentTitle, creators, narrators, series, tags, category, note, notes = [] } = item;
    const own = notes.flatMap((it) => [it.text, it.quote]);
    const names = [title, parentTitle, creators, narrators, series, item.town, item.region, item.country];
    return isIn([...names, tags, category, note, own, pack.get(item.id)?.text].join(" "));
  };
  /** @type {Map<string, Cue | undefined>} */
  const spoken = new Map();
  for (const [id, { extras }] of pack) {
    const transcript = extras.find((url) => url.endsWith("/transcript"));
    if (transcript) spoken.set(id, cueWith((await readPacked(transcript)) ?? [], words));
  }
  const found = (await withTitles(items)).filter((item) => matches(item) || spoken.get(item.id));
  const content =
    found.length === 0
      ? emptyState(t("Nothing found"), t("Try other words. The text of books is searched only with a connection."))
      : [fill("results-header"), ...results(found, pack, spoken)];
  return fill("search", { words, content });
}

/**
 * @param {Known[]} items
 * @param {Map<string, Packed>} pack
 */
function rows(items, pack) {
  return items.map((item) => row(item, pack));
}

/**
 * @param {Known[]} items
 * @param {Map<string, Packed>} pack
 * @param {Map<string, Cue | undefined>} [spoken] What a search has found to be said in them
 */
function results(items, pack, spoken = new Map()) {
  const here = [...items.filter(({ id }) => pack.has(id)), ...placesIn(items).slice(0, shownLimit)];
  const away = items.filter(({ id, kind }) => !pack.has(id) && kind !== "place");
  const leftOut = items.length - here.length - Math.min(away.length, shownLimit);
  return [
    section(t("On this device"), here.map((item) => row(item, pack, { said: spoken.get(item.id) }))),
    section(t("Not on this device"), rows(away.slice(0, shownLimit), pack)),
    leftOutHint(leftOut),
  ];
}
