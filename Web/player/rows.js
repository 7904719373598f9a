// The play buttons and timestamps on a page.
import { all, elementsOf, on } from "../browser/dom.js";
import { toast } from "../browser/toast.js";
import { clock, length } from "../text/format.js";
import { t } from "../text/words.js";
import { player } from "./player.js";
import { hasKeyboardFocus } from "./remote.js";
import { playThrough } from "./sequence.js";
import { isVideo } from "./sources.js";
import { commands } from "./view.js";

let wasPlaying = false;

/**
 * @param {HTMLElement} button
 * @returns {Item}
 */
function itemOf(button) {
  return JSON.parse(button.dataset.play ?? "{}");
}

/**
 * @param {string} id
 * @param {number} seconds
 */
export function showPosition(id, seconds) {
  for (const button of elementsOf(id).flatMap((element) => all("[data-play]", element))) {
    const item = { ...itemOf(button), positionSeconds: seconds };
    button.dataset.play = JSON.stringify(item);
    if (!item.durationSeconds || item.played) continue;
    Object.assign(button.querySelector("progress") ?? {}, { value: seconds, hidden: seconds === 0 });
    const rest = length(item.durationSeconds - seconds);
    button.lastElementChild?.replaceChildren(seconds > 0 ? t("{length} left", { length: rest }) : rest);
  }
}

function markCurrent() {
  if (!player.item) return;
  const { id } = player.item;
  const candidates = id ? elementsOf(id).flatMap((element) => all("[data-play]", element)) : all("[data-play]");
  for (const button of new Set([...all(".play.current"), ...candidates])) {
    const item = itemOf(button);
    button.classList.toggle("current", player.has(item));
    const { title } = item;
    const isPlaying = player.has(item) && player.isPlaying;
    button.ariaLabel = isPlaying ? t("Pause {title}", { title }) : t("Play {title}", { title });
  }
}

/** An episode that was started from a preview becomes the library's own once its show is subscribed to. */
function adoptPreviewed() {
  const playing = player.item;
  if (!playing || playing.id) return;
  const isSame = (/** @type {Item} */ item) => item.title === playing.title && item.parentTitle === playing.parentTitle;
  const own = all("[data-play]").map(itemOf).find((item) => item.id && isSame(item));
  if (own) player.adopt(own);
}

/** @param {HTMLElement} button */
function noteOrigin(button) {
  const list = button.closest("[data-playlist]");
  const rows = list ? all("li[data-item]:not([hidden])", list) : [];
  const passed = rows.slice(0, rows.findIndex((row) => row.contains(button))).flatMap((row) => row.dataset.item ?? []);
  playThrough(list?.getAttribute("data-playlist") ?? undefined, passed);
}

function playList() {
  const [first] = [...all("main li:not(.played, [hidden]) [data-play]"), ...all("main li:not([hidden]) [data-play]")];
  if (!first) toast(t("There is nothing here to play."));
  else if (!player.has(itemOf(first)) || !player.isPlaying) first.click();
}

export function startPlayButtons() {
  on("click", "[data-play-list]", playList);
  on("click", "[data-play]", (button, event) => {
    event.preventDefault();
    if (!player.has(itemOf(button)) || button.closest("[data-playlist]")) noteOrigin(button);
    if (!player.has(itemOf(button))) player.load(itemOf(button));
    player.toggle();
    if (player.isPlaying && isVideo(itemOf(button))) commands.open?.();
  });
  on("keydown", "[data-play]", (button, event) => {
    if (event.key !== " " || !hasKeyboardFocus()) return;
    event.preventDefault();
    button.click();
  });
  on("click", "[data-seek]", (link, event) => {
    event.preventDefault();
    // The click that ends a selection in a transcript is not a tap.
    if (link.matches("p") && !getSelection()?.isCollapsed) return;
    const [button] = all("[data-play]", link.closest("article") ?? link);
    const item = link.dataset.seekIn ? JSON.parse(link.dataset.seekIn) : button && itemOf(button);
    if (item && !player.has(item)) player.load(item);
    const before = player.position;
    player.seek(Number(link.dataset.seek));
    player.play();
    // A search may lead into something that is half heard, whose place must not be lost.
    if (!link.dataset.seekIn || before === 0) return;
    toast(t("You were at {time}.", { time: clock(before) }), () => player.has(item) && player.seek(before));
  });
  for (const type of ["satchel:updated", "satchel:extended"]) {
    document.addEventListener(type, adoptPreviewed);
    document.addEventListener(type, markCurrent);
  }
  player.addEventListener("item", markCurrent);
  player.addEventListener("state", () => {
    if (wasPlaying !== player.isPlaying) markCurrent();
    wasPlaying = player.isPlaying;
  });
}
