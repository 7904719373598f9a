// Opens a PDF, and gives it what only a PDF has: its links, and zooming.

import { adoptStyles, highlightRules } from "../colors.js";
import { elementOf } from "../input.js";
import { PDFFile } from "./file.js";
import { zoomByPinching } from "./pinch.js";
import { PDFView } from "./view.js";

/**
 * @param {string} id
 * @param {HTMLElement} sheet
 * @param {AbortSignal} signal
 * @returns {Promise<import("../reader.js").OpenBook>}
 */
export async function open(id, sheet, signal) {
  const file = await PDFFile.open(id, !sheet.closest("[data-other-format]"), signal);
  const [contents, first] = await Promise.all([file.contents(), file.page(0)]);
  const { width, height } = first.getViewport({ scale: 1 });
  const view = new PDFView(file, contents, width / height, sheet, signal);
  adoptStyles(window, highlightRules);

  /** @param {import("../reader.js").Reader} reader */
  function connect({ journey, annotations, input, listen }) {
    listen(sheet, "click", async (click) => {
      const destination = elementOf(click)?.getAttribute("data-destination");
      if (!destination) return;
      click.preventDefault();
      const place = await file.placeOf(JSON.parse(destination), true);
      if (place) await journey.visit(place);
    });
    input.follow(sheet, (click) => Boolean(elementOf(click)?.matches("a")) || annotations.editAt(click));
    zoomByPinching(sheet, view, listen);
  }
  return { view, start: { section: 0 }, connect };
}
