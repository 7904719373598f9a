// All that can be done with an episode or a video, from any row.

import { all, icon, make, on } from "../browser/dom.js";
import { choice, showSheet } from "../browser/sheet.js";
import { toast } from "../browser/toast.js";
import { submit } from "../changes/outbox.js";
import { kinds } from "../model.js";
import { canPack } from "../offline/pack.js";
import { get } from "../server/api.js";
import { isOnline } from "../server/connection.js";
import { messageOf } from "../server/request.js";
import { t } from "../text/words.js";
import { markEarlierAsPlayed } from "./bulk.js";
import { isKept, keep } from "./keep.js";
import { choosePlaylist } from "./playlists.js";

/** @param {HTMLElement} row */
export async function showActions(row) {
  try {
    const [item, parts, templates] = await Promise.all([
      itemOf(row),
      import("../offline/screens/parts.js"),
      import("../offline/screens/templates.js"),
    ]);
    await templates.loadTemplates();
    const buttons = (/** @type {(string | false | undefined)[]} */ ...names) =>
      parts.namedButtons(item, names).flatMap((it) => (it ? all("button", it).map(asChoice) : []));
    const [queue, finish, star] = parts.usualButtons(item);
    const addToPlaylist = choice("list", t("Add to a playlist"), () => choosePlaylist([item.id]));
    const marks = buttons(item.inbox && "dismiss", finish, star);
    const origin = item.parent ? [linkToParent(item)] : [];
    if (!kinds[item.kind]?.isQueued) {
      showSheet(item.title, [...buttons(queue), addToPlaylist, ...marks, ...origin]);
      return;
    }
    showSheet(item.title, [
      choice("next", t("Play next"), () => playNext(item).catch((error) => toast(messageOf(error)))),
      ...buttons(queue),
      addToPlaylist,
      ...marks,
      ...(isOnline && item.published && location.pathname === `/items/${item.parent}` ? [earlierChoice(item)] : []),
      ...(canPack() ? [keepChoice(item)] : []),
      ...buttons(isOnline && (item.fileBytes ? "delete-download" : "download")),
      ...origin,
    ]);
  } catch (error) {
    toast(messageOf(error));
  }
}

/**
 * With no connection, what its row says may be all that is known of it.
 * @param {HTMLElement} row
 * @returns {Promise<Known>}
 */
async function itemOf(row) {
  const shown = all("[data-play]", row)[0]?.dataset.play;
  return get(`items/${row.dataset.item}`).catch((error) => (shown ? JSON.parse(shown) : Promise.reject(error)));
}

/** @param {HTMLElement} button A round one */
function asChoice(button) {
  button.className = "choice";
  button.append(button.title);
  button.removeAttribute("title");
  return button;
}

/** @param {Known} episode */
function earlierChoice({ id }) {
  return choice("check", t("Mark all before this as played"), () => markEarlierAsPlayed(id));
}

/** @param {Known} item */
function linkToParent({ kind, parent }) {
  const label = kind === kinds.channel?.childKind ? t("Go to the channel") : t("Go to the show");
  return make("a", { className: "choice", href: `/items/${parent}` }, icon("library"), label);
}

/** @param {Known} item */
function keepChoice({ id, played }) {
  const label = isKept(id) ? t("Remove from this device") : t("Keep on this device");
  return choice("device", label, () => keep({ kind: "item", names: [id], isReplay: played }, !isKept(id)));
}

/** @param {Known} episode */
async function playNext({ id: item, inbox, queueRank }) {
  const [first] = (await get("items?shelf=queue&limit=1")).items;
  const before = queueRank === undefined ? { type: "unqueue", item } : { type: "queue", item, rank: queueRank };
  const rank = Math.min(first?.queueRank ?? 0, 0) - 1;
  const intents = [{ type: "queue", item, rank }, ...(inbox ? [{ type: "dismiss", item }] : [])];
  const undo = [before, ...(inbox ? [{ type: "undismiss", item }] : [])];
  if (await submit(...intents)) toast(t("First in Up next"), () => submit(...undo));
}

export function startActions() {
  on("click", "[data-actions]", (link, event) => {
    event.preventDefault();
    showActions(link.closest("li") ?? link);
  });
  on("keydown", "[data-actions]", (link, event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    link.click();
  });
}
