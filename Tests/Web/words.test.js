import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { importWeb } from "./support.js";

const { t, tn, tNodes } = await importWeb("text/words.js");

const files = (count) => tn("{count} file", "{count} files", count);

/** An invented language, whose second form is for numbers that end in 2 but not in 12. */
function speakInvented() {
  const formOf = (count) => (count === 1 ? 0 : count % 10 === 2 && count % 100 !== 12 ? 1 : 2);
  globalThis.satchelCatalog = {
    pluralForms: Array.from({ length: 200 }, (_, count) => formOf(count)),
    translations: {
      Play: ["Teatro"],
      "verb\u0004Play": ["Ludi"],
      "{count} file": ["plik", "{count} pliki", "{count} plików"],
      "Checked {time}": ["{time} <b>{constructor}"],
    },
  };
}

afterEach(() => delete globalThis.satchelCatalog);

test("with no catalog the keys are the words", () => {
  assert.equal(t("Removed {title}", { title: "Dusk" }), "Removed Dusk");
  assert.deepEqual([0, 1, 2].map(files), ["0 files", "1 file", "2 files"]);
});

test("a value is not scanned for placeholders", () => {
  assert.equal(t("{a} {b} {c} {} { {{a}}", { a: "{b}$&", b: 0 }), "{b}$& 0 {c} {} { {{b}$&}");
});

test("a context chooses the meaning, and what is not translated stays English", () => {
  speakInvented();
  assert.deepEqual([t("Play"), t("Play", {}, "verb"), t("Pause")], ["Teatro", "Ludi", "Pause"]);
  assert.equal(tn("{count} book", "{count} books", 2), "2 books");
});

test("plurals follow the catalog's rule, also beyond its table", () => {
  speakInvented();
  const expected = ["plik", "2 pliki", "1001 plików", "1012 plików", "1022 pliki"];
  assert.deepEqual([1, 2, 1001, 1012, 1022].map(files), expected);
});

test("an element keeps its identity, and the translation stays text", () => {
  speakInvented();
  const time = {};
  const pieces = tNodes("Checked {time}", { time }).filter(Boolean);
  assert.equal(pieces[0], time);
  assert.deepEqual(pieces.slice(1), [" <b>", "{constructor}"]);
});
