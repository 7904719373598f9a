import assert from "node:assert/strict";
import { test } from "node:test";
import { forEachSeed, importWeb } from "./support.js";

const { bytes, clock, distance, length } = await importWeb("text/format.js");

test("a position has hours only when it needs them", () => {
  assert.deepEqual([-3, 59.9, 600, 3599, 3661].map(clock), ["0:00", "0:59", "10:00", "59:59", "1:01:01"]);
});

test("a position reads back as its whole seconds", () => {
  forEachSeed((dice) => {
    const seconds = dice.fraction() * 100_000;
    const parts = clock(seconds).split(":");
    assert.equal(parts.reduce((total, part) => total * 60 + Number(part), 0), Math.floor(seconds));
  });
});

test("a length is rounded to minutes from one minute on", () => {
  assert.deepEqual([59, 60, 3570, 5400].map(length), ["59 sec", "1 min", "1 hr", "1 hr 30 min"]);
});

test("a size moves to the next unit before it would round to 1000", () => {
  assert.deepEqual([0, 999, 1000, 9950, 999_500].map(bytes), ["0 B", "999 B", "1.0 kB", "10 kB", "1.0 MB"]);
});

test("a size has at most three digits and is within 5%", () => {
  forEachSeed((dice) => {
    const count = Math.round(10 ** (dice.fraction() * 14));
    const [number, unit] = bytes(count).split(" ");
    const shown = Number(number) * 1000 ** ["B", "kB", "MB", "GB", "TB"].indexOf(unit);
    assert.ok(number.length <= 3, number);
    assert.ok(Math.abs(shown - count) <= count * 0.05, `${count} is not ${number} ${unit}`);
  });
});

test("a distance is metric, or in feet and miles", () => {
  const metres = [42, 994, 1250, 50_000];
  assert.deepEqual(metres.map((it) => distance(it, false)), ["40 m", "990 m", "1.3 km", "50 km"]);
  assert.deepEqual(metres.map((it) => distance(it, true)), ["140 ft", "0.6 mi", "0.8 mi", "31 mi"]);
});

test("a country keeps a name that the browser does not know", async () => {
  const { countryLabel } = await importWeb("text/countries.js");
  assert.deepEqual(["Spain", "Atlantis", ""].map(countryLabel), ["Spain", "Atlantis", ""]);
});
