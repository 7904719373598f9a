import assert from "node:assert/strict";
import { test } from "node:test";
import { importWeb } from "./support.js";

const { isInBox, metresBetween, nearestFirst, pinsIn, visitsTo } = await importWeb("offline/geography.js");

const place = (id, title, latitude, longitude) => ({ id, title, latitude, longitude });
const places = [
  place("a", "Café Luz", 38.7107, -9.1366),
  place("b", "cafe luz", 38.711, -9.1366),
  place("c", "Tower", 48.8584, 2.2945),
  place("d", "Café Luz"),
];

test("distances go the short way round, and leave out what has no position", () => {
  assert.equal(Math.round(metresBetween(place("", "", 0, 179.5), place("", "", 0, -179.5))), 111195);
  assert.deepEqual(nearestFirst(places, places[2], Infinity).map(({ id }) => id), ["c", "b", "a"]);
});

test("a box may reach over the antimeridian", () => {
  assert.equal(isInBox({ latitude: 0, longitude: -179 }, [170, -10, 190, 10]), true);
  assert.equal(isInBox({ latitude: 0, longitude: 160 }, [170, -10, 190, 10]), false);
});

test("places that would overlap are one pin, whose box holds them", () => {
  const [cluster, tower] = pinsIn(places, [-180, -90, 180, 90], 5);
  assert.deepEqual([cluster.count, tower.id], [2, "c"]);
  assert.deepEqual(pinsIn(places, cluster.box, 30).map(({ id }) => id), ["a", "b"]);
});

test("visits have the same name at the same spot", () => {
  assert.deepEqual(visitsTo(places[0], places).map(({ id }) => id), ["a", "b"]);
});
