// Shows one section of a book, and moves through it.
import { boxAt, find, offsetAt, paint, rangeOf } from "./text.js";

/** Sends "shown" when a section has been drawn, and "moved" when the reader has gone somewhere else. */
export class BookView extends EventTarget {
  section = 0;
  /** @type {HTMLElement} */
  page;
  /**
   * Where the reader was before a link, a search or the contents took them away.
   * @type {Place | undefined}
   */
  origin;
  #sheet;
  #turn = 0;
  /** Where script last scrolled to. Any other place is the reader's doing. */
  #placed = 0;
  /** @type {number | undefined} */
  #foundEnd;

  /**
   * @param {Book} book
   * @param {HTMLElement} sheet
   * @param {AbortSignal} signal
   */
  constructor(book, sheet, signal) {
    super();
    this.book = book;
    this.page = this.#sheet = sheet;
    const scrolled = () => Math.abs(sheet.scrollTop - this.#placed) > 1 && this.#announce("moved");
    sheet.addEventListener("scroll", scrolled, { signal });
  }

  get text() {
    return this.page.textContent ?? "";
  }

  /** From 0 to 1. */
  get progress() {
    const { sizes, isFlowing } = this.book;
    const { scrollTop, scrollHeight } = this.#sheet;
    const within = !isFlowing || this.#isAtEnd ? 1 : scrollTop / scrollHeight;
    return (sum(sizes.slice(0, this.section)) + within * (sizes[this.section] ?? 0)) / (sum(sizes) || 1);
  }

  /** @returns {Place} */
  get place() {
    const isAtTop = this.#sheet.scrollTop === 0 || !this.book.isFlowing;
    return { section: this.section, offset: isAtTop ? 0 : offsetAt(this.page, this.#top) };
  }

  /** @param {Place} place */
  async show(place) {
    const turn = ++this.#turn;
    const section = Math.min(Math.max(place.section || 0, 0), this.book.sizes.length - 1);
    const page = await this.book.render(section);
    if (turn !== this.#turn) return;
    [this.section, this.page, this.#foundEnd] = [section, page, undefined];
    this.#sheet.replaceChildren(page);
    this.#sheet.scrollTop = (place.fraction ?? 0) * this.#sheet.scrollHeight;
    const anchor = place.anchor && page.querySelector(`[data-anchor="${CSS.escape(place.anchor)}"]`);
    if (anchor) this.#sheet.scrollTop += anchor.getBoundingClientRect().top - this.#top;
    if (place.offset) this.#sheet.scrollTop += boxAt(page, place.offset).top - this.#top - 8;
    if (place.words) this.#reveal(place.words);
    this.#placed = this.#sheet.scrollTop;
    this.#announce("shown");
  }

  /** @param {Place} place */
  async go(place) {
    await this.show(place);
    this.#announce("moved");
  }

  /** @param {Place} place */
  jump(place) {
    this.origin ??= this.place;
    return this.go(place);
  }

  /** @param {boolean} isReturning Otherwise the reader stays, and the origin is forgotten. */
  settle(isReturning) {
    const place = isReturning && this.origin ? this.origin : this.place;
    this.origin = undefined;
    return this.go(place);
  }

  /** @param {number} progress From 0 to 1 */
  goTo(progress) {
    let [section, rest] = [0, progress * sum(this.book.sizes)];
    while (section < this.book.sizes.length - 1 && rest > (this.book.sizes[section] ?? 0)) {
      rest -= this.book.sizes[section++] ?? 0;
    }
    return this.jump({ section, fraction: this.book.isFlowing ? rest / (this.book.sizes[section] || 1) : 0 });
  }

  /**
   * A screen on or back, and past the section's edge into the next. Resolves to false at an end of the book.
   * @param {1 | -1} step
   */
  async turn(step) {
    if (step > 0 ? !this.#isAtEnd : this.#sheet.scrollTop > 0) {
      this.#sheet.scrollTop += step * (this.#sheet.clientHeight - 48);
      return true;
    }
    if (this.book.sizes[this.section + step] === undefined) return false;
    await this.go({ section: this.section + step, fraction: step > 0 ? 0 : 1 });
    return true;
  }

  /** Draws it afresh at the same place, as after a change of size. */
  redraw() {
    const fraction = this.#sheet.scrollTop / this.#sheet.scrollHeight;
    return this.show(this.book.isFlowing ? this.place : { section: this.section, fraction });
  }

  /**
   * Goes to the next match, round the end of the book if need be. Resolves to false if there is none.
   * @param {string} words
   */
  async findNext(words) {
    this.origin ??= this.place;
    if (this.#reveal(words)) return true;
    const [turn, count] = [++this.#turn, this.book.sizes.length];
    for (let step = 1; step <= count && turn === this.#turn; step++) {
      const section = (this.section + step) % count;
      if (find(await this.book.text(section), words) && turn === this.#turn) await this.go({ section, words });
    }
    return turn !== this.#turn;
  }

  get #top() {
    return this.#sheet.getBoundingClientRect().top;
  }

  get #isAtEnd() {
    return this.#sheet.scrollTop + this.#sheet.clientHeight >= this.#sheet.scrollHeight - 4;
  }

  /** @param {string} words */
  #reveal(words) {
    const found = find(this.text, words, this.#foundEnd ?? this.place.offset);
    if (!found) return false;
    const range = rangeOf(this.page, ...found);
    this.#foundEnd = found[1];
    paint("found", [range]);
    this.#sheet.scrollTop += range.getBoundingClientRect().top - this.#top - this.#sheet.clientHeight / 3;
    return true;
  }

  /** @param {string} name */
  #announce(name) {
    this.dispatchEvent(new Event(name));
  }
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
