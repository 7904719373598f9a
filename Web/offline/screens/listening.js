// Up next, the Inbox, the playlists and the history, from what this device has.

import { make, one } from "../../browser/dom.js";
import { readValue } from "../../browser/storage.js";
import { watchLater } from "../../model.js";
import { length, locale, tagLabel } from "../../text/format.js";
import { t, tn } from "../../text/words.js";
import { byTagOrder } from "../folding.js";
import { inInbox, inPlaylist, remainingSeconds } from "../members.js";
import { upNext } from "../wanted.js";
import { dotted, row } from "./parts.js";
import { receivedShares } from "./sharing.js";
import { fill, nodesFrom } from "./templates.js";

/**
 * @param {LocalLibrary} library
 * @param {"queue" | "inbox"} name
 * @param {URLSearchParams} query
 */
export async function shelf({ items, pack }, name, query) {
  const listed = name === "queue" ? upNext(items) : inInbox(items, query);
  const rows = listed.map((item) => row(item, pack, { shelf: name }));
  const list = rows.length > 0 && [fill(`${name}-toolbar`, { summary: summary(listed) }), fill("rows", { rows })];
  const shared = name === "inbox" ? await receivedShares() : [];
  const empty = shared.length === 0 && fill(`${name}-empty`);
  const content = [...shared, name === "inbox" && filters(items, query), ...(list || [empty])];
  return fill(`${name}-screen`, { content });
}

/** @param {LocalLibrary} library */
export function playlistsScreen({ items, playlists }) {
  const entries = playlists.map(({ id, name, rule }) => {
    const template = rule ? "rule-playlist-entry" : "hand-playlist-entry";
    return fill(template, { id, name, summary: summary(inPlaylist(items, id), id) });
  });
  const content = entries.length > 0 ? fill("menu", { entries }) : fill("playlists-empty");
  return fill("playlists-screen", { content });
}

/**
 * @param {LocalLibrary} library
 * @param {Playlist} playlist
 */
export function playlistScreen({ items, pack }, { id, name, rule }) {
  const template = rule ? "rule-playlist" : "hand-playlist";
  const listed = inPlaylist(items, id);
  const rows = listed.map((item) => row(item, pack, { playlist: rule ? undefined : id }));
  const content = [
    rule && fill("hint", { text: t("Of the episodes that this device knows. There may be more.") }),
    rows.length > 0 ? fill("rows", { rows }) : fill(`${template}-empty`),
  ];
  const screen = id === watchLater ? "watch-later-playlist" : template;
  return fill(screen, { id, name, rule: JSON.stringify(rule), summary: summary(listed, id), content });
}

/** Nothing if this device has no copy yet. */
export async function historyScreen() {
  const html = await readValue("history");
  if (!html) return undefined;
  const text = t("The last 30 days, as this device last had them. What you hear now is counted when you are back.");
  return fill("history-screen", { content: [fill("hint", { text }), ...nodesFrom(html)] });
}

/**
 * @param {Known[]} items
 * @param {string} [playlist]
 */
function summary(items, playlist) {
  const seconds = remainingSeconds(items);
  const total = make("span", { className: "unbroken" }, length(seconds));
  const episodes = tn("{count} episode", "{count} episodes", items.length);
  const count = playlist === watchLater ? tn("{count} video", "{count} videos", items.length) : episodes;
  return dotted(count, seconds > 0 && total);
}

/**
 * @param {Known[]} items
 * @param {URLSearchParams} query
 */
function filters(items, query) {
  const all = inInbox(items, new URLSearchParams());
  if (all.length === 0) return undefined;
  const form = fill("inbox-filters");
  const menu = (/** @type {string} */ name) => one(`[name=${name}]`, HTMLSelectElement, form);
  const shows = new Map(all.map(({ parent = "", parentTitle = "" }) => [parent, parentTitle]));
  for (const [id, title] of [...shows].sort((left, right) => left[1].localeCompare(right[1], locale))) {
    const count = all.filter(({ parent }) => parent === id).length;
    menu("parent").add(new Option(t("{title} ({count})", { title, count }), id));
  }
  const tags = new Set(all.flatMap((item) => [...(item.tags ?? []), ...(item.parentTags ?? [])]));
  for (const tag of [...tags].sort(byTagOrder)) menu("tagged").add(new Option(tagLabel(tag), tag));
  for (const name of ["parent", "tagged", "length"]) {
    for (const option of menu(name).options) option.defaultSelected = option.value === query.get(name);
  }
  return form;
}
