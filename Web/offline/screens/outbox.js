// The card of "On this device" that lists the changes that have not reached the server.

import { obstacle, rejected, waiting } from "../../changes/outbox.js";
import { clock, tagLabel } from "../../text/format.js";
import { t, tn } from "../../text/words.js";
import { allTitles } from "../known.js";
import { el, facts } from "./elements.js";

/** How many of the newest waiting changes are listed. */
const listLimit = 100;

/** @type {Record<string, string>} */
const changeNames = {
  tag: t("Tag", {}, "type of change"),
  untag: t("Remove a tag", {}, "type of change"),
  position: t("Position", {}, "type of change"),
  played: t("Played", {}, "type of change"),
  unplayed: t("Unplayed", {}, "type of change"),
  queue: t("Queue", {}, "type of change"),
  unqueue: t("Remove from Up next", {}, "type of change"),
  dismiss: t("Dismiss", {}, "type of change"),
  undismiss: t("Back to the Inbox", {}, "type of change"),
  remove: t("Remove", {}, "type of change"),
  restore: t("Restore", {}, "type of change"),
  edit: t("Edit", {}, "type of change"),
  rate: t("Rating", {}, "type of change"),
  share: t("Share"),
  rules: t("Rules", {}, "type of change"),
  preferences: t("Preferences", {}, "type of change"),
  defaults: t("Preferences", {}, "type of change"),
  listened: t("Listened", {}, "type of change"),
  putAway: t("Put away", {}, "type of change"),
  putBack: t("Put back", {}, "type of change"),
  playlist: t("Playlist", {}, "type of change"),
  deletePlaylist: t("Delete a playlist", {}, "type of change"),
  restorePlaylist: t("Restore a playlist", {}, "type of change"),
  addToPlaylist: t("Add to a playlist", {}, "type of change"),
  removeFromPlaylist: t("Remove from a playlist", {}, "type of change"),
  hideShorts: t("Hide Shorts", {}, "type of change"),
  showShorts: t("Show Shorts", {}, "type of change"),
  location: t("Reading place", {}, "type of change"),
  note: t("Note", {}, "type of change"),
  unnote: t("Delete a note", {}, "type of change"),
  checkin: t("Check-in", {}, "type of change"),
  correct: t("Correction", {}, "type of change"),
};

/**
 * Nothing if every change has been saved.
 * @param {Known[]} known
 */
export async function outboxCard(known) {
  if (waiting().length + rejected().length === 0) return undefined;
  const items = [...known, ...(await allTitles().catch(() => []))];
  const refused = rejected().map((change) => refusedRow(change, items));
  const unsent = waiting();
  const rows = unsent.slice(-listLimit).map((change) => el("li", { "data-key": change.id }, describe(change, items)));
  const title = tn("{count} waiting to be sent", "{count} waiting to be sent", unsent.length);
  const hasUnsent = unsent.length > 0;
  return el(
    "section.card",
    { "aria-label": t("Changes"), "data-key": "changes" },
    el("h2", {}, t("Changes")),
    el("ul", {}, refused),
    hasUnsent && el("details", {}, el("summary", {}, title), el("ul", {}, rows)),
    hasUnsent && obstacle && el("p.error", {}, obstacle),
  );
}

/**
 * @param {Unsent} change
 * @param {Known[]} items
 */
function refusedRow(change, items) {
  const button = (/** @type {string} */ command, /** @type {string} */ label) =>
    el("button.button", { "data-device": command, "data-change": change.id }, label);
  return el(
    "li",
    { "data-key": change.id },
    describe(change, items),
    el("p.error", {}, t("Not saved: {reason}.", { reason: change.refusal ?? "" })),
    el("div.toolbar", {}, button("retry", t("Try again")), button("discard", t("Discard"))),
  );
}

/**
 * @param {Unsent} change
 * @param {Known[]} items Where the title of the changed item is looked up
 */
function describe(change, items) {
  const { type, item, title, tag, seconds, text, quote, note } = change;
  const subject = title ?? change.name ?? items.find(({ id, guid }) => item && [id, guid].includes(item))?.title;
  const time = seconds === undefined ? "" : clock(seconds);
  const detail = [tag && tagLabel(tag), time, quote, text, type.endsWith("note") ? "" : note];
  const when = el("time", { datetime: change.at, "data-clock": true });
  return [el("b", {}, changeNames[type] ?? type), facts(subject, ...detail.map((it) => it ?? ""), when)];
}
