// A transcript as lines that seek, with its own find. Words that are selected in it can be made a bookmark.

import { all, icon, make } from "../browser/dom.js";
import { submit } from "../changes/outbox.js";
import { findAll } from "../reader/matching.js";
import { get } from "../server/api.js";
import { isOnline } from "../server/connection.js";
import { clock } from "../text/format.js";
import { t, tn } from "../text/words.js";

const quoteLimit = 5000;

/** @param {string} id */
export async function drawTranscript(id) {
  /** @type {[Cue[], Item | undefined]} */
  const [cues, item] = await Promise.all([get(`items/${id}/transcript`), get(`items/${id}`).catch(() => undefined)]);
  if (cues.length === 0) return [make("p", { className: "hint" }, t("No words were found in it."))];
  const lines = make("div", { className: "transcript" }, ...cues.map(drawCue));
  const href = `/api/v1/items/${id}/transcript.vtt`;
  const save = make("a", { href, download: `${item?.title ?? id}.vtt` }, t("Export"));
  const label = item?.transcriptOrigin === "machine" ? `${t("Made by a machine, so it has mistakes.")} ` : "";
  return [tools(id, cues, lines), make("p", { className: "facts" }, label, isOnline ? save : ""), lines];
}

/**
 * It is no button, since the text of one cannot be selected. Its time is one, for the keyboard.
 * @param {Cue} cue
 */
function drawCue({ startSeconds, speaker, text }) {
  const said = make("span", { className: "said" }, text);
  const words = make("span", { dir: "auto" }, speaker ? make("b", {}, `${speaker} `) : "", said);
  if (startSeconds === undefined) return make("p", { className: "line" }, words);
  const time = clock(startSeconds);
  const play = make("button", { ariaLabel: t("Play from {time}", { time }) }, time);
  const line = make("p", { className: "line" }, play, words);
  line.dataset.seek = String(startSeconds);
  return line;
}

/**
 * @param {string} id
 * @param {Cue[]} cues
 * @param {HTMLElement} lines
 */
function tools(id, cues, lines) {
  const label = t("Find in the transcript");
  const field = make("input", { type: "search", placeholder: label, ariaLabel: label, enterKeyHint: "search" });
  const status = make("output", { className: "facts" });
  const quote = make("button", { type: "button", className: "button primary", hidden: true });
  quote.append(icon("bookmark-plus"), t("Quote"));
  const next = make("button", { className: "round", ariaLabel: t("Next match") }, icon("chevron-down"));
  const form = make("form", { className: "transcript-tools" }, field, status, next, quote);

  /** @type {HTMLElement[]} */
  let hits = [];
  let searched = "";
  let index = -1;
  field.addEventListener("input", () => field.value || form.requestSubmit());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (field.value !== searched) {
      searched = field.value;
      hits = markMatches(all(".said", lines), cues, searched);
      index = -1;
    }
    index = (index + 1) % Math.max(hits.length, 1);
    hits[index]?.scrollIntoView({ block: "center" });
    const place = tn("{number} of {count}", "{number} of {count}", hits.length, { number: index + 1 });
    status.value = hits.length > 0 ? place : searched && t("Nothing found");
  });
  offerQuoting(id, lines, quote, status);
  return form;
}

/**
 * Returns the first mark of each match. One may run on from a cue into the next.
 * @param {HTMLElement[]} texts
 * @param {Cue[]} cues
 * @param {string} words
 */
function markMatches(texts, cues, words) {
  const spans = [...findAll(cues.map(({ text }) => text).join(" "), words, "punctuation")];
  /** @type {HTMLElement[]} */
  const firstMarks = [];
  let start = 0;
  let first = 0;
  for (const [index, { text }] of cues.entries()) {
    const end = start + text.length;
    while ((spans[first]?.[1] ?? Infinity) <= start) first += 1;
    const nodes = [];
    let done = 0;
    for (let at = first, span; (span = spans[at]) && span[0] < end; at++) {
      const from = Math.max(span[0] - start, 0);
      const mark = make("mark", {}, text.slice(from, span[1] - start));
      nodes.push(text.slice(done, from), mark);
      done = span[1] - start;
      if (span[0] >= start) firstMarks.push(mark);
    }
    if (nodes.length > 0 || texts[index]?.firstElementChild) texts[index]?.replaceChildren(...nodes, text.slice(done));
    start = end + 1;
  }
  return firstMarks;
}

/**
 * @param {string} item
 * @param {HTMLElement} lines
 * @param {HTMLElement} button
 * @param {HTMLOutputElement} status
 */
function offerQuoting(item, lines, button, status) {
  /** A finger on the button ends the selection before the click, so it is remembered. */
  let chosen = { quote: "", seconds: 0 };
  let hiding = 0;
  const listening = new AbortController();
  const follow = () => {
    if (!lines.isConnected) return listening.abort();
    const selected = selectionIn(lines);
    clearTimeout(hiding);
    if (selected) {
      chosen = selected;
      button.hidden = false;
    } else {
      hiding = setTimeout(() => (button.hidden = true), 500);
    }
  };
  document.addEventListener("selectionchange", follow, { signal: listening.signal });
  button.addEventListener("click", async () => {
    button.hidden = true;
    getSelection()?.removeAllRanges();
    const isSaved = await submit({ type: "note", item, ...chosen });
    if (isSaved) status.value = t("Bookmark added at {time}", { time: clock(chosen.seconds) });
  });
}

/**
 * What is selected of what was said, without times and speakers.
 * @param {HTMLElement} lines
 */
function selectionIn(lines) {
  const selection = getSelection();
  const range = selection && !selection.isCollapsed ? selection.getRangeAt(0) : undefined;
  if (!range?.intersectsNode(lines)) return undefined;
  const touched = all(".said", lines).filter((text) => range.intersectsNode(text));
  const parts = touched.map((text) => {
    const part = new Range();
    part.selectNodeContents(text);
    if (text.contains(range.startContainer)) part.setStart(range.startContainer, range.startOffset);
    if (text.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset);
    return String(part);
  });
  const quote = parts.join(" ").trim().slice(0, quoteLimit);
  const seconds = Math.floor(Number(touched[0]?.closest("[data-seek]")?.getAttribute("data-seek") ?? 0));
  return quote ? { quote, seconds } : undefined;
}
