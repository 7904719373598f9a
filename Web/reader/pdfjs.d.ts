// The parts of PDF.js that the reader uses.

type PDFViewport = { width: number; height: number };
type PDFText = { items: { str: string }[] };
type PDFOutline = { title: string; dest: string | unknown[] | null; items: PDFOutline[] };

interface PDFPage {
  getViewport(options: { scale: number }): PDFViewport;
  getTextContent(): Promise<PDFText>;
  render(options: { canvasContext: unknown; viewport: PDFViewport; transform: number[] }): { promise: Promise<void> };
}

interface PDFDocument {
  numPages: number;
  getPage(number: number): Promise<PDFPage>;
  getOutline(): Promise<PDFOutline[] | null>;
  getDestination(name: string): Promise<unknown[] | null>;
  getPageIndex(reference: unknown): Promise<number>;
}

declare const pdfjsLib: {
  GlobalWorkerOptions: { workerSrc: string };
  getDocument(options: object): { promise: Promise<PDFDocument>; destroy(): Promise<void> };
  renderTextLayer(options: { textContent: PDFText; container: Element; viewport: PDFViewport }): { promise: Promise<void> };
};
