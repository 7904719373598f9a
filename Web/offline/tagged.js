// Fetches what a kept tag stands for, also when the tag has been renamed or has vanished since the last time.

import { kinds } from "../model.js";
import { readPack } from "./pack.js";
import { fetchItem, fetchList, fetchPage } from "./queries.js";
import { findSuccessor, formerMembers } from "./renames.js";

/** How many of a tag's former items are asked what has become of it. */
const sampleSize = 25;

/**
 * The items with the tag or with its new name, and the newest unplayed episodes of the shows among them. If the tag has
 * vanished and left no clear successor, they are the items that were packed for it.
 * @param {string} tag
 * @param {number} perShow
 * @param {Known[]} previous What this device knew until now
 * @returns {Promise<{items: Known[], rename?: Rename}>}
 */
export async function fetchTagged(tag, perShow, previous) {
  const members = await fetchMembers(tag);
  const ids = new Set(members.map(({ id }) => id));
  const former = formerMembers(previous, tag);
  const successor = former.some(({ id }) => ids.has(id)) ? undefined : await fetchSuccessor(former);
  if (successor) {
    const rename = { from: tag, to: successor, isOldInUse: members.length > 0 };
    return { items: await withEpisodes([...members, ...(await fetchMembers(successor))], perShow), rename };
  }
  return { items: members.length > 0 ? await withEpisodes(members, perShow) : await fetchHeld(tag, previous) };
}

/** @param {string} tag */
async function fetchMembers(tag) {
  const items = await fetchList(`tag=${encodeURIComponent(tag)}`);
  return items.map((item) => ({ ...item, listedUnder: item.tags }));
}

/**
 * One show at a time, which leaves the browser's few connections to the pages.
 * @param {Known[]} members
 * @param {number} perShow
 */
async function withEpisodes(members, perShow) {
  const items = [...members];
  for (const { id } of members.filter(({ kind }) => kinds[kind]?.offline === "asChildren")) {
    items.push(...(await fetchPage(`parent=${id}&filter=unplayed&limit=${perShow}`)));
  }
  return items;
}

/** @param {Known[]} former */
async function fetchSuccessor(former) {
  const histories = [];
  for (const { id, tags: before = [] } of former.slice(0, sampleSize)) {
    const item = await fetchItem(id);
    if (item) histories.push({ before, after: item.tags ?? [] });
  }
  return findSuccessor(histories);
}

/**
 * @param {string} tag
 * @param {Known[]} previous
 */
async function fetchHeld(tag, previous) {
  const pack = await readPack();
  const members = previous.filter((item) => item.tags?.includes(tag) || item.heldFor?.includes(tag));
  const ids = new Set(members.map(({ id }) => id));
  const copies = previous.filter(({ id, parent = "" }) => pack.has(id) && (ids.has(id) || ids.has(parent)));
  /** @type {Known[]} */
  const held = [];
  for (const { id } of copies) {
    const item = await fetchItem(id);
    if (item) held.push({ ...item, heldFor: [tag] });
  }
  return held;
}
