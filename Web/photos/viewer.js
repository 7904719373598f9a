// Shows a page's photos on the whole screen, one at a time, with their credits.

import { all, icon, make } from "../browser/dom.js";
import { t } from "../text/words.js";
import { Zoom } from "./zoom.js";

/**
 * @param {HTMLElement} opener One of the page's buttons that have a `data-large`
 */
export function showViewer(opener) {
  const openers = all("[data-large]:not([hidden] *)", opener.closest("ul, article") ?? document);
  let index = openers.indexOf(opener);
  const stage = make("div", { className: "stage" });
  const caption = make("figcaption", { ariaLive: "polite" });
  const zoom = new Zoom(stage, turn);
  const previous = button("chevron-left", t("Previous photo"), () => turn(-1));
  const next = button("chevron-right", t("Next photo"), () => turn(1));
  const tools = make(
    "header",
    {},
    button("close", t("Close"), () => dialog.close()),
    button("minus", t("Zoom out"), () => zoom.multiply(1 / 2)),
    button("plus", t("Zoom in"), () => zoom.multiply(2)),
    ...(openers.length > 1 ? [previous, next] : []),
  );
  /** @type {HTMLDialogElement} */
  const dialog = make("dialog", { id: "viewer", ariaLabel: t("Photo") }, tools, make("figure", {}, stage, caption));

  /** @param {number} step */
  function turn(step) {
    const shown = openers[index + step];
    if (!shown) return;
    index += step;
    previous.ariaDisabled = String(index === 0);
    next.ariaDisabled = String(index === openers.length - 1);
    const { picture, credit } = partsOf(shown);
    stage.replaceChildren(picture, make("p", { className: "gone" }, t("The image is no longer at its source.")));
    caption.replaceChildren(...credit);
    zoom.reset(picture);
  }

  dialog.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) turn(step);
    // The player's keys must not act behind it.
    event.stopPropagation();
  });
  caption.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement && !target.target) dialog.close();
  });
  addEventListener("popstate", () => dialog.close(), { once: true });
  dialog.addEventListener("close", () => {
    dialog.remove();
    openers[index]?.focus();
  });
  turn(0);
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * The picture and the credit that the page has beside an opener.
 * @param {HTMLElement} opener
 */
function partsOf(opener) {
  const holder = opener.closest("li, article") ?? opener;
  const small = holder.querySelector("img");
  const picture = make("img", { src: opener.dataset.large, alt: small?.alt ?? "", draggable: false });
  // An original can be too large for the server to pass on, or be gone while its thumbnail is not.
  if (small) picture.addEventListener("error", () => (picture.src = small.src), { once: true });
  const href = holder.querySelector(":scope > a")?.getAttribute("href");
  const title = href ? make("a", { href }, picture.alt) : picture.alt;
  const byline = [...(holder.querySelector(":scope > small, .by")?.childNodes ?? [])].map((it) => it.cloneNode(true));
  return { picture, credit: [make("b", { dir: "auto" }, title), make("span", {}, ...byline)] };
}

/**
 * @param {string} symbol
 * @param {string} title
 * @param {() => unknown} onclick
 */
function button(symbol, title, onclick) {
  return make("button", { className: "round", title, ariaLabel: title, onclick }, icon(symbol));
}
