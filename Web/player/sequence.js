// What is played after an episode.

import { user, withStorage } from "../browser/storage.js";
import { get } from "../server/api.js";
import { isSerial } from "./preferences.js";

const storageKey = `satchel:playlist:${user}`;

/**
 * Says where the episode that is about to play was chosen.
 * @param {string} [playlist] Nothing, for anywhere else
 * @param {string[]} [passed] The ids of the episodes before it there
 */
export function playThrough(playlist, passed = []) {
  withStorage((storage) => storage.setItem(storageKey, JSON.stringify({ playlist, passed })));
}

/**
 * The episodes that will follow, in order. What was put first in Up next, and so has a rank below zero, comes before
 * all else. Then a playlist is played to its end. A serial goes on with its own next one, unless it was played from
 * Up next.
 * @param {Item | undefined} current
 * @returns {Promise<Item[]>}
 */
export async function itemsAfter(current) {
  const [listed, queue, ownNext] = await Promise.all([restOfPlaylist(current), upNext(), nextOfSerial(current)]);
  const others = queue.filter((item) => item.id !== current?.id);
  const putFirst = others.filter(({ queueRank = 0 }) => queueRank < 0);
  const isFromQueue = current?.queueRank !== undefined;
  const rest = listed.length > 0 || isFromQueue ? [...listed, ...others, ...ownNext] : [...ownNext, ...others];
  return [...new Map([...putFirst, ...rest].map((item) => [item.id, item])).values()];
}

/** @returns {Promise<Item[]>} */
async function upNext() {
  return (await get("items?shelf=queue&playable=true&limit=200")).items;
}

/** @param {Item | undefined} current */
async function restOfPlaylist(current) {
  const { playlist, passed } = withStorage((storage) => JSON.parse(storage.getItem(storageKey) ?? "{}")) ?? {};
  if (!playlist) return [];
  // It may have been deleted.
  const page = await get(`items?playlist=${playlist}&playable=true&filter=unplayed&limit=1000`).catch(() => undefined);
  /** @type {Item[]} */
  const items = page?.items ?? [];
  return items.filter(({ id, played }) => !played && id !== current?.id && !passed.includes(id));
}

/**
 * @param {Item | undefined} current
 * @returns {Promise<Item[]>}
 */
async function nextOfSerial(current) {
  if (!current?.id || !isSerial(current.parent)) return [];
  const later = `kind=episode&parent=${current.parent}&order=episode&after=${current.id}`;
  return (await get(`items?${later}&filter=unplayed&limit=1`)).items;
}
