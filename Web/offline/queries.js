// Asks the server for items. Unlike `get`, it never answers from this device.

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
export async function fetchList(query) {
  /** @type {Known[]} */
  const items = [];
  let cursor = "";
  do {
    const page = await fetchJSON(`items?${query}&limit=1000${cursor}`);
    items.push(...page.items);
    cursor = page.next ? `&cursor=${encodeURIComponent(page.next)}` : "";
  } while (cursor);
  return items;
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
