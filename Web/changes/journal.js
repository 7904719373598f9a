// A copy of each change that is on its way into the outbox. WebKit drops what a closing page writes to IndexedDB, but
// not what it writes to localStorage. Each change has a key of its own, so that tabs cannot overwrite one another's.

import { user, withStorage } from "../browser/storage.js";

const prefix = `satchel:journal:${user}:`;

/**
 * A change with a photo is left out, because only text can be kept here.
 * @param {Unsent} change
 */
export function addToJournal(change) {
  if (!change.photo) withStorage((storage) => storage.setItem(prefix + change.id, JSON.stringify(change)));
}

/** @param {string} id */
export function removeFromJournal(id) {
  withStorage((storage) => storage.removeItem(prefix + id));
}

/** @returns {Unsent[]} */
export function readJournal() {
  const keys = withStorage(Object.keys)?.filter((key) => key.startsWith(prefix)) ?? [];
  return keys.flatMap((key) => withStorage((storage) => JSON.parse(storage.getItem(key) ?? "")) ?? []);
}
