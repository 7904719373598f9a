import assert from "node:assert/strict";
import { test } from "node:test";
import { forEachSeed, importWeb } from "./support.js";

const { judgePack } = await importWeb("offline/verdict.js");

const whole = { count: 2, missing: 0, leftOut: 0, used: 2e6, shortfalls: [], hasApp: true, isChecked: true };
const emptyQueue = { reason: "empty", match: { rule: "queue", items: [] } };
const video = { reason: "unpackable", items: [{ kind: "video" }] };

test("it is ready to leave exactly when something is kept and nothing is amiss", () => {
  const faults = [
    { count: 0 },
    { missing: 1 },
    { missing: 1, leftOut: 1 },
    { shortfalls: [emptyQueue] },
    { shortfalls: [video] },
    { hasApp: false },
    { isChecked: false },
  ];
  forEachSeed((dice) => {
    const present = faults.filter(() => dice.fraction() < 0.2);
    const summary = Object.assign({ isOnline: dice.pick([true, false]) }, whole, ...present);
    const { title, isReady = false } = judgePack(summary);
    assert.equal(isReady, present.length === 0);
    assert.equal(title === "Ready to leave", isReady);
  });
});

test("every shortfall is named, beside what is here", () => {
  assert.deepEqual(judgePack({ ...whole, shortfalls: [emptyQueue, video] }), {
    title: "Partly ready",
    text:
      "Up next has no unplayed episodes. " +
      "1 item cannot be kept, because videos and Unsplash's photos need a connection. " +
      "On this device: 2 items, 2.0 MB.",
  });
});

test("waiting is advised only while nothing is held up", () => {
  assert.equal(judgePack({ ...whole, missing: 2 }).text, "Keep Satchel open until all is here.");
  assert.equal(judgePack({ ...whole, missing: 2, heldUp: 1 }).text, "The list below says why.");
});

test("rules that find nothing at all are not partly ready", () => {
  assert.equal(judgePack({ ...whole, count: 0, shortfalls: [emptyQueue] }).title, "Nothing to keep");
});

test("a loss that version 0.1.0 recorded is a cleared pack", () => {
  assert.equal(judgePack({ ...whole, count: 0, loss: "true" }).title, "The browser cleared what was kept here");
});
