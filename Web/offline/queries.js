// Asks the server for items. Unlike `get`, it never answers from this device.

import { everyPage } from "../server/pages.js";
import { Problem, request } from "../server/request.js";

/** @param {string} path Below `/api/v1/` */
export async function fetchJSON(path) {
  return (await request(`/api/v1/${path}`)).json();
}

/**
 * The first page of a list.
 * @param {string} query
 * @returns {Promise<Known[]>}
 */
export async function fetchPage(query) {
  return (await fetchJSON(`items?${query}`)).items;
}

/**
 * Every page of a list.
 * @param {string} query
 */
export function fetchList(query) {
  return everyPage(query, fetchJSON);
}

/**
 * Resolves to nothing if the item is no longer in the library.
 * @param {string} id
 * @returns {Promise<Known | undefined>}
 */
export async function fetchItem(id) {
  try {
    return { ...(await fetchJSON(`items/${id}`)), description: undefined };
  } catch (error) {
    if (error instanceof Problem && error.status === 404) return undefined;
    throw error;
  }
}
