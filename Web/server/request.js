// The one way in which the browser asks the server.

import { user } from "../browser/storage.js";
import { t } from "../text/words.js";
import { isOnline, noteAnswer, probe } from "./connection.js";

/** An answer that takes longer raises the question whether the server is there at all. */
const usualWait = 1500;

/** A failure whose message can be shown as it is. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server could not be reached
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Like `fetch`, but a failure is a `Problem`. An error page is an answer, since it can be shown.
 * @param {string} url
 * @param {RequestInit} [options]
 */
export async function request(url, options = {}) {
  const response = await fetchWhileConnected(url, options).catch((error) => {
    if (options.signal?.aborted) throw error;
  });
  // These three come from a proxy whose server is gone.
  if (!response || [502, 503, 504].includes(response.status)) {
    if (isOnline) await probe();
    throw new Problem(t("Satchel cannot be reached. Check your connection."), 0);
  }
  noteAnswer(response);
  if (response.ok || (isPage(response) && response.status < 500 && !url.startsWith("/api/"))) return response;
  // Going to the sign-in page unasked would lose whatever is being typed.
  if (response.status === 401) document.dispatchEvent(new Event("satchel:signed-out"));
  const body = await response.json().catch(() => ({}));
  const { status } = response;
  throw new Problem(body.detail ? sentence(body.detail) : t("The server answered HTTP {status}.", { status }), status);
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function fetchWhileConnected(url, options) {
  const either = new AbortController();
  const headers = new Headers(options.headers);
  // Another tab may have signed in as someone else since this one was opened.
  headers.set("Satchel-User", user);
  options.signal?.throwIfAborted();
  options.signal?.addEventListener("abort", () => either.abort(), { once: true });
  const watch = setInterval(async () => (await probe()) || either.abort(), usualWait);
  try {
    return await fetch(url, { ...options, headers, signal: either.signal });
  } finally {
    clearInterval(watch);
  }
}

/** @param {Response} response */
export function isPage(response) {
  return response.headers.get("Content-Type")?.startsWith("text/html") === true;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} text */
function sentence(text) {
  return `${/^\S*[./]/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1)}.`;
}
