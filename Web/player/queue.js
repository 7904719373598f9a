// The player's Up next pane: what will be played, in order. It fires "queue" on the player when it has changed that.

import { icon, make, one } from "../browser/dom.js";
import { submit } from "../changes/outbox.js";
import { remainingSeconds } from "../offline/members.js";
import { isOnline } from "../server/connection.js";
import { length } from "../text/format.js";
import { t, tn } from "../text/words.js";
import { artworkOf } from "./artwork.js";
import { player } from "./player.js";
import { itemsAfter } from "./sequence.js";
import { originOf } from "./sources.js";

const shownLimit = 100;

export async function drawQueue() {
  const items = await itemsAfter(player.item);
  const edit = make("a", { href: "/shelves/queue" }, t("Edit Up next"));
  edit.addEventListener("click", () => one("#player", HTMLDialogElement).close());
  const seconds = remainingSeconds(items);
  const totals = [tn("{count} episode", "{count} episodes", items.length), seconds > 0 && length(seconds)];
  const none = isOnline ? t("Nothing follows in Up next.") : t("Nothing more of Up next is on this device.");
  const summary = make("small", {}, items.length > 0 ? totals.filter(Boolean).join(" · ") : none);
  return [make("div", { className: "queued" }, summary, edit), ...items.slice(0, shownLimit).map(row)];
}

/** @param {Item} item */
function row(item) {
  const src = artworkOf(item, 160);
  const art = make("span", { className: "art" }, src ? make("img", { src, alt: "", loading: "lazy" }) : "");
  art.dataset.initial = [...(item.parentTitle ?? item.title)][0];
  const left = item.durationSeconds && length(item.durationSeconds - (item.positionSeconds ?? 0));
  const facts = make("small", {}, [originOf(item), left].filter(Boolean).join(" · "));
  const play = make("button", { className: "now" }, art, make("span", {}, make("b", {}, item.title), facts));
  play.addEventListener("click", () => {
    player.load(item);
    player.play();
    focusPane();
  });
  return make("div", { className: "queued" }, play, item.queueRank === undefined ? "" : removal(item));
}

/** @param {Item} item */
function removal({ id, title }) {
  const label = t("Remove {title} from Up next", { title });
  const button = make("button", { className: "round", ariaLabel: label }, icon("minus"));
  button.addEventListener("click", async () => {
    focusPane();
    await submit({ type: "unqueue", item: id });
    player.dispatchEvent(new Event("queue"));
  });
  return button;
}

/** For when the row that has the focus is about to go. */
function focusPane() {
  one("[data-pane=queue]", HTMLElement).focus();
}
