// Fetches what the screens need when there is no connection.

import { Problem, request } from "../api.js";
import { readValue, updateValue } from "../storage.js";
import { replaceKnown } from "./known.js";
import { changeRules, readRules } from "./rules.js";

/** How long a finished episode stays on the list of kept ones, so that Undo brings it back. */
const undoPeriod = 3600e3;

/** @param {string} path Never answered from this device, unlike with `get` */
async function ask(path) {
  return (await request(`/api/v1/${path}`)).json();
}

/**
 * @param {string} query
 * @returns {Promise<Known[]>}
 */
async function list(query) {
  return (await ask(`items?${query}`)).items;
}

export function refreshItems() {
  return replaceKnown(async () => {
    const rules = await readRules();
    const [started, reading, ...others] = await Promise.all([
      list("shelf=started&limit=50"),
      list("shelf=recent&filter=unplayed&limit=50"),
      list("shelf=queue&limit=200"),
      list("kind=place&limit=200"),
      ...rules.tags.map((tag) => list(`tag=${encodeURIComponent(tag)}&limit=1000`)),
    ]);
    const inOrder = [started, reading].flatMap((items) => items.map((item, index) => ({ ...item, usedAt: -index })));
    const items = new Map([...others.flat(), ...inOrder].map((item) => [item.id, item]));
    for (const id of Object.keys(rules.kept).filter((id) => !items.has(id))) {
      const item = await ask(`items/${id}`).catch(unlessGone);
      if (item) items.set(id, { ...item, description: undefined });
    }
    /** @type {(Note & {item: string})[]} */
    const notes = [...items.values()].some(({ kind }) => kind === "book") ? await ask("notes") : [];
    for (const note of notes) {
      const book = items.get(note.item);
      if (book) (book.notes ??= []).push(note);
    }
    await forgetFinished(Object.keys(rules.kept), items);
    return [...items.values()];
  });
}

/** @param {unknown} error */
function unlessGone(error) {
  if (!(error instanceof Problem && error.status === 404)) throw error;
}

/**
 * @param {string[]} ids
 * @param {Map<string, Known>} items
 */
async function forgetFinished(ids, items) {
  if (ids.length === 0) return;
  await changeRules(({ kept }) => {
    for (const [id, entry] of Object.entries(kept).filter(([id]) => ids.includes(id))) {
      const item = items.get(id);
      if (item && !item.played) entry.isReplay = false;
      const isFinished = !item || (item.kind === "episode" && item.played && !entry.isReplay);
      entry.finishedAt = isFinished ? (entry.finishedAt ?? Date.now()) : undefined;
      if (Date.now() - (entry.finishedAt ?? Infinity) > undoPeriod) delete kept[id];
    }
  });
}

export async function refreshTitles() {
  const response = await request(`/api/v1/titles?unless=${(await readValue("titles"))?.version}`);
  const fresh = response.status === 204 ? undefined : await response.json();
  if (fresh) await updateValue("titles", () => fresh);
}
