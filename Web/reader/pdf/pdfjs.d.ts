// The parts of PDF.js that the reader uses.

type PDFViewport = { width: number; height: number; convertToViewportRectangle(box: number[]): number[] };
type PDFText = { items: { str: string }[] };
type PDFDestination = string | unknown[] | null | undefined;
type PDFOutline = { title: string; dest: PDFDestination; items: PDFOutline[] };
type PDFAnnotation = { subtype: string; rect: number[]; url?: string; dest?: PDFDestination };

interface PDFPage {
  getViewport(options: { scale: number }): PDFViewport;
  getTextContent(): Promise<PDFText>;
  getAnnotations(): Promise<PDFAnnotation[]>;
  render(options: { canvasContext: unknown; viewport: PDFViewport; transform: number[] }): { promise: Promise<void> };
  cleanup(): void;
}

interface PDFDocument {
  numPages: number;
  getPage(number: number): Promise<PDFPage>;
  getOutline(): Promise<PDFOutline[] | null>;
  getDestination(name: string): Promise<unknown[] | null>;
  getPageIndex(reference: unknown): Promise<number>;
}

interface PDFLoading {
  promise: Promise<PDFDocument>;
  onUnsupportedFeature: (feature: string) => void;
  destroy(): Promise<void>;
}

declare const pdfjsLib: {
  GlobalWorkerOptions: { workerSrc: string };
  getDocument(options: object): PDFLoading;
  renderTextLayer(options: { textContent: PDFText; container: Element; viewport: PDFViewport }): { promise: Promise<void> };
};
