import { one } from "../browser/dom.js";
import { withStorage } from "../browser/storage.js";
import { finishing } from "../changes/actions.js";
import { newestUnsent, submit, waiting } from "../changes/outbox.js";
import { packedFileURL } from "../offline/pack.js";
import { get } from "../server/api.js";
import { isOnline } from "../server/connection.js";
import { messageOf, request } from "../server/request.js";
import { t } from "../text/words.js";

const saveInterval = 10000;
/** In seconds. */
const smallestJump = 10;
/** In seconds. A seek in a compressed file may land a little early. */
const seekTolerance = 2;
/** How often a seek to the start is made in vain before the media is taken to be one that cannot seek. */
const missedSeekLimit = 8;

/**
 * Plays one item at a time and saves its position. It draws nothing: it fires "item" when it has another item or
 * knows more about it, "state" when anything else changes, "failed" when `error` is set and "jumped" when
 * `jumpedFrom` is.
 */
class Player extends EventTarget {
  /** @type {Item | undefined} */
  item;
  error = "";
  speed = Number(withStorage((storage) => storage.getItem("satchel:speed"))) || 1;
  /**
   * When to fall silent: a time, or the end of this item.
   * @type {number | "end" | undefined}
   */
  sleep;

  /**
   * Where this device was before another one's position took over, for as long as that can be undone.
   * @type {number | undefined}
   */
  jumpedFrom;

  #audio = one("#player audio", HTMLAudioElement);
  #video = one("#player video", HTMLVideoElement);
  /** @type {HTMLMediaElement} */
  #media = this.#audio;
  /**
   * Addresses to try, the current one first.
   * @type {string[]}
   */
  #sources = [];
  /**
   * Where playing is to begin. It is kept until the media has played past it, because a seek may be ignored.
   * @type {number | undefined}
   */
  #start;
  #missedSeeks = 0;
  /** The media's time at its last update, and whether that was later than at the one before. */
  #clock = { seconds: 0, isRunning: false };
  #wantsToPlay = false;
  /** The episode has ended, but the server could not be asked what follows. */
  #owesNext = false;
  /** @type {Set<string | undefined>} */
  #skipped = new Set();
  /** The position that the server is believed to have, and when it was sent. */
  #saved = { seconds: 0, at: 0 };

  constructor() {
    super();
    const handlers = {
      loadedmetadata: () => this.seek(this.#intendedPosition),
      play: () => {
        this.#wantsToPlay = !this.#media.paused;
        this.#changed();
      },
      pause: () => this.#paused(),
      timeupdate: () => this.#advanced(),
      ended: () => this.#finished(),
      error: () => this.#failed(),
      waiting: () => {
        this.#clock.isRunning = false;
        this.#changed();
      },
      playing: () => this.#changed(),
    };
    for (const media of [this.#audio, this.#video]) {
      for (const [type, handle] of Object.entries(handlers)) {
        media.addEventListener(type, () => media === this.#media && handle());
      }
    }
    addEventListener("pagehide", () => this.#save());
    document.addEventListener("visibilitychange", () => this.#save());
  }

  get position() {
    return this.#cannotReachStart ? this.#media.currentTime : this.#intendedPosition;
  }

  /** What is saved. It differs from `position` only while media that cannot seek is playing from too early. */
  get #intendedPosition() {
    return this.#start ?? this.#media.currentTime;
  }

  get #cannotReachStart() {
    return this.#missedSeeks >= missedSeekLimit;
  }

  get duration() {
    return Number.isFinite(this.#media.duration) ? this.#media.duration : (this.item?.durationSeconds ?? 0);
  }

  get isPlaying() {
    return this.#wantsToPlay;
  }

  get isWaiting() {
    // WebKit may play on without ever saying that it has data to come.
    return this.isPlaying && !this.#clock.isRunning && this.#media.readyState < HTMLMediaElement.HAVE_FUTURE_DATA;
  }

  /** @param {Item} item */
  has(item) {
    return item.id ? item.id === this.item?.id : !this.item?.id && item.mediaURL === this.item?.mediaURL;
  }

  /**
   * Makes an item the current one, paused, and fetches nothing of its media.
   * @param {Item} item
   */
  load(item) {
    this.#save();
    this.#media.pause();
    this.#wantsToPlay = this.#owesNext = false;
    this.jumpedFrom = undefined;
    this.#skipped.delete(item.id);
    this.#media = item.mediaType?.startsWith("video/") ? this.#video : this.#audio;
    this.#video.hidden = this.#media !== this.#video;
    this.item = item;
    this.#saved = { seconds: newestUnsent(item.id, "position")?.seconds ?? resumePoint(item), at: performance.now() };
    this.#open(sourcesOf(item), this.#saved.seconds);
    this.dispatchEvent(new Event("item"));
    const last = withStorage((storage) => JSON.parse(storage.getItem("satchel:position") ?? ""));
    this.#jumped(item.id && last?.item === item.id && !item.played ? last.seconds : undefined);
  }

  play() {
    if (!this.item) return;
    if (this.#owesNext) return this.#moveOn();
    if (this.#media.ended) this.#open(sourcesOf(this.item), 0);
    else if (this.error) this.#open(sourcesOf(this.item), this.#intendedPosition);
    this.#resume();
    this.catchUp();
  }

  pause() {
    this.#wantsToPlay = false;
    this.#media.pause();
    this.#changed();
  }

  /** For when the episode has been marked as played. */
  leave() {
    if (!this.isPlaying) return;
    this.pause();
    this.#moveOn();
  }

  toggle() {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  /** @param {number} seconds */
  seek(seconds) {
    const isReady = this.#media.readyState > HTMLMediaElement.HAVE_NOTHING;
    // A feed's duration is only a hint, so it sets no bound.
    const target = Math.min(Math.max(seconds, 0), isReady ? this.#media.duration : Infinity);
    if (!isReady || this.#start !== undefined) this.#start = target;
    this.#missedSeeks = 0;
    if (isReady) this.#media.currentTime = target;
    this.#save();
    this.#changed();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = this.#media.defaultPlaybackRate = this.#media.playbackRate = speed;
    withStorage((storage) => storage.setItem("satchel:speed", String(speed)));
    this.#changed();
  }

  /**
   * Goes on playing under another identity.
   * @param {Item} item
   */
  adopt(item) {
    this.item = item;
    this.#saved = { seconds: 0, at: performance.now() };
    this.#save();
    this.dispatchEvent(new Event("item"));
  }

  /** Plays the first of Up next that has not been skipped, or failing that, one that has. False if there is none. */
  async playNext() {
    const current = this.item;
    /** @type {Item[]} */
    const queued = (await get("items?shelf=queue&kind=episode&limit=200")).items;
    const queue = queued.filter((item) => !this.has(item));
    if (queue.length === 0 && !isOnline) throw new Error(t("Nothing more of Up next is on this device."));
    this.#owesNext = false;
    this.#skipped.add(current?.id);
    const next = queue.find((item) => !this.#skipped.has(item.id)) ?? queue[0];
    // `item` is replaced whenever more is known of it, so only another episode means that someone chose meanwhile.
    if (!next || (this.item !== current && !(current && this.has(current)))) return Boolean(next);
    this.load(next);
    this.play();
    return true;
  }

  /** Fetches the whole item, and goes to its position if another device has moved on. */
  async catchUp() {
    if (this.#owesNext) return this.#moveOn();
    const [id, saved, hadUnsent] = [this.item?.id, this.#saved, waiting().length > 0];
    /** @type {Item | undefined} */
    const fresh = id && isOnline ? await get(`items/${id}`).catch(() => undefined) : undefined;
    if (!fresh || !this.has(fresh) || !isOnline) return;
    this.item = fresh;
    const isUntouched = !hadUnsent && saved === this.#saved && Math.abs(this.position - saved.seconds) < 3;
    if (isUntouched && Math.abs(resumePoint(fresh) - saved.seconds) > 1) {
      this.#saved = { seconds: resumePoint(fresh), at: performance.now() };
      this.seek(this.#saved.seconds);
      this.#jumped(this.jumpedFrom ?? saved.seconds);
    }
    this.dispatchEvent(new Event("item"));
  }

  undoJump() {
    if (this.jumpedFrom !== undefined) this.seek(this.jumpedFrom);
  }

  /** @param {number | undefined} from Where this device was, before another one moved the position */
  #jumped(from) {
    const isNews = this.jumpedFrom === undefined;
    this.jumpedFrom = from && Math.abs(from - this.position) > smallestJump ? from : undefined;
    if (isNews && this.jumpedFrom !== undefined) this.dispatchEvent(new Event("jumped"));
    this.#changed();
  }

  /**
   * @param {string[]} sources
   * @param {number} start
   */
  #open(sources, start) {
    this.#sources = sources;
    this.#start = start;
    this.#missedSeeks = 0;
    this.#clock = { seconds: start, isRunning: false };
    this.error = "";
    Object.assign(this.#media, { preload: "none", src: sources[0], defaultPlaybackRate: this.speed });
    this.#media.playbackRate = this.speed;
  }

  #resume() {
    this.#wantsToPlay = true;
    // Other failures arrive as "error" events.
    this.#media.play().catch((error) => error.name === "NotAllowedError" && this.pause());
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("state"));
  }

  #paused() {
    if (!this.#media.paused || this.#media.ended || this.#media.error) return;
    this.#wantsToPlay = false;
    this.#save();
    this.#changed();
  }

  /** Seeks again if the media is playing from before its start. */
  #checkStart() {
    const { currentTime, paused, seeking, readyState } = this.#media;
    if (this.#start === undefined || paused || seeking || readyState === HTMLMediaElement.HAVE_NOTHING) return;
    if (currentTime > this.#start) {
      this.#start = undefined;
    } else if (currentTime < this.#start - seekTolerance && !this.#cannotReachStart) {
      this.#missedSeeks += 1;
      this.#media.currentTime = this.#start;
    }
  }

  #advanced() {
    const { currentTime, seeking } = this.#media;
    this.#clock = { seconds: currentTime, isRunning: !seeking && currentTime > this.#clock.seconds };
    this.#checkStart();
    if (typeof this.sleep === "number" && Date.now() >= this.sleep) {
      this.sleep = undefined;
      this.pause();
    }
    const hasJustBegun = this.#saved.seconds === 0 && this.position > 2;
    if (hasJustBegun || performance.now() - this.#saved.at > saveInterval) this.#save();
    this.#changed();
  }

  /** Only a position that has moved is sent, so that an idle tab cannot overwrite another device's. */
  #save() {
    const { item } = this;
    const seconds = Math.round(this.#intendedPosition * 10) / 10;
    if (!item?.id || this.#media.ended || Math.abs(seconds - this.#saved.seconds) < 0.5) return;
    this.#saved = { seconds, at: performance.now() };
    if (Math.abs(seconds - (this.jumpedFrom ?? 0)) < 1) this.jumpedFrom = undefined;
    withStorage((storage) => storage.setItem("satchel:position", JSON.stringify({ item: item.id, seconds })));
    /** @type {Intent[]} */
    const intents = [{ type: "position", item: item.id, seconds }];
    if (item.played && this.isPlaying) intents.push({ type: "unplayed", item: item.id });
    if (item.inbox) intents.push({ type: "dismiss", item: item.id });
    this.item = { ...item, inbox: false, played: item.played && !this.isPlaying };
    submit(...intents);
  }

  #finished() {
    const item = this.item?.id;
    this.#start = undefined;
    this.#wantsToPlay = false;
    this.#saved = { seconds: 0, at: performance.now() };
    if (this.item) this.item = { ...this.item, played: true };
    withStorage((storage) => storage.removeItem("satchel:position"));
    if (item) submit(...finishing(item), { type: "position", item, seconds: 0 });
    if (this.sleep === "end") this.sleep = undefined;
    else this.#moveOn();
    this.#changed();
  }

  #moveOn() {
    this.#owesNext = true;
    this.playNext().catch((error) => this.#report(messageOf(error)));
  }

  async #failed() {
    const [failed, ...rest] = this.#sources;
    if (rest.length > 0) {
      const wasPlaying = this.isPlaying;
      this.#open(rest, this.#intendedPosition);
      if (wasPlaying) this.#resume();
      return;
    }
    this.pause();
    this.error = t("This episode could not be played. Its file may be gone, or in a format that this browser lacks.");
    // The media element does not say why, but the server does.
    const probe = failed?.startsWith("/") ? request(failed, { headers: { Range: "bytes=0-1" } }) : undefined;
    const reason = await probe?.then(() => "", messageOf);
    if (this.error) this.#report(reason || this.error);
  }

  /** @param {string} message */
  #report(message) {
    this.error = message;
    this.dispatchEvent(new Event("failed"));
    this.#changed();
  }
}

/** @param {Item} item */
function resumePoint(item) {
  return item.played ? 0 : (item.positionSeconds ?? 0);
}

/**
 * This device's copy, else the server's, else the publisher's, else the publisher's by way of the server.
 * @param {Item} item
 */
function sourcesOf(item) {
  if (!item.id) return [item.mediaURL ?? ""];
  const routes = [...(item.fileBytes ? ["file"] : []), "stream", "stream?relay=true"];
  const packed = packedFileURL(item.id);
  return [...(packed ? [packed] : []), ...routes.map((route) => `/api/v1/items/${item.id}/${route}`)];
}

export const player = new Player();
