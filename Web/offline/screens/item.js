// One item, a show, the reader and the check-in form, from what this device has.

import { one } from "../../browser/dom.js";
import { kinds } from "../../model.js";
import { drawBookmarks } from "../../player/bookmarks.js";
import { isSerial } from "../../player/preferences.js";
import { decimal } from "../../text/format.js";
import { t } from "../../text/words.js";
import { readPacked } from "../pack.js";
import { begun, inSerialOrder, isPackable } from "../wanted.js";
import { commonSlots, date, dotted, openButton, positionOf, row, section, sourceOf } from "./parts.js";
import { fill } from "./templates.js";

/**
 * @param {Known} item
 * @param {Packed | undefined} packed
 */
export async function itemScreen(item, packed) {
  if (packed && kinds[item.kind]?.opensIn === "viewer") return photoScreen(item, packed);
  const isPacked = (/** @type {string} */ name) => packed?.extras.some((url) => url.endsWith(`/${name}`));
  const companions = ["chapters", "transcript"].filter(isPacked).map((name) => fill(name));
  const hasBookmarks = packed && item.notes?.some(({ seconds }) => seconds !== undefined);
  const bookmarks = hasBookmarks ? [fill("bookmarks", { rows: await drawBookmarks(item) })] : [];
  return fill("item", {
    ...commonSlots(item),
    origin: sourceOf(item),
    facts: date(item),
    opener: packed ? openButton(item) : fill("not-packed"),
    keep: keepButton(item),
    companions: [...companions, ...bookmarks],
    notes: packed ? await description(item) : item.description,
  });
}

/**
 * With those of its episodes that this device knows.
 * @param {Known} show
 * @param {LocalLibrary} library
 */
export function showScreen(show, { items, pack }) {
  const episodes = items.filter(({ parent }) => parent === show.id);
  const here = episodes.filter(({ id }) => pack.has(id));
  const unplayed = here.filter(({ played }) => !played);
  const [next] = [...begun(here), ...(isSerial(show.id) ? inSerialOrder(unplayed) : unplayed)];
  const rows = (/** @type {Known[]} */ listed) => listed.map((item) => row(item, pack));
  return fill("show", {
    ...commonSlots(show),
    origin: sourceOf(show),
    opener: next && openButton(next),
    content: [
      section(t("On this device"), rows(here)),
      section(t("Not on this device"), rows(episodes.filter((item) => !here.includes(item)))),
      fill("hint", { text: t("Its other episodes need a connection.") }),
    ],
  });
}

/**
 * @param {Known} photo
 * @param {Packed} packed
 */
function photoScreen(photo, packed) {
  return fill("photo", {
    ...commonSlots(photo),
    source: `/packed/${packed.id}/file`,
    origin: dotted(sourceOf(photo), photo.licenseName),
    keep: keepButton(photo),
    attribution: photo.attribution && fill("attribution", { text: photo.attribution }),
  });
}

/**
 * What is chosen with no connection is packed when there is one.
 * @param {Known} item
 */
function keepButton(item) {
  return isPackable(item) && fill("keep", { subject: `item:${item.id}` });
}

/**
 * The server made it inert before it was packed.
 * @param {Known} item
 */
async function description(item) {
  const { html = "" } = (await readPacked(`/api/v1/items/${item.id}/notes`)) ?? {};
  return [...new DOMParser().parseFromString(`<body>${html}`, "text/html").body.childNodes];
}

/** @param {Known} book */
export function readerScreen({ id, title, mediaType }) {
  return fill(mediaType === "application/pdf" ? "pdf-reader" : "epub-reader", { id, title });
}

/** @param {Known} [place] The one to correct */
export function checkinScreen(place) {
  if (!place) return fill("checkin");
  const { id, title, category, note, rating } = place;
  const screen = fill("correction", { id, title, category, note });
  one("[name=position]", HTMLInputElement, screen).defaultValue = positionOf(place);
  one("[name=private] [value=true]", HTMLOptionElement, screen).defaultSelected = Boolean(place.private);
  if (rating !== undefined) {
    const ratings = one("[name=rating]", HTMLSelectElement, screen);
    const listed = [...ratings.options].find(({ value }) => value && Number(value) === rating);
    const label = t("{rating} out of 10", { rating: decimal(rating) });
    const option = listed ?? ratings.appendChild(new Option(label, String(rating)));
    option.defaultSelected = true;
  }
  return screen;
}
