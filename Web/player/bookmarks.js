// Bookmarks in what is playing. They are notes with a time.

import { icon, make } from "../browser/dom.js";
import { submit, waiting } from "../changes/outbox.js";
import { noted } from "../offline/effects.js";
import { get } from "../server/api.js";
import { clock } from "../text/format.js";
import { t } from "../text/words.js";
import { player } from "./player.js";

/** Resolves to its time if it is safe. */
export async function addBookmark() {
  const seconds = Math.floor(player.position);
  const item = player.item?.id;
  return item && (await submit({ type: "note", item, seconds })) ? seconds : undefined;
}

/** @param {Item} item */
export async function drawBookmarks(item) {
  /** @type {Note[]} */
  const stored = await get(`notes?item=${item.id}`);
  const unsent = waiting().filter((change) => change.item === item.id && change.type.endsWith("note"));
  const notes = unsent.reduce(noted, stored).filter(({ seconds }) => seconds !== undefined);
  if (notes.length === 0) return [make("p", { className: "hint" }, t("This episode has no bookmarks yet."))];
  return notes.sort((left, right) => (left.seconds ?? 0) - (right.seconds ?? 0)).map((note) => row(item, note));
}

/**
 * @param {Item} item
 * @param {Note} note
 */
function row(item, note) {
  const time = clock(note.seconds ?? 0);
  const play = make("button", { className: "chip", ariaLabel: t("Play from {time}", { time }) }, time);
  play.dataset.seek = String(note.seconds);
  const text = make("textarea", { rows: 1, dir: "auto", value: note.text ?? "", placeholder: t("Add a note") });
  text.ariaLabel = t("Note at {time}", { time });
  const remove = make("button", { className: "round", ariaLabel: t("Delete the bookmark") }, icon("trash"));
  const undo = make("button", { className: "button", hidden: true }, t("Undo"));

  // The first edit says what it replaces, so that one from another device is not lost. Later ones follow from it.
  let replaces = note.versions;
  const save = () => {
    const { id, seconds, quote, picture, latitude, longitude } = note;
    const content = { seconds, text: text.value.trim() || undefined, quote, picture, latitude, longitude };
    submit({ type: "note", item: item.id, note: id, ...content, replaces });
    replaces = undefined;
  };
  const showAsDeleted = (/** @type {boolean} */ isDeleted) => {
    text.disabled = isDeleted;
    remove.hidden = isDeleted;
    undo.hidden = !isDeleted;
    (isDeleted ? undo : remove).focus();
  };
  text.addEventListener("change", save);
  remove.addEventListener("click", () => {
    submit({ type: "unnote", item: item.id, note: note.id });
    showAsDeleted(true);
  });
  undo.addEventListener("click", () => {
    save();
    showAsDeleted(false);
  });
  const quoted = note.quote ? make("blockquote", { dir: "auto" }, note.quote) : "";
  return make("div", { className: "bookmark" }, play, text, remove, undo, quoted);
}
