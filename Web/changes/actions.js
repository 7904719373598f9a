// Actions that are made of several changes.

import { markPlayed } from "../model.js";

/**
 * The changes that mark an item as played, watched or finished.
 * @param {string} item
 * @returns {Intent[]}
 */
export function finishing(item) {
  return markPlayed.map((action) => ({ ...action, item }));
}
