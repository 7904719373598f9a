// Draws the mini player and the full one, and takes their commands.
import { all, make, on, one } from "../browser/dom.js";
import { toast } from "../browser/toast.js";
import { outboxIsRead } from "../changes/outbox.js";
import { readPack } from "../offline/pack.js";
import { get } from "../server/api.js";
import { messageOf } from "../server/request.js";
import { clock } from "../text/format.js";
import { t, tn } from "../text/words.js";
import { drawArtwork } from "./artwork.js";
import { addBookmark } from "./bookmarks.js";
import { chapterAfter, chapterAt, chapters, nextChapter, previousChapter } from "./chapters.js";
import { showPane } from "./panes.js";
import { player } from "./player.js";
import { secondsUntilSleep, setSleep, setVolume, sleepChoice, volume } from "./sleep.js";
import { speedLabel, stepSpeed } from "./sound.js";
import { isVideo, originOf } from "./sources.js";
import { closeBySwiping } from "./swipe.js";

const dialog = one("#player", HTMLDialogElement);
const video = one("video", HTMLVideoElement, dialog);
const sleep = one("[name=sleep]", HTMLSelectElement, dialog);
/**
 * Where a scrubber is being held.
 * @type {number | undefined}
 */
let scrubbedTo;
/** The duration for which the chapters' marks were placed. */
let markedDuration = 0;

/** @type {Record<string, () => void>} */
export const commands = {
  toggle: () => player.toggle(),
  back: () => player.seek(player.position - player.preferences.skipBackSeconds),
  forward: () => player.seek(player.position + player.preferences.skipForwardSeconds),
  previousChapter,
  nextChapter,
  next: () => skipToNext().catch((error) => say(messageOf(error))),
  undoJump: () => player.undoJump(),
  slower: () => changeSpeed(-1),
  faster: () => changeSpeed(1),
  bookmark,
  read: continueReading,
  fullScreen,
  pictureInPicture: () => video.requestPictureInPicture().catch(() => say(t("The picture has not arrived yet."))),
  open: () => dialog.open || dialog.showModal(),
  close: () => dialog.close(),
};

/**
 * A toast would be hidden behind the dialog.
 * @param {string} text
 */
function say(text) {
  if (dialog.open) write("error", text);
  else toast(text);
}

/** @param {number} direction */
function changeSpeed(direction) {
  const speed = speedLabel(stepSpeed(direction));
  if (!dialog.open) toast(t("Speed {speed}", { speed }));
}

async function skipToNext() {
  if (!(await player.playNext())) say(t("Nothing follows in Up next."));
}

async function bookmark() {
  const seconds = await addBookmark();
  if (seconds === undefined) return;
  if (dialog.open) showPane("bookmarks");
  else toast(t("Bookmark added at {time}", { time: clock(seconds) }));
}

async function continueReading() {
  const button = one("[data-do=read]", HTMLElement, dialog);
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  try {
    await (await import("./pairs.js")).continueReading();
  } catch (error) {
    say(messageOf(error));
  }
  button.ariaBusy = null;
}

function fullScreen() {
  // An iPhone has only its own way.
  const enter = video.requestFullscreen ?? Reflect.get(video, "webkitEnterFullscreen");
  enter?.call(video);
}

/**
 * @param {string} name
 * @param {string} text
 */
function write(name, text) {
  for (const element of all(`[data-show=${name}]`)) if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} command
 * @param {string} text
 */
function label(command, text) {
  for (const button of all(`[data-do=${command}]`)) {
    if (button.title !== text) Object.assign(button, { title: text }).setAttribute("aria-label", text);
  }
}

function drawItem() {
  const { item } = player;
  if (!item) return;
  one("#mini", HTMLElement).hidden = false;
  write("title", item.title);
  write("show", originOf(item));
  const isBook = item.kind === "audiobook";
  write("link", isBook ? t("Go to the book") : t("Go to the episode"));
  write("end", isBook ? t("End of book") : t("End of episode"));
  write("error", player.error);
  Object.assign(one("[data-show=link]", HTMLElement), { href: `/items/${item.id}`, hidden: !item.id });
  one("[data-do=bookmark]", HTMLElement).hidden = !item.id;
  one(".screen", HTMLElement, dialog).hidden = !isVideo(item);
  drawState();
}

function drawState() {
  const { item, duration, isPlaying } = player;
  if (!item) return;
  const position = scrubbedTo ?? player.position;
  document.body.classList.toggle("playing", isPlaying);
  document.body.classList.toggle("buffering", player.isWaiting);
  label("toggle", isPlaying ? t("Pause") : t("Play"));
  write("elapsed", clock(position));
  write("remaining", duration ? `−${clock(duration - position)}` : "");
  if (isPlaying) write("error", "");
  const undo = one("[data-do=undoJump]", HTMLElement, dialog);
  undo.hidden = player.jumpedFrom === undefined;
  undo.textContent = t("Back to {time}, where this device was", { time: clock(player.jumpedFrom ?? 0) });
  Object.assign(one("#mini progress", HTMLElement), { max: duration || 1, value: duration ? position : 0 });
  for (const slider of all(".scrubber input")) {
    Object.assign(slider, { max: Math.floor(duration), value: position, ariaValueText: clock(position) });
  }
  drawChapter(item, position);
  drawSkips();
  write("speed", speedLabel(player.speed));
  if (sleep.value !== sleepChoice) sleep.value = sleepChoice;
  const untilSleep = secondsUntilSleep();
  write("sleep", Number.isFinite(untilSleep) ? t("Sleeps in {time}", { time: clock(untilSleep) }) : "");
}

/**
 * @param {Item} item
 * @param {number} position
 */
function drawChapter(item, position) {
  const chapter = chapterAt(position);
  write("subtitle", [chapter?.title, originOf(item)].filter(Boolean).join(" · "));
  write("chapter", chapter?.title ?? "");
  const chapterEnd = chapterAfter(position)?.startSeconds ?? player.duration;
  write("chapterLeft", chapter ? t("{length} left", { length: clock(Math.max(chapterEnd - position, 0)) }) : "");
  one(".current-chapter", HTMLElement, dialog).hidden = chapters.length === 0;
  one("[data-do=nextChapter]", HTMLElement).setAttribute("aria-disabled", String(!chapterAfter(position)));
  drawArtwork(item, chapter);
  if (markedDuration !== player.duration) drawMarks();
}

function drawMarks() {
  markedDuration = player.duration;
  const shares = chapters.map(({ startSeconds }) => startSeconds / markedDuration).filter((it) => it > 0 && it < 1);
  for (const marks of all(".scrubber .marks")) {
    marks.replaceChildren();
    for (const share of shares) marks.appendChild(make("i", {})).style.left = `${share * 100}%`;
  }
}

function drawSkips() {
  const { skipBackSeconds: back, skipForwardSeconds: forward } = player.preferences;
  write("back", String(Math.round(back)));
  write("forward", String(Math.round(forward)));
  label("back", tn("Back {count} second", "Back {count} seconds", back));
  label("forward", tn("Forward {count} second", "Forward {count} seconds", forward));
}

/** Offers what was played last, on any device. */
async function restore() {
  await Promise.allSettled([outboxIsRead, readPack()]);
  const page = await get("items?shelf=started&playable=true&limit=1").catch(() => undefined);
  if (page?.items[0] && !player.item) player.load(page.items[0]);
}

/** @param {HTMLElement} slider */
function valueOf(slider) {
  return slider instanceof HTMLInputElement ? slider.valueAsNumber : 0;
}

function takeInput() {
  on("click", "[data-do]", (button) => commands[button.dataset.do ?? ""]?.());
  on("click", "[data-show=link]", () => dialog.close());
  dialog.addEventListener("click", (event) => event.target === dialog && event.offsetX < 0 && dialog.close());
  closeBySwiping(dialog);
  on("input", ".scrubber input", (slider) => {
    scrubbedTo = valueOf(slider);
    drawState();
  });
  on("change", ".scrubber input", (slider) => {
    scrubbedTo = undefined;
    player.seek(valueOf(slider));
  });
  on("input", ".volume input", (slider) => setVolume(valueOf(slider)));
  sleep.addEventListener("change", () => {
    setSleep(sleep.value);
    drawState();
  });
}

export function startPlayerView() {
  player.addEventListener("item", () => {
    one("[data-do=read]", HTMLElement, dialog).hidden = !player.item?.pairedWith;
  });
  player.addEventListener("item", drawItem);
  player.addEventListener("state", drawState);
  player.addEventListener("chapters", () => {
    one("[value=chapter]", HTMLOptionElement, sleep).disabled = chapters.length === 0;
    drawMarks();
    drawState();
  });
  player.addEventListener("failed", () => say(player.error));
  player.addEventListener("jumped", () =>
    toast(t("Another device moved on to {time}", { time: clock(player.position) }), commands.undoJump),
  );
  video.addEventListener("fullscreenchange", () => (video.controls = document.fullscreenElement === video));
  one("[data-do=pictureInPicture]", HTMLElement).hidden = !document.pictureInPictureEnabled;
  one(".volume input", HTMLInputElement).value = String(volume);
  takeInput();
  restore();
}
