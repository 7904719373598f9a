import assert from "node:assert/strict";
import { test } from "node:test";
import { forEachSeed, importWeb } from "./support.js";

const { shortfalls, wanted } = await importWeb("offline/wanted.js");

const noRules = { kept: {}, tags: [], playlists: [], perShow: 3, queue: 0, reading: false, limit: 1000 };
const episode = (id, fields) => ({ id, kind: "episode", ...fields });
const show = (id) => ({ id, kind: "show", tags: ["Trip"] });
const wantedIDs = (items, rules) => wanted(items, { ...noRules, ...rules }, new Map()).map(({ item }) => item.id);
const reasons = (items, rules) => shortfalls(items, { ...noRules, ...rules }).map(({ reason }) => reason);

test("room goes to what was chosen, then Up next, then books being read, then tags", () => {
  const items = [
    episode("tagged", { tags: ["Trip"] }),
    { id: "book", kind: "book", location: { section: 1 } },
    episode("later", { queueRank: 2 }),
    episode("next", { queueRank: 1 }),
    episode("chosen"),
  ];
  const rules = { kept: { chosen: {} }, queue: 1, reading: true, tags: ["Trip"] };
  assert.deepEqual(wantedIDs(items, rules), ["chosen", "next", "book", "tagged"]);
});

test("a played episode is wanted only if it was chosen for a replay", () => {
  const items = [episode("a", { played: true }), episode("b", { played: true })];
  assert.deepEqual(wantedIDs(items, { kept: { a: {}, b: { isReplay: true } } }), ["b"]);
});

test("tagged shows take turns with their newest unplayed episodes", () => {
  const ids = ["a4", "a3", "a2", "a1", "b1", "c1"];
  const episodes = ids.map((id) => episode(id, { parent: id[0], played: id === "a4" }));
  assert.deepEqual(wantedIDs([show("a"), show("b"), ...episodes], { tags: ["Trip"], perShow: 2 }), ["a3", "b1", "a2"]);
});

test("each rule that finds nothing falls short", () => {
  assert.deepEqual(reasons([show("a")], { tags: ["Trip"], queue: 3, reading: true }), ["empty", "empty", "empty"]);
  assert.deepEqual(reasons([show("a"), episode("a1", { parent: "a" })], { tags: ["Trip"] }), []);
});

test("a tagged video falls short, and a tagged place does not", () => {
  const tagged = (kind) => [episode("a", { tags: ["Trip"] }), { id: "b", kind, tags: ["Trip"] }];
  assert.deepEqual(reasons(tagged("video"), { tags: ["Trip"] }), ["unpackable"]);
  assert.deepEqual(reasons(tagged("place"), { tags: ["Trip"] }), []);
});

test("a copy that is held for a vanished tag is wanted for as long as the tag is kept", () => {
  const items = [episode("a", { heldFor: ["Trip"] })];
  assert.deepEqual(wantedIDs(items, { tags: ["Trip"] }), ["a"]);
  assert.deepEqual(reasons(items, { tags: ["Trip"] }), ["vanished"]);
  assert.deepEqual(wantedIDs(items, {}), []);
});

test("only episodes and books are wanted, each once, and what fits stays within the limit", () => {
  forEachSeed((dice) => {
    const items = dice.list(30, (index) => ({
      id: String(index),
      kind: dice.pick(["episode", "episode", "book", "show", "video"]),
      parent: String(dice.integer(0, 5)),
      tags: dice.subset(["A", "B"]),
      played: dice.fraction() < 0.2,
      queueRank: dice.pick([undefined, dice.fraction()]),
      fileBytes: dice.integer(0, 400),
    }));
    const kept = Object.fromEntries(dice.subset(items).map(({ id }) => [id, {}]));
    const rules = { ...noRules, kept, tags: dice.subset(["A", "B"]), queue: dice.integer(0, 3) };
    const entries = wanted(items, rules, new Map());
    const used = entries.filter(({ fits }) => fits).reduce((sum, { size }) => sum + size, 0);
    assert.ok(entries.every(({ item }) => ["episode", "book"].includes(item.kind)));
    assert.equal(new Set(entries.map(({ item }) => item.id)).size, entries.length);
    assert.ok(used <= rules.limit);
    for (const { size } of entries.filter(({ fits, size }) => !fits && size > 0)) assert.ok(used + size > rules.limit);
  });
});
