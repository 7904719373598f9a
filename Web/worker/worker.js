// The service worker: opens the app when the server is away, and serves packed files.
/* eslint-env serviceworker */
/* global app */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const appCache = `satchel-app-${app.version}`;
const packCache = "satchel-pack";
const pageCache = "satchel-pages";
const mapCache = "satchel-map";
/** In milliseconds: how long a page may take before the server is asked whether it is there. */
const usualWait = 200;
/** How long that question may take. */
const patience = 900;

/** Stores what is missing of this version. The list of files comes last, and so vouches for them. */
async function storeApp() {
  const cache = await caches.open(appCache);
  const held = new Set((await cache.keys()).map(({ url }) => new URL(url).pathname));
  await cache.addAll(app.files.filter((file) => !held.has(file)));
  await cache.put("/app-files", new Response(JSON.stringify(app.files)));
}

/** An open page holds a lock on its version, whose files it may still ask for. */
async function deleteOldVersions() {
  const { held = [] } = await navigator.locks.query();
  const { installing, waiting } = worker.registration;
  for (const name of installing || waiting ? [] : await caches.keys()) {
    const isOld = name.startsWith("satchel-app-") && name !== appCache;
    if (isOld && !held.some((lock) => lock.name === name)) await caches.delete(name);
  }
}

/**
 * The server's page, however slow it is to make, unless the server is gone or silent. The app itself opens at once
 * with the copy of Home, which then brings itself up to date.
 * @param {Request} request
 */
async function page(request) {
  const [copy, offline] = await Promise.all([
    copyOfHome(request),
    caches.match("/offline", { cacheName: appCache, ignoreVary: true }),
  ]);
  if (!offline) return fetch(request);
  if (copy) return copy;
  const giveUp = new AbortController();
  const timer = setTimeout(async () => (await isServerThere()) || giveUp.abort(), usualWait);
  const response = await fetch(request, { signal: giveUp.signal }).catch(() => undefined);
  clearTimeout(timer);
  // Signing in ends with a redirect, and the copies may be someone else's from then on.
  if (response?.type === "opaqueredirect") await caches.delete(pageCache);
  // These three come from a proxy whose server is gone.
  return !response || [502, 503, 504].includes(response.status) ? offline : response;
}

/**
 * Nothing unless the app is being opened, and the copy's scripts are stored.
 * @param {Request} request
 */
async function copyOfHome({ url, referrer }) {
  if (url !== `${location.origin}/` || referrer) return undefined;
  const copy = await caches.match("/", { cacheName: pageCache });
  return copy?.headers.get("Satchel-Version") === app.version ? copy : undefined;
}

function isServerThere() {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), patience);
  const asking = fetch("/healthz", { credentials: "omit", cache: "no-store", signal: limit.signal });
  return asking.then(
    ({ status }) => status < 500,
    () => false,
  );
}

/**
 * A packed file, or a range of it. Its parts stay on disk: a blob only refers to them.
 * @param {string} id
 * @param {URLSearchParams} query It names a rendition, or one of an audiobook's files.
 * @param {string | null} range
 */
async function packedFile(id, query, range) {
  const cache = await caches.open(packCache);
  /** @typedef {{bytes: number, parts: string[], partSize: number, type: string, effects?: string}} File */
  /** @type {(File & {files?: Record<string, File>}) | undefined} */
  const contents = await (await cache.match(`/packed/${id}/contents`))?.json();
  const index = query.get("part");
  const file = index === null ? contents : contents?.files?.[index];
  // Only some hours of an audiobook may be kept, and which they are changes as it plays.
  if (index !== null && !file) return fetch(`/api/v1/items/${id}/file?${query}`, { headers: range ? { range } : {} });
  // Another rendition has taken its place, and a player must not be given bytes of both.
  if (!file || (index === null && (file.effects ?? "") !== String(query))) return new Response(null, { status: 404 });
  return rangeResponse(file.bytes, file.type, range, async (start, end) => {
    const first = Math.floor(start / file.partSize);
    const urls = file.parts.slice(first, Math.ceil(end / file.partSize));
    const stored = await Promise.all(urls.map(async (url) => (await cache.match(url))?.blob()));
    const parts = stored.flatMap((part) => part ?? []);
    const skipped = first * file.partSize;
    return parts.length < urls.length ? undefined : new Blob(parts).slice(start - skipped, end - skipped);
  });
}

/**
 * A document or a resource of a book, from the pack if it is there.
 * @param {Request} request
 */
async function bookPart(request) {
  const stored = await caches.match(request.url, { cacheName: packCache });
  const range = request.headers.get("Range");
  if (!stored || !range) return stored ?? fetch(request);
  const whole = await stored.blob();
  return rangeResponse(whole.size, whole.type, range, async (start, end) => whole.slice(start, end));
}

/**
 * @param {number} length In bytes
 * @param {string} type
 * @param {string | null} range The request's header
 * @param {(start: number, end: number) => Promise<Blob | undefined>} read Resolves to nothing if some is missing
 */
async function rangeResponse(length, type, range, read) {
  const [asked, from = "", to = ""] = range?.match(/^bytes=(\d*)-(\d*)$/) ?? [];
  const start = asked && !from ? Math.max(length - Number(to), 0) : Number(from);
  const end = from && to ? Math.min(Number(to) + 1, length) : length;
  if (start >= end) return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${length}` } });
  const body = await read(start, end);
  if (!body) return new Response(null, { status: 404 });
  const headers = new Headers({ "Content-Type": type, "Content-Length": String(body.size), "Accept-Ranges": "bytes" });
  if (asked) headers.set("Content-Range", `bytes ${start}-${end - 1}/${length}`);
  return new Response(body, { status: asked ? 206 : 200, headers });
}

/**
 * @param {Request} request
 * @param {string} cacheName
 */
async function storedOrFetched(request, cacheName) {
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
}

/**
 * A page that was opened before an upgrade asks for those of its own version.
 * @param {Request} request
 * @param {string} pathname
 */
function asset(request, pathname) {
  return storedOrFetched(request, `satchel-app-${pathname.split("/")[2]}`);
}

/**
 * With no connection, a picture that the browser has seen will do, however long ago that was.
 * @param {Request} request
 */
function picture(request) {
  return storedOrFetched(request, packCache).catch(() => fetch(request, { cache: "force-cache" }));
}

/**
 * A map tile that the browser has shown, however long ago. Trying the network first would not do, since Chromium
 * drops a copy that it has failed to check.
 * @param {Request} request
 */
function seenTile(request) {
  return fetch(request, { cache: "force-cache", referrerPolicy: request.referrerPolicy });
}

worker.addEventListener("install", (event) => {
  const store = async () => {
    await storeApp();
    // The page may have changed although the scripts have not. It comes after the files that its language needs.
    await (await caches.open(appCache)).add("/offline");
    // A page of this version that is already open has so far only heard from the old worker.
    for (const client of await worker.clients.matchAll({ includeUncontrolled: true })) client.postMessage("stored");
    await worker.skipWaiting();
  };
  event.waitUntil(store());
});

// Activation does not wait for the claim. In Firefox, one that meets a navigation may never settle, and every later
// navigation waits for the activation.
worker.addEventListener("activate", () => worker.clients.claim());

worker.addEventListener("message", (event) => {
  // The page may have been on its way when the others were claimed.
  worker.clients.claim().catch(() => undefined);
  const answer = () => event.source?.postMessage("stored");
  event.waitUntil(storeApp().then(deleteOldVersions).then(answer, answer));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, searchParams, hash } = new URL(request.url);
  const packedID = pathname.match(/^\/packed\/([^/]+)\/file$/)?.[1];
  if (origin !== location.origin && hash === "#seen") event.respondWith(seenTile(request));
  // Only the forms that sign someone in are sent without script.
  if (request.mode === "navigate" && request.method === "POST") event.waitUntil(caches.delete(pageCache));
  // What the app's own requests copy into the pack has to come from the server.
  if (origin !== location.origin || request.method !== "GET" || request.headers.has("Satchel-User")) return;
  if (packedID) event.respondWith(packedFile(packedID, searchParams, request.headers.get("Range")));
  else if (/^\/api\/v1\/items\/[^/]+\/(document|resource)$/.test(pathname)) event.respondWith(bookPart(request));
  else if (pathname.startsWith("/assets/")) event.respondWith(asset(request, pathname));
  else if (pathname.startsWith("/pdfjs/")) event.respondWith(storedOrFetched(request, packCache));
  else if (pathname.startsWith("/leaflet/")) event.respondWith(storedOrFetched(request, mapCache));
  else if (request.destination === "image") event.respondWith(picture(request));
  else if (request.mode === "navigate" && !pathname.startsWith("/api/")) event.respondWith(page(request));
});
