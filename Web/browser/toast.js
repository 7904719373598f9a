import { t } from "../text/words.js";
import { make, one } from "./dom.js";

const stepLimit = 30;

let timer = 0;
/**
 * What can be undone, the latest last. It is forgotten once a toast has timed out.
 * @type {{text: string, undo: () => void}[]}
 */
let steps = [];

/**
 * Says something for a few seconds.
 * @param {string} text
 * @param {() => void} [undo]
 */
export function toast(text, undo) {
  if (undo) steps = [...steps, { text, undo }].slice(-stepLimit);
  show(text, Boolean(undo));
}

/** Undoes the latest step, and offers the one before it. */
export function undoStep() {
  const step = steps.pop();
  const earlier = steps.at(-1);
  if (earlier) show(earlier.text, true);
  else one("#toast", HTMLElement).replaceChildren();
  step?.undo();
}

/**
 * @param {string} text
 * @param {boolean} offersUndo
 */
function show(text, offersUndo) {
  const area = one("#toast", HTMLElement);
  const hadFocus = area.contains(document.activeElement);
  area.replaceChildren(make("span", {}, text));
  if (offersUndo) {
    const button = area.appendChild(make("button", { onclick: undoStep }, t("Undo")));
    if (hadFocus) button.focus();
  }
  clearTimeout(timer);
  const expire = () => {
    area.replaceChildren();
    steps = [];
  };
  timer = setTimeout(expire, offersUndo ? 10000 : 5000);
}
