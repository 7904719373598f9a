import { icon, make } from "../browser/dom.js";
import { locale } from "../text/format.js";

export const streetZoom = 16;
export const townZoom = 13;

/**
 * @param {Position} position
 * @param {string | number} look The name of an icon, how many places it stands for, or "" for a plain dot.
 * @param {string} title Without one, it cannot be pressed.
 */
export function pinAt({ latitude, longitude }, look, title) {
  const isCount = typeof look === "number";
  const count = new Intl.NumberFormat(locale, { notation: "compact", maximumFractionDigits: 0 });
  const html = make("span", {}, isCount ? count.format(look) : look && icon(look));
  const className = `marker ${isCount ? "cluster" : look || "here"}`;
  const options = { title, interactive: Boolean(title), keyboard: Boolean(title), zIndexOffset: title ? 0 : -1000 };
  return L.marker([latitude, longitude], { ...options, icon: L.divIcon({ html, className, iconSize: [44, 44] }) });
}

/**
 * The map repeats sideways. This is the copy of a longitude that is closest to another.
 * @param {number} longitude
 * @param {number} around
 */
export function nearest(longitude, around) {
  return longitude + 360 * Math.round((around - longitude) / 360);
}
