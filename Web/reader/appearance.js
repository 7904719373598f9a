// How books look on this device. Each choice is a field of the Appearance panel, and is kept under its name.

import { withStorage } from "../browser/storage.js";

/** An empty value leaves it to the publisher. */
const defaults = {
  "type-size": "19",
  theme: "auto",
  typeface: "",
  "line-height": "",
  margins: "normal",
  alignment: "",
  flow: "pages",
  fit: "page",
};

/** @typedef {keyof typeof defaults} Choice */

/** It holds for this visit even if the browser stores nothing. */
export const appearance = { ...defaults };
for (const name of /** @type {Choice[]} */ (Object.keys(defaults))) {
  appearance[name] = withStorage((storage) => storage.getItem(`satchel:${name}`)) ?? defaults[name];
}

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/**
 * @param {Choice} name
 * @param {string} value
 */
export function choose(name, value) {
  appearance[name] = value;
  withStorage((storage) => storage.setItem(`satchel:${name}`, value));
}

export function isDark() {
  return appearance.theme === "auto" ? darkScheme.matches : appearance.theme === "dark";
}

/** In pixels. */
export function typeSize() {
  return Number(appearance["type-size"]) || Number(defaults["type-size"]);
}

/** @param {number} step */
export function stepTypeSize(step) {
  choose("type-size", String(Math.min(Math.max(typeSize() + step * 2, 13), 45)));
}

/**
 * @param {HTMLElement} frame
 * @param {BookView} view
 * @param {Listen} listen
 */
export function startAppearance(frame, view, listen) {
  for (const menu of frame.querySelectorAll("select")) {
    const name = /** @type {Choice} */ (menu.name);
    menu.value = appearance[name];
    listen(menu, "change", () => {
      choose(name, menu.value);
      frame.dataset.theme = appearance.theme;
      return view.refit();
    });
  }
  listen(darkScheme, "change", () => view.refit());
}
