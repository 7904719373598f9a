import assert from "node:assert/strict";
import { test } from "node:test";
import { forEachSeed, importWeb } from "./support.js";

const { changed, noted } = await importWeb("offline/effects.js");

const at = "2026-01-31T08:15:00.000Z";
const episode = Object.freeze({ id: "e", kind: "episode", title: "Moths" });
const apply = (item, fields) => changed(item, { id: "change", at, item: item?.id, ...fields }, "ada");

test("a tag is spelled as the server spells it, and Favorite comes first", () => {
  const tags = ["  road   TRIP ", "art", "favorite"];
  const item = tags.reduce((item, tag) => apply(item, { type: "tag", tag }), episode);
  assert.deepEqual(item.tags, ["Favorite", "Art", "Road trip"]);
});

test("an episode is queued by its time unless it is given a rank", () => {
  assert.equal(apply(episode, { type: "queue" }).queueRank, Date.parse(at) / 1000);
  assert.equal(apply(episode, { type: "queue", rank: 0 }).queueRank, 0);
});

test("a check-in makes a place by its author, and a correction changes only what it names", () => {
  const place = apply(undefined, { type: "checkin", title: "Hut", rating: 8, note: "Cold" });
  const corrected = apply(place, { type: "correct", rating: null, title: "Cabin" });
  assert.deepEqual(corrected, {
    id: "change",
    guid: "change",
    kind: "place",
    title: "Cabin",
    creators: ["ada"],
    published: at,
    rating: undefined,
    note: "Cold",
  });
});

test("an unknown item is noticed only if a rule may now ask for it", () => {
  assert.equal(apply(undefined, { type: "queue", item: "new" }).isUnfetched, true);
  assert.equal(apply(undefined, { type: "played", item: "new" }), undefined);
});

test("an edit replaces its note, and a deletion removes it", () => {
  const first = noted([], { type: "note", id: "a", text: "A moth" });
  const edited = noted(first, { type: "note", id: "b", note: "a", text: "A luna moth" });
  assert.deepEqual(edited.map(({ id, text }) => [id, text]), [["a", "A luna moth"]]);
  assert.deepEqual(noted(edited, { type: "unnote", id: "c", note: "a" }), []);
});

test("the last change to each field wins, and one that is repeated changes nothing", () => {
  const types = ["tag", "untag", "played", "unplayed", "queue", "unqueue", "position"];
  forEachSeed((dice) => {
    const changes = dice.list(20, (seconds) => ({ type: dice.pick(types), tag: dice.pick(["A", "B"]), seconds }));
    const last = (...kinds) => changes.filter(({ type }) => kinds.includes(type)).at(-1);
    const hasTag = (name) => changes.filter(({ type, tag }) => type.endsWith("tag") && tag === name).at(-1)?.type;
    const item = changes.reduce((item, change) => apply(item, change), episode);
    assert.deepEqual(item.tags ?? [], ["A", "B"].filter((name) => hasTag(name) === "tag"));
    assert.equal(item.played === true, last("played", "unplayed")?.type === "played");
    assert.equal(item.queueRank !== undefined, last("queue", "unqueue")?.type === "queue");
    assert.equal(item.positionSeconds, last("position")?.seconds);
    assert.deepEqual(apply(item, changes.at(-1)), item);
  });
});
