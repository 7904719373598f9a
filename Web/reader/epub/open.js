// Opens an EPUB, and gives it what only an EPUB has: links, footnotes and reading aloud.

import { one } from "../../browser/dom.js";
import { get } from "../../server/api.js";
import { elementOf } from "../input.js";
import { Footnotes, isNoteReference } from "./footnotes.js";
import { Narrator } from "./narrator.js";
import { EPUBView } from "./view.js";

/**
 * @param {string} id
 * @param {HTMLElement} sheet
 * @param {AbortSignal} signal
 * @returns {Promise<import("../reader.js").OpenBook>}
 */
export async function open(id, sheet, signal) {
  /** @type {Publication} */
  const publication = await get(`items/${id}/publication`).catch((error) => plainPublication(id, error));
  const view = new EPUBView(publication, sheet, signal);
  const first = publication.readingOrder.find(({ linear }) => linear);
  return { view, start: { section: first?.section ?? 0 }, connect: (reader) => connect(view, sheet, reader) };
}

/**
 * A pack that release 0.1.0 made has the chapters without their styles, until there is a connection to make it again.
 * @param {string} id
 * @param {{status?: number}} error Why there is no better
 * @returns {Promise<Publication>}
 */
async function plainPublication(id, error) {
  if (error.status) throw error;
  /** @type {Pick<Publication, "sizes" | "contents" | "rightToLeft">} */
  const outline = await get(`items/${id}/outline`);
  const readingOrder = outline.sizes.map((_, section) => {
    const url = `/api/v1/items/${id}/section?index=${section}`;
    return { section, url, linear: true, fixed: false, spread: /** @type {const} */ ("none"), isPlain: true };
  });
  return { ...outline, readingOrder, resources: [] };
}

/**
 * @param {EPUBView} view
 * @param {HTMLElement} sheet
 * @param {import("../reader.js").Reader} reader
 */
function connect(view, sheet, { frame, journey, annotations, input, commands, listen, signal }) {
  const footnotes = new Footnotes(frame, view, journey, listen);
  const narrator = new Narrator(view, one("[data-read=readAloud]", HTMLElement, frame), signal);
  commands.readAloud = () => narrator.toggle();
  journey.addEventListener("steered", () => narrator.follow());
  frame.classList.toggle("fixed", view.publication.readingOrder.every(({ fixed }) => fixed));

  /** @param {MouseEvent} click */
  const follow = (click) => {
    const link = elementOf(click)?.closest("a[href], area[href]");
    if (!link) return undefined;
    click.preventDefault();
    const target = view.targetOf(link);
    if (typeof target === "string") return window.open(target, "_blank", "noopener,noreferrer");
    return target && (isNoteReference(link) ? footnotes.show(target) : journey.visit(target));
  };
  input.follow(sheet, () => false);
  view.onLoad = ({ document }) => {
    listen(document, "click", follow);
    listen(document, "submit", (event) => event.preventDefault());
    document.addEventListener("selectionchange", () => annotations.followSelection());
    input.follow(document, (click) => click.defaultPrevented || annotations.editAt(click));
  };
}
