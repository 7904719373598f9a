// A list of choices that rises from the bottom of the screen, within reach of a thumb.

import { t } from "../text/words.js";
import { icon, make } from "./dom.js";

/**
 * Pressing a button or a link in it closes it, except for the button of a form of its own.
 * @param {string} title
 * @param {Node[]} content
 */
export function showSheet(title, content) {
  document.getElementById("sheet")?.remove();
  const close = make("button", { className: "round", title: t("Close") }, icon("close"));
  const header = make("header", {}, make("h2", { dir: "auto", id: "sheet-title" }, title), close);
  const sheet = make("dialog", { id: "sheet" }, make("div", {}, header, ...content));
  sheet.setAttribute("aria-labelledby", "sheet-title");
  // The long press that opens it ends with a click, which must choose nothing.
  let hasBeenTouched = false;
  for (const type of ["pointerdown", "keydown"]) sheet.addEventListener(type, () => (hasBeenTouched = true));
  const onClick = (/** @type {MouseEvent} */ event) => {
    const target = event.target instanceof Element ? event.target : sheet;
    if (!hasBeenTouched && event.detail > 0) event.preventDefault();
    else if (target === sheet || (target.closest("button, a") && !target.closest("form"))) sheet.close();
  };
  sheet.addEventListener("click", onClick, { capture: true });
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

/**
 * @param {string} symbol
 * @param {string} label
 * @param {() => unknown} choose
 */
export function choice(symbol, label, choose) {
  const button = make("button", { className: "choice" }, icon(symbol), label);
  button.addEventListener("click", (event) => event.defaultPrevented || choose());
  return button;
}
