// Reads from the API or, with no connection, from what this device has.

import { isOnline } from "./connection.js";
import { everyPage } from "./pages.js";
import { request } from "./request.js";

/**
 * With no connection, the answer comes from what this device has.
 * @param {string} path Below `/api/v1/`
 * @returns {Promise<any>}
 */
export function get(path) {
  const ask = async () => (await request(`/api/v1/${path}`)).json();
  return orOffline(ask, async () => (await import("../offline/answers.js")).answer(path));
}

/**
 * Every page of a list of items.
 * @param {string} query
 */
export function getList(query) {
  return everyPage(query, get);
}

/**
 * @template T
 * @param {() => Promise<T>} ask Asks the server.
 * @param {() => Promise<T | undefined>} recall Stands in for it, if it can.
 * @returns {Promise<T>}
 */
export async function orOffline(ask, recall) {
  const tryRecall = () => (isOnline || !isSecureContext ? undefined : recall().catch(() => undefined));
  try {
    return (await tryRecall()) ?? (await ask());
  } catch (error) {
    const recalled = await tryRecall();
    if (recalled === undefined) throw error;
    return recalled;
  }
}
