import { all } from "../browser/dom.js";

/** @param {number} seconds */
export function clock(seconds) {
  const whole = Math.max(Math.floor(seconds), 0);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const rest = String(whole % 60).padStart(2, "0");
  return hours ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

/** @param {number} seconds */
export function length(seconds) {
  const minutes = Math.round(seconds / 60);
  if (seconds < 60) return `${Math.max(Math.floor(seconds), 0)} sec`;
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} hr${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
}

/** @param {number} count */
export function bytes(count) {
  const units = ["B", "kB", "MB", "GB", "TB"];
  while (count >= 999.5 && units.length > 1) {
    count /= 1000;
    units.shift();
  }
  return `${count.toFixed(count < 9.95 && units[0] !== "B" ? 1 : 0)} ${units[0]}`;
}

const thisYear = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });
const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const anyYear = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", year: "numeric" });

/**
 * Rewrites the server's UTC days in the reader's language and time zone.
 * @param {ParentNode} root
 */
export function localizeDates(root) {
  const now = new Date();
  for (const element of all("time", root)) {
    const date = new Date(element.getAttribute("datetime") ?? "");
    if (Number.isNaN(date.getTime())) continue;
    const format = date.getFullYear() === now.getFullYear() ? thisYear : anyYear;
    const day = date.toDateString() === now.toDateString() ? "Today" : format.format(date);
    element.textContent = element.matches("[data-clock]") ? `${day}, ${timeOfDay.format(date)}` : day;
  }
}
