// One document of an EPUB, in a frame of its own so that its styles cannot reach the app.

import { make } from "../../browser/dom.js";
import { get } from "../../server/api.js";
import { messageOf, request } from "../../server/request.js";
import { t } from "../../text/words.js";
import { SectionText } from "../text.js";

export class Leaf {
  /** @type {SectionText | undefined} */
  #text;

  /**
   * It is loaded, but neither laid out nor shown. If it cannot be had, the leaf says why.
   * @param {SpineEntry} entry
   * @param {HTMLElement} parent Where it stays, since a frame that is moved loads again
   */
  static async load(entry, parent) {
    const box = parent.appendChild(make("div", { className: "page", hidden: true }));
    let frame = entry.isPlain ? undefined : await loadFrame(box, entry.url);
    if (frame?.contentDocument?.contentType !== "application/xhtml+xml") {
      const content = await plainContent(entry).catch((error) => [make("p", { role: "alert" }, messageOf(error))]);
      frame = await loadFrame(box, "about:blank");
      frame.contentDocument?.body.append(...content);
    }
    return new Leaf(entry, box, frame);
  }

  /**
   * @param {SpineEntry} entry
   * @param {HTMLElement} box
   * @param {HTMLIFrameElement} frame
   */
  constructor(entry, box, frame) {
    this.entry = entry;
    this.section = entry.section;
    this.box = box;
    this.frame = frame;
    this.window = /** @type {Surface["window"]} */ (frame.contentWindow);
    this.document = this.window.document;
  }

  get text() {
    this.#text ??= new SectionText(this.document.documentElement);
    return this.#text;
  }

  /**
   * @param {string | undefined} anchor
   * @returns {Element | undefined}
   */
  element(anchor) {
    if (!anchor) return undefined;
    const name = CSS.escape(anchor);
    const named = () => this.document.querySelector(`a[name="${name}"], [data-anchor="${name}"]`);
    return this.document.getElementById(anchor) ?? named() ?? undefined;
  }

  /**
   * Gives its document a size in its own pixels, and magnifies it.
   * @param {number} width
   * @param {number} height
   * @param {number} scale
   */
  setSize(width, height, scale) {
    Object.assign(this.frame.style, { width: `${width}px`, height: `${height}px`, transform: `scale(${scale})` });
    Object.assign(this.box.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    this.box.hidden = false;
    // Until this page is laid out, the frame's own has the old size.
    this.frame.getBoundingClientRect();
  }

  /** @param {boolean} isShown Otherwise it stays laid out, out of sight. */
  setShown(isShown) {
    this.box.classList.toggle("shown", isShown);
    if (isShown) return;
    for (const media of this.document.querySelectorAll("audio, video")) /** @type {HTMLMediaElement} */ (media).pause();
    this.window.getSelection()?.removeAllRanges();
  }
}

/**
 * The text of a document that is not on the screen.
 * @param {SpineEntry} entry
 */
export async function fetchText(entry) {
  if (entry.isPlain) return new SectionText(make("div", {}, ...(await plainContent(entry))));
  // Unlike `request`, this lets the service worker answer from the pack.
  const response = await fetch(entry.url);
  if (!response.ok) throw new Error(t("The server answered HTTP {status}.", { status: response.status }));
  // This page's policy would complain of each style. In text, the server has escaped both `<` and `"`.
  const xhtml = (await response.text()).replace(/<style[^]*?<\/style>| style="[^"]*"/g, "");
  const { documentElement } = new DOMParser().parseFromString(xhtml, "application/xhtml+xml");
  return new SectionText(documentElement);
}

/**
 * @param {HTMLElement} box
 * @param {string} src
 * @returns {Promise<HTMLIFrameElement>}
 */
function loadFrame(box, src) {
  const frame = make("iframe", { src, title: t("Text of the book") });
  // Without `allow-scripts`, WebKit would deliver no events to the reader. The document's policy forbids scripts.
  frame.setAttribute("sandbox", "allow-same-origin allow-scripts");
  return new Promise((resolve) => {
    frame.addEventListener("load", () => resolve(frame), { once: true });
    box.replaceChildren(frame);
  });
}

/**
 * The server has made it inert.
 * @param {SpineEntry} entry
 */
async function plainContent({ url, isPlain }) {
  if (isPlain) {
    const { html } = await get(url.replace("/api/v1/", ""));
    return [...new DOMParser().parseFromString(`<body>${html}`, "text/html").body.childNodes];
  }
  // A frame does not say why it has failed, but the server does.
  await request(url);
  throw new Error(t("This part of the book cannot be shown."));
}
