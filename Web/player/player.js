import { one } from "../browser/dom.js";
import { withStorage } from "../browser/storage.js";
import { finishing } from "../changes/actions.js";
import { newestUnsent, submit, waiting } from "../changes/outbox.js";
import { get } from "../server/api.js";
import { isOnline } from "../server/connection.js";
import { messageOf, request } from "../server/request.js";
import { t } from "../text/words.js";
import { PartedMedia } from "./parts.js";
import { preferencesOf } from "./preferences.js";
import { itemsAfter } from "./sequence.js";
import { hasParts, isVideo, sourcesOf } from "./sources.js";
import { watchForStalls } from "./stalls.js";
import { toOriginal, toRendition } from "./timeline.js";

const saveInterval = 10000;
/** In seconds. */
const smallestJump = 10;
/** In seconds. A seek in a compressed file may land a little early. */
const seekTolerance = 2;
/** How often a seek to the start is made in vain before the media is taken to be one that cannot seek. */
const missedSeekLimit = 8;
/** After a pause of this many milliseconds, a few seconds are heard again. */
const longPause = 5 * 60000;
const rewindSeconds = 5;
/** An episode leaves the Inbox when it earns its row under Continue, and not for a shorter sample. */
const sampleSeconds = 30;

/**
 * Plays one item at a time and saves its position. It draws nothing: it fires "item" when it has another item or
 * knows more about it, "state" when anything else changes, "sought" after a seek, "failed" when `error` is set and
 * "jumped" when `jumpedFrom` is. Every time is in the original's seconds, even while a rendition plays.
 */
class Player extends EventTarget {
  /** @type {Item | undefined} */
  item;
  error = "";
  /** Whether nothing is to follow this item. It is cleared when the item ends. */
  stopsAtEnd = false;

  /**
   * Where this device was before another one's position took over, for as long as that can be undone.
   * @type {number | undefined}
   */
  jumpedFrom;

  #audio = one("#player audio", HTMLAudioElement);
  #video = one("#player video", HTMLVideoElement);
  #parted = new PartedMedia();
  #elements = [this.#audio, this.#video, ...this.#parted.elements];
  /** @type {HTMLMediaElement | PartedMedia} */
  #media = this.#audio;
  /**
   * What to try, the current one first.
   * @type {Source[]}
   */
  #sources = [];
  /**
   * What the server has made of this item.
   * @type {Source | undefined}
   */
  #rendition;
  /** @type {Set<string>} */
  #failedURLs = new Set();
  /** When this item was last heard here, by the wall clock. */
  #heardAt = Infinity;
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
      loadedmetadata: () => this.#loaded(),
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
    for (const media of [this.#audio, this.#video, this.#parted]) {
      for (const [type, handle] of Object.entries(handlers)) {
        media.addEventListener(type, () => media === this.#media && handle());
      }
    }
    for (const element of this.#elements) watchForStalls(element, () => this.#reopen(this.#sources));
    addEventListener("pagehide", () => this.#save());
    document.addEventListener("visibilitychange", () => this.#save());
    document.addEventListener("satchel:preferences", () => this.#followPreferences());
  }

  get preferences() {
    return preferencesOf(this.item);
  }

  get speed() {
    return this.preferences.speed;
  }

  /** The file that is playing. */
  get source() {
    return this.#sources[0];
  }

  /** @param {number} volume From 0 to 1. An iPhone ignores it. */
  setVolume(volume) {
    for (const element of this.#elements) element.volume = volume;
  }

  get #currentTime() {
    return toOriginal(this.#media.currentTime, this.source?.cuts ?? []);
  }

  set #currentTime(seconds) {
    this.#media.currentTime = toRendition(seconds, this.source?.cuts ?? []);
  }

  /** It is not finite until the media has said. */
  get #mediaDuration() {
    return toOriginal(this.#media.duration, this.source?.cuts ?? []);
  }

  get position() {
    return this.#cannotReachStart ? this.#currentTime : this.#intendedPosition;
  }

  /** What is saved. It differs from `position` only while media that cannot seek is playing from too early. */
  get #intendedPosition() {
    return this.#start ?? this.#currentTime;
  }

  get #cannotReachStart() {
    return this.#missedSeeks >= missedSeekLimit;
  }

  get duration() {
    return Number.isFinite(this.#media.duration) ? this.#mediaDuration : (this.item?.durationSeconds ?? 0);
  }

  /** Where playing on from here will end: at the outro if that is to be skipped. */
  get end() {
    return this.position < this.#outroStart ? this.#outroStart : this.duration;
  }

  /** A trailer may be no longer than its show's outro, and is then played to its end. */
  get #outroStart() {
    const outro = this.preferences.skipOutroSeconds;
    return outro < this.duration / 2 ? this.duration - outro : this.duration;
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
    this.#media = hasParts(item) ? this.#parted : isVideo(item) ? this.#video : this.#audio;
    this.#rendition = undefined;
    this.#failedURLs.clear();
    this.item = item;
    this.#saved = { seconds: newestUnsent(item.id, "position")?.seconds ?? resumePoint(item), at: performance.now() };
    this.#open(this.#bestSources, this.#saved.seconds);
    this.dispatchEvent(new Event("item"));
    const last = withStorage((storage) => JSON.parse(storage.getItem("satchel:position") ?? ""));
    const wasLastHere = item.id && last?.item === item.id && !item.played;
    this.#heardAt = (wasLastHere && last.at) || Infinity;
    this.#jumped(wasLastHere ? last.seconds : undefined);
  }

  play() {
    if (!this.item) return;
    if (this.#owesNext) return this.#moveOn();
    if (this.error) this.#failedURLs.clear();
    if (this.#media.ended) this.#open(this.#bestSources, this.preferences.skipIntroSeconds);
    else if (this.error) this.#open(this.#bestSources, this.#intendedPosition);
    else if (!this.isPlaying && Date.now() - this.#heardAt > longPause) this.#rewind();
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
    this.#heardAt = Infinity;
    this.#moveTo(seconds);
    this.#save();
    this.dispatchEvent(new Event("sought"));
    this.#changed();
  }

  /**
   * Goes over to a better file if there is one now, at the same moment.
   * @param {Source} [rendition] One that the server has made of this item
   */
  reconsiderSource(rendition) {
    this.#rendition = rendition ?? this.#rendition;
    const sources = this.#bestSources;
    const isStillThere = sources.some(({ url }) => url === this.source?.url);
    if (!sources[0] || this.#media.ended || (isStillThere && sources[0].effects === this.source?.effects)) return;
    this.#reopen(sources);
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

  /** Plays the first that could follow and has not been skipped, or else one that has. False if there is none. */
  async playNext() {
    const current = this.item;
    const queue = await itemsAfter(current);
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
    const hasStayed = Math.abs(this.position - saved.seconds) < 3 + rewindSeconds;
    const isUntouched = !hadUnsent && saved === this.#saved && hasStayed;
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

  get #bestSources() {
    return this.item ? sourcesOf(this.item, this.#rendition).filter(({ url }) => !this.#failedURLs.has(url)) : [];
  }

  #followPreferences() {
    this.#applySpeed();
    this.reconsiderSource();
    this.#changed();
  }

  #applySpeed() {
    const { speed } = this;
    for (const element of this.#elements) Object.assign(element, { defaultPlaybackRate: speed, playbackRate: speed });
  }

  /** @param {number} seconds */
  #moveTo(seconds) {
    const isReady = this.#media.readyState > HTMLMediaElement.HAVE_NOTHING;
    // A feed's duration is only a hint, so it sets no bound.
    const target = Math.min(Math.max(seconds, 0), isReady ? this.#mediaDuration : Infinity);
    if (!isReady || this.#start !== undefined) this.#start = target;
    this.#missedSeeks = 0;
    this.#clock = { seconds: target, isRunning: false };
    if (isReady) this.#currentTime = target;
  }

  /** It is not saved, since another device may have a later position that this one has yet to hear of. */
  #rewind() {
    this.#heardAt = Infinity;
    this.#saved.at = performance.now();
    this.#moveTo(this.#intendedPosition - rewindSeconds);
  }

  #loaded() {
    // A trailer may be no longer than its show's intro.
    const intro = this.preferences.skipIntroSeconds;
    if (this.#start === intro && intro > this.#mediaDuration / 2) {
      this.#start = 0;
      this.#saved.seconds = 0;
    }
    this.#moveTo(this.#intendedPosition);
    this.#changed();
  }

  /** @param {Source[]} sources */
  #reopen(sources) {
    const wasPlaying = this.isPlaying;
    this.#open(sources, this.#intendedPosition);
    if (wasPlaying) this.#resume();
  }

  /**
   * @param {Source[]} sources
   * @param {number} start
   */
  #open(sources, start) {
    this.#sources = sources;
    this.#start = start;
    this.#missedSeeks = 0;
    this.#clock = { seconds: start, isRunning: false };
    this.error = "";
    if (this.#media instanceof PartedMedia) this.#media.open(sources[0]?.parts ?? [], start);
    else Object.assign(this.#media, { preload: "none", src: sources[0]?.url });
    this.#applySpeed();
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
    const { paused, seeking, readyState } = this.#media;
    const currentTime = this.#currentTime;
    if (this.#start === undefined || paused || seeking || readyState === HTMLMediaElement.HAVE_NOTHING) return;
    if (currentTime > this.#start) {
      this.#start = undefined;
    } else if (currentTime < this.#start - seekTolerance && !this.#cannotReachStart) {
      this.#missedSeeks += 1;
      this.#currentTime = this.#start;
    }
  }

  #advanced() {
    const before = this.#clock.seconds;
    const seconds = this.#currentTime;
    this.#clock = { seconds, isRunning: !this.#media.seeking && seconds > before };
    if (this.#clock.isRunning && this.isPlaying) this.#heardAt = Date.now();
    this.#checkStart();
    const intro = this.preferences.skipIntroSeconds;
    const hasJustBegun = this.#saved.seconds === intro && this.position > intro + 2;
    if (hasJustBegun || performance.now() - this.#saved.at > saveInterval) this.#save();
    if (this.#clock.isRunning) this.#skipOutro(before, seconds);
    this.#changed();
  }

  /**
   * Only playing into the outro skips it, so that it can still be heard by seeking.
   * @param {number} before
   * @param {number} now
   */
  #skipOutro(before, now) {
    const start = this.#outroStart;
    const hasOutro = Number.isFinite(this.#mediaDuration) && start < this.duration;
    if (hasOutro && before < start && start <= now) this.#moveTo(this.#mediaDuration);
  }

  /** Only a position that has moved is sent, so that an idle tab cannot overwrite another device's. */
  #save() {
    const { item } = this;
    const seconds = Math.round(this.#intendedPosition * 10) / 10;
    if (!item?.id || this.#media.ended || Math.abs(seconds - this.#saved.seconds) < 0.5) return;
    this.#saved = { seconds, at: performance.now() };
    if (Math.abs(seconds - (this.jumpedFrom ?? 0)) < 1) this.jumpedFrom = undefined;
    const last = { item: item.id, seconds, at: Date.now() };
    withStorage((storage) => storage.setItem("satchel:position", JSON.stringify(last)));
    /** @type {Intent[]} */
    const intents = [{ type: "position", item: item.id, seconds }];
    if (item.played && this.isPlaying) intents.push({ type: "unplayed", item: item.id });
    const isBegun = seconds >= Math.min(sampleSeconds, this.duration / 4 || Infinity);
    if (item.inbox && isBegun) intents.push({ type: "dismiss", item: item.id });
    this.item = { ...item, inbox: item.inbox && !isBegun, played: item.played && !this.isPlaying };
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
    if (this.stopsAtEnd) this.stopsAtEnd = false;
    else this.#moveOn();
    this.#changed();
  }

  #moveOn() {
    this.#owesNext = true;
    this.playNext().catch((error) => this.#report(messageOf(error)));
  }

  async #failed() {
    const failed = this.source;
    if (failed) this.#failedURLs.add(failed.url);
    // A copy may have reached this device since the others were chosen.
    const rest = this.#bestSources;
    if (failed && rest.length > 0) return this.#reopen(rest);
    this.pause();
    this.error =
      this.item?.kind === "audiobook"
        ? t("This part could not be played. Its file may be gone, or in a format that this browser lacks.")
        : t("This episode could not be played. Its file may be gone, or in a format that this browser lacks.");
    // The media element does not say why, but the server does.
    const probe = failed?.url.startsWith("/") ? request(failed.url, { headers: { Range: "bytes=0-1" } }) : undefined;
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
  return (!item.played && item.positionSeconds) || preferencesOf(item).skipIntroSeconds;
}

export const player = new Player();
