// Ticks the rows of a list, and counts them.

import { all, on } from "../browser/dom.js";
import { loadMore } from "./lists.js";

/** How many further pages of rows All loads. */
const pageLimit = 40;

/** @param {Element} source */
async function selectAll(source) {
  for (let pages = 0; pages <= pageLimit; pages++) {
    const checked = source.matches(":checked");
    for (const box of all("li:not([hidden]) > [form=bulk]")) Object.assign(box, { checked });
    countSelected();
    const more = all(".more")[0];
    if (!checked || !more || !source.isConnected || pages === pageLimit) return;
    await loadMore(more);
  }
}

function countSelected() {
  const output = document.querySelector("#bulk output");
  const count = all("[form=bulk]:checked").length;
  const text = count > 0 ? `(${count})` : "";
  // A screen reader says it again whenever it is written.
  if (output && output.textContent !== text) output.textContent = text;
}

export function startSelecting() {
  document.addEventListener("satchel:updated", countSelected);
  on("change", "[data-select-all]", selectAll);
  on("change", "[form=bulk]", countSelected);
  on("click", "main:has(.select[open]) li:has(> [form=bulk])", (row, event) => {
    if (event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    all("[form=bulk]", row)[0]?.click();
  });
}
