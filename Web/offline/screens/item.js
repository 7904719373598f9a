// One item, the reader and the check-in form, from what this device has.

import { one } from "../../browser/dom.js";
import { user, withStorage } from "../../browser/storage.js";
import { decimal } from "../../text/format.js";
import { t } from "../../text/words.js";
import { readPacked } from "../pack.js";
import { artwork, date, namedButtons, openButton, placeFacts, sourceOf, usualButtons, whoAndWhen } from "./parts.js";
import { fill } from "./templates.js";

const ownerID = "1";

/**
 * @param {Known} item
 * @param {Packed | undefined} packed
 */
export async function itemScreen(item, packed) {
  if (item.kind === "place") return placeScreen(item);
  const isPacked = (/** @type {string} */ name) => packed?.extras.some((url) => url.endsWith(`/${name}`));
  return fill("item", {
    ...commonSlots(item, packed),
    origin: sourceOf(item),
    facts: date(item),
    opener: packed ? openButton(item) : fill("not-packed"),
    companions: ["chapters", "transcript"].filter(isPacked).map((name) => fill(name)),
    notes: await description(item),
  });
}

/** @param {Known} place */
function placeScreen(place) {
  const { id, title, note } = place;
  const isOwn = place.creators?.[0] === withStorage((storage) => storage.getItem("satchel:name")) && !place.anonymous;
  const isManaged = isOwn || user === ownerID;
  return fill("place", {
    ...commonSlots(place, undefined),
    origin: whoAndWhen(place),
    facts: placeFacts(place),
    opener: isManaged && fill("edit-place", { id }),
    note: note && fill("place-note", { note }),
    position: positionOf(place),
    removal: isManaged && fill("remove-place", { id, title }),
  });
}

/**
 * @param {Known} item
 * @param {Packed | undefined} packed
 */
function commonSlots(item, packed) {
  const { id, title, tags = [] } = item;
  return {
    id,
    title,
    artwork: artwork(item, packed, 640),
    buttons: namedButtons(item, usualButtons(item)),
    tags: tags.map((tag) => fill("untag", { id, tag })),
  };
}

/** @param {Known} place */
function positionOf({ latitude, longitude }) {
  return latitude === undefined ? "" : `${latitude}, ${longitude}`;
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
