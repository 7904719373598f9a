// Builds the markup of "On this device", which only the browser draws. The other screens fill templates.

import { dotted } from "./parts.js";

/** @typedef {import("./templates.js").Child} Child */

/**
 * Sets attributes, unlike `make`, because a page is brought up to date by comparing those.
 * @param {string} tag It may name classes, as in `p.facts`.
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {(Child | Child[])[]} children Strings stay text.
 */
export function el(tag, attributes, ...children) {
  const [name = "", ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length > 0) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(key, value === true ? "" : String(value));
  }
  element.append(...children.flat().flatMap((child) => child || []));
  return element;
}

/** @param {Child[]} parts */
export function facts(...parts) {
  return el("p.facts", {}, dotted(...parts));
}
