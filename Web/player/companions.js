// Chapters and transcripts, as lines that seek, in the player and on an episode's page.
import { all, make, one } from "../browser/dom.js";
import { get } from "../server/api.js";
import { messageOf } from "../server/request.js";
import { clock } from "../text/format.js";
import { t } from "../text/words.js";
import { player } from "./player.js";

/** @typedef {{startSeconds?: number, title?: string, speaker?: string, text?: string}} Line */

/** @param {Line[]} lines */
export function drawLines(lines) {
  if (lines.length === 0) return [make("p", { className: "hint" }, t("It is empty."))];
  return lines.map(({ startSeconds, title, speaker, text }) => {
    const words = make("span", { dir: "auto" }, speaker ? make("b", {}, `${speaker} `) : "", title ?? text ?? "");
    if (startSeconds === undefined) return make("p", { className: "line" }, words);
    const button = make("button", { className: "line" }, make("small", {}, clock(startSeconds)), words);
    button.dataset.seek = String(startSeconds);
    return button;
  });
}

/** @param {HTMLElement} section */
async function fill(section) {
  const id = section.closest("[data-item]")?.getAttribute("data-item");
  const body = one("div", HTMLElement, section);
  if (!id || body.querySelector(":scope > :not(.error)")) return;
  body.replaceChildren(make("p", { className: "hint", ariaBusy: "true" }, t("Loading…")));
  try {
    body.replaceChildren(...drawLines(await get(`items/${id}/${section.dataset.companion}`)));
    markCurrentLines();
  } catch (error) {
    body.replaceChildren(make("p", { className: "error" }, messageOf(error)));
  }
}

function markCurrentLines() {
  const onPage = `[data-item="${player.item?.id}"] > [data-companion][open]`;
  const inPlayer = "#player[open] :is([data-pane=chapters], [data-pane=transcript]):not([hidden])";
  for (const section of all(`${onPage}, ${inPlayer}`)) {
    const line = all("[data-seek]", section).findLast((it) => Number(it.dataset.seek) <= player.position + 0.25);
    const marked = section.querySelector("[aria-current]") ?? undefined;
    if (marked === line) continue;
    marked?.removeAttribute("aria-current");
    line?.setAttribute("aria-current", "true");
    // A pane follows the sound, unless it has been scrolled away from it.
    if (section.dataset.pane && (!marked || isInView(marked, section))) line?.scrollIntoView({ block: "center" });
  }
}

/**
 * @param {Element} line
 * @param {Element} pane
 */
function isInView(line, pane) {
  const inner = line.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  return inner.bottom > outer.top && inner.top < outer.bottom;
}

export function startCompanions() {
  // "toggle" does not bubble.
  const opened = (/** @type {Event} */ { target }) => {
    if (target instanceof HTMLElement && target.matches("[data-companion][open]")) fill(target);
  };
  document.addEventListener("toggle", opened, { capture: true });
  for (const type of ["state", "pane"]) player.addEventListener(type, markCurrentLines);
}
