import assert from "node:assert/strict";
import { test } from "node:test";
import { importWeb } from "./support.js";

const { changed, withPlaylistChange } = await importWeb("offline/effects.js");
const { inInbox, membersOf } = await importWeb("offline/members.js");
const { toOriginal, toRendition } = await importWeb("player/timeline.js");

const now = Date.parse("2026-03-10T00:00:00Z");
const items = [
  { id: "a", parent: "x", durationSeconds: 600, published: "2026-03-09T00:00:00Z", inbox: true },
  { id: "b", parent: "y", durationSeconds: 4000, published: "2026-03-05T00:00:00Z", parentTags: ["News"], inbox: true },
  { id: "c", parent: "z", published: "2026-01-01T00:00:00Z", tags: ["News"], played: true, inbox: true },
].map((item) => ({ kind: "episode", ...item }));
const ids = (list) => list.map(({ id }) => id).join("");

test("a rule takes its shows and its tags, within its bounds", () => {
  const found = (rule) => ids(membersOf({ id: "p", rule }, items, now));
  assert.equal(found({}), "abc");
  assert.equal(found({ shows: ["x"], tags: ["news"], order: "oldest" }), "cba");
  assert.equal(found({ tags: ["news"], unplayed: true }), "b");
  assert.equal(found({ maxSeconds: 5000 }), "ab");
  assert.equal(found({ maxAgeDays: 3 }), "a");
});

test("the Inbox is filtered by show, tag and length", () => {
  const found = (query) => ids(inInbox(items, new URLSearchParams(query)));
  const queries = ["", "parent=x", "tagged=News", "length=-900", "length=3601-"];
  assert.deepEqual(queries.map(found), ["ab", "a", "b", "a", "b"]);
});

test("a playlist by hand is in the order of its ranks", () => {
  const add = (item, rank) => changed(item, { type: "addToPlaylist", playlist: "p", at: "2026-03-10T00:00:00Z", rank });
  const removed = changed(add(items[2]), { type: "removeFromPlaylist", playlist: "p" });
  const listed = [add(items[0]), add(items[1], 1), removed];
  assert.equal(ids(membersOf({ id: "p" }, listed, now)), "ba");
});

test("an edit of a playlist changes only what it names, and never makes one", () => {
  const changes = [
    { id: "p", type: "playlist", name: "Walks", rule: { unplayed: true } },
    { id: "1", type: "playlist", playlist: "p", name: "Runs" },
    { id: "2", type: "playlist", playlist: "unknown", name: "Other" },
    { id: "3", type: "deletePlaylist", playlist: "p" },
  ];
  const expected = { id: "p", name: "Runs", rule: { unplayed: true }, isDeleted: true };
  assert.deepEqual(changes.reduce(withPlaylistChange, []), [expected]);
});

test("a moment outside the cuts is found again from the rendition's time", () => {
  const cuts = [
    { startSeconds: 5, endSeconds: 15 },
    { startSeconds: 20, endSeconds: 26 },
  ];
  assert.deepEqual([3, 10, 17, 30].map((seconds) => toRendition(seconds, cuts)), [3, 5, 7, 14]);
  for (const seconds of [0, 4.5, 16, 19, 27]) assert.equal(toOriginal(toRendition(seconds, cuts), cuts), seconds);
});
