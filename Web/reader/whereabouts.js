// Says where in the book the reader is, and takes them elsewhere: the contents, the slider and the way back.

import { all, make, one } from "../browser/dom.js";
import { t } from "../text/words.js";
import { placeAt } from "./sections.js";

/** The slider's range. */
const steps = 1000;

/**
 * Returns the command that opens the contents.
 * @param {HTMLElement} frame
 * @param {BookView} view
 * @param {import("./journey.js").Journey} journey
 * @param {Listen} listen
 */
export function startWhereabouts(frame, view, journey, listen) {
  const dialog = one("[data-panel=contents]", HTMLDialogElement, frame);
  const list = one("[data-tab=contents]", HTMLElement, dialog);
  const slider = one("footer input", HTMLInputElement, frame);
  const write = (/** @type {string} */ name, text = "") => {
    for (const element of all(`[data-status=${name}]`, frame)) element.textContent = text;
  };

  one("footer", HTMLElement, frame).dir = view.rightToLeft ? "rtl" : "ltr";
  view.addEventListener("arrived", () => {
    const { heading, place, remainder } = view.status;
    slider.valueAsNumber = view.progress * steps;
    slider.ariaValueText = place;
    write("heading", heading?.title);
    write("place", place);
    write("remainder", remainder);
  });
  journey.addEventListener("changed", () => (one("[data-panel=origin]", HTMLElement, frame).hidden = !journey.origin));
  listen(slider, "change", () => journey.goTo(placeAt(view.sizes, slider.valueAsNumber / steps)));

  listen(list, "click", ({ target }) => {
    const heading = target instanceof HTMLElement && view.contents[Number(target.dataset.entry)];
    if (!heading) return undefined;
    dialog.close();
    return journey.goTo({ section: heading.section, anchor: heading.anchor });
  });
  listen(dialog, "submit", (event) => {
    event.preventDefault();
    dialog.close();
    return journey.goTo({ section: one("[name=page]", HTMLInputElement, dialog).valueAsNumber - 1 });
  });
  listen(dialog, "click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.opensTab) showTab(dialog, target.dataset.opensTab);
  });
  dialog.querySelector("[name=page]")?.setAttribute("max", String(view.sizes.length));

  return () => {
    const current = view.status.heading;
    const entries = view.contents.map((heading, index) => entry(heading, index, heading === current));
    const none = make("p", { className: "hint" }, t("This book has no table of contents."));
    list.replaceChildren(...(entries.length > 0 ? entries : [none]));
    showTab(dialog, "contents");
    dialog.showModal();
    const [marked] = all("[aria-current]", list);
    marked?.focus();
    marked?.scrollIntoView({ block: "center" });
  };
}

/**
 * @param {HTMLElement} dialog
 * @param {string} name
 */
function showTab(dialog, name) {
  for (const tab of all("[data-tab]", dialog)) tab.hidden = tab.dataset.tab !== name;
  for (const button of all("[data-opens-tab]", dialog)) button.ariaPressed = String(button.dataset.opensTab === name);
}

/**
 * @param {Heading} heading
 * @param {number} index
 * @param {boolean} isCurrent
 */
function entry({ title, depth }, index, isCurrent) {
  const button = make("button", { dir: "auto" }, title);
  button.dataset.entry = String(index);
  button.style.paddingInlineStart = `${Math.min(depth, 5) * 18}px`;
  if (isCurrent) button.setAttribute("aria-current", "true");
  return button;
}
