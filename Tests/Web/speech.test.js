import assert from "node:assert/strict";
import { test } from "node:test";
import { cueWith } from "../../Web/offline/spoken.js";
import { estimateJump } from "../../Web/player/alignment.js";

const cues = [
  { startSeconds: 1, speaker: "Ada", text: "A moth, and no hawk." },
  { startSeconds: 5, speaker: "Ben", text: "Good evening." },
  { startSeconds: 8, text: "I saw a hawk." },
  { startSeconds: 12, speaker: "Ada", text: "Moth or café?" },
];

test("a phrase that runs across cues beats its words apart, and keeps its speaker", () => {
  const text = "I saw a hawk. Moth or café?";
  assert.deepEqual(cueWith(cues, "hawk moth"), { startSeconds: 8, speaker: "Ben", text });
  assert.equal(cueWith(cues, "CAFE").startSeconds, 12);
  assert.equal(cueWith(cues, "owl"), undefined);
});

test("words that are said a few cues apart are found, but not an hour apart", () => {
  assert.equal(cueWith(cues, "no cafe").startSeconds, 1);
  assert.equal(cueWith([...cues, { startSeconds: 4000, text: "An owl." }], "evening owl"), undefined);
});

const points = [
  { offset: 0, seconds: 60 },
  { offset: 1000, seconds: 160 },
  { offset: 3000, seconds: 560 },
];
const map = { book: "b", audiobook: "a", sectionLengths: [500, 0, 2500], points };

test("a jump and the jump back agree, and stay within the book", () => {
  assert.equal(estimateJump(map, { section: 2, offset: 1500 }).seconds, 360);
  const places = [360, 110, 0, 9999].map((seconds) => estimateJump(map, { seconds }));
  assert.deepEqual(places.map(({ section, offset }) => [section, offset]), [[2, 1500], [2, 0], [0, 0], [2, 2500]]);
});
