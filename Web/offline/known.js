// The items and playlists that this device knows, as the server last had them.

import { readValue, resultOf, transact, updateValue, withStorage } from "../browser/storage.js";
import { locale } from "../text/format.js";
import { changed, withPlaylistChange } from "./effects.js";
import { byTagOrder, tagName } from "./folding.js";
import { membersOf } from "./members.js";
import { withOrderedTimes } from "./times.js";

/**
 * What has been remembered while a fresh copy was on its way, which may be older than it.
 * @type {Change[] | undefined}
 */
let meanwhile;

/**
 * Takes in changes that the server has applied, so that the connection may be lost at any moment.
 * @param {Change[]} changes
 */
export async function remember(changes) {
  meanwhile?.push(...changes);
  const update = async (/** @type {IDBObjectStore} */ items) => {
    for (const change of changes) {
      const item = changed(await resultOf(items.get(change.item ?? change.id)), change, userName());
      if (item) items.put(item);
    }
  };
  await transact("items", "readwrite", update).catch(() => undefined);
  if (changes.some(isAboutTitles)) {
    // It loses its version, so that the server's is fetched next time.
    const retag = (/** @type {{titles: Known[]} | undefined} */ old) => ({
      titles: retagged(old?.titles ?? [], changes),
    });
    await updateValue("titles", retag).catch(() => undefined);
  }
  if (!changes.some(({ type }) => /playlist/i.test(type))) return;
  await updateValue("playlists", (old) => changes.reduce(withPlaylistChange, old ?? [])).catch(() => undefined);
}

/** @param {() => Promise<{items: Known[], playlists: Playlist[]}>} fetchAll */
export async function replaceKnown(fetchAll) {
  meanwhile = [];
  try {
    const fetched = await fetchAll();
    const fresh = withChanges(fetched.items, meanwhile);
    await transact("items", "readwrite", (items) => {
      items.clear();
      for (const item of fresh) items.put(item);
    });
    await updateValue("playlists", () => meanwhile?.reduce(withPlaylistChange, fetched.playlists));
  } finally {
    meanwhile = undefined;
  }
}

/**
 * Newest first.
 * @param {Change[]} unsent
 */
export async function knownItems(unsent) {
  /** @type {Known[]} */
  const items = await transact("items", "readonly", (store) => resultOf(store.getAll()));
  const time = (/** @type {Known} */ item) => Date.parse(item.published ?? "") || 0;
  const present = withChanges(items, withOrderedTimes(unsent, Date.now())).filter((item) => !item.removed);
  if (present.some(({ isUnfetched }) => isUnfetched)) {
    const titles = new Map((await allTitles(unsent)).map((item) => [item.id, item]));
    for (const item of present) if (item.isUnfetched) Object.assign(item, titles.get(item.id), { isTitleOnly: false });
  }
  present.sort((left, right) => time(right) - time(left) || left.title.localeCompare(right.title));
  for (const playlist of await knownPlaylists(unsent)) {
    for (const [place, item] of membersOf(playlist, present, Date.now()).entries()) {
      item.playlistOrder = { ...item.playlistOrder, [playlist.id]: place };
    }
  }
  return present;
}

/**
 * From A to Z.
 * @param {Change[]} unsent
 */
export async function knownPlaylists(unsent) {
  /** @type {Playlist[]} */
  const stored = (await readValue("playlists")) ?? [];
  const present = unsent.reduce(withPlaylistChange, stored).filter(({ isDeleted }) => !isDeleted);
  return present.sort((left, right) => left.name.localeCompare(right.name, locale));
}

/**
 * Everything in the library, as far as the list of titles describes it.
 * @param {Change[]} [unsent]
 * @returns {Promise<Known[]>}
 */
export async function allTitles(unsent = []) {
  /** @type {(Known & {from?: string})[]} */
  const titles = retagged((await readValue("titles"))?.titles ?? [], unsent).filter(({ removed }) => !removed);
  /** @type {Record<string, string | undefined>} */
  const images = (await readValue("show-images")) ?? {};
  return titles.map(({ from = "", tags, ...names }) => ({
    ...names,
    tags: tags?.map(tagName).sort(byTagOrder),
    creators: [from],
    imageURL: images[names.id],
    isTitleOnly: true,
  }));
}

/** @param {Change} change */
function isAboutTitles({ type }) {
  return ["tag", "untag", "remove", "restore"].includes(type);
}

/**
 * @param {Known[]} titles The server writes their tags in lower case.
 * @param {Change[]} changes
 */
function retagged(titles, changes) {
  const relevant = changes.filter(isAboutTitles);
  const ids = new Set(relevant.map(({ item }) => item));
  return titles.map((title) => {
    if (!ids.has(title.id)) return title;
    /** @type {Known} */
    let item = { ...title, tags: title.tags?.map(tagName) };
    for (const change of relevant) if (change.item === title.id) item = changed(item, change, "") ?? item;
    return item;
  });
}

function userName() {
  return withStorage((storage) => storage.getItem("satchel:name")) ?? "";
}

/**
 * A place goes by the id of the change that made it, until the server's own copy, which has that as its `guid`, is
 * here.
 * @param {Known[]} items
 * @param {Change[]} changes
 */
function withChanges(items, changes) {
  const ownIDs = new Map(
    items.filter(({ kind, id, guid }) => kind === "place" && id !== guid).map((it) => [it.guid, it.id]),
  );
  const byID = new Map(items.filter(({ id }) => !ownIDs.has(id)).map((item) => [item.id, item]));
  const author = userName();
  for (const change of changes) {
    const id = change.item ?? change.id;
    const item = changed(byID.get(ownIDs.get(id) ?? id), change, author);
    if (item) byID.set(item.id, item);
  }
  return [...byID.values()];
}
