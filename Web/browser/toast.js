import { t } from "../text/words.js";
import { make, one } from "./dom.js";

let timer = 0;

/**
 * Says something for a few seconds.
 * @param {string} text
 * @param {() => void} [undo]
 */
export function toast(text, undo) {
  const area = one("#toast", HTMLElement);
  const hide = () => area.replaceChildren();
  area.replaceChildren(make("span", {}, text));
  if (undo) {
    const button = make("button", {}, t("Undo"));
    button.addEventListener("click", hide);
    button.addEventListener("click", undo);
    area.append(button);
  }
  clearTimeout(timer);
  timer = setTimeout(hide, undo ? 10000 : 5000);
}
