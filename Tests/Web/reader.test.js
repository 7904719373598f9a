import assert from "node:assert/strict";
import { test } from "node:test";
import { spreadsOf } from "../../Web/reader/epub/spreads.js";
import { findAll, findQuote } from "../../Web/reader/matching.js";
import { placeAt, progressAt } from "../../Web/reader/sections.js";

const hits = (text, words) => [...findAll(text, words, "nothing")].map((span) => text.slice(...span));

test("Find ignores case, accents and the shape of quotes, and nothing else", () => {
  assert.deepEqual(hits("Le CAFÉ\n  d’or", "cafe d'or"), ["CAFÉ\n  d’or"]);
  assert.deepEqual(hits("Straße, hy\u00adphen", "STRASSE, hyphen"), ["Straße, hy\u00adphen"]);
  assert.deepEqual(hits("c and C++, 314 or 3.14", "c++"), ["C++"]);
  assert.deepEqual(hits("the rapist", "therapist"), []);
  assert.deepEqual(hits("かぎ かき", "かき"), ["かき"]);
});

test("a quote is found again from its offset, with its punctuation or without", () => {
  assert.deepEqual(findQuote("“Stop!” and “Stop!”", "“Stop!”", 3), [12, 19]);
  assert.deepEqual(findQuote("x * * * y", "* * *"), [2, 7]);
  assert.deepEqual(findQuote("well, then", "well then"), [0, 10]);
});

test("fixed pages pair up after the first, unless they ask otherwise", () => {
  const page = (more) => ({ fixed: true, linear: true, spread: "landscape", ...more });
  const book = [page(), page(), page(), page({ side: "center" }), page({ side: "right" }), page({ side: "left" })];
  assert.deepEqual(spreadsOf(book, true, false), [[0], [1, 2], [3], [4], [5]]);
  assert.deepEqual(spreadsOf(book, true, true), [[0], [1, 2], [3], [4, 5]]);
  assert.equal(spreadsOf(book, false, false).length, 6);
});

test("a place and its progress lead to one another", () => {
  const sizes = [100, 0, 300];
  assert.equal(progressAt(sizes, 2, 0.5), 0.625);
  assert.deepEqual(placeAt(sizes, 0.625), { section: 2, fraction: 0.5 });
});
