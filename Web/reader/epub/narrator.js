// Reads aloud from the top of the screen on: by the book's media overlays if it has any, or else by the browser.

import { toast } from "../../browser/toast.js";
import { player } from "../../player/player.js";
import { get } from "../../server/api.js";
import { messageOf } from "../../server/request.js";
import { paint } from "../text.js";
import { canSpeak, playClip, sentencesOf, speak } from "./voices.js";

/** @typedef {import("./leaf.js").Leaf} Leaf */
/** @typedef {{range: Range, element?: Element, clip?: Clip}} Passage */

export class Narrator {
  #view;
  #button;
  #hasOverlays;
  #audio = new Audio();
  /** @type {AbortController | undefined} */
  #reading;

  /**
   * @param {import("./view.js").EPUBView} view
   * @param {HTMLElement} button
   * @param {AbortSignal} signal
   */
  constructor(view, button, signal) {
    this.#view = view;
    this.#button = button;
    this.#hasOverlays = view.publication.readingOrder.some(({ overlayURL }) => overlayURL);
    button.hidden = !this.#hasOverlays && !canSpeak();
    signal.addEventListener("abort", () => this.#stop());
    player.addEventListener("state", () => player.isPlaying && this.#stop(), { signal });
  }

  toggle() {
    if (this.#reading) return this.#stop();
    if (player.isPlaying) player.pause();
    // An iPhone lets an element play later only if a tap has asked it to once.
    this.#audio.load();
    return this.#start();
  }

  /** For when the reader has gone elsewhere. */
  follow() {
    if (this.#reading) this.#start();
  }

  #stop() {
    this.#reading?.abort();
    this.#reading = undefined;
    this.#audio.pause();
    this.#button.ariaPressed = "false";
  }

  async #start() {
    this.#stop();
    const reading = new AbortController();
    this.#reading = reading;
    this.#button.ariaPressed = "true";
    try {
      await this.#read(reading.signal);
    } catch (error) {
      if (!reading.signal.aborted) toast(messageOf(error));
    }
    if (this.#reading === reading) this.#stop();
  }

  /** @param {AbortSignal} signal */
  async #read(signal) {
    do {
      for (const leaf of this.#view.surfaces) {
        const passages = await this.#passagesOf(leaf);
        const first = passages.findIndex((passage) => this.#hasNotPassed(passage));
        for (const passage of first < 0 ? [] : passages.slice(first)) {
          signal.throwIfAborted();
          await this.#readPassage(leaf, passage, signal);
        }
      }
      signal.throwIfAborted();
    } while (await this.#view.skipAhead(({ overlayURL }) => overlayURL || !this.#hasOverlays));
  }

  /**
   * @param {Leaf} leaf
   * @returns {Promise<Passage[]>}
   */
  async #passagesOf(leaf) {
    if (!this.#hasOverlays) return sentencesOf(leaf.text).map((range) => ({ range }));
    const { overlayURL } = leaf.entry;
    /** @type {Clip[]} */
    const clips = overlayURL ? await get(overlayURL.replace("/api/v1/", "")) : [];
    return clips.map((clip) => {
      const element = leaf.element(clip.anchor) ?? leaf.document.body;
      const range = leaf.document.createRange();
      range.selectNode(element);
      return { range, element, clip };
    });
  }

  /** @param {Passage} passage */
  #hasNotPassed({ range }) {
    const { flow } = this.#view;
    if (!flow || flow.position < 1) return true;
    const last = [...range.getClientRects()].findLast(({ width }) => width > 0);
    return last !== undefined && flow.positionOfBox(last) >= flow.position - 2;
  }

  /**
   * @param {Leaf} leaf
   * @param {Passage} passage
   * @param {AbortSignal} signal
   */
  async #readPassage(leaf, { range, element, clip }, signal) {
    const { flow, publication } = this.#view;
    const box = [...range.getClientRects()].find(({ width }) => width > 0);
    // One that began on the page before is not worth turning back for.
    if (flow && box && flow.positionOfBox(box) > flow.position) this.#view.keepUpWith(flow.positionOfBox(box));

    const classes = (/** @type {string | undefined} */ list) => list?.split(/\s+/).filter(Boolean) ?? [];
    const active = element ? classes(publication.activeClass) : [];
    const mark = (/** @type {boolean} */ isRead) => {
      for (const name of active) element?.classList.toggle(name, isRead);
      for (const name of classes(publication.playbackActiveClass)) leaf.text.root.classList.toggle(name, isRead);
      if (leaf.box.isConnected) paint(leaf.window, "spoken", isRead && active.length === 0 ? [range] : []);
    };
    mark(true);
    const language = range.startContainer.parentElement?.closest("[lang]")?.getAttribute("lang");
    try {
      if (clip?.audioURL) await playClip(this.#audio, clip, signal);
      else await speak(range, language ?? publication.language, signal);
    } finally {
      mark(false);
    }
  }
}
