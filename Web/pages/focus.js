// Keeps the keyboard's place when the control that has it leaves the page.

import { all } from "../browser/dom.js";
import { rowsOf } from "./batches.js";

/**
 * If the focus is lost meanwhile, it goes to the same control of the next row, or else of the one before.
 * Outside a list of items it goes to the start of the page's content.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const control = document.activeElement;
  const row = control?.closest("main li[data-item]");
  const list = row?.parentElement?.matches(".batch") ? document.querySelector("[data-list]") : row?.parentElement;
  if (!(control instanceof HTMLElement)) return change();
  if (!row || !list) {
    change();
    const isLost = !control.isConnected && document.activeElement === document.body;
    if (isLost) all("main")[0]?.focus({ preventScroll: true });
    return;
  }
  const rows = rowsOf(list);
  const neighbours = [...rows.slice(rows.indexOf(row) + 1), ...rows.slice(0, rows.indexOf(row)).reverse()];
  const place = controlsOf(row).indexOf(control);
  change();
  // A row that has moved to another part of its list has lost the focus on the way.
  if (isShown(control)) return control.focus({ preventScroll: true });
  const heir = [row, ...neighbours].find((it) => it.matches("[data-item]") && isShown(it));
  const controls = heir ? controlsOf(heir) : all("main");
  (controls[place] ?? controls.at(-1))?.focus({ preventScroll: true });
}

/** @param {Element} element */
function isShown(element) {
  return element.isConnected && !element.closest("[hidden]");
}

/** @param {Element} row */
function controlsOf(row) {
  return all("a[href], button", row);
}
