// What is done to many episodes at once: to a selection, to the whole of the Inbox or Up next, or to a show's past.

import { all, on } from "../browser/dom.js";
import { toast } from "../browser/toast.js";
import { submit } from "../changes/outbox.js";
import { fetchJSON, fetchList } from "../offline/queries.js";
import { getList } from "../server/api.js";
import { messageOf } from "../server/request.js";
import { t, tn } from "../text/words.js";
import { download } from "./keep.js";
import { choosePlaylist } from "./playlists.js";

/** @type {Record<string, (rows: HTMLElement[]) => unknown>} */
const commands = {
  queue,
  dismiss: (rows) =>
    pressAll(swipeButtons(rows, "left"), (count) => tn("Dismissed {count}", "Dismissed {count}", count)),
  unqueue: (rows) => pressAll(swipeButtons(rows, "left"), (count) => tn("Removed {count}", "Removed {count}", count)),
  playlist: (rows) => choosePlaylist(idsOf(rows)),
  download: (rows) => download(idsOf(rows)).catch(report),
};

/**
 * The tick boxes of the rows that a command applies to, where those are more than what can be queued.
 * @type {Record<string, string>}
 */
const takers = { dismiss: "[form=bulk]", playlist: "[data-listable]", download: "[data-packable]" };

/** @param {HTMLElement[]} rows */
function idsOf(rows) {
  return rows.flatMap((row) => row.dataset.item ?? []);
}

/** @param {unknown} error */
function report(error) {
  toast(messageOf(error));
}

/**
 * @param {HTMLElement[]} rows
 * @param {"left" | "right"} direction
 */
function swipeButtons(rows, direction) {
  return rows.flatMap((row) => all(`[data-swipe=${direction}]`, row));
}

/** @param {HTMLElement[]} rows */
function queue(rows) {
  const buttons = swipeButtons(rows, "right");
  if (buttons.length === 0) return toast(t("They are in Up next already."));
  return pressAll(buttons, (count) => tn("Added {count} to Up next", "Added {count} to Up next", count));
}

/**
 * Makes the changes of all these buttons, with one Undo.
 * @param {HTMLElement[]} buttons
 * @param {(count: number) => string} notice
 */
async function pressAll(buttons, notice) {
  const intents = buttons.flatMap((button) => JSON.parse(button.getAttribute("value") ?? "[]"));
  const undo = buttons.flatMap((button) => JSON.parse(button.dataset.undo ?? "[]"));
  if (await submit(...intents)) toast(notice(buttons.length), () => submit(...undo));
}

/**
 * All that the page's filters let through, and not only the rows that are loaded.
 * @param {string} shelf
 */
async function clear(shelf) {
  const query = new URLSearchParams({ shelf });
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (["parent", "tagged", "length"].includes(name)) query.set(name, value);
  }
  const items = await getList(String(query));
  if (items.length === 0) return;
  const isInbox = shelf === "inbox";
  const intents = items.map(({ id }) => ({ type: isInbox ? "dismiss" : "unqueue", item: id }));
  const undo = items.map(({ id: item, queueRank: rank }) =>
    isInbox ? { type: "undismiss", item } : { type: "queue", item, rank },
  );
  const notice = isInbox ? tn("Dismissed {count}", "Dismissed {count}", items.length) : t("Up next was cleared");
  if (await submit(...intents)) toast(notice, () => submit(...undo));
}

/**
 * Marks the episodes of a show that were published before this one as played, with one Undo.
 * It needs a connection, since a device knows only some of a show's episodes.
 * @param {string} id
 */
export async function markEarlierAsPlayed(id) {
  try {
    const { parent, published } = await fetchJSON(`items/${id}`);
    const unplayed = await fetchList(String(new URLSearchParams({ parent, filter: "unplayed" })));
    const earlier = unplayed.filter((episode) => episode.published && episode.published < published);
    if (earlier.length === 0) return toast(t("All before this are played already."));
    const queued = earlier.filter((episode) => episode.queueRank !== undefined);
    const intents = [
      ...earlier.map(({ id: item }) => ({ type: "played", item })),
      ...queued.map(({ id: item }) => ({ type: "unqueue", item })),
    ];
    const undo = [
      ...earlier.map(({ id: item }) => ({ type: "unplayed", item })),
      ...queued.map(({ id: item, queueRank: rank }) => ({ type: "queue", item, rank })),
    ];
    const notice = tn("Marked {count} as played", "Marked {count} as played", earlier.length);
    if (await submit(...intents)) toast(notice, () => submit(...undo));
  } catch (error) {
    report(error);
  }
}

export function startBulkActions() {
  on("click", "[data-mark-earlier]", (button) => {
    markEarlierAsPlayed(button.closest("[data-item]")?.getAttribute("data-item") ?? "");
  });
  on("click", "[data-bulk]", (button) => {
    const boxes = takers[button.dataset.bulk ?? ""] ?? "[data-queueable]";
    const rows = all(`li:not([hidden]) > ${boxes}:checked`).flatMap((box) => box.parentElement ?? []);
    if (rows.length === 0) toast(t("Select something that this applies to first."));
    else commands[button.dataset.bulk ?? ""]?.(rows);
  });
  on("click", "[data-clear]", (button, event) => {
    event.preventDefault();
    clear(button.dataset.clear ?? "").catch(report);
  });
}
