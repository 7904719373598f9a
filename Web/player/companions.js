// Chapters and transcripts, as lines that seek, in the player and on an episode's page.
import { all, make, one } from "../browser/dom.js";
import { get } from "../server/api.js";
import { messageOf } from "../server/request.js";
import { clock } from "../text/format.js";
import { t } from "../text/words.js";
import { player } from "./player.js";

/** @param {Chapter[]} chapters */
export function drawChapters(chapters) {
  if (chapters.length === 0) return [make("p", { className: "hint" }, t("It is empty."))];
  return chapters.map(({ startSeconds, title }) => {
    const words = make("span", { dir: "auto" }, title);
    const button = make("button", { className: "line" }, make("small", {}, clock(startSeconds)), words);
    button.dataset.seek = String(startSeconds);
    return button;
  });
}

/**
 * Its script is fetched only when one is opened.
 * @param {string} id
 */
export async function drawTranscript(id) {
  return (await import("./transcript.js")).drawTranscript(id);
}

/** @param {HTMLElement} section */
async function fill(section) {
  const id = section.closest("[data-item]")?.getAttribute("data-item");
  const body = one("div", HTMLElement, section);
  if (!id || body.querySelector(":scope > :not(.error)")) return;
  body.replaceChildren(make("p", { className: "hint", ariaBusy: "true" }, t("Loading…")));
  try {
    const isTranscript = section.dataset.companion === "transcript";
    const lines = isTranscript ? await drawTranscript(id) : drawChapters(await get(`items/${id}/chapters`));
    body.replaceChildren(...lines);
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
    const isSelecting = section.contains(getSelection()?.anchorNode ?? null) && !getSelection()?.isCollapsed;
    const isFollowing = section.dataset.pane && !isSelecting && (!marked || isInView(marked, section));
    if (isFollowing) line?.scrollIntoView({ block: "center" });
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
