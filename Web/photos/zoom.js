// Pinching, dragging and double-tapping a picture. While it is not magnified, a drag sideways is a swipe.

const largestScale = 8;
const doubleTapScale = 2.5;
/** In pixels. */
const swipeDistance = 60;
const tapSlop = 10;
/** In milliseconds. */
const doubleTapPeriod = 300;

/** @typedef {{x: number, y: number}} Point From the middle of the stage */

export class Zoom {
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {HTMLElement | undefined} */
  #picture;
  #scale = 1;
  #offset = { x: 0, y: 0 };
  /**
   * Where the finger came down, unless a second has joined it.
   * @type {Point | undefined}
   */
  #start;
  #lastTapAt = -Infinity;
  #stage;
  #onSwipe;

  /**
   * @param {HTMLElement} stage
   * @param {(step: number) => void} onSwipe Is given 1 for the next picture and -1 for the one before
   */
  constructor(stage, onSwipe) {
    this.#stage = stage;
    this.#onSwipe = onSwipe;
    stage.addEventListener("pointerdown", (event) => this.#press(event));
    stage.addEventListener("pointermove", (event) => this.#move(event));
    stage.addEventListener("pointerup", (event) => this.#release(event));
    stage.addEventListener("pointercancel", (event) => this.#fingers.delete(event.pointerId));
    stage.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.multiply(Math.exp(-event.deltaY / 300), this.#pointOf(event));
    });
  }

  /** @param {HTMLElement} picture It fills the stage. */
  reset(picture) {
    this.#picture = picture;
    this.multiply(0);
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed] What is under it stays there.
   */
  multiply(factor, fixed = { x: 0, y: 0 }) {
    const scale = clamp(this.#scale * factor, 1, largestScale);
    const growth = scale / this.#scale - 1;
    this.#scale = scale;
    this.#moveBy((this.#offset.x - fixed.x) * growth, (this.#offset.y - fixed.y) * growth);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #moveBy(x, y) {
    const roomX = (this.#stage.clientWidth * (this.#scale - 1)) / 2;
    const roomY = (this.#stage.clientHeight * (this.#scale - 1)) / 2;
    this.#offset = { x: clamp(this.#offset.x + x, -roomX, roomX), y: clamp(this.#offset.y + y, -roomY, roomY) };
    this.#draw(this.#offset);
  }

  /** @param {Point} offset */
  #draw({ x, y }) {
    if (this.#picture) Object.assign(this.#picture.style, { translate: `${x}px ${y}px`, scale: String(this.#scale) });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#stage.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, this.#pointOf(event));
    this.#start = this.#fingers.size === 1 ? this.#pointOf(event) : undefined;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const from = this.#fingers.get(event.pointerId);
    if (!from) return;
    const to = this.#pointOf(event);
    this.#fingers.set(event.pointerId, to);
    const other = [...this.#fingers.values()].find((point) => point !== to);
    if (other) this.multiply(distance(to, other) / (distance(from, other) || 1), other);
    else if (this.#scale > 1) this.#moveBy(to.x - from.x, to.y - from.y);
    else if (this.#start) this.#draw({ x: to.x - this.#start.x, y: 0 });
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const start = this.#start;
    const end = this.#pointOf(event);
    this.#fingers.delete(event.pointerId);
    this.#start = undefined;
    this.#draw(this.#offset);
    if (!start) return;
    if (this.#scale === 1 && Math.abs(end.x - start.x) >= swipeDistance) this.#onSwipe(end.x < start.x ? 1 : -1);
    if (distance(start, end) > tapSlop) return;
    const isSecondTap = event.timeStamp - this.#lastTapAt < doubleTapPeriod;
    this.#lastTapAt = isSecondTap ? -Infinity : event.timeStamp;
    if (isSecondTap) this.multiply(this.#scale > 1 ? 0 : doubleTapScale, end);
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.#stage.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function distance(from, to) {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/**
 * @param {number} value
 * @param {number} lowest
 * @param {number} highest
 */
function clamp(value, lowest, highest) {
  return Math.min(Math.max(value, lowest), highest);
}
