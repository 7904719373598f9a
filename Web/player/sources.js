// Where an episode or an audiobook can be played from, and with which effects.

import { packedSource } from "../offline/pack.js";
import { isOnline } from "../server/connection.js";
import { request } from "../server/request.js";
import { canRender, preferencesOf } from "./preferences.js";

/** @param {Item} item */
export function isVideo(item) {
  return item.mediaType?.startsWith("video/") ?? false;
}

/**
 * An episode's show, or an audiobook's authors.
 * @param {Item} item
 */
export function originOf({ parentTitle, creators = [] }) {
  return parentTitle ?? creators.join(", ");
}

/**
 * Whether it is an audiobook of several files.
 * @param {Item} item
 */
export function hasParts({ parts = [] }) {
  return parts.length > 1;
}

/**
 * The query that names the rendition that the user wants. Nothing if they want the original, or must have it.
 * @param {Item} item
 */
export function wantedEffects(item) {
  const { trimSilence, boostVoice } = preferencesOf(item);
  if (!(trimSilence || boostVoice) || !item.id || isVideo(item) || !canRender()) return undefined;
  return `trimSilence=${trimSilence}&boostVoice=${boostVoice}`;
}

/**
 * @param {"PUT" | "GET"} method The first asks for it to be made, and the second only looks.
 * @param {Item} item
 * @param {string} effects
 * @returns {Promise<Rendition>}
 */
export async function fetchRendition(method, item, effects) {
  return (await request(`/api/v1/items/${item.id}/trimmed?${effects}`, { method })).json();
}

/**
 * Best first: this device's copy, the server's, the publisher's, and the publisher's by way of the server. With a
 * connection, those that have the wanted effects come before the others.
 * @param {Item} item
 * @param {Source} [rendition] One that the server has ready
 * @returns {Source[]}
 */
export function sourcesOf(item, rendition) {
  if (!item.id) return [{ url: item.mediaURL ?? "" }];
  if (hasParts(item)) return partedSources(item, item.id);
  const wanted = wantedEffects(item);
  const routes = [...(item.fileBytes ? ["file"] : []), "stream", "stream?relay=true"];
  const originals = routes.map((route) => ({ url: `/api/v1/items/${item.id}/${route}` }));
  const ready = rendition?.effects === wanted ? rendition : undefined;
  /** @type {Source[]} */
  const sources = [packedSource(item.id) ?? [], ready ?? [], originals].flat();
  if (!isOnline) return sources;
  const fitting = sources.filter(({ effects }) => effects === wanted);
  return [...fitting, ...sources.filter((source) => !fitting.includes(source))];
}

/**
 * @param {Item} item
 * @param {string} id
 * @returns {Source[]}
 */
function partedSources({ parts = [] }, id) {
  const urls = [packedSource(id)?.url ?? [], `/api/v1/items/${id}/file`].flat();
  return urls.map((url) => ({
    url,
    parts: parts.map(({ durationSeconds }, index) => ({ url: `${url}?part=${index}`, seconds: durationSeconds })),
  }));
}
