// Keeps your place in a video. YouTube's player reports its time to a page that says that it is listening, so none of
// YouTube's scripts has to run in Satchel's own.

import { all } from "../browser/dom.js";
import { submit } from "../changes/outbox.js";
import { markPlayed } from "../model.js";

const playerStates = { ended: 0, playing: 1 };
/** In seconds. */
const saveInterval = 10;
/** In milliseconds. The player ignores what it is told before it is ready. */
const greetingInterval = 500;

/** @type {{frame: HTMLIFrameElement, greeter: number, seconds: number, saved: number, state?: number} | undefined} */
let watching;

function followPage() {
  const [frame] = all("iframe[data-video]");
  if (frame === watching?.frame) return;
  save();
  clearInterval(watching?.greeter);
  watching = undefined;
  if (!(frame instanceof HTMLIFrameElement)) return;
  const start = Number(new URL(frame.src).searchParams.get("start"));
  watching = { frame, greeter: setInterval(() => greet(frame), greetingInterval), seconds: start, saved: start };
}

/** @param {HTMLIFrameElement} frame */
function greet(frame) {
  // It holds no secret, and a frame that is still blank has another origin.
  frame.contentWindow?.postMessage(JSON.stringify({ event: "listening", id: 1, channel: "widget" }), "*");
}

function save() {
  if (!watching || Math.abs(watching.seconds - watching.saved) < 1) return;
  watching.saved = watching.seconds;
  submit({ type: "position", item: watching.frame.dataset.video, seconds: Math.round(watching.seconds) });
}

/** @param {MessageEvent} message */
function receive({ source, origin, data }) {
  if (!watching || source !== watching.frame.contentWindow || origin !== new URL(watching.frame.src).origin) return;
  clearInterval(watching.greeter);
  const previous = watching.state;
  const { currentTime, playerState = previous } = reportIn(data);
  watching.state = playerState;
  if (playerState === playerStates.ended) {
    if (previous === playerState) return;
    watching.seconds = 0;
    watching.saved = 0;
    const item = watching.frame.dataset.video;
    submit(...markPlayed.map((change) => ({ ...change, item })), { type: "position", item, seconds: 0 });
    return;
  }
  // Until it has played, it reports 0 wherever it will start.
  if (playerState !== playerStates.playing && previous !== playerStates.playing) return;
  if (typeof currentTime === "number" && currentTime >= 0) watching.seconds = currentTime;
  if (playerState !== playerStates.playing || Math.abs(watching.seconds - watching.saved) >= saveInterval) save();
}

/**
 * @param {string} data
 * @returns {{currentTime?: unknown, playerState?: number}}
 */
function reportIn(data) {
  try {
    const { event, info } = JSON.parse(data);
    return (event === "infoDelivery" && info) || {};
  } catch {
    return {};
  }
}

export function startVideos() {
  addEventListener("message", receive);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  document.addEventListener("satchel:updated", followPage);
}
