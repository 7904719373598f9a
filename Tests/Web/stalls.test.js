import assert from "node:assert/strict";
import { test } from "node:test";
import { importWeb } from "./support.js";

const { watchForStalls } = await importWeb("player/stalls.js");

/** Media of ten minutes that waits at 5:00. `wait` lets the watch's time run out, and counts the reopenings so far. */
function waitingMedia(context, bufferedRange) {
  let pending;
  let reopenings = 0;
  context.mock.method(globalThis, "setTimeout", (run, _, argument) => (pending = () => run(argument)));
  context.mock.method(globalThis, "clearTimeout", () => (pending = undefined));
  const buffered = { length: 1, start: () => bufferedRange[0], end: () => bufferedRange[1] };
  const media = Object.assign(new EventTarget(), { paused: false, currentTime: 300, duration: 600, buffered });
  watchForStalls(media, () => reopenings++);
  media.dispatchEvent(new Event("waiting"));
  function wait() {
    const due = pending;
    pending = undefined;
    due?.();
    return reopenings;
  }
  return { media, wait };
}

test("media that stands still with a full buffer is opened again, once for a position", (context) => {
  const { media, wait } = waitingMedia(context, [0, 600]);
  assert.equal(wait(), 1);

  media.dispatchEvent(new Event("seeked"));
  assert.equal(wait(), 1);

  media.currentTime = 590;
  media.dispatchEvent(new Event("seeked"));
  assert.equal(wait(), 2);
});

test("media that waits for the network is left alone until its sound has come", (context) => {
  const range = [400, 600];
  const { wait } = waitingMedia(context, range);
  assert.equal(wait(), 0);

  range.splice(0, 2, 300, 305);
  assert.equal(wait(), 0);

  range[1] = 400;
  assert.equal(wait(), 1);
});

for (const change of [{ paused: true }, { seeking: true }, { currentTime: 302 }]) {
  test(`media is left alone with ${JSON.stringify(change)}`, (context) => {
    const { media, wait } = waitingMedia(context, [0, 600]);
    Object.assign(media, change);
    assert.equal(wait(), 0);
  });
}
