// Which of the known items a playlist or the Inbox has, as the server would list them. It only computes.

import { kinds } from "../model.js";
import { tagName } from "./folding.js";

/**
 * @param {Playlist} playlist
 * @param {Known[]} items Newest first
 * @param {number} now In milliseconds
 */
export function membersOf({ id, rule }, items, now) {
  if (!rule) {
    const rank = (/** @type {Known} */ item) => item.playlistRanks?.[id] ?? NaN;
    return items.filter((item) => !Number.isNaN(rank(item))).sort((left, right) => rank(left) - rank(right));
  }
  const found = items.filter((item) => kinds[item.kind]?.isQueued && meetsRule(item, rule, now));
  return rule.order === "oldest" ? found.reverse() : found;
}

/**
 * @param {Known[]} items
 * @param {string} id Of a playlist
 */
export function inPlaylist(items, id) {
  const place = (/** @type {Known} */ item) => item.playlistOrder?.[id] ?? -1;
  return items.filter((item) => place(item) >= 0).sort((left, right) => place(left) - place(right));
}

/**
 * @param {Known[]} items
 * @param {URLSearchParams} filters As the API takes them
 */
export function inInbox(items, filters) {
  const [minSeconds, maxSeconds] = (filters.get("length") ?? "").split("-").map((bound) => Number(bound) || undefined);
  const parent = filters.get("parent");
  const tag = filters.get("tagged");
  const rule = { tags: tag ? [tag] : [], minSeconds, maxSeconds, unplayed: true };
  return items.filter((item) => item.inbox && (!parent || item.parent === parent) && meetsRule(item, rule, 0));
}

/**
 * What is left to hear of the unplayed ones whose length is known.
 * @param {Item[]} items
 */
export function remainingSeconds(items) {
  const rest = (/** @type {Item} */ item) => Math.max((item.durationSeconds ?? 0) - (item.positionSeconds ?? 0), 0);
  return items.reduce((sum, item) => sum + (item.played ? 0 : rest(item)), 0);
}

/**
 * @param {Known} item
 * @param {EpisodeRule} rule
 * @param {number} now
 */
function meetsRule(item, { shows = [], tags = [], unplayed, minSeconds, maxSeconds, maxAgeDays }, now) {
  const carried = [...(item.tags ?? []), ...(item.parentTags ?? [])];
  const isNamed = shows.includes(item.parent ?? "") || tags.some((tag) => carried.includes(tagName(tag)));
  if (shows.length + tags.length > 0 && !isNamed) return false;
  if (unplayed && item.played) return false;
  const length = item.durationSeconds ?? NaN;
  if ((minSeconds || maxSeconds) && !((minSeconds ?? 0) <= length && length <= (maxSeconds ?? Infinity))) return false;
  return !maxAgeDays || !item.published || Date.parse(item.published) >= now - maxAgeDays * 86400e3;
}
