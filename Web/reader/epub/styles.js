// The reader's own styles for a book's documents.
//
// They are in a cascade layer. So the plain ones give way to all of the publisher's, and the important ones to none.

import { appearance, isDark } from "../appearance.js";
import { highlightRules } from "../colors.js";

const serif = 'Charter, "Iowan Old Style", Georgia, "Noto Serif", serif';
/** @type {Record<string, string>} */
const typefaces = {
  serif,
  classic: '"Palatino Linotype", Palatino, "Book Antiqua", "P052", serif',
  sans: 'system-ui, -apple-system, "Segoe UI", Roboto, sans-serif',
};
/** Whose look has a meaning of its own. */
const special = "pre, pre *, code, kbd, samp, tt, math, math *, svg, svg *";
/** Marks the paragraphs whose alignment the reader may choose. */
export const proseMark = "data-satchel-prose";
/** They mark what does not fit on a page as the publisher has it. */
export const wideMark = "data-satchel-wide";
export const deepMark = "data-satchel-deep";

const epubElements = `
  @namespace epub "http://www.idpf.org/2007/ops";
  epub|case:not([required-namespace$="MathML"], [required-namespace$="svg"]) { display: none; }
  epub|case:is([required-namespace$="MathML"], [required-namespace$="svg"]) ~ * { display: none; }`;

export const fixedPageStyles = `${epubElements}
  @layer satchel {
    html { overflow: hidden !important; color-scheme: light !important; }
    html, body { height: 100%; margin: 0; }
    body > :is(svg, img):only-child { display: block; width: 100%; height: 100%; object-fit: contain; }
    ${highlightRules}
  }`;

/**
 * @param {HTMLElement} sheet Whose colours the text takes
 * @param {string} layout Declarations for the root element
 * @param {string} [textDirection] If the root's direction is that of the pages, and may not be the text's
 */
export function flowingStyles(sheet, layout, textDirection) {
  const theme = getComputedStyle(sheet);
  const color = theme.color;
  const accent = theme.getPropertyValue("--accent");
  return `${epubElements}
    @layer satchel {
      html { color: ${color}; font: 16px/1.5 ${serif}; overflow-wrap: break-word; -webkit-text-size-adjust: 100%; }
      body { margin: 0; }
      h1, h2, h3, h4, h5, h6 { line-height: 1.25; break-after: avoid; }
      h1 { font-size: 1.6em; }
      a[href] { color: ${accent}; }
      sup, sub { line-height: 0; }
      div, p, section, aside, figure, blockquote, ul, ol { max-inline-size: 100%; }
      pre { white-space: pre-wrap; }
      img, svg, video { object-fit: contain; break-inside: avoid; }

      html {
        ${important(`box-sizing: border-box; margin: 0; padding: 0; border: 0; position: static; transform: none;
          display: block; min-width: 0; min-height: 0; max-width: none; max-height: none; background: none;
          color-scheme: light; scroll-behavior: auto; ${layout}`)}
      }
      html::after {
        ${important(`content: ""; position: absolute; inset-block-start: 0; inset-inline-start: 0; block-size: 1px;
          inline-size: var(--satchel-extent, 0); pointer-events: none;`)}
      }
      body { ${important("overflow: visible; block-size: auto; max-block-size: none; min-block-size: 0;")} }
      body { ${important("inline-size: auto; max-inline-size: none; margin-inline: 0; padding-inline: 0;")} }
      img, svg:not(svg *), video, audio { ${important("max-inline-size: 100%;")} }
      img, svg:not(svg *), video { ${important("max-block-size: var(--satchel-depth);")} }
      math[${wideMark}] { ${important("max-inline-size: 100%; overflow: auto;")} }
      pre[${wideMark}] { ${important("white-space: pre-wrap;")} }
      table[${wideMark}] { ${important("inline-size: 100%; table-layout: fixed; font-size: 0.7em;")} }
      table[${wideMark}] :is(td, th, col) { ${important("inline-size: auto; white-space: normal;")} }
      [${deepMark}] { ${important("overflow: visible; block-size: auto; float: none; position: static;")} }
      [${deepMark}]:not(table) { ${important("display: block;")} }
      ${textDirection ? ownDirection(textDirection) : ""}
      ${chosenStyles(color, accent)}
      ${highlightRules}
    }`;
}

/**
 * The browser takes the direction of the pages from the body, so the text gets its own one level down.
 * @param {string} direction
 */
function ownDirection(direction) {
  return `body { direction: inherit !important; } body > :not([dir]) { direction: ${direction}; }`;
}

/**
 * @param {string} color
 * @param {string} accent
 */
function chosenStyles(color, accent) {
  const typeface = typefaces[appearance.typeface];
  const lineHeight = Number(appearance["line-height"]);
  const isJustified = appearance.alignment === "justify";
  const alignment = isJustified ? "text-align: justify; hyphens: auto; -webkit-hyphens: auto;" : "text-align: start;";
  return [
    typeface && `body, body :not(${special}) { ${important(`font-family: ${typeface};`)} }`,
    lineHeight && `body, p, li, dd, div, blockquote { ${important(`line-height: ${lineHeight};`)} }`,
    appearance.alignment && `[${proseMark}] { ${important(alignment)} }`,
    appearance.theme === "sepia" && `body { ${important("background-color: transparent;")} }`,
    isDark() && darkStyles(color, accent),
  ]
    .filter(Boolean)
    .join("\n");
}

/**
 * A publisher's colours are meant for white paper. So are drawings with nothing behind them, which keep a piece of it.
 * @param {string} color
 * @param {string} accent
 */
function darkStyles(color, accent) {
  return `
    body, body :not(svg, svg *, img) { ${important(`color: ${color}; background-color: transparent;`)} }
    body a[href]:not(svg *), body a[href] :not(svg *) { ${important(`color: ${accent};`)} }
    img, svg:not(svg *, :has(image)) { background-color: #e8e4de; color: #000; }`;
}

/** @param {string} declarations Each ends with a semicolon. */
function important(declarations) {
  return declarations.replaceAll(";", " !important;");
}
