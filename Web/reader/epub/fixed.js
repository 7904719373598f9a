// Fits one fixed page, or two side by side, to the screen.

import { appearance } from "../appearance.js";
import { adoptStyles } from "../colors.js";
import { fixedPageStyles } from "./styles.js";

/** For a page that gives no size. */
const usualSize = { width: 768, height: 1024 };
/** A browser cannot draw a much larger frame. */
const sizeLimit = 10000;

/**
 * @param {import("./leaf.js").Leaf[]} leaves
 * @param {HTMLElement} sheet
 * @param {number} zoom
 */
export function layOutFixed(leaves, sheet, zoom) {
  const pages = leaves.map((leaf) => ({ leaf, ...sizeOf(leaf.document) }));
  // They are all made as high as one another.
  const shape = pages.reduce((total, { width, height }) => total + width / height, 0);
  const highest = appearance.fit === "width" ? Infinity : sheet.offsetHeight;
  const shownHeight = Math.min(highest, sheet.offsetWidth / shape) * zoom - 0.5;
  for (const { leaf, width, height } of pages) {
    leaf.box.classList.add("fixed");
    leaf.setSize(width, height, shownHeight / height);
    adoptStyles(leaf.window, fixedPageStyles);
  }
}

/**
 * Whether a page is one picture that is wider than it is high, as a comic's double page is.
 * @param {Document} document
 */
export function isDoublePage(document) {
  const picture = document.querySelector("body > img:only-child");
  const { width, height } = sizeOf(document);
  return picture !== null && width > height;
}

/** @param {Document} document */
function sizeOf(document) {
  const viewport = document.querySelector("meta[name=viewport]")?.getAttribute("content") ?? "";
  // Of several values the first counts, and a unit is ignored.
  const declared = ["width", "height"].map((name) => viewport.match(`(?:^|[\\s,;])${name}\\s*=\\s*([\\d.]+)`)?.[1]);
  const drawing = document.querySelector("body > svg:only-child");
  const picture = document.querySelector("img");
  const candidates = [
    declared,
    drawing?.getAttribute("viewBox")?.trim().split(/[\s,]+/).slice(2),
    ["width", "height"].map((name) => drawing?.getAttribute(name)?.replace(/px$/, "")),
    [picture?.naturalWidth, picture?.naturalHeight],
  ];
  const sizes = candidates.map((pair) => ({ width: Number(pair?.[0]), height: Number(pair?.[1]) }));
  const isUsable = (/** @type {number} */ length) => length >= 1 && length <= sizeLimit;
  return sizes.find(({ width, height }) => isUsable(width) && isUsable(height)) ?? usualSize;
}
