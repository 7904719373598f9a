// What a map needs with no connection, besides places: Leaflet, where tiles come from, and the names of towns.
// None of it is about any user. Tiles are never fetched ahead, which OpenStreetMap forbids.

import { readValue, unlessClosed, updateValue } from "../browser/storage.js";
import { request } from "../server/request.js";
import { fetchJSON } from "./queries.js";

/** The service worker serves Leaflet from it. */
const cacheName = "satchel-map";
const townsURL = "/api/v1/basemap/towns";
const leafletURLs = ["/leaflet/leaflet.min.js", "/leaflet/leaflet.css"];

export async function refreshBasemap() {
  /** @type {Basemap} */
  const basemap = await fetchJSON("basemap");
  const cache = await unlessClosed(() => caches.open(cacheName));
  for (const url of basemap.hasMap ? leafletURLs : []) await cache.put(url, await request(url));
  // It is empty until the server has a gazetteer.
  const hasTowns = ((await (await cache.match(townsURL))?.blob())?.size ?? 0) > "[]".length;
  if (basemap.hasMap && !hasTowns) await cache.put(townsURL, await request(townsURL));
  await updateValue("basemap", () => basemap);
}

/** @returns {Promise<Basemap | undefined>} */
export function readBasemap() {
  return readValue("basemap");
}

/**
 * The largest first.
 * @returns {Promise<Town[]>}
 */
export async function storedTowns() {
  return (await (await caches.match(townsURL, { cacheName }))?.json()) ?? [];
}
