// The files that are kept on this device. An item is packed when its list of contents is there, which is written last,
// and so is everything on that list.

import { unlessClosed } from "../browser/storage.js";

const cacheName = "satchel-pack";
/** Where `pages/copies.js` stores the tabs' pages. */
export const pageCacheName = "satchel-pages";
/** The PDF viewer is packed like an item, under this id. */
export const viewerID = "pdf-viewer";
/** Where the server sets, reads and deletes the cookie that `marker.js` describes. */
export const packMarkerURL = "/device/marker";

/**
 * As of the last look, for those who cannot wait for another.
 * @type {Map<string, Packed>}
 */
let lastPack = new Map();

export function canPack() {
  return isSecureContext && "serviceWorker" in navigator && "caches" in window && "locks" in navigator;
}

/**
 * Safari gives an installed app storage of its own. Other browsers share theirs with it, and have no mode.
 * @returns {"installed" | "browser" | undefined}
 */
export function safariMode() {
  const standalone = Reflect.get(navigator, "standalone");
  if (standalone === undefined) return undefined;
  return standalone ? "installed" : "browser";
}

/**
 * Resolves to nothing if the browser does not say, as Safari does not before version 17.
 * @returns {Promise<number | undefined>}
 */
export async function freeBytes() {
  const estimate = await navigator.storage?.estimate?.().catch(() => undefined);
  return estimate?.quota === undefined ? undefined : Math.max(estimate.quota - (estimate.usage ?? 0), 0);
}

/**
 * Whether the browser has promised not to clear the pack. Resolves to nothing if it cannot be asked to.
 * @returns {Promise<boolean | undefined>}
 */
export async function isPersisted() {
  return navigator.storage?.persisted?.().catch(() => undefined);
}

/** Resolves to whether the browser agrees. Some browsers ask the user, and only in answer to a press. */
export async function askToPersist() {
  return (await navigator.storage?.persist?.().catch(() => false)) ?? false;
}

export function openPack() {
  return unlessClosed(() => caches.open(cacheName));
}

export async function deletePack() {
  if (canPack()) await Promise.all([caches.delete(cacheName), caches.delete(pageCacheName)]);
}

/** @param {string} id */
export function contentsURL(id) {
  return `/packed/${id}/contents`;
}

/**
 * A packed item's file, if the service worker serves it.
 * @param {string} id
 * @returns {Source | undefined}
 */
export function packedSource(id) {
  const packed = lastPack.get(id);
  if (!packed || !navigator.serviceWorker.controller) return undefined;
  const { effects, cuts } = packed;
  return { url: `/packed/${id}/file${effects ? `?${effects}` : ""}`, effects, cuts };
}

/**
 * As of the last look.
 * @param {string} id
 */
export function isPacked(id) {
  return lastPack.has(id);
}

/** @param {string | undefined} id */
export function packedFileURL(id) {
  return id ? packedSource(id)?.url : undefined;
}

/** The addresses that the browser really holds. */
export async function heldURLs() {
  const requests = canPack() ? await (await openPack()).keys() : [];
  return new Set(requests.map(({ url }) => url.slice(location.origin.length)));
}

/**
 * What is whole, by id.
 * @returns {Promise<Map<string, Packed>>}
 */
export async function readPack() {
  const held = await heldURLs();
  /** @type {(Packed | undefined)[]} */
  const lists = await Promise.all([...held].filter((url) => /^\/packed\/[^/]+\/contents$/.test(url)).map(readPacked));
  const whole = lists.flatMap((list) => (list && urlsOf(list).every((url) => held.has(url)) ? list : []));
  const hasViewer = whole.some(({ id }) => id === viewerID);
  const pack = new Map(whole.filter((list) => hasViewer || !list.needsViewer).map((list) => [list.id, list]));
  lastPack = pack;
  return pack;
}

/** @param {string} url */
export async function readPacked(url) {
  return (await (await openPack()).match(url))?.json();
}

/** @param {Packed} packed */
function urlsOf(packed) {
  return [contentsURL(packed.id), ...packed.parts, ...packed.extras];
}

/**
 * Deletes all but what these items have, whole or in part.
 * @param {string[]} ids
 */
export async function keepOnly(ids) {
  const [cache, pack] = [await openPack(), await readPack()];
  const needed = new Set([...pack.values()].filter(({ id }) => ids.includes(id)).flatMap(urlsOf));
  const isUnderWay = (/** @type {string} */ url) => ids.some((id) => !pack.has(id) && url.includes(`/${id}/`));
  for (const url of await heldURLs()) if (!needed.has(url) && !isUnderWay(url)) await cache.delete(url);
}
