// Finds out that the pack is gone when all of the site's storage has gone with it. What tells is a cookie that the
// server sets, because Safari deletes those that scripts set along with the storage.

import { request } from "../server/request.js";
import { packMarkerURL, safariMode } from "./pack.js";

/** An app that Safari has installed starts with a copy of Safari's cookies, but with empty storage of its own. */
const ownStorage = safariMode() ?? "browser";

/**
 * What this page last told the server.
 * @type {boolean | undefined}
 */
let isMarked;

/**
 * Records whether anything is kept here. If the server cannot be reached, the next call tries again.
 * @param {boolean} hasPack
 */
export async function markPack(hasPack) {
  if (hasPack === isMarked) return;
  try {
    await request(`${packMarkerURL}?storage=${ownStorage}`, { method: hasPack ? "PUT" : "DELETE" });
    isMarked = hasPack;
  } catch {
    isMarked = undefined;
  }
}

/**
 * For storage that is empty. Resolves to nothing if there never was a pack.
 * @returns {Promise<PackLoss | undefined>}
 */
export async function findPackLoss() {
  const { storage } = await (await request(packMarkerURL)).json();
  if (storage === ownStorage) return "cleared";
  return storage === "browser" ? "leftInBrowser" : undefined;
}
