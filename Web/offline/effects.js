// What a change does to an item, as the server will do it. With no connection, screens are drawn from this.

import { watchLater } from "../model.js";
import { t } from "../text/words.js";
import { byTagOrder, tagName } from "./folding.js";

const placeFields = ["title", "published", "latitude", "longitude", "category", "rating", "note", "address", "private"];
const preferenceFields = [
  "speed",
  "skipIntroSeconds",
  "skipOutroSeconds",
  "skipBackSeconds",
  "skipForwardSeconds",
  "order",
  "newEpisodes",
  "trimSilence",
  "boostVoice",
];

/**
 * @param {Known | undefined} item Nothing, for a check-in
 * @param {Change} change
 * @param {string} author The user's name
 * @returns {Known | undefined}
 */
export function changed(item, change, author) {
  if (item) return { ...item, ...effect(item, change) };
  // A rule may now ask for it, so it must not go unnoticed until the lists are fetched again.
  if (change.item && ["queue", "tag", "location", "addToPlaylist"].includes(change.type)) {
    return changed({ id: change.item, kind: "episode", title: t("Untitled"), isUnfetched: true }, change, author);
  }
  if (change.type !== "checkin") return undefined;
  return {
    id: change.id,
    guid: change.id,
    kind: "place",
    title: "",
    creators: [author],
    published: change.at,
    ...placed(change),
  };
}

/**
 * A note holds its unsent photo, so that an edit, which replaces all of it, has the photo too.
 * @param {Note[]} notes
 * @param {Change} change A `note` or an `unnote`
 * @returns {Note[]}
 */
export function noted(notes, change) {
  const { note: id = change.id, text, quote, color, section, offset, picture, photo, latitude, longitude } = change;
  const place = { section, offset, format: change.format, seconds: change.seconds, latitude, longitude };
  const note = { id, versions: [change.id], text, quote, color, picture, photo, ...place };
  return [...notes.filter((old) => old.id !== id), ...(change.type === "note" ? [note] : [])];
}

/**
 * @param {Playlist[]} playlists Deleted ones too, since they can be brought back
 * @param {Change} change Of any type
 * @returns {Playlist[]}
 */
export function withPlaylistChange(playlists, change) {
  const { type, playlist: id = change.id } = change;
  const old = playlists.find((playlist) => playlist.id === id);
  const others = playlists.filter((playlist) => playlist !== old);
  if (type === "addToPlaylist" && id === watchLater && !old) return [...others, { id, name: t("Watch later") }];
  if (type === "playlist" && (old || id === change.id)) {
    const rule = change.rule === undefined ? old?.rule : (change.rule ?? undefined);
    return [...others, { ...old, id, name: change.name ?? old?.name ?? "", rule }];
  }
  if (!old || (type !== "deletePlaylist" && type !== "restorePlaylist")) return playlists;
  return [...others, { ...old, isDeleted: type === "deletePlaylist" }];
}

/**
 * Nothing if none is left.
 * @param {Partial<Preferences> | undefined} preferences
 * @param {Intent} change A `preferences` or a `defaults`, in which null clears a field
 * @returns {Partial<Preferences> | undefined}
 */
export function withPreferences(preferences, change) {
  const fields = Object.entries({ ...preferences, ...change });
  const kept = fields.filter(([name, value]) => preferenceFields.includes(name) && value !== null);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/**
 * @param {Known} item
 * @param {Change} change
 * @returns {Partial<Known>}
 */
function effect(item, change) {
  const { type, seconds, section = 0, offset, progress, format } = change;
  const time = Date.parse(change.at);
  if (type === "tag" || type === "untag") {
    const name = tagName(change.tag ?? "");
    const others = (item.tags ?? []).filter((tag) => tag !== name);
    return { tags: type === "tag" ? [...others, name].sort(byTagOrder) : others };
  }
  if (type === "note" || type === "unnote") return { notes: noted(item.notes ?? [], change) };
  if (type === "preferences") return { preferences: withPreferences(item.preferences, change) };
  if (type === "addToPlaylist" || type === "removeFromPlaylist") {
    const ranks = Object.entries(item.playlistRanks ?? {}).filter(([id]) => id !== change.playlist);
    if (type === "addToPlaylist") ranks.push([change.playlist ?? "", change.rank ?? time / 1000]);
    return { playlistRanks: ranks.length > 0 ? Object.fromEntries(ranks) : undefined };
  }
  /** @type {Record<string, Partial<Known>>} */
  const effects = {
    position: { positionSeconds: seconds, usedAt: time, putAway: false },
    putAway: { putAway: true },
    putBack: { putAway: false },
    location: { location: { section, offset, progress, ...(format && { format }) }, usedAt: time },
    played: { played: true },
    unplayed: { played: false },
    queue: { queueRank: change.rank ?? time / 1000 },
    unqueue: { queueRank: undefined },
    dismiss: { inbox: false },
    undismiss: { inbox: true },
    remove: { removed: true },
    restore: { removed: false },
    correct: placed(change),
    rate: { rating: change.rating },
    pair: { pairedWith: change.audiobook },
    edit: edited(item, change),
  };
  return effects[type] ?? {};
}

/**
 * @param {Change} change
 * @returns {Partial<Known>}
 */
function placed(change) {
  const fields = Object.entries(change).filter(([name]) => placeFields.includes(name));
  return Object.fromEntries(fields.map(([name, value]) => [name, value ?? undefined]));
}

/**
 * A field that is left blank returns to the book's own, which only the server knows, so here it stays as it is.
 * @param {Known} book
 * @param {Change} change
 * @returns {Partial<Known>}
 */
function edited(book, change) {
  const names = (/** @type {string[] | undefined} */ list) => list?.map((name) => name.trim()).filter(Boolean);
  const series = (change.series?.trim() ?? book.series) || undefined;
  return {
    title: change.title?.trim() || book.title,
    creators: names(change.creators) ?? book.creators,
    narrators: names(change.narrators) ?? book.narrators,
    series,
    seriesIndex: series === undefined ? undefined : (change.seriesIndex ?? book.seriesIndex),
    language: change.language?.trim() || book.language,
  };
}
