import assert from "node:assert/strict";
import { test } from "node:test";
import { forEachSeed, importWeb } from "./support.js";

const { trueTimes, withOrderedTimes } = await importWeb("offline/times.js");

const week = 7 * 86400;
const millisecondsAt = (seconds) => (1_800_000_000 + seconds) * 1000;
const textAt = (seconds) => new Date(millisecondsAt(seconds)).toISOString();

// The last contact was at 4,000 s, and it is now 9,000 s.
const clocks = [
  { name: "slow throughout", knownError: 3600, madeAt: 1000, errorNow: 3600, expected: 4600 },
  { name: "slow until the connection returned", knownError: 3600, madeAt: 1000, errorNow: 0, expected: 4600 },
  { name: "set back while away", knownError: 0, madeAt: 5000 - week, errorNow: week, expected: 5000 },
  { name: "set forward while away", knownError: 0, madeAt: 5000 + week, errorNow: -week, expected: 5000 },
  { name: "behind only in between", knownError: 0, madeAt: 5000 - week, errorNow: 0, expected: 4000 },
  { name: "ahead only in between", knownError: 0, madeAt: 5000 + week, errorNow: 0, expected: 4000 },
];
for (const { name, knownError, madeAt, errorNow, expected } of clocks) {
  test(`a clock that was ${name} is corrected`, () => {
    const change = { at: textAt(madeAt), clock: { error: knownError * 1000, seen: millisecondsAt(4000) } };
    assert.deepEqual(trueTimes([change], errorNow * 1000, millisecondsAt(9000 - errorNow)), [textAt(expected)]);
  });
}

function changesByAWildClock(dice) {
  return dice.list(20, (index) => ({
    at: textAt(4000 + index * 100 + dice.pick([0, 0, 600, -600, week, -week])),
    clock: { error: dice.pick([0, 3600e3, -week * 1000]), seen: dice.pick([0, millisecondsAt(4000)]) },
  }));
}

function assertAscending(times) {
  for (let index = 1; index < times.length; index++) assert.ok(times[index] > times[index - 1], String(times));
}

test("changes are sent in their order and never from the future, whatever the clock did", () => {
  forEachSeed((dice) => {
    const error = dice.pick([0, week, -week]);
    const times = trueTimes(changesByAWildClock(dice), error * 1000, millisecondsAt(9000 - error)).map(Date.parse);
    assertAscending(times);
    // Changes that would share a time are a millisecond apart.
    assert.ok(times.at(-1) < millisecondsAt(9000) + times.length);
  });
});

test("unsent changes are shown in their order and never in the future, whatever the clock did", () => {
  forEachSeed((dice) => {
    const times = withOrderedTimes(changesByAWildClock(dice), millisecondsAt(9000)).map(({ at }) => Date.parse(at));
    assertAscending(times);
    assert.ok(times.at(-1) <= millisecondsAt(9000));
  });
});

test("unsent changes by a steady clock are shown as they are", () => {
  const changes = [{ id: "a", at: textAt(1) }, { id: "b", at: textAt(2) }];
  assert.deepEqual(withOrderedTimes(changes, millisecondsAt(2)), changes);
});
