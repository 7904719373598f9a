// Starts and ends the check-in form, and maps, whose scripts are fetched only when one is shown.

import { all, on, one } from "../browser/dom.js";
import { locate } from "../browser/locate.js";
import { toast } from "../browser/toast.js";
import { messageOf } from "../server/request.js";
import { t } from "../text/words.js";
import { startForm } from "./checkin.js";

/** @type {Map<HTMLElement, AbortController>} */
const running = new Map();

function sync() {
  const present = all("[data-map], form.checkin");
  for (const [element, session] of running) {
    if (present.includes(element)) continue;
    session.abort();
    running.delete(element);
  }
  for (const element of present.filter((element) => !running.has(element))) {
    const session = new AbortController();
    running.set(element, session);
    if (element instanceof HTMLFormElement) startForm(element, session.signal);
    else startMap(element, session.signal).catch(() => (element.hidden = true));
  }
}

/**
 * @param {HTMLElement} frame
 * @param {AbortSignal} signal
 */
async function startMap(frame, signal) {
  await (await import("../places/map.js")).showMap(frame, signal);
}

/**
 * Distances are from the device or, if it will not say where it is, from the middle of the map.
 * @param {HTMLSelectElement} menu
 */
async function chooseDistance(menu) {
  const near = one("#place-filters [name=near]", HTMLInputElement);
  menu.ariaBusy = "true";
  try {
    near.value = menu.value && Object.values(await locate()).join(",");
  } catch (error) {
    near.value ||= all("[data-map=places]")[0]?.dataset.middle ?? "";
    const reason = messageOf(error);
    toast(near.value ? t("{reason} Distances are from the point on the map.", { reason }) : reason);
    if (!near.value) menu.value = "";
  }
  menu.ariaBusy = null;
  menu.form?.requestSubmit();
}

/**
 * A computer has no maps app to count on, and keeps the link's own page.
 * @param {HTMLElement} link
 */
function pointAtMapsApp(link) {
  const position = link.dataset.directions?.replace(" ", "");
  const { userAgent } = navigator;
  if (/Android/.test(userAgent)) link.setAttribute("href", `geo:${position}?q=${position}`);
  if (/iPhone|iPad|Macintosh/.test(userAgent)) link.setAttribute("href", `https://maps.apple.com/?daddr=${position}`);
}

export function startPlaces() {
  document.addEventListener("satchel:updated", sync);
  // The event cannot be cancelled, so it is stopped before the handler that submits any menu's form.
  const distanceChanged = (/** @type {Event} */ event) => {
    if (!(event.target instanceof HTMLSelectElement) || event.target.name !== "within") return;
    event.stopPropagation();
    chooseDistance(event.target);
  };
  document.addEventListener("change", distanceChanged, { capture: true });
  on("click", "[data-directions]", pointAtMapsApp);
}
