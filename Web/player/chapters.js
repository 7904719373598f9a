// The chapters of what is playing.

import { get } from "../server/api.js";
import { player } from "./player.js";

/** In seconds. Later than this in a chapter, "previous" goes back to its own start. */
const restartAfter = 3;
/** In seconds. A seek to a chapter's start may land a little early. */
const tolerance = 0.25;

/** @type {Chapter[]} */
export let chapters = [];
/** A download may bring chapters that the feed lacks, so they are fetched again after one. */
let fetchedFor = { id: "", fileBytes: 0 };

/** @param {number} seconds */
export function chapterAt(seconds) {
  return chapters.findLast((chapter) => chapter.startSeconds <= seconds + tolerance);
}

/** @param {number} seconds */
export function chapterAfter(seconds) {
  return chapters.find((chapter) => chapter.startSeconds > seconds + tolerance);
}

export function previousChapter() {
  if (chapters.length > 0) player.seek(chapterAt(player.position - restartAfter)?.startSeconds ?? 0);
}

export function nextChapter() {
  const next = chapterAfter(player.position);
  if (next) player.seek(next.startSeconds);
}

/** The player fires "chapters" when they have changed. */
async function fetchChapters() {
  const { id = "", fileBytes = 0, chapters: inFeed, chaptersURL } = player.item ?? {};
  if (id === fetchedFor.id && fileBytes === fetchedFor.fileBytes) return;
  if (id !== fetchedFor.id) adopt([]);
  // A row's button gives only part of its item, and the rest follows.
  if (!id || !(inFeed || chaptersURL || fileBytes)) return void (fetchedFor = { id, fileBytes: -1 });
  const asked = { id, fileBytes };
  fetchedFor = asked;
  const fetched = await get(`items/${id}/chapters`).catch(() => undefined);
  if (asked !== fetchedFor) return;
  if (fetched) adopt(fetched);
  else fetchedFor = { id, fileBytes: -1 };
}

/** @param {Chapter[]} fresh */
function adopt(fresh) {
  chapters = fresh;
  player.dispatchEvent(new Event("chapters"));
}

export function startChapters() {
  player.addEventListener("item", fetchChapters);
}
