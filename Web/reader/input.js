// Keys, taps, swipes and the wheel, in the reader and in a book's frames alike.

import { one } from "../browser/dom.js";

/** The share of the width, at each side, in which a tap turns the page. */
const tapZone = 0.25;
/** In pixels. */
const swipeDistance = 50;
const wheelDistance = 60;
/** In milliseconds. A wheel that has rested so long begins a new gesture. */
const wheelRest = 200;

export class Input {
  #sheet;
  #view;
  #commands;
  #listen;
  /** @type {Record<string, string>} */
  #keys;
  /** The commands for going towards each side. */
  #left;
  #right;

  /**
   * @param {HTMLElement} frame
   * @param {BookView} view
   * @param {Commands} commands
   * @param {Listen} listen
   */
  constructor(frame, view, commands, listen) {
    this.#sheet = one(".sheet", HTMLElement, frame);
    this.#view = view;
    this.#commands = commands;
    this.#listen = listen;
    this.#left = view.rightToLeft ? "next" : "previous";
    this.#right = view.rightToLeft ? "previous" : "next";
    this.#keys = {
      ArrowLeft: this.#left,
      ArrowRight: this.#right,
      PageUp: "previous",
      PageDown: "next",
      " ": "next",
      Escape: "showBars",
      "-": "smaller",
      "+": "larger",
      "=": "larger",
      "/": "find",
      b: "bookmark",
      c: "contents",
      n: "note",
    };
    listen(document.body, "keydown", (event) => this.#pressed(event));
  }

  /**
   * @param {HTMLElement | Document} target The sheet, or the document in a frame
   * @param {(click: MouseEvent) => boolean} takesClick Whether something under it has dealt with it
   */
  follow(target, takesClick) {
    if (target !== this.#sheet) this.#listen(target, "keydown", (event) => this.#pressed(event));
    this.#followTaps(target, takesClick);
    this.#followSwipes(target);
    this.#followWheel(target);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const own = `input, select, textarea, audio, video, dialog *${event.key === " " ? ", button" : ""}`;
    const isTaken = event.metaKey || event.ctrlKey || event.altKey || elementOf(event)?.matches(own);
    const isBackwards = event.key === " " && event.shiftKey;
    const command = !isTaken && this.#commands[isBackwards ? "previous" : (this.#keys[event.key] ?? "")];
    if (!command) return undefined;
    event.preventDefault();
    return command();
  }

  /**
   * @param {HTMLElement | Document} target
   * @param {(click: MouseEvent) => boolean} takesClick
   */
  #followTaps(target, takesClick) {
    let press = { isTouch: false, endsSelection: false };
    this.#listen(target, "pointerdown", (event) => {
      press = { isTouch: event.pointerType !== "mouse", endsSelection: hasSelection(event) };
    });
    this.#listen(target, "click", (event) => {
      const isOnControl = elementOf(event)?.closest("audio, video, summary, input, select, textarea, label");
      if (takesClick(event) || isOnControl || press.endsSelection || hasSelection(event)) return undefined;
      // A mouse turns pages only from the margins, since a click on the text may be the first of two.
      const mayTurn = !this.#view.scrollAxis && (press.isTouch || event.target === this.#sheet);
      const across = screenX(event) / innerWidth;
      if (mayTurn && across < tapZone) return this.#commands[this.#left]?.();
      if (mayTurn && across > 1 - tapZone) return this.#commands[this.#right]?.();
      return this.#commands.toggleBars?.();
    });
  }

  /** @param {HTMLElement | Document} target */
  #followSwipes(target) {
    /** @type {{touch: Touch, screen: string} | undefined} */
    let start;
    this.#listen(target, "touchstart", (event) => {
      const { touches } = event;
      const [touch] = touches;
      const isAlone = touches.length === 1 && !elementOf(event)?.closest("math[data-satchel-wide], audio, video");
      start = touch && isAlone ? { touch, screen: this.#scrollState() } : undefined;
    });
    this.#listen(target, "touchend", (event) => {
      const [end] = event.changedTouches;
      // A drag that has scrolled or selected something, or that pans a magnified page, means nothing more.
      const isZoomed = (visualViewport?.scale ?? 1) > 1.05;
      if (!start || !end || start.screen !== this.#scrollState() || hasSelection(event) || isZoomed) return undefined;
      return this.#pushed(start.touch.clientX - end.clientX, start.touch.clientY - end.clientY, swipeDistance);
    });
  }

  /** @param {HTMLElement | Document} target */
  #followWheel(target) {
    let gesture = { x: 0, y: 0, lastAt: -Infinity, screen: "", isSpent: false };
    this.#listen(target, "wheel", (event) => {
      const now = performance.now();
      const isNew = now - gesture.lastAt > wheelRest;
      if (isNew) gesture = { x: 0, y: 0, lastAt: now, screen: this.#scrollState(), isSpent: false };
      gesture.lastAt = now;
      gesture.x += event.deltaX;
      gesture.y += event.deltaY;
      const isFar = Math.max(Math.abs(gesture.x), Math.abs(gesture.y)) > wheelDistance;
      if (event.ctrlKey || gesture.isSpent || !isFar || gesture.screen !== this.#scrollState()) return undefined;
      gesture.isSpent = true;
      const { x, y } = gesture;
      const turnsPages = !this.#view.scrollAxis && Math.abs(y) > Math.abs(x);
      return turnsPages ? this.#commands[y > 0 ? "next" : "previous"]?.() : this.#pushed(x, y, 0);
    });
  }

  /**
   * Turns the page for a push that has scrolled nothing. That is how a chapter that scrolls runs on into the next.
   * @param {number} x Towards what lies to the right
   * @param {number} y Towards what lies below
   * @param {number} least
   */
  #pushed(x, y, least) {
    const sideways = x > 0 ? this.#right : this.#left;
    const canPan = this.#sheet.scrollWidth > this.#sheet.clientWidth + 1;
    const canScroll = this.#view.scrollAxis === "x" && this.#view.canScroll(sideways === "next" ? 1 : -1);
    const isSideways = Math.abs(x) > Math.max(least, 1.5 * Math.abs(y));
    if (isSideways) return canPan || canScroll ? undefined : this.#commands[sideways]?.();
    const isAlongText = this.#view.scrollAxis === "y" && Math.abs(y) > Math.max(least, 1.5 * Math.abs(x));
    const isAtEdge = isAlongText && !this.#view.canScroll(y > 0 ? 1 : -1);
    return isAtEdge ? this.#commands[y > 0 ? "next" : "previous"]?.() : undefined;
  }

  #scrollState() {
    const frames = this.#view.surfaces.map(({ window }) => [window.scrollX, window.scrollY]);
    return String([this.#sheet.scrollLeft, this.#sheet.scrollTop, frames]);
  }
}

/**
 * An element in a frame is no instance of this window's `Element`.
 * @param {Event} event
 */
export function elementOf({ target }) {
  return target && "closest" in target ? /** @type {Element} */ (target) : undefined;
}

/** @param {Event} event */
function hasSelection(event) {
  return elementOf(event)?.ownerDocument.getSelection()?.isCollapsed === false;
}

/**
 * From the left of the reader's window, although a frame is moved and scaled.
 * @param {MouseEvent} event
 */
function screenX({ view, clientX }) {
  const box = view === window ? undefined : view?.frameElement?.getBoundingClientRect();
  return box && view ? box.left + (clientX * box.width) / view.innerWidth : clientX;
}
