// Chapters and transcripts, in the player and on an episode's page.
import { all, make, one } from "../browser/dom.js";
import { get } from "../server/api.js";
import { messageOf } from "../server/request.js";
import { clock } from "../text/format.js";
import { t } from "../text/words.js";
import { player } from "./player.js";

/** @typedef {{startSeconds?: number, title?: string, speaker?: string, text?: string}} Line */

/**
 * The item whose lines each section shows.
 * @type {WeakMap<Element, string>}
 */
const filledFor = new WeakMap();
/**
 * Of the item that is playing.
 * @type {Line[]}
 */
let chapters = [];

/** @param {number} seconds */
export function chapterAt(seconds) {
  return chapters.findLast((chapter) => (chapter.startSeconds ?? 0) <= seconds)?.title;
}

/**
 * @param {HTMLElement} dialog
 * @param {Item} item
 */
export function showCompanions(dialog, item) {
  if (dialog.dataset.item !== item.id) chapters = [];
  dialog.dataset.item = item.id ?? "";
  for (const section of all("[data-companion]", dialog)) {
    const isChapters = section.dataset.companion === "chapters";
    section.hidden = !(isChapters ? (item.chapters ?? item.chaptersURL) : item.transcripts);
    if (!section.hidden && (isChapters || section.matches("[open]"))) fill(section);
  }
}

/** @param {HTMLElement} section */
async function fill(section) {
  const id = section.closest("[data-item]")?.getAttribute("data-item");
  if (!id || filledFor.get(section) === id) return;
  filledFor.set(section, id);
  const body = one("div", HTMLElement, section);
  body.replaceChildren(make("p", { className: "hint", ariaBusy: "true" }, t("Loading…")));
  try {
    /** @type {Line[]} */
    const lines = await get(`items/${id}/${section.dataset.companion}`);
    if (filledFor.get(section) !== id) return;
    if (section.dataset.companion === "chapters" && id === player.item?.id) chapters = lines;
    if (lines.length > 0) body.replaceChildren(...lines.map(draw));
    else body.replaceChildren(make("p", { className: "hint" }, t("It is empty.")));
    player.dispatchEvent(new Event("state"));
  } catch (error) {
    if (filledFor.get(section) !== id) return;
    filledFor.delete(section);
    body.replaceChildren(make("p", { className: "error" }, messageOf(error)));
  }
}

/** @param {Line} line */
function draw({ startSeconds, title, speaker, text }) {
  const words = make("span", { dir: "auto" }, speaker ? make("b", {}, `${speaker} `) : "", title ?? text ?? "");
  if (startSeconds === undefined) return make("p", {}, words);
  const button = make("button", {}, make("small", {}, clock(startSeconds)), words);
  button.dataset.seek = String(startSeconds);
  return button;
}

function markCurrentLines() {
  for (const section of all(`[data-item="${player.item?.id}"] > [data-companion][open]`)) {
    const line = all("[data-seek]", section).findLast((button) => Number(button.dataset.seek) <= player.position);
    const marked = section.querySelector("[aria-current]");
    if (marked === line) continue;
    marked?.removeAttribute("aria-current");
    line?.setAttribute("aria-current", "true");
  }
}

export function startCompanions() {
  // "toggle" does not bubble.
  const opened = (/** @type {Event} */ { target }) => {
    if (target instanceof HTMLElement && target.matches("[data-companion][open]:not([hidden])")) fill(target);
  };
  document.addEventListener("toggle", opened, { capture: true });
  player.addEventListener("state", markCurrentLines);
}
