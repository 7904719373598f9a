// Fetches what the screens need when there is no connection.

import { readValue, updateValue } from "../browser/storage.js";
import { toast } from "../browser/toast.js";
import { kinds } from "../model.js";
import { load } from "../pages/load.js";
import { serverTime } from "../server/connection.js";
import { request } from "../server/request.js";
import { t } from "../text/words.js";
import { knownItems, replaceKnown } from "./known.js";
import { fetchItem, fetchJSON, fetchList, fetchPage } from "./queries.js";
import { withRename } from "./renames.js";
import { changeRules, readRules } from "./rules.js";
import { fetchTagged } from "./tagged.js";
import { isPackable } from "./wanted.js";

/** How long a finished episode stays on the list of kept ones, so that Undo brings it back. */
const undoPeriod = 3600e3;
/** How many of the Inbox, and of each playlist by rule, are known with no connection. */
const inboxLimit = 300;
const ruleLimit = 50;

/** Resolves to the revision of the rules that the known items now answer. */
export async function refreshItems() {
  const rules = await readRules();
  let { revision } = rules;
  await replaceKnown(async () => {
    /** @type {Playlist[]} */
    const playlists = (await fetchJSON("playlists")).items;
    const { items, renames } = await fetchItems(rules, playlists);
    const shows = await fetchList("kind=show");
    attachParentTags(items, shows);
    await updateValue("show-images", () => Object.fromEntries(shows.map(({ id, imageURL }) => [id, imageURL])));
    await attachNotes(items);
    await forgetFinished(Object.keys(rules.kept), items);
    for (const rename of renames) await followRename(rename);
    revision += renames.length;
    return { items: [...items.values()], playlists };
  });
  return revision;
}

/**
 * @param {Rules} rules
 * @param {Playlist[]} playlists
 */
async function fetchItems(rules, playlists) {
  const beingRead = "shelf=recent&filter=unplayed";
  const [started, reading, ...others] = await Promise.all([
    fetchPage("shelf=started&limit=50"),
    rules.reading ? fetchList(beingRead) : fetchPage(`${beingRead}&limit=50`),
    fetchPage("shelf=queue&limit=200"),
    fetchPage("kind=place&limit=200"),
    fetchPage(`shelf=inbox&summaries=true&limit=${inboxLimit}`),
  ]);
  for (const { id, rule } of playlists) {
    others.unshift(await (rule ? fetchPage(`playlist=${id}&limit=${ruleLimit}`) : fetchList(`playlist=${id}`)));
  }
  const inOrder = [started, reading].flatMap((list) => list.map((item, index) => ({ ...item, usedAt: -index })));
  const items = new Map([...others.flat(), ...inOrder].map((item) => [item.id, item]));
  const previous = rules.tags.length > 0 ? await knownItems([]) : [];
  /** @type {Rename[]} */
  const renames = [];
  for (const tag of rules.tags) {
    const tagged = await fetchTagged(tag, rules.perShow, previous);
    for (const item of tagged.items) items.set(item.id, merged(items.get(item.id), item));
    if (tagged.rename) renames.push(tagged.rename);
  }
  for (const id of Object.keys(rules.kept).filter((id) => !items.has(id))) {
    const item = await fetchItem(id);
    if (item) items.set(id, item);
  }
  return { items, renames };
}

/**
 * An item as it came last, with what this device had noted on an earlier copy from the same round.
 * @param {Known | undefined} earlier
 * @param {Known} later
 * @returns {Known}
 */
function merged(earlier, later) {
  if (!earlier) return later;
  const heldFor = [...(earlier.heldFor ?? []), ...(later.heldFor ?? [])];
  return { ...later, usedAt: earlier.usedAt, listedUnder: later.listedUnder ?? earlier.listedUnder, heldFor };
}

/**
 * Rules and the Inbox's filter count a show's tags as its episodes'.
 * @param {Map<string, Known>} items
 * @param {Known[]} shows
 */
function attachParentTags(items, shows) {
  const tags = new Map(shows.map((show) => [show.id, show.tags]));
  for (const item of items.values()) if (item.parent) item.parentTags = tags.get(item.parent);
}

/** @param {Map<string, Known>} items */
async function attachNotes(items) {
  /** @type {(Note & {item: string})[]} */
  const notes = items.size > 0 ? await fetchJSON("notes") : [];
  for (const note of notes) {
    const item = items.get(note.item);
    if (item) (item.notes ??= []).push(note);
  }
}

/**
 * The new revision keeps the packer from deleting anything until the items with the new tag are stored too.
 * @param {Rename} rename
 */
async function followRename(rename) {
  await changeRules((rules) => {
    rules.tags = withRename(rules.tags, rename);
    rules.revision += 1;
  });
  toast(t("“{from}” is now “{to}”, and is still kept on this device.", { from: rename.from, to: rename.to }));
}

/**
 * @param {string[]} ids
 * @param {Map<string, Known>} items
 */
async function forgetFinished(ids, items) {
  if (ids.length === 0) return;
  const now = serverTime();
  await changeRules(({ kept }) => {
    for (const [id, entry] of Object.entries(kept).filter(([id]) => ids.includes(id))) {
      const item = items.get(id);
      if (item && !item.played) entry.isReplay = false;
      const isHeard = item && kinds[item.kind]?.opensIn === "player" && item.played && !entry.isReplay;
      // A selection may have held a photo that cannot be kept, and that has no button to take it back.
      const isFinished = !item || isHeard || !isPackable(item);
      entry.finishedAt = isFinished ? Math.min(entry.finishedAt ?? now, now) : undefined;
      if (now - (entry.finishedAt ?? Infinity) > undoPeriod) delete kept[id];
    }
  });
}

export async function refreshTitles() {
  const response = await request(`/api/v1/titles?unless=${(await readValue("titles"))?.version}`);
  const fresh = response.status === 204 ? undefined : await response.json();
  if (fresh) await updateValue("titles", () => fresh);
}

export async function refreshHistory() {
  const history = await fetchMarkup("/history", "#history");
  if (history) await updateValue("history", () => history);
}

/** Who can be sent things, and what they have sent. */
export async function refreshHousehold() {
  const people = await fetchJSON("people");
  const received = people.length > 0 ? await fetchMarkup("/shares", "[data-key=received]") : undefined;
  await updateValue("household", () => ({ people, received }));
}

/**
 * A part of a page that cannot be changed offline is kept as the server has drawn it.
 * @param {string} path
 * @param {string} selector
 */
async function fetchMarkup(path, selector) {
  const part = (await load(path)).page.querySelector(selector);
  return part ? new XMLSerializer().serializeToString(part) : undefined;
}
