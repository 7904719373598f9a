// The offline app's side of Tests/Cases/offline.json. OfflineAgreementTests runs the same cases on the server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { importWeb } from "./support.js";

const { changed } = await importWeb("offline/effects.js");
const { matcher } = await importWeb("offline/folding.js");
const cases = JSON.parse(readFileSync(new URL("../Cases/offline.json", import.meta.url), "utf8"));

for (const { name, kind, changes, expected } of cases.changes) {
  test(name, () => {
    const timeOf = (second) => new Date(Date.parse(cases.start) + second * 1000).toISOString();
    const apply = (item, fields, second) => changed(item, { id: "change", item: "a", at: timeOf(second), ...fields });
    const item = changes.reduce(apply, { id: "a", kind, title: "Moths" });
    for (const [field, value] of Object.entries(expected)) assert.deepEqual(item[field] || null, value, field);
  });
}

for (const { title, finds, misses } of cases.searches) {
  test(`searching for ${title}`, () => {
    assert.deepEqual([...finds, ...misses].filter((query) => matcher(query)(title)), finds);
  });
}
