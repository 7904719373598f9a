// Shows a note over the page that refers to it.

import { one } from "../../browser/dom.js";
import { typeSize } from "../appearance.js";
import { adoptStyles } from "../colors.js";
import { elementOf } from "../input.js";
import { Leaf } from "./leaf.js";
import { flowingStyles } from "./styles.js";

const blocks = "aside, li, p, dd, dt, td, div, section, blockquote, body";
const headings = "h1, h2, h3, h4, h5, h6";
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
  if (roles.includes("backlink") || !noteSign.test(label)) return false;
  const before = link.ownerDocument.createRange();
  before.setStart(link.closest(blocks) ?? link, 0);
  before.setEndBefore(link);
  const lead = before.toString().trim();
  if (/^[[(]?$/.test(lead)) return false;
  const isRaised = [link, link.parentElement, link.firstElementChild].some((element) => {
    const style = element && link.ownerDocument.defaultView?.getComputedStyle(element);
    return style && (style.verticalAlign !== "baseline" || parseFloat(style.top) < 0);
  });
  return isRaised || /\W/.test(label) || lead.endsWith("[");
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
 * The nodes of the note that an anchor names or begins. None if it is no note.
 * @param {Element | undefined} target
 * @returns {Node[]}
 */
function partsOfNote(target) {
  const block = target?.closest(`${blocks}, ${headings}`);
  if (!target || !block) return [];
  const hasNeighbours = (/** @type {Element} */ it) => it.querySelectorAll(`${target.localName}[id]`).length > 1;
  const text = block.textContent?.trim() ?? "";
  if (block !== target && (block.localName === "body" || hasNeighbours(block) || text.length > longestNote)) {
    return runFrom(target);
  }
  if (block.matches(`dt, ${headings}`) || !text || noteSign.test(text.replace(/\.$/, ""))) return runFrom(block);
  const wrapper = block.parentElement;
  const isWrapped = wrapper?.matches("li, dd, aside, div[class*=note]") && wrapper.firstElementChild === block;
  return [wrapper && isWrapped && !hasNeighbours(wrapper) ? wrapper : block];
}

/**
 * The mark at a note's start, and what follows it up to the next such. None if that is a chapter's worth.
 * @param {Element} mark
 */
function runFrom(mark) {
  /** @type {Node[]} */
  const run = [mark];
  const isNextMark = (/** @type {Node} */ node) =>
    node.nodeName === mark.nodeName && /** @type {Element} */ (node).matches(":not(a), [id], [name]");
  for (let node = mark.nextSibling; node && !isNextMark(node); node = node.nextSibling) run.push(node);
  return run.map((node) => node.textContent).join("").length > longestNote ? [] : run;
}

/**
 * Takes all else out of the document, and leaves the note where the publisher's styles expect it.
 * @param {Node[]} parts They have one parent.
 */
function showOnly(parts) {
  const first = /** @type {Element | undefined} */ (parts[0]);
  const list = first?.parentElement;
  if (first && list?.localName === "ol" && !first.hasAttribute("value")) {
    const start = Number(list.getAttribute("start") ?? 1);
    first.setAttribute("value", String(start + [...list.children].indexOf(first)));
  }
  let kept = parts;
  for (let parent = list; parent && parent.localName !== "html"; parent = parent.parentElement) {
    parent.replaceChildren(...kept);
    // Books hide their notes from readers that show them like this.
    for (const node of kept.filter(({ nodeType }) => nodeType === Node.ELEMENT_NODE)) {
      const element = /** @type {HTMLElement} */ (node);
      const { style } = element;
      element.removeAttribute("hidden");
      if (element.matches("aside, section, div, p, ol")) style.setProperty("display", "block", "important");
      style.setProperty("visibility", "visible", "important");
      style.setProperty("margin-block", "0", "important");
    }
    kept = [parent];
  }
}
