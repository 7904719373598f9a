// Control from outside the page's buttons: the keyboard, the lock screen and headphones.
import { on } from "../browser/dom.js";
import { undoStep } from "../browser/toast.js";
import { visit } from "../pages/navigation.js";
import { artworkOf } from "./artwork.js";
import { player } from "./player.js";
import { originOf } from "./sources.js";
import { commands } from "./view.js";

/** @type {Record<string, string>} */
const keys = {
  " ": "toggle",
  ArrowLeft: "back",
  ArrowRight: "forward",
  "[": "slower",
  "]": "faster",
  ",": "previousChapter",
  ".": "nextChapter",
  n: "next",
  b: "bookmark",
};

/** @type {Record<string, () => unknown>} */
const pageKeys = { "/": () => visit("/search"), u: undoStep };

/** A button that was only clicked keeps the focus, but keys are then still meant for the player. */
let isFocusFromPointer = false;

/** @param {KeyboardEvent} event */
function pressed(event) {
  const focused = event.target instanceof Element ? event.target : document.body;
  if (event.key === "Tab") isFocusFromPointer = false;
  const isControl = focused.matches(`[type=range]${event.key === " " ? ", button, summary" : ""}`);
  const isForFocused = isControl ? !isFocusFromPointer : focused.matches("input, select, textarea");
  if (event.metaKey || event.ctrlKey || event.altKey || isForFocused) return;
  const command = pageKeys[event.key] ?? (player.item && commands[keys[event.key] ?? ""]);
  if (!command) return;
  event.preventDefault();
  // Firefox presses a focused button when the key comes up.
  if (isControl && focused instanceof HTMLElement) focused.blur();
  command();
}

/** @param {MediaSession} session */
function startLockScreen(session) {
  session.setActionHandler("play", () => player.play());
  session.setActionHandler("pause", () => player.pause());
  session.setActionHandler("seekbackward", () => commands.back?.());
  session.setActionHandler("seekforward", () => commands.forward?.());
  session.setActionHandler("nexttrack", () => commands.next?.());
  session.setActionHandler("seekto", ({ seekTime }) => player.seek(seekTime ?? 0));
  player.addEventListener("item", () => {
    const src = player.item && artworkOf(player.item, 640);
    const [title, artist] = [player.item?.title, player.item && originOf(player.item)];
    session.metadata = new MediaMetadata({ title, artist, artwork: src ? [{ src }] : [] });
  });
  player.addEventListener("state", () => {
    const { duration, position, speed } = player;
    session.playbackState = player.isPlaying ? "playing" : "paused";
    session.setPositionState({ duration, position: Math.min(position, duration), playbackRate: speed });
  });
}

export function hasKeyboardFocus() {
  return !isFocusFromPointer;
}

function pauseOtherTabs() {
  const tabs = new BroadcastChannel("satchel:playing");
  tabs.addEventListener("message", () => player.pause());
  document.addEventListener("play", () => tabs.postMessage(""), true);
}

export function startRemoteControl() {
  on("keydown", "body", (_, event) => pressed(event));
  document.addEventListener("pointerdown", () => (isFocusFromPointer = true));
  pauseOtherTabs();
  if ("mediaSession" in navigator) startLockScreen(navigator.mediaSession);
}
