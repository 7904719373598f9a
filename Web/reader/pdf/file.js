// A PDF as PDF.js reads it.

import { loadFile } from "../../browser/dom.js";
import { packedFileURL } from "../../offline/pack.js";

/** PDF.js asks this for the tables of Chinese, Japanese and Korean fonts, most of which Debian's build of it lacks. */
class CharacterMaps {
  /** @param {{name: string}} map */
  async fetch({ name }) {
    const response = await fetch(`/pdfjs/maps/${encodeURIComponent(name)}`);
    if (!response.ok) throw new Error(`There is no character map ${name}`);
    return { cMapData: new Uint8Array(await response.arrayBuffer()), compressionType: 0 };
  }
}

export class PDFFile {
  /** Whether PDF.js has had to leave something out of a page. */
  hasFailed = false;

  /**
   * @param {string} id
   * @param {boolean} isUsualFormat Only that one of a book's formats is ever packed.
   * @param {AbortSignal} signal
   */
  static async open(id, isUsualFormat, signal) {
    await loadFile("/pdfjs/scripts/pdf.js");
    pdfjsLib.GlobalWorkerOptions.workerSrc = "/pdfjs/scripts/pdf.worker.js";
    const loading = pdfjsLib.getDocument({
      url: (isUsualFormat && packedFileURL(id)) || `/api/v1/items/${id}/file?format=pdf`,
      // Otherwise a crafted font can run script.
      isEvalSupported: false,
      CMapReaderFactory: CharacterMaps,
      standardFontDataUrl: "/pdfjs/fonts/",
    });
    signal.addEventListener("abort", () => loading.destroy());
    const file = new PDFFile(id, await loading.promise);
    loading.onUnsupportedFeature = (feature) => (file.hasFailed ||= feature.startsWith("error"));
    return file;
  }

  /**
   * @param {string} id
   * @param {PDFDocument} document
   */
  constructor(id, document) {
    this.id = id;
    this.document = document;
  }

  /** @param {number} section */
  page(section) {
    return this.document.getPage(section + 1);
  }

  /** It is empty if the outline is damaged. */
  async contents() {
    return this.#headings(await this.document.getOutline().catch(() => null), 0);
  }

  /**
   * Nothing if it leads nowhere.
   * @param {PDFDestination} destination
   * @param {boolean} withHeight Whether to find how far down its page it is, for which the page has to be read
   * @returns {Promise<Place | undefined>}
   */
  async placeOf(destination, withHeight) {
    try {
      const parts = typeof destination === "string" ? await this.document.getDestination(destination) : destination;
      const [page, kind, first, second] = parts ?? [];
      const section = typeof page === "number" ? page : await this.document.getPageIndex(page);
      const top = { XYZ: second, FitH: first }[String(Reflect.get(Object(kind), "name"))];
      return { section, fraction: typeof top === "number" && withHeight ? await this.#share(section, top) : 0 };
    } catch {
      return undefined;
    }
  }

  /**
   * How far down its page a height is, from 0 to 1.
   * @param {number} section
   * @param {number} top In the page's own units
   */
  async #share(section, top) {
    const viewport = (await this.page(section)).getViewport({ scale: 1 });
    const [, y = 0] = viewport.convertToViewportRectangle([0, top, 0, top]);
    return Math.min(Math.max(y / viewport.height - 0.02, 0), 0.99);
  }

  /**
   * @param {PDFOutline[] | null} entries
   * @param {number} depth
   * @returns {Promise<Heading[]>}
   */
  async #headings(entries, depth) {
    const nested = (entries ?? []).map(async ({ title, dest, items }) => {
      const place = await this.placeOf(dest, false);
      const own = place ? [{ title, depth, section: place.section }] : [];
      return [...own, ...(await this.#headings(items, depth + 1))];
    });
    return (await Promise.all(nested)).flat();
  }
}
