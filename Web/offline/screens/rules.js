// The card of "On this device" that sets what is kept automatically.

import { icon } from "../../browser/dom.js";
import { hasParts } from "../../player/sources.js";
import { bytes, tagLabel } from "../../text/format.js";
import { t, tn } from "../../text/words.js";
import { freeBytes, isPersisted } from "../pack.js";
import { el, facts } from "./elements.js";

/**
 * @param {Rules} rules
 * @param {number} used
 * @param {LocalLibrary} library
 */
export async function rulesCard(rules, used, { items, playlists }) {
  const labels = {
    queue: (/** @type {number} */ count) =>
      count ? tn("The next {count}", "The next {count}", count) : t("None", {}, "episodes to keep"),
    perShow: (/** @type {number} */ count) => tn("The newest {count} unplayed", "The newest {count} unplayed", count),
    hours: (/** @type {number} */ count) =>
      count ? tn("The next {count} hour", "The next {count} hours", count) : t("All of it"),
    limit: bytes,
  };
  const menu = (/** @type {keyof labels} */ name, /** @type {number[]} */ values) => {
    const label = labels[name];
    const options = values.map((value) => el("option", { value, selected: value === rules[name] }, label(value)));
    return el("select", { "data-rule": name }, options);
  };
  const tags = rules.tags.map((tag) => removalChip(`tag:${tag}`, tagLabel(tag)));
  const lists = rules.playlists.map((id) => {
    const name = playlists.find((playlist) => playlist.id === id)?.name ?? t("a deleted playlist");
    return removalChip(`playlist:${id}`, name);
  });
  const room = await freeBytes();
  const isSafe = await isPersisted();
  const risk = t("The browser may clear it when the device is short of room. Adding Satchel to the home screen helps.");
  return el(
    "section.card",
    { "aria-label": t("Rules"), "data-key": "rules" },
    el("h2", {}, t("Keep automatically")),
    el(
      "div.fields",
      {},
      el("div.inline", {}, [
        el("label", {}, t("From Up next"), menu("queue", [0, 1, 3, 5, 10, 20, 50])),
        el("label", {}, t("Size limit"), menu("limit", [2e7, 2e8, 5e8, 1e9, 2e9, 5e9, 1e10, 5e10])),
      ]),
      tags.length > 0 && el("label", {}, t("From each show with a kept tag"), menu("perShow", [1, 3, 5, 10])),
      items.some(hasParts) && el("label", {}, t("Of an audiobook in several files"), menu("hours", [0, 1, 3, 6, 12])),
    ),
    el(
      "label.check",
      {},
      el("input", { type: "checkbox", "data-rule": "reading", checked: rules.reading }),
      t("Books that I am reading"),
    ),
    lists.length + tags.length > 0 && el("div.chips.tags", {}, lists, tags),
    facts(
      t("{size} used", { size: bytes(used) }),
      room !== undefined && t("the browser offers {size} more", { size: bytes(room) }),
    ),
    el("p.facts", {}, isSafe ? t("The browser has promised not to clear it.") : risk),
    isSafe === false && el("div.toolbar", {}, el("button.button", { "data-device": "persist" }, t("Ask it not to"))),
  );
}

/**
 * @param {string} kept A tag or a playlist, as `data-pack` names it
 * @param {string} name
 */
function removalChip(kept, name) {
  const label = t("Stop keeping {tag}", { tag: name });
  return el("button.chip", { "data-pack": kept, "aria-label": label }, name, icon("close"));
}
