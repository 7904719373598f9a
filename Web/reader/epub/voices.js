// The two ways of making a passage heard: a piece of a recording, and the browser's speech.

import { t } from "../../text/words.js";

/** In seconds. A clip that begins this near the end of the one before is played on into, so that nothing is heard. */
const seamTolerance = 0.3;
const blocks = "p, h1, h2, h3, h4, h5, h6, li, dt, dd, td, th, figcaption, blockquote, div, body";

export function canSpeak() {
  return "speechSynthesis" in window;
}

/**
 * Resolves at its end, and leaves the recording playing for the next.
 * @param {HTMLAudioElement} audio
 * @param {Clip} clip
 * @param {AbortSignal} signal
 */
export async function playClip(audio, { audioURL = "", startSeconds, endSeconds = Infinity }, signal) {
  const failure = t("The recording of this passage could not be played.");
  if (audio.getAttribute("src") !== audioURL || audio.error) audio.src = audioURL;
  if (audio.readyState === HTMLMediaElement.HAVE_NOTHING) await next(audio, ["loadedmetadata"], failure, signal);
  if (startSeconds >= audio.duration) return;
  if (audio.paused || Math.abs(audio.currentTime - startSeconds) > seamTolerance) audio.currentTime = startSeconds;
  await audio.play();
  while (!audio.ended && audio.currentTime < endSeconds) {
    // The browser tells the time only four times a second, which is too seldom for a clip of one word.
    const wait = Math.min(endSeconds - audio.currentTime, 60) * 1000;
    const timer = setTimeout(() => audio.dispatchEvent(new Event("due")), Math.max(wait, 10));
    await next(audio, ["timeupdate", "ended", "due"], failure, signal).finally(() => clearTimeout(timer));
  }
}

/**
 * @param {Range} range
 * @param {string | undefined} language
 * @param {AbortSignal} signal
 */
export async function speak(range, language, signal) {
  const content = range.cloneContents();
  for (const unspoken of content.querySelectorAll("rt, rp, style, title")) unspoken.remove();
  const utterance = new SpeechSynthesisUtterance(content.textContent?.replace(/\s+/g, " ").trim());
  utterance.lang = language ?? "";
  const cancel = () => speechSynthesis.cancel();
  signal.addEventListener("abort", cancel);
  const ended = next(utterance, ["end"], t("This browser has no voice that can read this book."), signal);
  speechSynthesis.speak(utterance);
  await ended.finally(() => signal.removeEventListener("abort", cancel));
}

/**
 * The sentences that are drawn. None runs over the start of a paragraph.
 * @param {import("../text.js").SectionText} text
 */
export function sentencesOf(text) {
  const starts = [...text.root.querySelectorAll(blocks)].map((block) => text.offsetOf(block, 0));
  return starts.flatMap((start, index) => {
    const paragraph = text.whole.slice(start, starts[index + 1]);
    const sentences = [...paragraph.matchAll(/[\p{L}\p{N}].*?(?:[.!?…]+["'”’»)]*(?=\s)|[。！？]+|$)/gsu)];
    const ranges = sentences.map(({ 0: words = "", index: offset = 0 }) =>
      text.rangeOf(start + offset, start + offset + words.length),
    );
    return ranges.filter((range) => range.getClientRects().length > 0);
  });
}

/**
 * Waits for one of these events.
 * @param {EventTarget} target
 * @param {string[]} types
 * @param {string} failure What to throw for an "error" event
 * @param {AbortSignal} signal
 */
async function next(target, types, failure, signal) {
  signal.throwIfAborted();
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const event = new Promise((resolve, reject) => {
    for (const type of types) target.addEventListener(type, resolve, options);
    target.addEventListener("error", () => reject(new Error(failure)), options);
    signal.addEventListener("abort", () => reject(signal.reason), options);
  });
  await event.finally(() => listening.abort());
}
