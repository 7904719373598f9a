// What browsers have and the libraries of TypeScript 4.8, which Debian has, do not.

interface Array<T> {
  findLast(predicate: (value: T) => unknown): T | undefined;
}

interface ARIAMixin {
  role: string | null;
}

interface Navigator {
  /** Only Safari has it. It is true in an app that was added to the home screen. */
  readonly standalone?: boolean;
}

interface Highlight {}
declare var Highlight: new (...ranges: Range[]) => Highlight;

interface Document {
  adoptedStyleSheets: CSSStyleSheet[];
}

declare namespace CSS {
  const highlights: Map<string, Highlight> | undefined;
}
