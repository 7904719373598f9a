// Shows a note over the page that refers to it.

import { one } from "../../browser/dom.js";
import { typeSize } from "../appearance.js";
import { adoptStyles } from "../colors.js";
import { elementOf } from "../input.js";
import { Leaf } from "./leaf.js";
import { flowingStyles } from "./styles.js";

const blocks = "aside, li, p, dd, dt, td, div, section, blockquote, body";
const noteSign = /^[[(]?(\d{1,4}|[*†‡§¶]{1,4}|[a-z]|[ivxlc]{1,6})[\])]?$/i;
/** In characters. More than this around a bare anchor is a chapter, and no note. */
const longestNote = 6000;
/** A note is set a little smaller than the text. */
const relativeSize = 0.9 / 16;

/**
 * EPUB 3 says so. In older books it is a raised or bracketed sign that does not begin its paragraph, as the link back
 * from a note does.
 * @param {Element} link
 */
export function isNoteReference(link) {
  const roles = `${link.getAttribute("epub:type")} ${link.getAttribute("role")}`;
  if (/noteref|glossref|biblioref/.test(roles)) return true;
  const label = link.textContent?.trim() ?? "";
  const unbracketed = (/** @type {string} */ text) => text.trim().replace(/^[[(]/, "");
  const beginsBlock = unbracketed(link.closest(blocks)?.textContent ?? "").startsWith(unbracketed(label));
  if (roles.includes("backlink") || !noteSign.test(label) || beginsBlock) return false;
  const isRaised = [link, link.parentElement, link.firstElementChild].some((element) => {
    const alignment = element && link.ownerDocument.defaultView?.getComputedStyle(element).verticalAlign;
    return alignment && alignment !== "baseline";
  });
  return isRaised || /\W/.test(label);
}

export class Footnotes {
  #dialog;
  #holder;
  #view;
  #journey;
  #listen;
  /** @type {Place | undefined} */
  #place;

  /**
   * @param {HTMLElement} frame
   * @param {import("./view.js").EPUBView} view
   * @param {import("../journey.js").Journey} journey
   * @param {Listen} listen
   */
  constructor(frame, view, journey, listen) {
    this.#dialog = one("[data-panel=footnote]", HTMLDialogElement, frame);
    this.#holder = one(".footnote", HTMLElement, this.#dialog);
    this.#view = view;
    this.#journey = journey;
    this.#listen = listen;
    listen(one("[data-go-to-note]", HTMLElement, this.#dialog), "click", () => this.#leaveFor(this.#place));
  }

  /**
   * Goes there instead if it turns out to be no note.
   * @param {Place} place
   */
  async show(place) {
    const entry = this.#view.entryOf(place.section);
    if (!entry) return;
    this.#place = place;
    this.#holder.replaceChildren();
    const leaf = await Leaf.load(entry, this.#holder);
    if (place !== this.#place || !this.#dialog.isConnected) return;
    const parts = partsOfNote(leaf.element(place.anchor));
    if (parts.length === 0) return this.#leaveFor(place);
    showOnly(parts);
    this.#listen(leaf.document, "click", (click) => this.#follow(click));
    this.#listen(leaf.document, "keydown", ({ key }) => key === "Escape" && this.#dialog.close());
    this.#dialog.showModal();
    await this.#fit(leaf);
  }

  /** @param {Leaf} leaf */
  async #fit(leaf) {
    const scale = typeSize() * relativeSize;
    const width = this.#holder.clientWidth / scale;
    const tallest = innerHeight / 2 / scale;
    const layout = "writing-mode: horizontal-tb; height: auto; --satchel-depth: 90vh;";
    adoptStyles(leaf.window, flowingStyles(this.#holder, layout));
    leaf.document.body.style.setProperty("writing-mode", "horizontal-tb", "important");
    leaf.setSize(width, tallest, scale);
    leaf.setShown(true);
    leaf.document.documentElement.getBoundingClientRect();
    await leaf.document.fonts.ready;
    leaf.setSize(width, Math.min(leaf.document.documentElement.offsetHeight + 2, tallest), scale);
  }

  /** @param {MouseEvent} click */
  #follow(click) {
    const link = elementOf(click)?.closest("a[href]");
    if (!link) return undefined;
    click.preventDefault();
    const target = this.#view.targetOf(link);
    if (typeof target === "string") return window.open(target, "_blank", "noopener,noreferrer");
    const page = this.#view.surfaces.find(({ section }) => section === target?.section);
    const { flow } = this.#view;
    const leadsBack = page && (!flow || flow.isOnScreen(flow.positionOfAnchor(target?.anchor)));
    return this.#leaveFor(leadsBack ? undefined : target);
  }

  /** @param {Place | undefined} place */
  async #leaveFor(place) {
    this.#dialog.close();
    if (place) await this.#journey.visit(place);
  }
}

/**
 * The block that an anchor is in, and the next if that has only the note's number.
 * @param {Element | undefined} target
 */
function partsOfNote(target) {
  const block = target?.closest(blocks);
  const text = block?.textContent?.trim() ?? "";
  if (!target || !block) return [];
  if (block !== target && (block.localName === "body" || text.length > longestNote)) {
    const isEmpty = !target.textContent?.trim();
    return isEmpty && target.nextElementSibling?.matches(blocks) ? [target.nextElementSibling] : [];
  }
  const isOnlySign = block.localName === "dt" || !text || noteSign.test(text.replace(/\.$/, ""));
  return isOnlySign && block.nextElementSibling ? [block, block.nextElementSibling] : [block];
}

/**
 * Takes all else out of the document, and leaves the note where the publisher's styles expect it.
 * @param {Element[]} parts They have one parent.
 */
function showOnly(parts) {
  const [first] = parts;
  const list = first?.parentElement;
  if (first && list?.localName === "ol" && !first.hasAttribute("value")) {
    const start = Number(list.getAttribute("start") ?? 1);
    first.setAttribute("value", String(start + [...list.children].indexOf(first)));
  }
  for (let kept = parts; kept[0]?.parentElement && kept[0].localName !== "body"; kept = [kept[0].parentElement]) {
    kept[0].parentElement.replaceChildren(...kept);
    // Books hide their notes from readers that show them like this.
    for (const element of kept) {
      element.removeAttribute("hidden");
      const { style } = /** @type {HTMLElement} */ (element);
      if (!element.matches("li, td, tr, tbody, table")) style.setProperty("display", "block", "important");
      style.setProperty("visibility", "visible", "important");
      style.setProperty("margin-block", "0", "important");
    }
  }
}
