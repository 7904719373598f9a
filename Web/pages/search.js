// Search as you type. Each group has its own request, and only its newest one may fill it.
import { all, make, on, one } from "../browser/dom.js";
import { isOnline } from "../server/connection.js";
import { messageOf } from "../server/request.js";
import { t } from "../text/words.js";
import { load, withParameters } from "./load.js";
import { morph } from "./morph.js";
import { setAddress, visit } from "./navigation.js";
import { view } from "./view.js";

const pause = 600;
const shortestForServices = 4;

/** @type {WeakMap<HTMLElement, AbortController>} */
const requests = new WeakMap();
let timer = 0;

/**
 * A link may hold a password, so it is added and never searched for.
 * @param {string} text
 */
function isLink(text) {
  return /^([a-z]+:\/\/|www\.|@\S|(m\.)?youtube\.com\/|youtu\.be\/|unsplash\.com\/)\S*$/i.test(text);
}

function box() {
  return one("#search input", HTMLInputElement);
}

/** @param {boolean} isSubmitted */
function search(isSubmitted) {
  const text = isLink(box().value.trim()) ? "" : box().value.trim();
  setAddress(withParameters(view().dataset.source ?? "/search", { q: text || null, in: null }));
  clearTimeout(timer);
  for (const group of all("[data-pace]")) {
    requests.get(group)?.abort();
    group.hidden = !text;
    if (!text) fill(group);
    else if (isSubmitted || group.dataset.pace === "everyKey") ask(group, text);
    else fill(group, offer(t("Search {source}", { source: group.ariaLabel ?? "" })));
  }
  if (!isSubmitted) askAfterPause(text);
}

/** @param {string} text */
function askAfterPause(text) {
  if ([...text].length < shortestForServices) return;
  const groups = all("[data-pace=afterPause]").filter((group) => group.querySelector("[data-ask]"));
  timer = setTimeout(() => groups.filter((group) => group.isConnected).forEach((group) => ask(group, text)), pause);
}

/**
 * @param {HTMLElement} group
 * @param {string} text
 */
async function ask(group, text) {
  requests.get(group)?.abort();
  const controller = new AbortController();
  requests.set(group, controller);
  if (group.dataset.pace !== "everyKey") {
    fill(group, make("p", { className: "hint", ariaBusy: "true" }, t("Searching…")));
  }
  try {
    const source = group.dataset.key ?? "";
    const { page } = await load(withParameters("/search", { q: text, in: source }), controller.signal);
    if (controller.signal.aborted) return;
    const results = page.querySelector(`[data-key="${source}"] > div`);
    if (!results) return location.reload();
    morph(one(":scope > div", HTMLElement, group), results);
    document.dispatchEvent(new Event("satchel:updated"));
  } catch (error) {
    if (controller.signal.aborted) return;
    if (!isOnline && isSecureContext && group.isConnected) return searchOffline(box());
    fill(group, make("p", { className: "error" }, messageOf(error)), offer(t("Try again")));
  }
}

/** @param {HTMLInputElement} old It may be typed in while the other page is drawn. */
async function searchOffline(old) {
  await visit(withParameters("/search", { q: old.value }), "replace");
  const field = document.querySelector("#offline-search input");
  if (!(field instanceof HTMLInputElement)) return;
  field.value = old.value;
  field.setSelectionRange(old.value.length, old.value.length);
  field.form?.requestSubmit();
}

/**
 * @param {HTMLElement} group
 * @param {Node[]} content
 */
function fill(group, ...content) {
  one(":scope > div", HTMLElement, group).replaceChildren(...content);
}

/** @param {string} label */
function offer(label) {
  const link = make("a", { className: "hint", href: "/search" }, label);
  link.dataset.ask = "";
  return link;
}

/**
 * The form is shown, so that a private feed's password can be added to it.
 * @param {string} url
 */
function add(url) {
  box().value = "";
  search(false);
  one("#add", HTMLDetailsElement).open = true;
  one("#add [name=url]", HTMLInputElement).value = url;
  one("#add button", HTMLButtonElement).click();
}

export function startSearch() {
  on("input", "#search", () => search(false));
  on("submit", "#search", (_, event) => {
    if (event.submitter?.matches("[formaction]:not([aria-current])")) return;
    event.preventDefault();
    if (isLink(box().value.trim())) add(box().value.trim());
    else search(true);
  });
  on("paste", "#search", (_, event) => {
    const text = event.clipboardData?.getData("text").trim() ?? "";
    if (!isLink(text)) return;
    event.preventDefault();
    add(text);
  });
  on("click", "[data-ask]", (link, event) => {
    event.preventDefault();
    const group = link.closest("section");
    if (group) ask(group, box().value.trim());
  });
  // Scrolling puts a phone's keyboard away.
  on("touchmove", "main:has(.search)", (_, event) => {
    const input = one(".search input", HTMLInputElement);
    if (event.target !== input) input.blur();
  });
  document.addEventListener("satchel:refreshed", () => {
    for (const group of all("[data-pace=everyKey]:not([hidden])")) ask(group, box().value.trim());
  });
  document.addEventListener("satchel:arrived", () => document.getElementById("search") && askAfterPause(box().value));
}
