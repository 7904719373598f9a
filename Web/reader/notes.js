// Highlights and notes in the open book.
import { make, one } from "../browser/dom.js";
import { locate } from "../browser/locate.js";
import { shrunk } from "../browser/photo.js";
import { toast } from "../browser/toast.js";
import { submit, waiting } from "../changes/outbox.js";
import { noted } from "../offline/effects.js";
import { get } from "../server/api.js";
import { messageOf } from "../server/request.js";
import { t } from "../text/words.js";
import { find, offsetOf, paint, rangeOf } from "./text.js";

/** A shorter quote may well occur by chance in another section. */
const unmistakableLength = 40;
const quoteLimit = 10000;

export class Annotations {
  /** @type {Note[]} */
  notes = [];
  /** @type {Map<Range, Note>} */
  #painted = new Map();
  /**
   * The note in the dialog.
   * @type {Note}
   */
  #draft = {};
  #highlighting = Promise.resolve();
  #item;
  #view;
  #dialog;
  #shelf;

  /**
   * @param {string} item
   * @param {import("./view.js").BookView} view
   * @param {HTMLElement} frame
   * @param {AbortSignal} signal
   */
  constructor(item, view, frame, signal) {
    this.#item = item;
    this.#view = view;
    this.#dialog = one("dialog[data-panel=note]", HTMLDialogElement, frame);
    this.#shelf = one("[data-panel=notes]", HTMLElement, frame);
    const bar = one("[data-panel=selection]", HTMLElement, frame);
    document.addEventListener("satchel:noted", () => this.load().catch(() => undefined), { signal });
    view.addEventListener("shown", () => this.#paint());
    document.addEventListener("selectionchange", () => (bar.hidden = !this.#selection()), { signal });
    this.#dialog.addEventListener("submit", (event) => this.#save(event), { signal });
    this.#dialog.addEventListener("cancel", (event) => this.mayDiscardDraft() || event.preventDefault(), { signal });
  }

  async load() {
    /** @type {Note[]} */
    const stored = await get(`notes?item=${this.#item}`);
    const unsent = waiting().filter(({ item, type }) => item === this.#item && type.endsWith("note"));
    this.notes = unsent.reduce(noted, stored);
    this.#paint();
  }

  highlight() {
    const note = this.#takeSelection();
    if (this.#noteOn(note)) return undefined;
    // It shows at once, even if the server cannot be reached.
    this.notes.push(note);
    this.#paint();
    return (this.#highlighting = this.#write(note));
  }

  mayDiscardDraft() {
    const field = this.#field("textarea", HTMLTextAreaElement);
    return !this.#dialog.open || field.value === field.defaultValue || confirm(t("Discard what you have written?"));
  }

  /** @param {Note} note By default a new one, on the selection or else the page. */
  edit(note = this.#takeSelection()) {
    this.#draft = note;
    const text = [note.text ?? "", ...(note.otherTexts ?? [])].join("\n\n");
    this.#field("textarea", HTMLTextAreaElement).defaultValue = text;
    this.#field("form", HTMLFormElement).reset();
    this.#field("blockquote", HTMLElement).textContent = note.quote ?? "";
    this.#field("[name=here]", HTMLInputElement).checked = note.latitude !== undefined;
    this.#field("[data-read=delete]", HTMLElement).hidden = !note.id;
    this.#field(".error", HTMLElement).textContent = "";
    this.#dialog.showModal();
  }

  /** @param {MouseEvent} click */
  async editAt({ clientX: x, clientY: y }) {
    const holds = (/** @type {DOMRect} */ box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    const [, hit] = [...this.#painted].find(([range]) => [...range.getClientRects()].some(holds)) ?? [];
    if (!hit || this.#selection()) return;
    // A new highlight has no id until it is stored.
    const note = hit.id ? hit : await this.#highlighting.then(() => this.#noteOn(hit));
    if (note?.id && this.#dialog.isConnected && !this.#dialog.open) this.edit(note);
  }

  async deleteDraft() {
    const note = this.#draft;
    this.#dialog.close();
    if (!(await submit({ type: "unnote", item: this.#item, note: note.id }))) return;
    toast(t("Note deleted"), () => this.#write(note));
    await this.load();
  }

  /**
   * @template {Element} T
   * @param {string} selector
   * @param {new () => T} type
   */
  #field(selector, type) {
    return one(selector, type, this.#dialog);
  }

  /** @param {Note} passage */
  #noteOn({ section, offset, quote }) {
    return this.notes.find((note) => note.section === section && note.offset === offset && note.quote === quote);
  }

  #selection() {
    const selection = getSelection();
    const range = selection && !selection.isCollapsed ? selection.getRangeAt(0) : undefined;
    return range && this.#view.page.contains(range.commonAncestorContainer) ? range : undefined;
  }

  /** @returns {Note} */
  #takeSelection() {
    const [range, quote] = [this.#selection(), getSelection()?.toString().trim().slice(0, quoteLimit)];
    if (!range) return this.#view.place;
    const note = { section: this.#view.section, offset: offsetOf(this.#view.page, range), quote };
    getSelection()?.removeAllRanges();
    return note;
  }

  /** The quote is looked for, so that a highlight survives a new edition of the file. */
  #paint() {
    this.#painted.clear();
    this.#shelf.replaceChildren();
    const text = this.#view.text;
    for (const note of this.notes) {
      const [quote, isHere] = [note.quote ?? "", note.section === this.#view.section];
      const hasMoved = !isHere && quote.length >= unmistakableLength && text.includes(quote);
      const found = isHere || hasMoved ? (find(text, quote, note.offset) ?? find(text, quote)) : undefined;
      if (found) this.#painted.set(rangeOf(this.#view.page, ...found), note);
      else if (isHere && note.id) {
        const label = t("Note: {text}", { text: (note.text || quote).slice(0, 30) });
        this.#shelf.append(make("button", { className: "chip", onclick: () => this.edit(note) }, label));
      }
    }
    paint("note", [...this.#painted.keys()]);
  }

  /** @param {Note} note */
  async #write({ id, versions, ...content }) {
    const intent = { ...content, type: "note", item: this.#item, note: id, replaces: versions };
    if (await submit(intent)) await this.load();
  }

  /** @param {Event} event */
  async #save(event) {
    event.preventDefault();
    const note = { ...this.#draft, text: this.#field("textarea", HTMLTextAreaElement).value.trim() };
    const photo = this.#field("[name=photo]", HTMLInputElement).files?.[0];
    const button = this.#field(".primary", HTMLButtonElement);
    const isPlaced = this.#field("[name=here]", HTMLInputElement).checked;
    if (!note.text && !note.quote && !note.id && !photo && !isPlaced) return this.#dialog.close();
    button.disabled = true;
    try {
      if (!isPlaced) note.latitude = note.longitude = undefined;
      else if (note.latitude === undefined) Object.assign(note, await locate());
      const attached = photo && { photo: await shrunk(photo) };
      this.#dialog.close();
      await this.#write({ ...note, ...attached });
    } catch (error) {
      this.#field(".error", HTMLElement).textContent = messageOf(error);
    }
    button.disabled = false;
  }
}
