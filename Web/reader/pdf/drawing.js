// Draws one page of a PDF, with its text and its links laid invisibly on top.

import { make } from "../../browser/dom.js";
import { request } from "../../server/request.js";
import { t } from "../../text/words.js";

/** Phones refuse larger canvases. */
const pixelLimit = 12e6;
/** The most that the server draws. */
const widthLimit = 4000;

/**
 * @param {import("./file.js").PDFFile} file
 * @param {number} section
 * @param {number} width In CSS pixels
 */
export async function drawPage(file, section, width) {
  const page = await file.page(section);
  const viewport = page.getViewport({ scale: width / page.getViewport({ scale: 1 }).width });
  const density = Math.min(devicePixelRatio, Math.sqrt(pixelLimit / viewport.width / viewport.height));
  const canvas = make("canvas", { width: viewport.width * density, height: viewport.height * density });
  const transform = [density, 0, 0, density, 0, 0];
  const rendering = page.render({ canvasContext: canvas.getContext("2d"), viewport, transform }).promise;
  const isDrawn = await rendering.then(
    () => true,
    () => false,
  );
  // With no connection, what PDF.js has managed is better than nothing.
  if (!isDrawn || file.hasFailed) await drawOnServer(file.id, section, canvas).catch(() => undefined);

  const text = make("div", { className: "text" });
  const textContent = await page.getTextContent().catch(() => ({ items: [] }));
  await pdfjsLib.renderTextLayer({ textContent, container: text, viewport }).promise;
  const annotations = await page.getAnnotations().catch(() => []);
  const links = annotations.flatMap((it) => (it.subtype === "Link" && link(it, viewport)) || []);
  page.cleanup();
  return { canvas, text, links, shape: viewport.width / viewport.height };
}

/**
 * @param {string} id
 * @param {number} section
 * @param {HTMLCanvasElement} canvas
 */
async function drawOnServer(id, section, canvas) {
  const width = Math.min(canvas.width, widthLimit);
  const response = await request(`/api/v1/items/${id}/page?index=${section}&width=${width}`);
  const picture = await createImageBitmap(await response.blob());
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
}

/**
 * One within the book has its destination as JSON in `data-destination`.
 * @param {PDFAnnotation} annotation
 * @param {PDFViewport} viewport
 */
function link({ rect, url = "", dest }, viewport) {
  const isOutside = /^(https?|mailto):/i.test(url);
  if (!isOutside && !dest) return undefined;
  const element = isOutside
    ? make("a", { href: url, target: "_blank", rel: "noopener noreferrer", title: url })
    : make("a", { href: "#", title: t("Go to another page") });
  if (!isOutside) element.dataset.destination = JSON.stringify(dest);
  const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = viewport.convertToViewportRectangle(rect);
  Object.assign(element.style, {
    left: `${(100 * Math.min(x1, x2)) / viewport.width}%`,
    top: `${(100 * Math.min(y1, y2)) / viewport.height}%`,
    width: `${(100 * Math.abs(x2 - x1)) / viewport.width}%`,
    height: `${(100 * Math.abs(y2 - y1)) / viewport.height}%`,
  });
  return element;
}
