// Keeps this device in step with the rules while there is a connection. Of several tabs, one works at a time.

import { readValue, updateValue } from "../browser/storage.js";
import { flush, waiting } from "../changes/outbox.js";
import { kinds } from "../model.js";
import { refreshPreferences } from "../player/preferences.js";
import { fetchRendition, wantedEffects } from "../player/sources.js";
import { isOnline, serverTime } from "../server/connection.js";
import { messageOf, request } from "../server/request.js";
import { t } from "../text/words.js";
import { refreshBasemap } from "./basemap.js";
import { allTitles, knownItems } from "./known.js";
import { markPack } from "./marker.js";
import { keepOnly, readPack, viewerID } from "./pack.js";
import { announcePack, readRules } from "./rules.js";
import { refreshHistory, refreshHousehold, refreshItems, refreshTitles } from "./snapshot.js";
import { companionsOf, isPlainEPUB, transfer, transferViewer } from "./transfer.js";
import { wanted, wantedParts } from "./wanted.js";

/** How many files the server is asked to fetch ahead, since their sizes are not known before. */
const fetchesAtOnce = 3;

let timer = 0;
let needsTitles = false;
/** Rounds overlap, so the lists are checked only when the round that began last has fetched them. */
let roundCount = 0;
/** @type {number | undefined} */
let checkedRound;
let isPackingQueued = false;
let packing = new AbortController();
/**
 * Each is asked for once, so that a download that has failed or was cancelled is left alone.
 * @type {Set<string>}
 */
const askedFor = new Set();

/**
 * Calls that come close together share one round.
 * @param {{delay?: number, withTitles?: boolean, afresh?: boolean}} options Afresh, it also retries what failed.
 */
export function sync({ delay = 1500, withTitles = false, afresh = false }) {
  needsTitles ||= withTitles;
  if (afresh) {
    packing.abort();
    askedFor.clear();
    clearTimeout(timer);
    timer = 0;
  }
  timer ||= setTimeout(() => {
    timer = 0;
    if (isOnline) round().catch(() => sync({ delay: 15000 }));
  }, delay);
}

/**
 * The hours that are kept of an audiobook move on with its position.
 * @param {string} id
 * @param {number} positionSeconds
 */
export async function followPosition(id, positionSeconds) {
  const rules = await readRules();
  const packed = rules.hours > 0 ? (await readPack()).get(id) : undefined;
  const item = packed?.files && (await knownItems([])).find((known) => known.id === id);
  if (item && !isMadeOf(packed, wantedParts({ ...item, positionSeconds }, rules))) sync({});
}

/**
 * @param {Packed} packed
 * @param {number[]} [parts] Of an audiobook
 */
function isMadeOf({ files = {} }, parts = []) {
  return String(Object.keys(files)) === String(parts);
}

/** Whether this page has fetched the lists, and has heard of no change since. */
export function isChecked() {
  return checkedRound === roundCount && !timer;
}

async function round() {
  const number = ++roundCount;
  await flush();
  await refreshPreferences();
  await navigator.locks.request("satchel:snapshot", async () => {
    const revision = await refreshItems();
    if (needsTitles) await refreshTitles();
    if (needsTitles && (await allTitles()).some(({ kind }) => kind === "place")) await refreshBasemap();
    needsTitles = false;
    await refreshHistory();
    await refreshHousehold();
    await updateValue("synced", () => ({ revision, at: new Date(serverTime()).toISOString() }));
    checkedRound = Math.max(number, checkedRound ?? 0);
  });
  announcePack();
  if (isPackingQueued) return;
  isPackingQueued = true;
  await navigator.locks.request("satchel:pack", () => {
    isPackingQueued = false;
    packing = new AbortController();
    return packAll(packing.signal).finally(announcePack);
  });
}

/** The rules and the known items, and whether those were fetched for these rules. */
async function readSnapshot() {
  const rules = await readRules();
  const items = await knownItems(waiting());
  return { rules, items, isCurrent: (await readValue("synced"))?.revision === rules.revision };
}

/** @param {AbortSignal} signal */
async function packAll(signal) {
  /** @type {Awaited<ReturnType<typeof readSnapshot>>} */
  const { rules, items, isCurrent } = await navigator.locks.request("satchel:snapshot", readSnapshot);
  // Lists that were fetched for other rules would have wanted copies deleted.
  if (!isCurrent) return sync({});
  let pack = await readPack();
  const chosen = wanted(items, rules, pack).filter(({ fits }) => fits).map(({ item }) => item);
  const needsViewer = chosen.some(({ mediaType }) => mediaType === "application/pdf");
  const ids = [...chosen.map(({ id }) => id), ...(needsViewer ? [viewerID] : [])];
  await markPack(ids.length > 0);
  await keepOnly(ids);
  await noteStates((states) => Object.fromEntries(Object.entries(states).filter(([id]) => ids.includes(id))));
  await fetchOnServer(chosen.filter((item) => !item.fileBytes && !pack.has(item.id)), signal);
  for (const item of chosen) {
    const packed = pack.get(item.id);
    const effects = kinds[item.kind]?.opensIn === "player" ? wantedEffects(item) : undefined;
    const parts = wantedParts(item, rules);
    const hasCompanions = companionsOf(item).every((name) => packed?.companions?.includes(name));
    const isComplete = packed && isMadeOf(packed, parts) && !isPlainEPUB(packed) && hasCompanions;
    const isSameEdition = isComplete && item.fileBytes === packed.fileBytes;
    if (!item.fileBytes || (isSameEdition && effects === packed?.effects)) continue;
    try {
      const rendition = effects ? await readyRendition(item, effects) : undefined;
      // Until the rendition is ready, any copy is better than none.
      if (isSameEdition && effects && !rendition) continue;
      if (item.mediaType === "application/pdf" && !pack.has(viewerID)) await transferViewer(signal);
      await transfer(item, { rendition, parts }, signal);
      if (packed) await keepOnly(ids);
      await noteStates((states) => ({ ...states, [item.id]: { wasPacked: true } }));
    } catch (error) {
      if (signal.aborted || !isOnline) return;
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      await noteProblem(item.id, isFull ? t("This device is full. Free some room, or keep less.") : messageOf(error));
      if (!isFull) sync({ delay: 15000 });
    }
    pack = await readPack();
    announcePack();
  }
}

/**
 * Asks for it if it is not. The server announces when it is.
 * @param {Known} item
 * @param {string} effects
 * @returns {Promise<Source | undefined>}
 */
async function readyRendition(item, effects) {
  const { url, cuts } = await fetchRendition("PUT", item, effects);
  return url ? { url, effects, cuts } : undefined;
}

/**
 * The pack is a copy of the server's file, which stays the same while a publisher's adverts change.
 * @param {Known[]} items
 * @param {AbortSignal} signal
 */
async function fetchOnServer(items, signal) {
  const pending = items.filter(({ id, download }) => download?.state === "queued" || !askedFor.has(id));
  for (const { id } of pending.slice(0, fetchesAtOnce).filter(({ id }) => !askedFor.has(id))) {
    askedFor.add(id);
    sync({});
    const asking = request(`/api/v1/items/${id}/download`, { method: "PUT", signal });
    await asking.catch((error) => (error.status ? noteProblem(id, messageOf(error)) : void askedFor.delete(id)));
  }
  // The server announces the end of a download. This is for a tab out of sight, which is not listening.
  if (pending.length > 0) setTimeout(() => sync({}), 30000);
}

/**
 * @param {string} id
 * @param {string} problem
 */
function noteProblem(id, problem) {
  return noteStates((states) => ({ ...states, [id]: { problem } }));
}

/** @param {(states: PackStates) => PackStates} update */
function noteStates(update) {
  return updateValue("states", (/** @type {PackStates | undefined} */ old) => update(old ?? {}));
}
