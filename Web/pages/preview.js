// The top of an item's page, made from its row while the rest is on its way.

import { all, one } from "../browser/dom.js";

/**
 * Nothing unless the link leads from a row or a tile to its own item.
 * @param {HTMLElement} link
 */
export function previewFrom(link) {
  const row = link.closest("li[data-item]");
  const id = row?.getAttribute("data-item");
  const title = row?.querySelector(".title, b")?.textContent;
  if (!row || !title || link.getAttribute("href") !== `/items/${id}`) return undefined;

  const template = one("#preview", HTMLTemplateElement);
  const view = one("#view", HTMLElement, document.importNode(template.content, true));
  const copies = (/** @type {string} */ selector) => all(selector, row).slice(0, 1).map((it) => it.cloneNode(true));
  one("article", HTMLElement, view).dataset.item = id ?? "";
  one("h1", HTMLElement, view).textContent = title;
  one(".by", HTMLElement, view).textContent = row.querySelector(".facts")?.textContent ?? "";
  one(".hero", HTMLElement, view).prepend(...copies(".art"));
  one(".toolbar", HTMLElement, view).prepend(...copies("[data-play]"));
  return { view, title: `${title} · Satchel` };
}
