import assert from "node:assert/strict";
import { test } from "node:test";
import { forEachSeed, importWeb } from "./support.js";

const { findSuccessor, formerMembers, withRename } = await importWeb("offline/renames.js");

const history = (before, after) => ({ before: [...before], after: [...after] });

test("a rename or a merge is recognised unless every item had the new tag already", () => {
  forEachSeed((dice) => {
    const target = dice.pick(["A", "B", "New"]);
    const histories = dice.list(5, () => {
      const others = dice.subset(["A", "B", "C"]);
      return history(["Old", ...others], new Set([...others, target]));
    });
    const isNewToOne = histories.some(({ before }) => !before.includes(target));
    assert.equal(findSuccessor(histories), isNewToOne ? target : undefined);
  });
});

test("a rename is recognised although a few items have changed since", () => {
  assert.equal(findSuccessor([history("A", "BC"), history("A", "B"), history("A", "")]), "B");
});

test("no successor is guessed from half of the items, from a tie, or from none", () => {
  assert.equal(findSuccessor([history("A", "B"), history("A", "")]), undefined);
  assert.equal(findSuccessor([history("A", "BC")]), undefined);
  assert.equal(findSuccessor([]), undefined);
});

test("an item that was tagged here since the last fetch is no former member", () => {
  const listed = { tags: ["A"], listedUnder: ["A"] };
  assert.deepEqual(formerMembers([listed, { tags: ["A"] }, { tags: [], listedUnder: ["A"] }], "A"), [listed]);
});

test("items that version 0.1.0 stored are former members by their tags", () => {
  assert.deepEqual(formerMembers([{ tags: ["A"] }, { tags: ["B"] }], "A"), [{ tags: ["A"] }]);
});

test("the new tag takes the old one's place among the rules, once", () => {
  assert.deepEqual(withRename(["A", "B", "C"], { from: "A", to: "C", isOldInUse: false }), ["C", "B"]);
  assert.deepEqual(withRename(["A", "B"], { from: "A", to: "C", isOldInUse: true }), ["A", "C", "B"]);
});
