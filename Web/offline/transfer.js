// Copies one item from the server into the pack.

import { kinds } from "../model.js";
import { artworkOf } from "../player/artwork.js";
import { request } from "../server/request.js";
import { t } from "../text/words.js";
import { contentsURL, freeBytes, heldURLs, openPack, viewerID } from "./pack.js";
import { announcePack } from "./rules.js";

/** A file travels in parts, so that only one is ever in memory and a broken transfer resumes. */
export const partSize = 4 * 1024 * 1024;
/** Left free, so that a full pack cannot stop the outbox. */
const reserve = 5e6;

/**
 * @param {Known} item Its file is on the server.
 * @param {Source | undefined} rendition What to pack in place of that
 * @param {AbortSignal} signal
 */
export async function transfer(item, rendition, signal) {
  const [held, base] = [await heldURLs(), `/api/v1/items/${item.id}`];
  const isPDF = item.mediaType === "application/pdf";
  const isEPUB = kinds[item.kind]?.opensIn === "reader" && !isPDF;
  const source = rendition?.url ?? `${base}/file`;
  const file = isEPUB ? await copyEPUB(base, signal) : await copyFile(item.id, source, held, signal);
  // An episode plays without these, and their publisher may be gone.
  const niceties = [`${base}/notes`, artworkOf(item, 160), artworkOf(item, 640)];
  const chapters = kinds[item.kind]?.opensIn === "player" ? await fetchChapters(base, signal) : [];
  if (chapters.length > 0) niceties.push(`${base}/chapters`, ...new Set(chapters.map((it) => artworkOf(it, 640))));
  if (item.transcripts) niceties.push(`${base}/transcript`);
  for (const url of niceties) {
    if (url && (await copyWhole(url, signal).catch(unlessFatal))) file.extras.push(normalized(url));
  }
  const { description = "" } = await (await request(base, { signal })).json();
  const about = { id: item.id, fileBytes: item.fileBytes, needsViewer: isPDF, text: description.slice(0, 5000) };
  await finish({ ...about, ...file, effects: rendition?.effects, cuts: rendition?.cuts });
}

/**
 * @param {string} base
 * @param {AbortSignal} signal
 * @returns {Promise<Chapter[]>}
 */
async function fetchChapters(base, signal) {
  const response = await request(`${base}/chapters`, { signal }).catch(unlessFatal);
  return response ? response.json() : [];
}

/** @param {AbortSignal} signal */
export async function transferViewer(signal) {
  /** @type {string[]} */
  const extras = await (await request("/pdfjs/files", { signal })).json();
  let bytes = 0;
  for (const url of extras) bytes += (await copyWhole(url, signal)).size;
  await finish({ id: viewerID, bytes, parts: [], extras });
}

/** @param {Packed} packed */
async function finish(packed) {
  await put(contentsURL(packed.id), new Blob([JSON.stringify(packed)], { type: "application/json" }));
}

/**
 * Only the server's word that it has no such thing lets an item be packed without it.
 * @param {{status?: number}} error
 */
function unlessFatal(error) {
  if (!error.status || error.status === 401) throw error;
  return undefined;
}

/**
 * @param {string} id
 * @param {string} source
 * @param {Set<string>} held
 * @param {AbortSignal} signal
 */
async function copyFile(id, source, held, signal) {
  const { headers } = await request(source, { method: "HEAD", cache: "no-store", signal });
  const bytes = Number(headers.get("Content-Length"));
  const version = headers.get("ETag") ?? "";
  /** @type {string[]} */
  const parts = [];
  for (let start = 0; start < bytes; start += partSize) {
    // Parts of another version of the file have other addresses, and so are never mixed in.
    const url = `/packed/${id}/part?${new URLSearchParams({ version, start: String(start) })}`;
    const size = Math.min(partSize, bytes - start);
    parts.push(url);
    if (held.has(url)) continue;
    const range = { Range: `bytes=${start}-${start + size - 1}` };
    const response = await request(source, { headers: range, cache: "no-store", signal });
    if (response.status !== 206 || response.headers.get("ETag") !== version) {
      throw new Error(t("Its file has changed."));
    }
    const part = await response.blob();
    if (part.size !== size) throw new Error(t("The transfer was cut off."));
    await put(url, part);
    announcePack();
  }
  return { bytes, parts, partSize, type: headers.get("Content-Type") ?? "", extras: /** @type {string[]} */ ([]) };
}

/**
 * An EPUB is kept as the reader asks for it: as the server's inert chapters, and their images.
 * @param {string} base
 * @param {AbortSignal} signal
 */
async function copyEPUB(base, signal) {
  const book = { bytes: 0, parts: [], extras: /** @type {string[]} */ ([]) };
  const copy = async (/** @type {string} */ url) => {
    const body = await copyWhole(url, signal);
    book.bytes += body.size;
    book.extras.push(url);
    return body;
  };
  const { sizes } = JSON.parse(await (await copy(`${base}/outline`)).text());
  for (const index of sizes.keys()) {
    const { html } = JSON.parse(await (await copy(`${base}/section?index=${index}`)).text());
    for (const image of new DOMParser().parseFromString(html, "text/html").images) {
      const url = normalized(image.getAttribute("src") ?? "");
      if (url.startsWith(base) && !book.extras.includes(url)) await copy(url).catch(unlessFatal);
    }
  }
  return book;
}

/**
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function copyWhole(url, signal) {
  const body = await (await request(url, { signal })).blob();
  await put(url, body);
  return body;
}

/**
 * @param {string} url
 * @param {Blob} body
 */
async function put(url, body) {
  const room = (await freeBytes()) ?? Infinity;
  if (body.size + reserve > room) throw new DOMException("", "QuotaExceededError");
  await (await openPack()).put(url, new Response(body));
}

/**
 * As the cache spells it.
 * @param {string} url
 */
function normalized(url) {
  const { pathname, search } = new URL(url, location.origin);
  return pathname + search;
}
