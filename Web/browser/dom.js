import { t } from "../text/words.js";

/**
 * An element that the page must have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function one(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`${selector} is missing`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {HTMLElement[]}
 */
export function all(selector, root = document) {
  return [...root.querySelectorAll(selector)].flatMap((element) => (element instanceof HTMLElement ? element : []));
}

/**
 * Handles an event on whatever matches the selector, now or later, unless an earlier handler has taken it.
 * @template {keyof DocumentEventMap} K
 * @param {K} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[K]) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element ? event.target.closest(selector) : null;
    if (element instanceof HTMLElement && !event.defaultPrevented) handle(element, event);
  });
}

/**
 * Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} id */
export function elementsOf(id) {
  return all(`[data-item="${CSS.escape(id)}"]`);
}

/** @param {string} name A symbol of `icons.svg` */
export function icon(name) {
  return make("i", { className: `icon icon-${name}` });
}

/** @type {Map<string, Promise<unknown>>} */
const files = new Map();

/**
 * Adds a script or a style sheet to the page, once.
 * @param {string} url
 */
export function loadFile(url) {
  const load = (/** @type {() => void} */ onload, /** @type {(error: Error) => void} */ reject) => {
    const onerror = () => {
      files.delete(url);
      reject(new Error(t("{url} could not be loaded.", { url })));
    };
    const isStyle = url.endsWith(".css");
    const element = isStyle ? make("link", { rel: "stylesheet", href: url }) : make("script", { src: url });
    document.head.append(Object.assign(element, { onload, onerror }));
  };
  if (!files.has(url)) files.set(url, new Promise((resolve, reject) => load(() => resolve(url), reject)));
  return files.get(url);
}
