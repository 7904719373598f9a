// Find: every passage of the book that has some words.

import { make, one } from "../browser/dom.js";
import { t, tn } from "../text/words.js";
import { findAll, findQuote } from "./matching.js";
import { paint } from "./text.js";

/** More are counted, but not listed. */
const listedLimit = 500;
const contextLength = 50;

export class Finder {
  #view;
  #journey;
  #dialog;
  #field;
  #list;
  #count;
  /** Counts the searches, so that one that was overtaken stops. */
  #search = 0;
  /**
   * The hit that was last gone to.
   * @type {{section: number, span: import("./matching.js").Span} | undefined}
   */
  #marked;

  /**
   * @param {HTMLElement} frame
   * @param {BookView} view
   * @param {import("./journey.js").Journey} journey
   * @param {Listen} listen
   */
  constructor(frame, view, journey, listen) {
    this.#view = view;
    this.#journey = journey;
    this.#dialog = one("[data-panel=find]", HTMLDialogElement, frame);
    this.#field = one("input", HTMLInputElement, this.#dialog);
    this.#list = one(".entries", HTMLElement, this.#dialog);
    this.#count = one("[role=status]", HTMLElement, this.#dialog);
    view.addEventListener("drawn", () => this.#paint());
    listen(this.#dialog, "submit", (event) => {
      event.preventDefault();
      return this.#listHits(this.#field.value);
    });
    listen(this.#list, "click", ({ target }) => {
      const { section, start, end } = (target instanceof Element && target.closest("button")?.dataset) || {};
      if (section === undefined) return undefined;
      this.#dialog.close();
      this.#marked = { section: Number(section), span: [Number(start), Number(end)] };
      return this.#journey.visit({ section: Number(section), offset: Number(start) }).then(() => this.#paint());
    });
  }

  /** @param {string} [words] To look for at once */
  async open(words) {
    this.#dialog.showModal();
    if (words === undefined) return this.#field.select();
    this.#field.value = words;
    return this.#listHits(words);
  }

  /**
   * Marks the first passage of a section that has these words, and resolves to its place.
   * @param {number} section
   * @param {string} words
   * @returns {Promise<Place>}
   */
  async locate(section, words) {
    const span = findQuote(await this.#view.textOf(section), words);
    this.#marked = span && { section, span };
    this.#field.value = words;
    return { section, offset: span?.[0] };
  }

  /** @param {string} words */
  async #listHits(words) {
    const search = ++this.#search;
    let count = 0;
    let unreadable = 0;
    this.#list.replaceChildren();
    this.#count.textContent = t("Searching…");
    for (const section of this.#view.sizes.keys()) {
      const text = await this.#view.textOf(section).catch(() => undefined);
      if (search !== this.#search || !this.#dialog.isConnected) return;
      if (text === undefined) unreadable += 1;
      for (const span of findAll(text ?? "", words, this.#view.hasSpaces ? "nothing" : "spaces")) {
        count += 1;
        if (count <= listedLimit) this.#list.append(this.#entry(section, text ?? "", span));
      }
    }
    const remarks = [
      count > 0 ? tn("{count} match", "{count} matches", count) : t("“{words}” is not in this book.", { words }),
      count > listedLimit && t("The first {count} are listed.", { count: listedLimit }),
      unreadable > 0 && tn("{count} part could not be read.", "{count} parts could not be read.", unreadable),
    ];
    this.#count.textContent = remarks.filter(Boolean).join(" · ");
  }

  /**
   * @param {number} section
   * @param {string} text
   * @param {import("./matching.js").Span} span
   */
  #entry(section, text, [start, end]) {
    const before = text.slice(Math.max(start - contextLength, 0), start).replace(/^\S{1,15}\s/, "");
    const after = text.slice(end, end + contextLength).replace(/\s\S{1,15}$/, "");
    const passage = make("span", { dir: "auto" }, `…${before}`, make("mark", {}, text.slice(start, end)), `${after}…`);
    const entry = make("button", { type: "button" }, make("small", {}, this.#view.labelOf(section, start)), passage);
    Object.assign(entry.dataset, { section, start, end });
    return entry;
  }

  #paint() {
    const marked = this.#marked;
    for (const { window } of this.#view.surfaces) paint(window, "found", []);
    const surface = this.#view.surfaces.find(({ section }) => section === marked?.section);
    if (marked && surface) paint(surface.window, "found", [surface.text.rangeOf(...marked.span)]);
  }
}
