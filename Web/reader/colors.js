// The colours that are painted behind a book's text. A frame cannot use the app's style sheet, so they are kept here.

export const highlightColors = {
  yellow: "rgb(250 200 30 / 40%)",
  green: "rgb(70 200 90 / 35%)",
  blue: "rgb(60 150 255 / 35%)",
  pink: "rgb(255 90 170 / 35%)",
};

const marks = { ...highlightColors, found: "rgb(255 110 50 / 45%)", spoken: "rgb(120 160 255 / 30%)" };

export const highlightRules = Object.entries(marks)
  .map(([name, color]) => `::highlight(${name}) { background-color: ${color}; }`)
  .join("\n");

/**
 * Gives a document one style sheet of the reader's own, in place of the one before. No content security policy
 * stands in the way of this.
 * @param {Surface["window"]} window
 * @param {string} rules
 */
export function adoptStyles(window, rules) {
  const sheet = new window.CSSStyleSheet();
  sheet.replaceSync(rules);
  window.document.adoptedStyleSheets = [sheet];
}
