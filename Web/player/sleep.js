// The sleep timer, and the volume, which it fades.

import { withStorage } from "../browser/storage.js";
import { chapterAfter } from "./chapters.js";
import { player } from "./player.js";

const fadeSeconds = 8;

/** The menu's value: nothing, a number of minutes, "chapter" or "end". */
export let sleepChoice = "";
export let volume = Number(withStorage((storage) => storage.getItem("satchel:volume")) ?? 1);
/**
 * For a number of minutes, the time by the wall clock.
 * @type {number | undefined}
 */
let deadline;
/**
 * For a chapter that is not the last, the position at which it ends.
 * @type {number | undefined}
 */
let chapterEnd;
let wasPlaying = false;

/** @param {string} choice */
export function setSleep(choice) {
  sleepChoice = choice;
  deadline = Number(choice) ? Date.now() + Number(choice) * 60000 : undefined;
  findEnd();
  fade();
}

/** @param {number} level From 0 to 1 */
export function setVolume(level) {
  volume = level;
  withStorage((storage) => storage.setItem("satchel:volume", String(level)));
  fade();
}

/** By the wall clock. It is infinite if no timer is set. */
export function secondsUntilSleep() {
  if (deadline !== undefined) return (deadline - Date.now()) / 1000;
  const end = chapterEnd ?? (player.stopsAtEnd && player.duration ? player.end : Infinity);
  return (end - player.position) / player.speed;
}

function findEnd() {
  chapterEnd = sleepChoice === "chapter" ? chapterAfter(player.position)?.startSeconds : undefined;
  player.stopsAtEnd = sleepChoice === "end" || (sleepChoice === "chapter" && chapterEnd === undefined);
}

function fade() {
  player.setVolume(volume * Math.min(Math.max(secondsUntilSleep() / fadeSeconds, 0), 1));
}

function check() {
  if (!sleepChoice) return;
  // The player stops by itself at the episode's end, so that it is marked as played.
  const waitsForEnd = deadline === undefined && chapterEnd === undefined;
  const isOver = waitsForEnd ? !player.stopsAtEnd : secondsUntilSleep() <= 0;
  if (!isOver) return fade();
  setSleep("");
  // A timer that ran out during a pause must not stop the next press of Play.
  if (wasPlaying && !waitsForEnd) player.pause();
}

export function startSleepTimer() {
  fade();
  player.addEventListener("state", check);
  player.addEventListener("state", () => (wasPlaying = player.isPlaying));
  for (const type of ["sought", "chapters"]) player.addEventListener(type, findEnd);
}
