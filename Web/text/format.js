import { all } from "../browser/dom.js";
import { t } from "./words.js";

/** @param {number} seconds */
export function clock(seconds) {
  const whole = Math.max(Math.floor(seconds), 0);
  const hours = Math.floor(whole / 3600);
  const minutes = Math.floor(whole / 60) % 60;
  const rest = String(whole % 60).padStart(2, "0");
  return hours ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

/** @param {number} seconds */
export function length(seconds) {
  if (seconds < 60) return t("{seconds} sec", { seconds: Math.max(Math.floor(seconds), 0) });
  const allMinutes = Math.round(seconds / 60);
  const hours = Math.floor(allMinutes / 60);
  const minutes = allMinutes % 60;
  if (hours === 0) return t("{minutes} min", { minutes });
  return minutes === 0 ? t("{hours} hr", { hours }) : t("{hours} hr {minutes} min", { hours, minutes });
}

/**
 * With the language's own decimal separator.
 * @param {number | string} number A string is written with a point.
 */
export function decimal(number) {
  const [whole = "", fraction] = String(number).split(".");
  return fraction ? t("{whole}.{fraction}", { whole, fraction }, "decimal number") : whole;
}

/**
 * With one decimal below ten, and none from there on.
 * @param {number} number
 */
function rounded(number) {
  return decimal(number.toFixed(number < 9.95 ? 1 : 0));
}

/** @param {number} count */
export function bytes(count) {
  if (count < 999.5) return t("{size} B", { size: count.toFixed(0) });
  if (count < 999.5e3) return t("{size} kB", { size: rounded(count / 1e3) });
  if (count < 999.5e6) return t("{size} MB", { size: rounded(count / 1e6) });
  if (count < 999.5e9) return t("{size} GB", { size: rounded(count / 1e9) });
  return t("{size} TB", { size: rounded(count / 1e12) });
}

/** The page's language, in the browser's own variety of it if it has one: `es-MX` for `es`. */
export const locale = (() => {
  const own = globalThis.document?.documentElement.lang || "en";
  const primary = (/** @type {string} */ tag) => tag.split("-")[0];
  return globalThis.navigator?.languages?.find((tag) => primary(tag) === primary(own)) ?? own;
})();

/**
 * What is shown for a tag. Favorite is one tag in every language, so links and changes carry its English name.
 * @param {string} tag
 */
export function tagLabel(tag) {
  return tag === "Favorite" ? t("Favorite") : tag;
}

/** @param {Intl.DateTimeFormatOptions} options */
function dateFormat(options) {
  // Making one takes as long as a frame, and many pages need none.
  /** @type {Intl.DateTimeFormat | undefined} */
  let format;
  return (/** @type {Date} */ date) => (format ??= new Intl.DateTimeFormat(locale, options)).format(date);
}

const thisYear = dateFormat({ day: "numeric", month: "short" });
const timeOfDay = dateFormat({ timeStyle: "short" });
const anyYear = dateFormat({ day: "numeric", month: "short", year: "numeric" });

/**
 * Rewrites the server's UTC days in the reader's language and time zone.
 * @param {ParentNode} root
 */
function localizeDates(root) {
  const now = new Date();
  for (const element of all("time", root)) {
    const date = new Date(element.getAttribute("datetime") ?? "");
    if (Number.isNaN(date.getTime())) continue;
    const format = date.getFullYear() === now.getFullYear() ? thisYear : anyYear;
    const day = date.toDateString() === now.toDateString() ? t("Today") : format(date);
    const hasClock = element.matches("[data-clock]");
    element.textContent = hasClock ? t("{day}, {time}", { day, time: timeOfDay(date) }) : day;
  }
}

const metresPerMile = 1609.344;
const metresPerFoot = 0.3048;

/** Whether road signs give miles where the browser says that it is. */
const usesMiles = /-(US|GB)\b/i.test(globalThis.navigator?.language ?? "");

/**
 * @param {number} metres
 * @param {boolean} [isInMiles]
 */
export function distance(metres, isInMiles = usesMiles) {
  const toTens = (/** @type {number} */ number) => Math.round(number / 10) * 10;
  if (!isInMiles && metres < 995) return t("{distance} m", { distance: toTens(metres) });
  if (!isInMiles) return t("{distance} km", { distance: rounded(metres / 1000) });
  if (metres < metresPerMile / 10) return t("{distance} ft", { distance: toTens(metres / metresPerFoot) });
  return t("{distance} mi", { distance: rounded(metres / metresPerMile) });
}

/**
 * Rewrites the server's metric distances for a reader who goes by miles.
 * @param {ParentNode} root
 */
function localizeDistances(root) {
  if (!usesMiles) return;
  for (const element of all("[data-metres]", root)) element.textContent = distance(Number(element.dataset.metres));
  for (const option of all("[name=within] option", root)) {
    const metres = Number(option.getAttribute("value"));
    if (metres > 0) option.textContent = t("Within {distance}", { distance: distance(metres) });
  }
}

/**
 * Rewrites what the server could not know how to write for this reader.
 * @param {ParentNode} root
 */
export function localize(root) {
  localizeDates(root);
  localizeDistances(root);
}
