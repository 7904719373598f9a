// Whether the server can be reached, and how wrong this device's clock is. Sends "satchel:online" and
// "satchel:offline".

import { withStorage } from "../browser/storage.js";

const patience = 3000;
const pause = 2000;
/** The server's `Date` has whole seconds and arrives late, so a smaller difference is no error. */
const tolerance = 5000;

export let isOnline = !document.documentElement.hasAttribute("data-offline");

/** @type {Clock} */
export let clock = withStorage((storage) => JSON.parse(storage.getItem("satchel:clock") ?? "")) ?? {
  error: 0,
  seen: 0,
};

/** When this page was loaded, by the clock as it stood at the last measurement. It shifts when the clock is set. */
let measuredOrigin = NaN;
/** How long this page had been open at the last measurement. */
let measuredAfter = NaN;
/** @type {Promise<boolean> | undefined} */
let probing;
let timer = 0;

export function isClockMeasured() {
  return Math.abs(Date.now() - performance.now() - measuredOrigin) < tolerance;
}

/** The time by the server's clock, in milliseconds. Once it has answered, setting this device's clock has no effect. */
export function serverTime() {
  return Number.isNaN(measuredAfter) ? Date.now() + clock.error : clock.seen + performance.now() - measuredAfter;
}

/** @param {Response} response One that the server itself has just made */
export function noteAnswer(response) {
  const seen = Date.parse(response.headers.get("Date") ?? "");
  if (response.headers.get("Cache-Control") !== "no-store" || Number.isNaN(seen)) return;
  // A steady error keeps changes in their order, so it moves only when it is seconds out.
  const steady = [clock.error, 0].find((error) => Math.abs(seen - Date.now() - error) <= tolerance);
  clock = { error: steady ?? seen - Date.now(), seen };
  measuredOrigin = Date.now() - performance.now();
  measuredAfter = performance.now();
  withStorage((storage) => storage.setItem("satchel:clock", JSON.stringify(clock)));
  set(true);
}

/** Finds out, and goes on asking for as long as the server is away. */
export function probe() {
  return probeWithin(patience);
}

/** @param {number} milliseconds */
export function probeWithin(milliseconds) {
  probing ??= ask(milliseconds).then((isThere) => {
    probing = undefined;
    clearTimeout(timer);
    if (!isThere) timer = setTimeout(probe, pause);
    set(isThere);
    return isThere;
  });
  return probing;
}

/** @param {number} milliseconds */
async function ask(milliseconds) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), milliseconds);
  try {
    // With no credentials it has connections of its own, and does not queue behind slow artwork.
    const response = await fetch("/healthz", { credentials: "omit", cache: "no-store", signal: limit.signal });
    if (response.ok) noteAnswer(response);
    // A proxy that asks for its own password is there too.
    return response.status < 500;
  } catch {
    return false;
  }
}

/** @param {boolean} isThere */
function set(isThere) {
  if (isThere === isOnline) return;
  isOnline = isThere;
  document.dispatchEvent(new Event(isThere ? "satchel:online" : "satchel:offline"));
}
