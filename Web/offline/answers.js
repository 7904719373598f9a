// Stands in for the API, so that the player, the reader and the check-in form work unchanged with no connection.

import { positionIn } from "../browser/locate.js";
import { outboxIsRead, waiting } from "../changes/outbox.js";
import { kinds } from "../model.js";
import { tagName } from "./folding.js";
import { inArea, nearestFirst, pinsIn } from "./geography.js";
import { allTitles, knownItems, knownPlaylists } from "./known.js";
import { inInbox, inPlaylist } from "./members.js";
import { readPack, readPacked } from "./pack.js";
import { begun, laterInSerial, upNext } from "./wanted.js";

/** All that this device knows, with what it has not sent yet, and which of it is packed. */
export async function localLibrary() {
  await outboxIsRead;
  const [items, playlists, pack] = await Promise.all([knownItems(waiting()), knownPlaylists(waiting()), readPack()]);
  return { items, playlists, pack, packed: items.filter(({ id }) => pack.has(id)) };
}

/**
 * The known items, and then those of which this device has only the title.
 * @param {Known[]} items
 */
export async function withTitles(items) {
  const known = new Set(items.map(({ id }) => id));
  return [...items, ...(await allTitles(waiting())).filter(({ id }) => !known.has(id))];
}

/** @param {Known[]} items */
export function placesIn(items) {
  return items.filter(({ kind }) => kind === "place");
}

/**
 * Resolves to nothing if this device does not know.
 * @param {string} path Below `/api/v1/`
 */
export async function answer(path) {
  const { pathname, searchParams: query } = new URL(path, location.origin);
  const [resource, id, part] = pathname.slice(1).split("/");
  if (part) return readPacked(`/api/v1/${path}`);
  const { items, packed, playlists } = await localLibrary();
  if (resource === "playlists") return { items: playlists };
  if (resource === "tags") {
    const tags = items.flatMap((item) => [...(item.tags ?? []), ...(item.parentTags ?? [])]);
    return [...new Set(tags)].map((name) => ({ name }));
  }
  if (resource === "notes") return items.find((item) => item.id === query.get("item"))?.notes ?? [];
  if (resource === "map") return mapOf(placesIn(await withTitles(items)), query);
  if (resource === "suggestions") return { items: suggestions(placesIn(items), positionIn(query.get("near") ?? "")) };
  if (resource !== "items") return undefined;
  if (id) return items.find((item) => item.id === id);
  if (query.get("kind") === "show") return { items: (await allTitles()).filter(({ kind }) => kind === "show") };
  // The player can play only what is here.
  const isForPlayer = query.has("playable") || query.get("kind") === "episode";
  const listed = isForPlayer ? packed.filter(({ kind }) => kinds[kind]?.opensIn === "player") : items;
  const previous = items.find((item) => item.id === query.get("after"));
  if (query.has("after")) return { items: previous ? laterInSerial(listed, previous).slice(0, 1) : [] };
  if (query.has("playlist")) return { items: inPlaylist(listed, query.get("playlist") ?? "") };
  if (query.get("shelf") === "inbox") return { items: inInbox(listed, query) };
  return { items: query.get("shelf") === "queue" ? upNext(listed) : begun(listed) };
}

/**
 * @param {Known[]} places
 * @param {Position | undefined} near
 */
function suggestions(places, near) {
  const close = near ? nearestFirst(places, near, 300) : places;
  return close.filter((place, index) => close.findIndex(({ title }) => title === place.title) === index).slice(0, 6);
}

/**
 * @param {Known[]} places
 * @param {URLSearchParams} query
 */
function mapOf(places, query) {
  const tag = query.get("tag");
  const chosen = tag ? places.filter(({ tags }) => tags?.includes(tagName(tag))) : places;
  const box = (query.get("box") ?? "").split(",").map(Number);
  return { pins: pinsIn(inArea(chosen, query), box, Number(query.get("zoom"))), notes: [] };
}
