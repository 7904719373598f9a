// Draws the mini player and the full one, and takes their commands.
import { all, make, on, one } from "../browser/dom.js";
import { toast } from "../browser/toast.js";
import { outboxIsRead } from "../changes/outbox.js";
import { readPack } from "../offline/pack.js";
import { get } from "../server/api.js";
import { messageOf } from "../server/request.js";
import { clock } from "../text/format.js";
import { t } from "../text/words.js";
import { chapterAt, showCompanions } from "./companions.js";
import { player } from "./player.js";

const dialog = one("#player", HTMLDialogElement);
const slider = one("[name=position]", HTMLInputElement, dialog);
const speed = one("[name=speed]", HTMLSelectElement, dialog);
const sleep = one("[name=sleep]", HTMLSelectElement, dialog);
let isScrubbing = false;

/** @type {Record<string, () => void>} */
export const commands = {
  toggle: () => player.toggle(),
  back: () => player.seek(player.position - 15),
  forward: () => player.seek(player.position + 30),
  next: () => skipToNext().catch((error) => say(messageOf(error))),
  undoJump: () => player.undoJump(),
  slower: () => stepSpeed(-1),
  faster: () => stepSpeed(1),
  open: () => dialog.showModal(),
  close: () => dialog.close(),
};

/**
 * @param {Item} item
 * @param {number} size
 */
export function artworkOf(item, size) {
  const url = item.imageURL ?? "";
  if (url.startsWith("/")) return `${url}?size=${size}`;
  return /^https?:/i.test(url) ? `/api/v1/artwork?url=${encodeURIComponent(url)}&size=${size}` : undefined;
}

/**
 * A toast would be hidden behind the dialog.
 * @param {string} text
 */
function say(text) {
  if (dialog.open) write("error", text);
  else toast(text);
}

async function skipToNext() {
  if (!(await player.playNext())) say(t("Nothing follows in Up next."));
}

/** @param {number} step */
function stepSpeed(step) {
  const option = speed.options[speed.selectedIndex + step];
  if (!option) return;
  player.setSpeed(Number(option.value));
  toast(t("Speed {speed}", { speed: option.text }));
}

/**
 * @param {string} name
 * @param {string} text
 */
function write(name, text) {
  for (const element of all(`[data-show=${name}]`)) if (element.textContent !== text) element.textContent = text;
}

function drawItem() {
  const { item } = player;
  if (!item) return;
  one("#mini", HTMLElement).hidden = false;
  write("title", item.title);
  write("error", player.error);
  Object.assign(one("[data-show=link]", HTMLElement), { href: `/items/${item.id}`, hidden: !item.id });
  for (const frame of all("[data-show=artwork]")) {
    const src = artworkOf(item, dialog.contains(frame) ? 640 : 160);
    frame.dataset.initial = [...(item.parentTitle ?? item.title)][0];
    if (frame.firstElementChild?.getAttribute("src") === src) continue;
    frame.replaceChildren(src ? make("img", { src, alt: "" }) : "");
  }
  showCompanions(dialog, item);
  drawState();
}

function drawState() {
  const { duration, isPlaying } = player;
  const position = isScrubbing ? slider.valueAsNumber : player.position;
  document.body.classList.toggle("playing", isPlaying);
  document.body.classList.toggle("buffering", player.isWaiting);
  for (const button of all("[data-do=toggle]")) button.ariaLabel = isPlaying ? t("Pause") : t("Play");
  write("subtitle", [chapterAt(position), player.item?.parentTitle].filter(Boolean).join(" · "));
  write("elapsed", clock(position));
  write("remaining", duration ? `−${clock(duration - position)}` : "");
  if (isPlaying) write("error", "");
  const undo = one("[data-do=undoJump]", HTMLElement, dialog);
  undo.hidden = player.jumpedFrom === undefined;
  undo.textContent = t("Back to {time}, where this device was", { time: clock(player.jumpedFrom ?? 0) });
  Object.assign(one("#mini progress", HTMLElement), { max: duration || 1, value: duration ? position : 0 });
  Object.assign(slider, { max: Math.floor(duration), value: position, ariaValueText: clock(position) });
  if (speed.value !== String(player.speed)) speed.value = String(player.speed);
  if (player.sleep === undefined && sleep.value) sleep.value = "";
  const untilSleep = typeof player.sleep === "number" && clock((player.sleep - Date.now()) / 1000);
  write("sleep", untilSleep ? t("Sleeps in {time}", { time: untilSleep }) : "");
}

/** Offers what was played last, on any device. */
async function restore() {
  await Promise.allSettled([outboxIsRead, readPack()]);
  const page = await get("items?shelf=started&kind=episode&limit=1").catch(() => undefined);
  if (page?.items[0] && !player.item) player.load(page.items[0]);
}

export function startPlayerView() {
  player.addEventListener("item", drawItem);
  player.addEventListener("state", drawState);
  player.addEventListener("failed", () => say(player.error));
  player.addEventListener("jumped", () =>
    toast(t("Another device moved on to {time}", { time: clock(player.position) }), commands.undoJump),
  );
  on("click", "[data-do]", (button) => commands[button.dataset.do ?? ""]?.());
  on("click", "[data-show=link]", () => dialog.close());
  dialog.addEventListener("click", (event) => event.target === dialog && event.offsetX < 0 && dialog.close());
  slider.addEventListener("input", () => {
    isScrubbing = true;
    drawState();
  });
  slider.addEventListener("change", () => {
    isScrubbing = false;
    player.seek(slider.valueAsNumber);
  });
  speed.addEventListener("change", () => player.setSpeed(Number(speed.value)));
  sleep.addEventListener("change", () => {
    player.sleep = sleep.value === "end" ? "end" : sleep.value ? Date.now() + Number(sleep.value) * 60000 : undefined;
    drawState();
  });
  restore();
}
