// Highlights, notes and bookmarks in the open book.

import { make, one } from "../browser/dom.js";
import { toast } from "../browser/toast.js";
import { submit, waiting } from "../changes/outbox.js";
import { noted } from "../offline/effects.js";
import { get } from "../server/api.js";
import { t } from "../text/words.js";
import { highlightColors } from "./colors.js";
import { NoteEditor } from "./editor.js";
import { findQuote } from "./matching.js";
import { paint } from "./text.js";

/** A shorter quote may well occur by chance in another section. */
const unmistakableLength = 40;
const quoteLimit = 10000;

export class Annotations {
  /** @type {Note[]} */
  notes = [];
  /** @type {Map<Note, Range>} */
  #painted = new Map();
  #highlighting = Promise.resolve();
  #item;
  #view;
  #frame;

  /**
   * @param {string} item
   * @param {BookView} view
   * @param {HTMLElement} frame
   * @param {AbortSignal} signal
   */
  constructor(item, view, frame, signal) {
    this.#item = item;
    this.#view = view;
    this.#frame = frame;
    this.editor = new NoteEditor(frame, (note) => this.#write(note), signal);
    document.addEventListener("satchel:noted", () => this.load().catch(() => undefined), { signal });
    document.addEventListener("selectionchange", () => this.followSelection(), { signal });
    view.addEventListener("drawn", () => this.#paint());
    view.addEventListener("arrived", () => this.#drawScreensNotes());
  }

  async load() {
    /** @type {Note[]} */
    const stored = await get(`notes?item=${this.#item}`);
    const unsent = waiting().filter(({ item, type }) => item === this.#item && type.endsWith("note"));
    this.notes = unsent.reduce(noted, stored).filter(({ format }) => format === this.#frame.dataset.otherFormat);
    this.#paint();
    this.#drawScreensNotes();
  }

  followSelection() {
    one("[data-panel=selection]", HTMLElement, this.#frame).hidden = !this.#selection();
  }

  /** @param {string} [color] */
  highlight(color) {
    const note = { ...this.#takeSelection(), color };
    const old = this.#noteOn(note);
    if (old) return old.id ? this.#write({ ...old, color }) : undefined;
    // It shows at once, even if the server cannot be reached.
    this.notes.push(note);
    this.#paint();
    this.#highlighting = this.#write(note);
    return this.#highlighting;
  }

  /** Writes about the selection, or else the page. */
  writeNote() {
    this.editor.open(this.#takeSelection());
  }

  async toggleBookmark() {
    const bookmarks = this.#onScreen().filter(isBookmark);
    if (bookmarks.length === 0) return this.#write(this.#pageNote());
    await submit(...bookmarks.map(({ id }) => ({ type: "unnote", item: this.#item, note: id })));
    return this.load();
  }

  /**
   * Opens the highlight under a click. Returns whether there is one.
   * @param {MouseEvent} click
   */
  editAt({ clientX: x, clientY: y, view }) {
    const holds = (/** @type {DOMRect} */ box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    const isHit = (/** @type {Range} */ range) =>
      range.startContainer.ownerDocument === view?.document && [...range.getClientRects()].some(holds);
    const [hit] = [...this.#painted].find(([, range]) => isHit(range)) ?? [];
    if (!hit || this.#selection()) return false;
    // A new highlight has no id until it is stored.
    const stored = hit.id ? Promise.resolve(hit) : this.#highlighting.then(() => this.#noteOn(hit));
    stored.then((note) => note?.id && this.editor.open(note));
    return true;
  }

  async deleteEdited() {
    const { note } = this.editor;
    this.editor.close();
    if (!(await submit({ type: "unnote", item: this.#item, note: note.id }))) return;
    toast(t("Note deleted"), () => this.#write(note));
    await this.load();
  }

  /**
   * All of them, in reading order, as buttons.
   * @param {(place: Place) => void} go
   */
  list(go) {
    const byPlace = (/** @type {Note} */ left, /** @type {Note} */ right) =>
      (left.section ?? 0) - (right.section ?? 0) || (left.offset ?? 0) - (right.offset ?? 0);
    const entries = [...this.notes].sort(byPlace).map((note) => {
      const { section = 0, offset = 0, quote, text, color } = note;
      const label = make("small", {}, this.#view.labelOf(section, offset));
      const words = make("span", { dir: "auto" }, text || quote || (isBookmark(note) ? t("Bookmark") : t("Note")));
      if (quote) words.dataset.color = color ?? "yellow";
      return make("button", { onclick: () => go({ section, offset }) }, label, words);
    });
    const none = make("p", { className: "hint" }, t("Select a passage to highlight it, or add a bookmark."));
    return entries.length > 0 ? entries : [none];
  }

  /** @param {Note} passage */
  #noteOn({ section, offset, quote }) {
    return this.notes.find((note) => note.section === section && note.offset === offset && note.quote === quote);
  }

  #pageNote() {
    const { section, offset } = this.#view.place;
    return { section, offset };
  }

  #onScreen() {
    return this.notes.filter(({ section = -1, offset }) => this.#view.isOnScreen({ section, offset }));
  }

  /** One that runs over several pages of a PDF belongs to the first. */
  #selection() {
    for (const surface of this.#view.surfaces) {
      const selection = surface.window.getSelection();
      const range = selection && !selection.isCollapsed ? selection.getRangeAt(0) : undefined;
      if (selection && range && surface.text.root.contains(range.startContainer)) return { surface, selection, range };
    }
    return undefined;
  }

  /** @returns {Note} */
  #takeSelection() {
    const selected = this.#selection();
    if (!selected) return this.#pageNote();
    const { surface, selection, range } = selected;
    const offset = surface.text.offsetOf(range.startContainer, range.startOffset);
    const written = surface.text.whole.slice(offset, surface.text.offsetOf(range.endContainer, range.endOffset));
    // What is seen has the ends of paragraphs, but cannot be found again if some of the text is hidden.
    const seen = selection.toString();
    const quote = (findQuote(written, seen) ? seen : written.replace(/\s+/g, " ")).trim().slice(0, quoteLimit);
    selection.removeAllRanges();
    return { section: surface.section, offset, quote };
  }

  #paint() {
    this.#painted.clear();
    for (const surface of this.#view.surfaces) {
      for (const note of this.notes) {
        const span = spanOf(note, surface);
        if (span) this.#painted.set(note, surface.text.rangeOf(...span));
      }
    }
    for (const window of new Set(this.#view.surfaces.map((surface) => surface.window))) {
      const here = [...this.#painted].filter(([, range]) => range.startContainer.ownerDocument === window.document);
      for (const color of Object.keys(highlightColors)) {
        const ranges = here.flatMap(([note, range]) => ((note.color ?? "yellow") === color ? range : []));
        paint(window, color, ranges);
      }
    }
  }

  /** Marks the bookmark, and offers the notes that have no highlight to tap. */
  #drawScreensNotes() {
    const notes = this.#onScreen();
    one("[data-read=bookmark]", HTMLElement, this.#frame).ariaPressed = String(notes.some(isBookmark));
    const unpainted = notes.filter((note) => note.id && !isBookmark(note) && !this.#painted.has(note));
    const chips = unpainted.map((note) => {
      const label = t("Note: {text}", { text: (note.text || note.quote || "").slice(0, 30) });
      return make("button", { className: "chip", onclick: () => this.editor.open(note) }, label);
    });
    one("[data-panel=notes]", HTMLElement, this.#frame).replaceChildren(...chips);
  }

  /** @param {Note} note */
  async #write({ id, versions, ...content }) {
    const format = this.#frame.dataset.otherFormat;
    const intent = { ...content, format, type: "note", item: this.#item, note: id, replaces: versions };
    if (await submit(intent)) await this.load();
  }
}

/** @param {Note} note */
function isBookmark({ text, quote, picture, photo, latitude }) {
  return !text && !quote && !picture && !photo && latitude === undefined;
}

/**
 * The quote is looked for, so that a highlight survives a new edition of the file.
 * @param {Note} note
 * @param {Surface} surface
 */
function spanOf({ quote, section, offset }, { section: shown, text }) {
  if (!quote) return undefined;
  const hasMovedHere = section !== shown && quote.length >= unmistakableLength && text.whole.includes(quote);
  if (section !== shown && !hasMovedHere) return undefined;
  // Some browsers leave ruby out of a selection.
  return findQuote(text.whole, quote, offset) ?? findQuote(text.searchable, quote, offset);
}
