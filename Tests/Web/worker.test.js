import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const source = readFileSync(new URL("../../Web/worker/worker.js", import.meta.url), "utf8");

test("the worker claims the open pages, and becomes active even if that never settles", () => {
  const listeners = {};
  const claims = [];
  const self = {
    addEventListener: (type, listener) => (listeners[type] = listener),
    clients: { claim: () => new Promise((resolve) => claims.push(resolve)) },
  };
  runInNewContext(source, { self, app: { version: "1" } });
  const awaited = [];
  listeners.activate({ waitUntil: (promise) => awaited.push(promise) });
  assert.equal(claims.length, 1);
  assert.deepEqual(awaited, []);
});
