// Chooses the templates for the pieces of a screen, and their values.

import { make } from "../../browser/dom.js";
import { kinds, watchLater } from "../../model.js";
import { artworkOf } from "../../player/artwork.js";
import { clock, decimal, distance, length } from "../../text/format.js";
import { t, tn } from "../../text/words.js";
import { iconOf } from "../geography.js";
import { fill, labels, template } from "./templates.js";

/** @typedef {import("./templates.js").Child} Child */

/**
 * The parts that are there, with dots between them.
 * @param {Child[]} parts
 */
export function dotted(...parts) {
  return parts.filter(Boolean).flatMap((part, index) => (index ? [" · ", part] : [part]));
}

/**
 * @param {string} title
 * @param {string} text
 */
export function emptyState(title, text) {
  return fill("empty", { title, text });
}

/**
 * @param {string} title
 * @param {Child[]} rows
 */
export function section(title, rows) {
  return rows.length > 0 && fill("section", { title, rows });
}

/** @param {number} count Of the rows that a list is too long to show */
export function leftOutHint(count) {
  const text = tn("Search finds the other {count}.", "Search finds the other {count}.", count);
  return count > 0 && fill("hint", { text });
}

/** @param {Known} item */
export function date({ published, kind }) {
  if (!published) return undefined;
  const time = make("time", { dateTime: published });
  time.toggleAttribute("data-clock", kind === "place");
  return time;
}

/**
 * Its show or channel, or else who made it.
 * @param {Known} item
 */
export function sourceOf(item) {
  return item.parentTitle ?? item.creators?.[0];
}

/**
 * Its picture shows if it is packed, or if the browser has seen it.
 * @param {Known} item
 * @param {number} size
 */
export function artwork(item, size) {
  if (item.kind === "place") {
    return fill("place-artwork", { icon: iconOf(item) });
  }
  const placeholder = `artwork-${item.kind}`;
  const name = item.parentTitle ?? item.title;
  const source = artworkOf(item, size);
  return fill(placeholder, {
    hue: new TextEncoder().encode(name).reduce((sum, byte) => (sum + byte) % 6, 0),
    initial: [...name].slice(0, Number(template(placeholder).dataset.letterCount)).join(""),
    image: source && fill("image", { source }),
  });
}

/** @param {Known} place */
export function positionOf({ latitude, longitude }) {
  return latitude === undefined ? "" : `${latitude}, ${longitude}`;
}

/**
 * Of the page of any item.
 * @param {Known} item
 */
export function commonSlots(item) {
  const { id, title, tags = [] } = item;
  return {
    id,
    title,
    artwork: artwork(item, 640),
    buttons: namedButtons(item, usualButtons(item)),
    tags: tags.map((tag) => fill(tag === "Favorite" ? "untag-favorite" : "untag", { id, tag })),
  };
}

/**
 * The list that a row is in, where that changes its buttons, and what a search has found to be said in it.
 * @typedef {{shelf?: "queue" | "inbox" | "started", playlist?: string, said?: Cue}} RowPlace
 */

/**
 * @param {Known} item
 * @param {(string | false | undefined)[]} names Of their templates
 * @param {string} [playlist] The one that they are about
 */
export function namedButtons(item, names, playlist) {
  const rank = playlist ? item.playlistRanks?.[playlist] : item.queueRank;
  const rankFor = (/** @type {string} */ name) => (name === "unwatch-later" ? item.playlistRanks?.[watchLater] : rank);
  return names.map((name) => name && fill(name, { id: item.id, title: item.title, rank: rankFor(name), playlist }));
}

/**
 * The templates of the buttons that an item has wherever it is.
 * @param {Known} item
 */
export function usualButtons(item) {
  const traits = kinds[item.kind];
  const star = item.tags?.includes("Favorite") ? "unfavorite" : "favorite";
  // Whether it is queued or played is not in the list of titles.
  if (item.isTitleOnly) return [undefined, undefined, star];
  const forLater = traits?.isQueued ? queueTemplate(item) : traits?.isListed && watchLaterTemplate(item);
  return [forLater, traits?.canBeFinished && finishTemplate(item), star];
}

/**
 * @param {Known} item
 * @param {RowPlace} place
 */
function rowButtons(item, { shelf, playlist }) {
  const [queue, finish, star] = usualButtons(item);
  const more = queue && "more-actions";
  if (playlist) return ["remove-from-playlist", more, "reorder"];
  if (shelf === "queue") return ["unqueue-by-swipe", finish, more, "reorder"];
  if (shelf === "inbox") return [queue || finish, "dismiss", more];
  if (shelf === "started" && more) return [queue, finish, "put-away", more];
  return [queue, finish, star, more];
}

/** @param {Known} item */
function queueTemplate({ queueRank, inbox }) {
  if (queueRank !== undefined) return "unqueue";
  return inbox ? "queue-from-inbox" : "queue";
}

/** @param {Known} video */
function watchLaterTemplate({ playlistRanks, inbox }) {
  if (playlistRanks?.[watchLater] !== undefined) return "unwatch-later";
  return inbox ? "watch-later-from-inbox" : "watch-later";
}

/** @param {Known} item */
function finishTemplate({ kind, played, queueRank }) {
  if (played) return `unfinish-${kind}`;
  return queueRank === undefined ? `finish-${kind}` : `finish-queued-${kind}`;
}

/** @param {Known} item One that is packed */
export function openButton(item) {
  const { id, title, durationSeconds } = item;
  if (kinds[item.kind]?.opensIn === "viewer") return fill("caption", { text: item.licenseName });
  if (kinds[item.kind]?.opensIn === "reader") return fill(item.location ? "read-on" : "read", { id, title });
  const position = item.played ? 0 : (item.positionSeconds ?? 0);
  return fill(position && durationSeconds ? "resume" : "play", {
    id,
    title,
    label: playLabel(item, position),
    json: JSON.stringify(item),
    duration: durationSeconds ?? 1,
    position,
  });
}

/**
 * @param {Known} item
 * @param {number} position
 */
function playLabel({ played, durationSeconds }, position) {
  if (played) return t("Played");
  if (!durationSeconds) return t("Play");
  const rest = length(durationSeconds - position);
  return position ? t("{length} left", { length: rest }) : rest;
}

/**
 * What stands in place of the button that would open it.
 * @param {Known} item
 */
function absence(item) {
  if (item.kind === "show") return "";
  return item.durationSeconds && !item.played
    ? t("{length} · Not here", { length: length(item.durationSeconds - (item.positionSeconds ?? 0)) })
    : t("Needs a connection");
}

/** @param {Known} place */
export function placeFacts({ category = "", rating = 0, tags = [], town, nearTown, distanceMeters }) {
  return dotted(
    distanceMeters !== undefined && distance(distanceMeters),
    labels("categories").get(category) ?? category.charAt(0).toUpperCase() + category.slice(1),
    town && nearTown ? t("Near {town}", { town }) : town,
    rating > 0 && t("{rating}/10", { rating: decimal(rating) }),
    tags.filter((tag) => tag !== "Favorite").join(", "),
  );
}

/** @param {Known} place */
export function whoAndWhen(place) {
  return dotted(who(place), date(place), place.private && t("Private"));
}

/** @param {Known} place */
function who({ creators, imported, anonymous }) {
  const person = creators?.[0] ?? t("Someone");
  if (imported) return t("Saved by {person}", { person });
  return anonymous ? t("{person} (visitor)", { person }) : person;
}

/**
 * @param {Known} item
 * @param {Map<string, Packed>} pack
 * @param {RowPlace} [place]
 */
export function row(item, pack, place = {}) {
  const packed = pack.get(item.id);
  const slots = {
    id: item.id,
    title: item.title,
    rank: item.queueRank,
    playlistRank: item.playlistRanks?.[place.playlist ?? ""],
    look: [kinds[item.kind]?.isQueued && "playable", item.played && "played"].filter(Boolean).join(" ") || undefined,
    checkbox: fill(`checkbox-${item.kind}`, { id: item.id, title: item.title }),
    artwork: artwork(item, 160),
    position: positionOf(item) || undefined,
    buttons: namedButtons(item, rowButtons(item, place), place.playlist),
  };
  if (item.kind === "place") return fill("place-row", { ...slots, origin: whoAndWhen(item), facts: placeFacts(item) });
  const opener = packed ? openButton(item) : fill("caption", { text: absence(item) });
  const summary = place.shelf === "inbox" && item.description && fill("summary", { text: item.description });
  const details = place.said ? spokenPassage(item, place.said) : summary;
  return fill("row", { ...slots, facts: dotted(date(item), sourceOf(item)), details, opener });
}

/**
 * @param {Known} item
 * @param {Cue} cue
 */
function spokenPassage(item, { startSeconds = 0, speaker, text }) {
  const place = [speaker, clock(startSeconds)].filter(Boolean).join(", ");
  return fill("spoken-passage", { id: item.id, json: JSON.stringify(item), seconds: startSeconds, place, text });
}
