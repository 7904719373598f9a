import { all } from "../browser/dom.js";
import { request } from "../server/request.js";
import { localize } from "../text/format.js";
import { keepCopy } from "./copies.js";

/**
 * Fetches one of Satchel's pages without showing it.
 * @param {string} url
 * @param {AbortSignal} [signal]
 */
export async function load(url, signal) {
  return parse(await request(url, { headers: { Accept: "text/html" }, signal }));
}

/** @param {Response} response */
export async function parse(response) {
  const html = await response.text();
  keepCopy(response, html);
  return { page: pageFrom(html), url: response.url, isOK: response.ok };
}

/** @param {string} html */
export function pageFrom(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  prepare(page);
  return page;
}

/**
 * @param {string} url
 * @param {Record<string, string | null>} parameters Null removes one.
 */
export function withParameters(url, parameters) {
  const address = new URL(url, location.href);
  for (const [name, value] of Object.entries(parameters)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  return address.pathname + address.search;
}

/**
 * Readies the server's markup for being shown by script.
 * @param {Document} page
 */
export function prepare(page) {
  localize(page);
  // For each submit button that comes or goes, Chromium searches the whole page for the form's default one.
  for (const button of all("button[form=act]", page)) button.setAttribute("type", "button");
}
