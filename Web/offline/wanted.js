// Which items the rules ask for, and where they fall short. It only computes.

import { kinds } from "../model.js";
import { inPlaylist } from "./members.js";

/** A playlist by rule can go on for ever. */
const playlistLimit = 50;
/** In seconds. What has just been heard of an audiobook stays, for skipping back. */
const keptBehind = 60;

/**
 * What one rule asks for.
 * @typedef {object} Match
 * @property {"kept" | "queue" | "reading" | "playlist" | "tag"} rule
 * @property {string} [tag]
 * @property {Known[]} items In the order in which they get room. Some may be of a kind that cannot be packed.
 */

/**
 * What keeps the rules from being met, however long the packer works.
 * @typedef {{reason: "empty" | "vanished", match: Match} | {reason: "unpackable", items: Known[]}} Shortfall
 */

/** @param {Known[]} items */
export function upNext(items) {
  const queued = items.filter((item) => item.queueRank !== undefined);
  return queued.sort((left, right) => (left.queueRank ?? 0) - (right.queueRank ?? 0));
}

/**
 * The unplayed episodes that follow one in its serial, as the server orders them.
 * @param {Known[]} items
 * @param {Known} episode
 */
export function laterInSerial(items, episode) {
  const later = items.filter((item) => item.parent === episode.parent && byEpisode(item, episode) > 0);
  return inSerialOrder(later.filter((item) => !item.played));
}

/** @param {Known[]} episodes */
export function inSerialOrder(episodes) {
  return [...episodes].sort(byEpisode);
}

/**
 * A trailer or a bonus has no number, and ends its season, or with no season the show.
 * @param {Known} left
 * @param {Known} right
 */
function byEpisode(left, right) {
  const last = Number.MAX_SAFE_INTEGER;
  const season = (/** @type {Known} */ item) => item.season ?? (item.number === undefined ? last : 1);
  const number = (/** @type {Known} */ item) => item.number ?? last;
  const time = (/** @type {Known} */ item) => Date.parse(item.published ?? "") || 0;
  return season(left) - season(right) || number(left) - number(right) || time(left) - time(right);
}

/**
 * Episodes and books that are begun and not finished, last used first.
 * @param {Known[]} items
 */
export function begun(items) {
  const open = items.filter((item) => !item.played && (item.positionSeconds || item.location));
  return open.sort((left, right) => (right.usedAt ?? -Infinity) - (left.usedAt ?? -Infinity) || 0);
}

/**
 * What the rules ask for, in the order in which it gets room, and whether each fits within the limit.
 * @param {Known[]} items Newest first
 * @param {Rules} rules
 * @param {Map<string, Packed>} packed
 */
export function wanted(items, rules, packed) {
  const chosen = new Set(matchRules(items, rules).flatMap((match) => match.items.filter(isPackable)));
  let used = 0;
  let isFull = false;
  return [...chosen].map((item) => {
    const ofParts = wantedParts(item, rules)?.reduce((sum, index) => sum + (item.parts?.[index]?.bytes ?? 0), 0);
    const size = ofParts ?? packed.get(item.id)?.bytes ?? item.fileBytes ?? 0;
    // Only a download would tell an unknown size, which is not worth it once something has not fitted.
    const fits = size ? used + size <= rules.limit : !isFull;
    isFull ||= !fits;
    if (fits) used += size;
    return { item, fits, size };
  });
}

/**
 * The files of an audiobook that are to be kept, from 0. Nothing for an item that is one file.
 * @param {Known} item
 * @param {Rules} rules
 */
export function wantedParts({ parts = [], positionSeconds = 0 }, { hours }) {
  if (parts.length < 2) return undefined;
  const indexes = [...parts.keys()];
  if (!hours || parts.some(({ durationSeconds }) => durationSeconds === undefined)) return indexes;
  const from = positionSeconds - keptBehind;
  const to = positionSeconds + hours * 3600;
  let end = 0;
  return indexes.filter((index) => {
    const start = end;
    end += parts[index]?.durationSeconds ?? 0;
    return start < to && (end > from || index === parts.length - 1);
  });
}

/**
 * Whether a copy has every file that is wanted of it.
 * @param {Known} item
 * @param {Packed} packed
 * @param {Rules} rules
 */
export function hasWantedParts(item, packed, rules) {
  return (wantedParts(item, rules) ?? []).every((index) => packed.files?.[index]?.bytes === item.parts?.[index]?.bytes);
}

/**
 * @param {Known[]} items Newest first
 * @param {Rules} rules
 * @returns {Shortfall[]}
 */
export function shortfalls(items, rules) {
  const matches = matchRules(items, rules);
  /** @type {Shortfall[]} */
  const found = [];
  for (const match of matches.filter(({ rule }) => rule !== "kept")) {
    const isHeld = match.items.some((item) => match.tag && item.heldFor?.includes(match.tag));
    if (isHeld) found.push({ reason: "vanished", match });
    else if (!match.items.some(worksOffline)) found.push({ reason: "empty", match });
  }
  const unpackable = new Set(matches.flatMap((match) => match.items.filter((item) => !worksOffline(item))));
  if (unpackable.size > 0) found.push({ reason: "unpackable", items: [...unpackable] });
  return found;
}

/**
 * A photo may be copied only under an open licence.
 * @param {Known} item
 */
export function isPackable({ kind, license }) {
  return kinds[kind]?.offline === "asFile" && (kinds[kind]?.opensIn !== "viewer" || license !== undefined);
}

/** @param {Known} item */
export function standsForChildren({ kind }) {
  return kinds[kind]?.offline === "asChildren";
}

/**
 * A place has no file, so knowing it is enough.
 * @param {Known} item
 */
export function worksOffline(item) {
  return isPackable(item) || kinds[item.kind]?.offline === "asRecord";
}

/**
 * One for each rule that is switched on.
 * @param {Known[]} items
 * @param {Rules} rules
 */
function matchRules(items, rules) {
  const isDone = (/** @type {Known} */ item) =>
    kinds[item.kind]?.opensIn === "player" && item.played && !rules.kept[item.id]?.isReplay;
  const open = items.filter((item) => !isDone(item));
  const byID = new Map(open.map((item) => [item.id, item]));
  /** @type {Match[]} */
  const matches = [{ rule: "kept", items: Object.keys(rules.kept).flatMap((id) => byID.get(id) ?? []) }];
  if (rules.queue > 0) matches.push({ rule: "queue", items: upNext(open).slice(0, rules.queue) });
  const beingRead = begun(open).filter(({ kind }) => kinds[kind]?.opensIn === "reader");
  if (rules.reading) matches.push({ rule: "reading", items: beingRead });
  for (const id of rules.playlists) {
    matches.push({ rule: "playlist", items: inPlaylist(open, id).slice(0, playlistLimit) });
  }
  for (const tag of rules.tags) matches.push({ rule: "tag", tag, items: matchTag(open, tag, rules.perShow) });
  return matches;
}

/**
 * A show stands for its newest unplayed episodes. Every show's newest comes before any show's second.
 * @param {Known[]} items
 * @param {string} tag
 * @param {number} perShow
 */
function matchTag(items, tag, perShow) {
  const tagged = items.filter((item) => item.tags?.includes(tag) || item.heldFor?.includes(tag));
  const episodesByShow = tagged
    .filter(standsForChildren)
    .map((show) => items.filter(({ parent, played }) => parent === show.id && !played));
  const rounds = Array.from({ length: perShow }, (_, index) => episodesByShow.flatMap((list) => list[index] ?? []));
  return [...tagged.filter((item) => !standsForChildren(item)), ...rounds.flat()];
}
