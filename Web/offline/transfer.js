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
 * @param {{rendition?: Source, parts?: number[]}} choice What to pack in place of that, or which of its files
 * @param {AbortSignal} signal
 */
export async function transfer(item, { rendition, parts }, signal) {
  const [held, base] = [await heldURLs(), `/api/v1/items/${item.id}`];
  const isPDF = item.mediaType === "application/pdf";
  const isEPUB = kinds[item.kind]?.opensIn === "reader" && !isPDF;
  const source = rendition?.url ?? `${base}/file`;
  const copyFiles = () => (parts ? copyParts(item.id, parts, held, signal) : copyFile(item.id, source, held, signal));
  const file = await (isEPUB ? copyEPUB(base, signal) : copyFiles());
  // An episode plays without these, and their publisher may be gone.
  const niceties = [`${base}/notes`, artworkOf(item, 160), artworkOf(item, 640)];
  /** @type {Chapter[]} */
  const chapters = kinds[item.kind]?.opensIn === "player" ? await fetchList(`${base}/chapters`, signal) : [];
  if (chapters.length > 0) niceties.push(`${base}/chapters`, ...new Set(chapters.map((it) => artworkOf(it, 640))));
  niceties.push(...companionsOf(item).map((name) => `${base}/${name}`));
  if (isPDF) niceties.push(...(await fetchList(`${base}/character-maps`, signal)));
  for (const url of niceties) {
    if (url && (await copyWhole(url, signal).catch(unlessFatal))) file.extras.push(normalized(url));
  }
  const { description = "" } = await (await request(base, { signal })).json();
  const about = { id: item.id, fileBytes: item.fileBytes, needsViewer: isPDF, text: description.slice(0, 5000) };
  const companions = companionsOf(item);
  await finish({ ...about, ...file, effects: rendition?.effects, cuts: rendition?.cuts, companions });
}

/**
 * What an item may gain after it has been packed, as parts of its address.
 * @param {Known} item
 */
export function companionsOf({ transcripts, transcriptOrigin, pairedWith }) {
  return [...(transcripts || transcriptOrigin ? ["transcript"] : []), ...(pairedWith ? ["alignment"] : [])];
}

/**
 * It is empty if the server has none.
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function fetchList(url, signal) {
  const response = await request(url, { signal }).catch(unlessFatal);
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
 * @param {number[]} indexes Of an audiobook's files
 * @param {Set<string>} held
 * @param {AbortSignal} signal
 */
async function copyParts(id, indexes, held, signal) {
  /** @type {Record<number, PackedFile>} */
  const files = {};
  for (const index of indexes) {
    files[index] = await copyFile(id, `/api/v1/items/${id}/file?part=${index}`, held, signal, index);
  }
  const all = Object.values(files);
  const bytes = all.reduce((sum, file) => sum + file.bytes, 0);
  return { bytes, parts: all.flatMap(({ parts }) => parts), files, extras: /** @type {string[]} */ ([]) };
}

/**
 * @param {string} id
 * @param {string} source
 * @param {Set<string>} held
 * @param {AbortSignal} signal
 * @param {number} [index] Among an audiobook's files
 */
async function copyFile(id, source, held, signal, index) {
  const { headers } = await request(source, { method: "HEAD", cache: "no-store", signal });
  const bytes = Number(headers.get("Content-Length"));
  const version = headers.get("ETag") ?? "";
  /** @type {string[]} */
  const parts = [];
  for (let start = 0; start < bytes; start += partSize) {
    // Parts of another version of the file have other addresses, and so are never mixed in.
    const url = `/packed/${id}/part${index ?? ""}?${new URLSearchParams({ version, start: String(start) })}`;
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
 * An EPUB is kept as the reader asks for it: as the server's inert documents, and all that they may use.
 * @param {string} base
 * @param {AbortSignal} signal
 */
async function copyEPUB(base, signal) {
  const book = { bytes: 0, parts: [], extras: /** @type {string[]} */ ([]) };
  const copy = async (/** @type {string} */ url) => {
    const body = await copyWhole(url, signal);
    book.bytes += body.size;
    book.extras.push(normalized(url));
    return body;
  };
  /** @type {Publication} */
  const { readingOrder, resources } = JSON.parse(await (await copy(`${base}/publication`)).text());
  const urls = [...readingOrder.flatMap(({ url, overlayURL }) => [url, overlayURL ?? []].flat()), ...resources];
  // A part that is damaged cannot be read with a connection either, and the rest of the book can.
  for (const url of new Set(urls)) await copy(url).catch(unlessFatal);
  return book;
}

/**
 * Whether it is an EPUB that release 0.1.0 has packed, without its publisher's styles.
 * @param {Packed} packed
 */
export function isPlainEPUB({ extras }) {
  return extras.some((url) => url.endsWith("/outline"));
}

/**
 * @param {string} url
 * @param {AbortSignal} signal
 */
export async function copyWhole(url, signal) {
  const response = await request(url, { signal });
  const body = await response.blob();
  // A book's document must be as confined when it comes from the pack.
  const policy = response.headers.get("Content-Security-Policy");
  await put(url, body, policy ? { "Content-Security-Policy": policy } : {});
  return body;
}

/**
 * @param {string} url
 * @param {Blob} body
 * @param {Record<string, string>} [headers]
 */
async function put(url, body, headers) {
  const room = (await freeBytes()) ?? Infinity;
  if (body.size + reserve > room) throw new DOMException("", "QuotaExceededError");
  await (await openPack()).put(url, new Response(body, { headers }));
}

/**
 * As the cache spells it.
 * @param {string} url
 */
function normalized(url) {
  const { pathname, search } = new URL(url, location.origin);
  return pathname + search;
}
