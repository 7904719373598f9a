// Says in words whether this device is ready to leave, and if not, why. It only computes.

import { bytes } from "../text/format.js";

/**
 * @typedef {object} PackSummary
 * @property {number} count Of the items that the rules ask for
 * @property {number} missing Of those, how many are not here
 * @property {number} leftOut Of the missing, how many do not fit within the size limit
 * @property {number} used In bytes
 * @property {import("./wanted.js").Shortfall[]} shortfalls
 * @property {boolean} hasApp
 * @property {boolean} isOnline
 * @property {boolean} isChecked Whether the lists are up to date with the rules
 * @property {string} [loss] A `PackLoss`
 */

/** @typedef {{title: string, text: string, isReady?: boolean, offersCheck?: boolean}} Verdict */

/**
 * @param {PackSummary} summary
 * @returns {Verdict}
 */
export function judgePack({ count, missing, leftOut, used, shortfalls, hasApp, isOnline, isChecked, loss }) {
  if (count === 0 && loss === "leftInBrowser") {
    const text = "What you kept in the browser has stayed there. Choose again what to keep.";
    return { title: "This app has storage of its own", text };
  }
  if (count === 0 && loss) {
    const text = "It does that when the device is short of room, or the app is unused. Choose again what to keep.";
    return { title: "The browser cleared what was kept here", text };
  }
  if (missing > leftOut) {
    return { title: `${itemCount(missing)} missing`, text: "Keep Satchel open until all is here.", offersCheck: true };
  }
  if (leftOut > 0) {
    return { title: `${itemCount(leftOut)} over the limit`, text: "Raise the size limit, or keep less." };
  }
  if (!hasApp) {
    return { title: "The app itself is not stored yet", text: "It would not open offline.", offersCheck: true };
  }
  if (!isChecked) return { title: isOnline ? "Checking…" : "Not checked", text: "The rules need the server's lists." };
  const contents = `${itemCount(count)}, ${bytes(used)}.`;
  if (shortfalls.length > 0) {
    const reasons = shortfalls.map(describeShortfall).join(" ");
    if (count === 0) return { title: "Nothing to keep", text: reasons };
    return { title: "Partly ready", text: `${reasons} On this device: ${contents}` };
  }
  if (count > 0) return { title: "Ready to leave", text: `${contents} All of it is here.`, isReady: true };
  const advice = "Choose “Keep on this device” on an episode, a book or a tag, or set a rule below.";
  return { title: "Nothing is kept yet", text: `Search and check-ins work offline already. ${advice}` };
}

/** @param {import("./wanted.js").Shortfall} shortfall */
function describeShortfall(shortfall) {
  if (shortfall.reason === "unpackable") {
    return `${itemCount(shortfall.items.length)} cannot be kept, because videos and photos need a connection.`;
  }
  const { rule, tag } = shortfall.match;
  if (shortfall.reason === "vanished") {
    return `Nothing has the tag “${tag}” any more. Its copies stay until you stop keeping it.`;
  }
  if (rule === "queue") return "Up next has no unplayed episodes.";
  if (rule === "reading") return "You are not reading any book.";
  return `The tag “${tag}” has no books or unplayed episodes.`;
}

/** @param {number} count */
function itemCount(count) {
  return `${count} item${count === 1 ? "" : "s"}`;
}
