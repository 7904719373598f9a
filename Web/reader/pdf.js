// A PDF, a page at a time, drawn by PDF.js with its text laid invisibly on top.
import { loadFile, make } from "../browser/dom.js";
import { packedFileURL } from "../offline/pack.js";

/** Phones refuse larger canvases. */
const pixelLimit = 12e6;

/**
 * @param {PDFDocument} file
 * @param {PDFOutline[] | null} entries
 * @param {number} depth
 * @returns {Promise<Heading[]>}
 */
async function headings(file, entries, depth) {
  const nested = (entries ?? []).map(async ({ title, dest, items }) => {
    const [target] = (typeof dest === "string" ? await file.getDestination(dest) : dest) ?? [];
    const section = typeof target === "number" ? target : await file.getPageIndex(target).catch(() => undefined);
    return [...(section === undefined ? [] : [{ title, depth, section }]), ...(await headings(file, items, depth + 1))];
  });
  return (await Promise.all(nested)).flat();
}

/**
 * @param {string} id
 * @param {HTMLElement} sheet What the page has to fit.
 * @param {AbortSignal} signal
 * @returns {Promise<Book>}
 */
export async function openPDF(id, sheet, signal) {
  await loadFile("/pdfjs/scripts/pdf.js");
  pdfjsLib.GlobalWorkerOptions.workerSrc = "/pdfjs/scripts/pdf.worker.js";
  const loading = pdfjsLib.getDocument({
    url: packedFileURL(id) ?? `/api/v1/items/${id}/file`,
    // Otherwise a crafted font can run script.
    isEvalSupported: false,
    cMapUrl: "/pdfjs/cmaps/",
    cMapPacked: true,
    standardFontDataUrl: "/pdfjs/fonts/",
  });
  signal.addEventListener("abort", () => loading.destroy());
  const file = await loading.promise;
  let zoom = 1;
  return {
    sizes: Array(file.numPages).fill(1),
    contents: await headings(file, await file.getOutline(), 0).catch(() => []),
    rightToLeft: false,
    isFlowing: false,
    async text(section) {
      const { items } = await (await file.getPage(section + 1)).getTextContent();
      return items.map((item) => item.str).join("");
    },
    async render(section) {
      const source = await file.getPage(section + 1);
      const fit = Math.min(sheet.offsetWidth - 16, 900) / source.getViewport({ scale: 1 }).width;
      const viewport = source.getViewport({ scale: fit * zoom });
      const density = Math.min(devicePixelRatio, Math.sqrt(pixelLimit / viewport.width / viewport.height));
      const canvas = make("canvas", { width: viewport.width * density, height: viewport.height * density });
      const layer = make("div", {});
      const transform = [density, 0, 0, density, 0, 0];
      await source.render({ canvasContext: canvas.getContext("2d"), viewport, transform }).promise;
      const textContent = await source.getTextContent();
      await pdfjsLib.renderTextLayer({ textContent, container: layer, viewport }).promise;
      const page = make("div", { className: "leaf" }, canvas, layer);
      Object.assign(page.style, { width: `${viewport.width}px`, height: `${viewport.height}px` });
      return page;
    },
    resize(step) {
      zoom = Math.min(Math.max(zoom * 1.25 ** step, 0.4), 5);
    },
  };
}
