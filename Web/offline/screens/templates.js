// Fills the markup that the server has made for the offline screens (OfflineTemplates.swift).

import { all, one } from "../../browser/dom.js";
import { t } from "../../text/words.js";

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, Child | Child[] | number>} Slots */

/** A slot is `{name}`. In a link, its braces have been escaped. */
const slotInText = /\{(\w+)\}/;
const slotsInAttribute = /\{(\w+)\}|%7B(\w+)%7D/g;

/** @type {Document | undefined} */
let templates;

/** The other functions need this to have succeeded. With no connection, the service worker answers. */
export async function loadTemplates() {
  if (templates) return;
  const { lang, dataset } = document.documentElement;
  const response = await fetch(`/assets/${dataset.version}/templates/${lang}.html`).catch(() => undefined);
  if (!response?.ok) throw new Error(t("Satchel cannot be reached. Check your connection."));
  templates = new DOMParser().parseFromString(await response.text(), "text/html");
}

/** @param {string} name */
export function template(name) {
  return one(`#${name}`, HTMLTemplateElement, templates);
}

/**
 * The texts that a template lists, by value and in its order.
 * @param {string} name
 */
export function labels(name) {
  const entries = all("data", template(name).content);
  return new Map(entries.map((entry) => [entry.getAttribute("value") ?? "", entry.textContent ?? ""]));
}

/**
 * A copy of a template with its slots filled. Strings stay text, and are not searched for slots in their turn.
 * An attribute that is nothing but a slot is left out if the slot's value is undefined.
 * @param {string} name
 * @param {Slots} [slots] It must name every slot of the template.
 */
export function fill(name, slots = {}) {
  const valueOf = (/** @type {string} */ slot) => {
    if (!Object.hasOwn(slots, slot)) throw new Error(`The template ${name} needs ${slot}`);
    return slots[slot];
  };
  // The copy belongs to an inert document, so an image's unfilled address is never fetched.
  const copy = /** @type {DocumentFragment} */ (template(name).content.cloneNode(true));
  for (const node of descendants(copy)) {
    if (node instanceof Element) fillAttributes(node, valueOf);
    else if (node instanceof Text) fillText(node, valueOf);
  }
  return copy;
}

/**
 * @param {Node} node
 * @returns {Node[]}
 */
function descendants(node) {
  return [...node.childNodes].flatMap((child) => [child, ...descendants(child)]);
}

/**
 * @param {Text} node
 * @param {(slot: string) => Slots[string]} valueOf
 */
function fillText(node, valueOf) {
  const pieces = node.data.split(slotInText);
  if (pieces.length === 1) return;
  const children = pieces.flatMap((piece, index) => (index % 2 === 1 ? valueOf(piece) : piece));
  node.replaceWith(...children.flatMap((child) => (typeof child === "number" ? String(child) : child || [])));
}

/**
 * @param {Element} element
 * @param {(slot: string) => Slots[string]} valueOf
 */
function fillAttributes(element, valueOf) {
  for (const { name, value } of [...element.attributes]) {
    const onlySlot = value.match(/^\{(\w+)\}$/)?.[1];
    if (onlySlot && valueOf(onlySlot) === undefined) element.removeAttribute(name);
    else if (value.startsWith('[{"')) element.setAttribute(name, filledChanges(value, valueOf));
    else element.setAttribute(name, filledString(value, valueOf));
  }
}

/**
 * @param {string} text
 * @param {(slot: string) => Slots[string]} valueOf
 */
function filledString(text, valueOf) {
  return text.replace(slotsInAttribute, (_, slot, slotInLink) => {
    const value = String(valueOf(slot ?? slotInLink) ?? "");
    return slotInLink ? encodeURIComponent(value) : value;
  });
}

/**
 * @param {string} json A button's changes. A `rank` among them is a slot, whatever its number.
 * @param {(slot: string) => Slots[string]} valueOf
 */
function filledChanges(json, valueOf) {
  return JSON.stringify(JSON.parse(json), (key, value) => {
    if (key === "rank") return valueOf(key);
    return typeof value === "string" ? filledString(value, valueOf) : value;
  });
}

/** @param {string} markup A part of a page, as the server drew it */
export function nodesFrom(markup) {
  return [...new DOMParser().parseFromString(markup, "text/html").body.childNodes];
}
