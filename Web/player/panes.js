// The panes that take the place of the artwork in the full player. It fires "pane" on the player when one is shown.

import { all, elementsOf, make, on, one } from "../browser/dom.js";
import { get } from "../server/api.js";
import { messageOf } from "../server/request.js";
import { t } from "../text/words.js";
import { drawBookmarks } from "./bookmarks.js";
import { chapters } from "./chapters.js";
import { drawChapters, drawTranscript } from "./companions.js";
import { player } from "./player.js";
import { drawQueue } from "./queue.js";

const dialog = one("#player", HTMLDialogElement);

/**
 * For each pane, whether an item has it, and its content unless that is fixed.
 * @type {Record<string, {isFor: (item: Item) => unknown, draw?: (item: Item) => Promise<Node[]>}>}
 */
const panes = {
  queue: { isFor: () => true, draw: drawQueue },
  notes: { isFor: (item) => item.id, draw: drawNotes },
  chapters: { isFor: () => chapters.length > 0, draw: async () => drawChapters(chapters) },
  transcript: {
    isFor: (item) => item.id && (item.transcripts ?? item.transcriptOrigin),
    draw: (item) => drawTranscript(item.id ?? ""),
  },
  bookmarks: { isFor: (item) => item.id, draw: drawBookmarks },
  sound: { isFor: () => true },
};

/** The name of the pane that is shown, if one is. */
let current = "";
/** @type {string | undefined} */
let shownItem;
/** Counts the drawings, so that one that was overtaken is dropped. */
let drawing = 0;

/** @param {string} name Empty for the artwork */
export async function showPane(name) {
  const isRefresh = name === current && shownItem === player.item?.id;
  current = name;
  shownItem = player.item?.id;
  drawing += 1;
  const own = drawing;
  for (const section of all("[data-pane]", dialog)) section.hidden = section.dataset.pane !== name;
  for (const tab of all("[data-opens]", dialog)) tab.setAttribute("aria-expanded", String(tab.dataset.opens === name));
  const draw = panes[name]?.draw;
  if (draw && player.item) {
    const body = one(`[data-pane=${name}] > div`, HTMLElement, dialog);
    if (!isRefresh) body.replaceChildren(make("p", { className: "hint", ariaBusy: "true" }, t("Loading…")));
    const content = await draw(player.item).catch((error) => [make("p", { className: "error" }, messageOf(error))]);
    if (own === drawing) body.replaceChildren(...content);
  }
  player.dispatchEvent(new Event("pane"));
}

/** @param {Item} item */
async function drawNotes(item) {
  // The server has made it inert.
  const { html } = await get(`items/${item.id}/notes`);
  if (!html) return [make("p", { className: "hint" }, t("There are no notes."))];
  const { childNodes } = new DOMParser().parseFromString(`<body>${html}`, "text/html").body;
  return [make("div", { className: "notes", dir: "auto" }, ...childNodes)];
}

function followItem() {
  const { item } = player;
  if (!item) return;
  for (const tab of all("[data-opens]", dialog)) tab.hidden = !panes[tab.dataset.opens ?? ""]?.isFor(item);
  if (current && !panes[current]?.isFor(item)) showPane("");
  else if (shownItem !== item.id) showPane(current);
}

/** A transcript may be finished while its episode plays. */
function noticeTranscript() {
  const { item } = player;
  if (!item?.id || item.transcriptOrigin) return;
  const [button] = elementsOf(item.id).flatMap((element) => all("[data-play]", element));
  item.transcriptOrigin = JSON.parse(button?.dataset.play ?? "{}").transcriptOrigin;
  if (item.transcriptOrigin) followItem();
}

export function startPanes() {
  document.addEventListener("satchel:updated", noticeTranscript);
  on("click", "[data-opens]", ({ dataset: { opens = "" } }) => showPane(opens === current ? "" : opens));
  for (const type of ["item", "chapters"]) player.addEventListener(type, followItem);
  dialog.addEventListener("close", () => showPane(""));
  const followQueue = () => current === "queue" && showPane(current);
  document.addEventListener("satchel:library-changed", followQueue);
  player.addEventListener("queue", followQueue);
}
