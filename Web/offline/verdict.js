// Says in words whether this device is ready to leave, and if not, why. It only computes.

import { bytes, length } from "../text/format.js";
import { t, tn } from "../text/words.js";

/**
 * @typedef {object} PackSummary
 * @property {number} count Of the items that the rules ask for
 * @property {number} missing Of those, how many are not here
 * @property {number} leftOut Of the missing, how many do not fit within the size limit
 * @property {number} [heldUp] Of the missing, how many fit and have a problem, which their rows name
 * @property {number} used In bytes
 * @property {number} seconds Of listening that is here
 * @property {number} [untreated] How many episodes are here without the sound effects that are wanted for them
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
export function judgePack(summary) {
  const { count, missing, leftOut, used, seconds, shortfalls, hasApp, isOnline, isChecked, loss } = summary;
  if (count === 0 && loss === "leftInBrowser") {
    const text = t("What you kept in the browser has stayed there. Choose again what to keep.");
    return { title: t("This app has storage of its own"), text };
  }
  if (count === 0 && loss) {
    const text = t("It does that when the device is short of room, or the app is unused. Choose again what to keep.");
    return { title: t("The browser cleared what was kept here"), text };
  }
  if (missing > leftOut) {
    const title = tn("{count} item missing", "{count} items missing", missing);
    const text = summary.heldUp ? t("The list below says why.") : t("Keep Satchel open until all is here.");
    return { title, text, offersCheck: true };
  }
  if (leftOut > 0) {
    const title = tn("{count} item over the limit", "{count} items over the limit", leftOut);
    return { title, text: t("Raise the size limit, or keep less.") };
  }
  if (!hasApp) {
    return { title: t("The app itself is not stored yet"), text: t("It would not open offline."), offersCheck: true };
  }
  if (!isChecked) {
    return { title: isOnline ? t("Checking…") : t("Not checked"), text: t("The rules need the server's lists.") };
  }
  const size = bytes(used);
  if (shortfalls.length > 0) {
    const reasons = shortfalls.map(describeShortfall).join(" ");
    if (count === 0) return { title: t("Nothing to keep"), text: reasons };
    const held = tn("On this device: {count} item, {size}.", "On this device: {count} items, {size}.", count, { size });
    return { title: t("Partly ready"), text: `${reasons} ${held}` };
  }
  if (count > 0) {
    const text = tn("{count} item, {size}. All of it is here.", "{count} items, {size}. All of it is here.", count, {
      size,
    });
    const listening = seconds > 0 ? ` ${t("That is {length} of listening.", { length: length(seconds) })}` : "";
    return { title: t("Ready to leave"), text: text + listening + describeUntreated(summary), isReady: true };
  }
  const advice = t(
    "Search and check-ins work offline already. " +
      "Choose “Keep on this device” on an episode, a book or a tag, or set a rule below.",
  );
  return { title: t("Nothing is kept yet"), text: advice };
}

/** @param {PackSummary} summary */
function describeUntreated({ untreated = 0 }) {
  const text = tn(
    "{count} episode is still without its shorter silences or even voices.",
    "{count} episodes are still without their shorter silences or even voices.",
    untreated,
  );
  return untreated > 0 ? ` ${text}` : "";
}

/** @param {import("./wanted.js").Shortfall} shortfall */
export function describeShortfall(shortfall) {
  if (shortfall.reason === "unpackable") {
    return tn(
      "{count} item cannot be kept, because videos and Unsplash's photos need a connection.",
      "{count} items cannot be kept, because videos and Unsplash's photos need a connection.",
      shortfall.items.length,
    );
  }
  const { rule, tag = "" } = shortfall.match;
  if (shortfall.reason === "vanished") {
    return t("Nothing has the tag “{tag}” any more. Its copies stay until you stop keeping it.", { tag });
  }
  if (rule === "queue") return t("Up next has no unplayed episodes.");
  if (rule === "playlist") return t("A kept playlist has no unplayed episodes.");
  if (rule === "reading") return t("You are not reading any book.");
  return t("The tag “{tag}” has no books, photos or unplayed episodes.", { tag });
}
