// Stands in for the API, so that the player, the reader and the check-in form work unchanged with no connection.

import { positionIn } from "../browser/locate.js";
import { outboxIsRead, waiting } from "../changes/outbox.js";
import { kinds } from "../model.js";
import { knownItems } from "./known.js";
import { readPack, readPacked } from "./pack.js";
import { begun, upNext } from "./wanted.js";

/** All that this device knows, with what it has not sent yet, and which of it is packed. */
export async function localLibrary() {
  await outboxIsRead;
  const [items, pack] = await Promise.all([knownItems(waiting()), readPack()]);
  return { items, pack, packed: items.filter(({ id }) => pack.has(id)) };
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
  const { items, packed } = await localLibrary();
  if (resource === "notes") return items.find((item) => item.id === query.get("item"))?.notes ?? [];
  if (resource === "suggestions") return { items: suggestions(placesIn(items), positionIn(query.get("near") ?? "")) };
  if (resource !== "items") return undefined;
  if (id) return items.find((item) => item.id === id);
  const episodes = packed.filter(({ kind }) => kinds[kind]?.opensIn === "player");
  return { items: query.get("shelf") === "queue" ? upNext(episodes) : begun(episodes) };
}

/**
 * @param {Known[]} places
 * @param {Position | undefined} near
 */
function suggestions(places, near) {
  const metres = (/** @type {Known} */ { latitude = NaN, longitude = NaN }) => {
    if (!near) return 0;
    const east = (((longitude - near.longitude + 540) % 360) - 180) * Math.cos((latitude * Math.PI) / 180);
    return Math.hypot(latitude - near.latitude, east) * 111195;
  };
  const close = places.filter((place) => metres(place) <= 300).sort((left, right) => metres(left) - metres(right));
  return close.filter((place, index) => close.findIndex(({ title }) => title === place.title) === index).slice(0, 6);
}
