// The tabs' pages as the server last sent them. One is shown at once, and then brought up to date.

import { unlessClosed, user } from "../browser/storage.js";
import { canPack, pageCacheName } from "../offline/pack.js";
import { isOnline } from "../server/connection.js";
import { request } from "../server/request.js";

const paths = ["/", "/shelves/queue", "/shelves/inbox", "/search", "/library", "/places", "/more"];
/** In milliseconds. Changes come in bursts, and the page that is shown goes first. */
const quietPeriod = 1500;

/** A copy is of use only to the same user, with the same scripts and in the same language. */
const { dataset, lang } = document.documentElement;
const owner = `${dataset.version} ${lang} ${user}`;

/** @type {Map<string, string>} Markup, by path */
const copies = new Map();
let timer = 0;

/** @param {string} url */
export function copyOf(url) {
  return copies.get(url);
}

/**
 * Does nothing unless it is a tab's page.
 * @param {Response} response
 * @param {string} html Its body
 */
export function keepCopy(response, html) {
  const path = response.url.slice(location.origin.length);
  if (!paths.includes(path) || !response.ok || copies.get(path) === html || ownerOf(html) !== owner) return;
  copies.set(path, html);
  if (canPack()) store(path, html, response.headers).catch(() => undefined);
}

/** @param {string} html */
function ownerOf(html) {
  const [, language, version] = html.match(/<html lang="(.*?)" data-version="(.*?)"/) ?? [];
  return `${version} ${language} ${html.match(/<body data-user=.(\d+)/)?.[1]}`;
}

/**
 * The service worker opens the app with the copy of Home, so that has the server's policy and says what it is.
 * @param {string} path
 * @param {string} html
 * @param {Headers} original
 */
async function store(path, html, original) {
  const headers = new Headers(original);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  headers.set("Satchel-Version", dataset.version ?? "");
  const marked = html.replace("<body data-user", "<body data-stale data-user");
  await (await openCache()).put(path, new Response(marked, { headers }));
}

function openCache() {
  return unlessClosed(() => caches.open(pageCacheName));
}

async function readStored() {
  const cache = await openCache();
  const read = async (/** @type {string} */ path) => {
    const html = (await (await cache.match(path))?.text())?.replace("<body data-stale", "<body");
    if (html && ownerOf(html) === owner && !copies.has(path)) copies.set(path, html);
  };
  await Promise.all(paths.map(read));
}

/** Fetches them all again, once the library has been still for a moment. */
function renewCopies() {
  const renew = async (/** @type {string} */ path) => {
    const response = await request(path, { headers: { Accept: "text/html" } });
    keepCopy(response, await response.text());
  };
  clearTimeout(timer);
  timer = setTimeout(async () => {
    // One at a time, which leaves the other connections to the user.
    for (const path of paths) if (isOnline) await renew(path).catch(() => undefined);
  }, quietPeriod);
}

export async function forgetCopies() {
  copies.clear();
  if (canPack()) await caches.delete(pageCacheName);
}

export function startCopies() {
  if (canPack()) readStored().catch(() => undefined);
  document.addEventListener("satchel:library-changed", renewCopies);
}
