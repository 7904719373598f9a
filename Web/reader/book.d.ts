// What the reader's controls need of an EPUB or a PDF.

/** A section that is drawn, in this page or in a frame of its own. */
interface Surface {
  readonly section: number;
  readonly text: import("./text.js").SectionText;
  readonly window: Window & typeof globalThis;
}

/** What is said about the place that is being read. */
interface ReadingStatus {
  /** The entry of the contents that it comes under. */
  heading?: Heading;
  /** As a percentage or a page. */
  place: string;
  /** Of the chapter. */
  remainder?: string;
}

/**
 * It sends "drawn" when its surfaces have changed, "arrived" whenever it shows another place, and "moved" as well if
 * reading on has led there.
 */
interface BookView extends EventTarget {
  /** The weight of each section. */
  readonly sizes: number[];
  readonly contents: Heading[];
  readonly rightToLeft: boolean;
  /** Whether its text has spaces between words, which that of a PDF may lack. */
  readonly hasSpaces: boolean;
  readonly surfaces: Surface[];
  /** Of the first line on the screen. Its `fraction` tells apart screens that have the same offset. */
  readonly place: Place;
  /** From 0 to 1. */
  readonly progress: number;
  readonly status: ReadingStatus;
  /** It changes with each screenful. */
  readonly screen: string;
  /** The direction in which a finger or a wheel scrolls it, if any. */
  readonly scrollAxis: "x" | "y" | undefined;

  show(place: Place): Promise<void>;
  /** A screen on or back. Resolves to false at an end of the book. */
  turn(step: 1 | -1): Promise<boolean>;
  /** Whether there is more to scroll to, on or back. */
  canScroll(step: 1 | -1): boolean;
  isOnScreen(place: Place): boolean;
  /** With the offsets of `SectionText.searchable`. */
  textOf(section: number): Promise<string>;
  /** What a hit in this section is listed under. */
  labelOf(section: number, offset: number): string;
  /** Makes the type or the page larger or smaller. */
  resize(step: 1 | -1): Promise<void>;
  /** Lays it out again at the same place, for another size of window or another appearance. */
  refit(): Promise<void>;
}

/** As `GET /api/v1/items/ID/publication` gives it. */
interface Publication {
  readingOrder: SpineEntry[];
  sizes: number[];
  contents: Heading[];
  rightToLeft: boolean;
  language?: string;
  activeClass?: string;
  playbackActiveClass?: string;
  resources: string[];
}

interface SpineEntry {
  section: number;
  url: string;
  linear: boolean;
  fixed: boolean;
  spread: "none" | "landscape" | "both";
  side?: string;
  overlayURL?: string;
  /** Whether `url` gives plain HTML inside JSON, as in a pack that release 0.1.0 made. */
  isPlain?: boolean;
}

interface Clip {
  anchor?: string;
  audioURL?: string;
  startSeconds: number;
  endSeconds?: number;
}
