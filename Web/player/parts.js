// An audiobook of several files, played as one recording.

/** In seconds. This long before a part ends, the next one starts to load. */
const preloadLead = 30;
/** In seconds. An element that is told to play is silent at first, so it is told that much before its time. */
const usualStartLag = 0.05;
const longestStartLag = 0.15;
const passedOn = ["timeupdate", "error", "waiting", "playing"];

/**
 * Stands in for a media element, with every time counted from the start of the book. Of its two elements one plays
 * while the other holds the next part ready, so that a change of part waits for nothing.
 */
export class PartedMedia extends EventTarget {
  paused = true;
  elements = /** @type {const} */ ([new Audio(), new Audio()]);

  #active = this.elements[0];
  #standby = this.elements[1];
  /** @type {SourcePart[]} */
  #parts = [];
  #index = 0;
  /** The part that the other element holds, if any. */
  #standbyIndex = -1;
  /**
   * Where in its part the active element is to go, until it knows enough to seek.
   * @type {number | undefined}
   */
  #pendingSeconds;
  /**
   * Where to begin, for as long as nothing has been loaded.
   * @type {number | undefined}
   */
  #start;
  #hasLoaded = false;
  #handoverTimer = 0;
  #startLag = usualStartLag;
  /**
   * When the active element took over, until its lag has been measured.
   * @type {number | undefined}
   */
  #tookOverAt;

  constructor() {
    super();
    for (const element of this.elements) {
      const listen = (/** @type {string} */ type, /** @type {() => void} */ handle) =>
        element.addEventListener(type, () => element === this.#active && handle());
      for (const type of passedOn) listen(type, () => this.#announce(type));
      listen("loadedmetadata", () => this.#loaded());
      listen("timeupdate", () => this.#prepareNext());
      listen("timeupdate", () => this.#measureLag());
      listen("ended", () => this.#advance());
      listen("play", () => this.#follow("play"));
      listen("pause", () => this.#follow("pause"));
    }
  }

  /**
   * Nothing is fetched until it is played.
   * @param {SourcePart[]} parts
   * @param {number} start
   */
  open(parts, start) {
    this.#parts = parts;
    this.#start = start;
    this.#standbyIndex = -1;
    this.#hasLoaded = false;
    this.paused = true;
    this.#cancelHandover();
    for (const element of this.elements) empty(element);
  }

  async play() {
    this.paused = false;
    // An iPhone lets an element start by itself only if it has once been loaded in answer to a tap.
    if (this.#standbyIndex < 0) this.#standby.load();
    const parts = this.#parts;
    if (parts.some(({ seconds }) => seconds === undefined)) await measure(parts);
    if (parts !== this.#parts || this.paused) return;
    if (this.#start !== undefined) this.#goTo(this.#start);
    await this.#active.play();
  }

  pause() {
    if (this.paused) return;
    this.paused = true;
    this.#cancelHandover();
    this.#active.pause();
    this.#announce("pause");
  }

  get currentTime() {
    const within = this.#pendingSeconds ?? this.#active.currentTime;
    // The browser may find a part a little longer than the server did.
    return this.#start ?? this.#startOf(this.#index) + Math.min(within, this.#lengthOf(this.#index));
  }

  set currentTime(seconds) {
    if (this.#start === undefined) this.#goTo(seconds);
    else this.#start = seconds;
  }

  get duration() {
    return this.#hasLoaded ? this.#startOf(this.#parts.length) : NaN;
  }

  /** Once any part has loaded, the whole timeline is known. */
  get readyState() {
    return Math.max(this.#active.readyState, this.#hasLoaded ? HTMLMediaElement.HAVE_METADATA : 0);
  }

  get ended() {
    return this.#active.ended && this.#index === this.#parts.length - 1;
  }

  get seeking() {
    return this.#active.seeking || this.#pendingSeconds !== undefined;
  }

  get error() {
    return this.#active.error;
  }

  /** @param {number} index */
  #lengthOf(index) {
    return this.#parts[index]?.seconds ?? 0;
  }

  /** @param {number} index */
  #startOf(index) {
    return this.#parts.slice(0, index).reduce((sum, { seconds = 0 }) => sum + seconds, 0);
  }

  /** @param {number} seconds */
  #goTo(seconds) {
    const index = [...this.#parts.keys()].findLast((candidate) => this.#startOf(candidate) <= seconds) ?? 0;
    const isOpen = this.#start === undefined && index === this.#index;
    this.#start = undefined;
    this.#cancelHandover();
    if (!isOpen) this.#activate(index);
    this.#seekWithinPart(seconds - this.#startOf(index));
    if (!isOpen && !this.paused) this.#playOn();
  }

  /** @param {number} index */
  #activate(index) {
    const last = this.#active;
    if (index === this.#standbyIndex && !this.#standby.error) {
      this.#swap();
      last.pause();
    } else {
      this.#index = index;
      this.#standbyIndex = -1;
      this.#load(last, index);
    }
  }

  #swap() {
    const last = this.#active;
    this.#active = this.#standby;
    this.#standby = last;
    this.#index = this.#standbyIndex;
    this.#standbyIndex = -1;
  }

  /** @param {number} seconds */
  #seekWithinPart(seconds) {
    const canSeek = this.#active.readyState > HTMLMediaElement.HAVE_NOTHING;
    this.#pendingSeconds = canSeek ? undefined : seconds;
    // Even a seek to where it is would empty what it has decoded.
    if (canSeek && this.#active.currentTime !== seconds) this.#active.currentTime = seconds;
  }

  /**
   * @param {HTMLAudioElement} element
   * @param {number} index
   */
  #load(element, index) {
    Object.assign(element, { preload: "auto", src: this.#parts[index]?.url });
  }

  #playOn() {
    // Other failures arrive as "error" events.
    this.#active.play().catch((error) => error.name === "NotAllowedError" && this.pause());
  }

  #loaded() {
    this.#seekWithinPart(this.#pendingSeconds ?? 0);
    if (this.#hasLoaded) return;
    this.#hasLoaded = true;
    this.#announce("loadedmetadata");
  }

  #prepareNext() {
    const { currentTime, duration, playbackRate, paused } = this.#active;
    const next = this.#index + 1;
    const left = (duration - currentTime) / playbackRate;
    // The other element may still be playing out the last part.
    if (!(left < preloadLead) || next >= this.#parts.length || !this.#standby.paused) return;
    if (this.#standbyIndex !== next) this.#load(this.#standby, next);
    this.#standbyIndex = next;
    clearTimeout(this.#handoverTimer);
    if (left < 1 && !paused) this.#handoverTimer = setTimeout(() => this.#handOver(), (left - this.#startLag) * 1000);
  }

  /** Starts the next part while this one plays out. If it is not ready, or the timer is late, `#advance` does. */
  #handOver() {
    const isReady = this.#standby.readyState >= HTMLMediaElement.HAVE_FUTURE_DATA && this.#standbyIndex >= 0;
    const isAtEnd = this.#active.duration - this.#active.currentTime < longestStartLag * 2 * this.#active.playbackRate;
    if (!isReady || !isAtEnd || this.#active.paused) return;
    this.#swap();
    this.#tookOverAt = performance.now();
    this.#playOn();
  }

  #cancelHandover() {
    clearTimeout(this.#handoverTimer);
    this.#tookOverAt = undefined;
  }

  #measureLag() {
    const played = this.#active.currentTime / this.#active.playbackRate;
    if (this.#tookOverAt === undefined || played < 0.5) return;
    const lag = (performance.now() - this.#tookOverAt) / 1000 - played;
    this.#startLag = Math.min(Math.max(lag, 0), longestStartLag);
    this.#tookOverAt = undefined;
  }

  #advance() {
    if (!this.ended) return this.#goTo(this.#startOf(this.#index + 1));
    this.paused = true;
    this.#announce("ended");
  }

  /**
   * The system pauses and resumes an element too, as for a call. One that has only reached its end is not paused.
   * @param {"play" | "pause"} type
   */
  #follow(type) {
    if (this.#active.ended || this.#active.readyState === HTMLMediaElement.HAVE_NOTHING) return;
    this.paused = this.#active.paused;
    this.#announce(type);
  }

  /** @param {string} type */
  #announce(type) {
    this.dispatchEvent(new Event(type));
  }
}

/** @param {HTMLAudioElement} element */
function empty(element) {
  element.removeAttribute("src");
  element.load();
}

/**
 * Fills in the lengths that the server does not know, because it has no ffprobe or has yet to run it.
 * @param {SourcePart[]} parts
 */
async function measure(parts) {
  const probe = new Audio();
  for (const part of parts.filter(({ seconds }) => seconds === undefined)) {
    await new Promise((onloadedmetadata) => {
      Object.assign(probe, { onloadedmetadata, onerror: onloadedmetadata, preload: "metadata", src: part.url });
    });
    part.seconds = Number.isFinite(probe.duration) ? probe.duration : 0;
  }
  empty(probe);
}
