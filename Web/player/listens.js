// Reports how much was heard, and how long that took, for the history and the statistics.

import { submit } from "../changes/outbox.js";
import { player } from "./player.js";
import { toRendition } from "./timeline.js";

/** In seconds spent: less is not worth a change, and more is not left waiting. */
const shortest = 5;
const longest = 300;

/** @type {{item?: string, seconds: number, spentSeconds: number}} */
let unreported = { seconds: 0, spentSeconds: 0 };
/**
 * Where the player was at the last look, if it was playing.
 * @type {{position: number, at: number} | undefined}
 */
let last;

function count() {
  const item = player.item?.id;
  if (item !== unreported.item) {
    report();
    unreported = { item, seconds: 0, spentSeconds: 0 };
    last = undefined;
  }
  const now = { position: player.position, at: Date.now() };
  if (last) {
    const cuts = player.source?.cuts ?? [];
    const spent = (toRendition(now.position, cuts) - toRendition(last.position, cuts)) / player.speed;
    // Anything faster than the clock is a jump.
    if (spent > 0 && spent <= (now.at - last.at) / 1000 + 1) {
      unreported.seconds += now.position - last.position;
      unreported.spentSeconds += spent;
    }
  }
  last = player.isPlaying ? now : undefined;
  if (!player.isPlaying || unreported.spentSeconds >= longest) report();
}

function report() {
  const { item, seconds, spentSeconds } = unreported;
  if (!item || spentSeconds < shortest) return;
  unreported = { item, seconds: 0, spentSeconds: 0 };
  submit({ type: "listened", item, seconds: Math.round(seconds), spentSeconds: Math.round(spentSeconds) });
}

export function startReportingListens() {
  for (const type of ["item", "state"]) player.addEventListener(type, count);
  player.addEventListener("sought", () => (last = undefined));
  addEventListener("pagehide", report);
  document.addEventListener("visibilitychange", report);
}
