// The Places screen, one place, and maps, from what this device has.

import { one } from "../../browser/dom.js";
import { positionIn } from "../../browser/locate.js";
import { user, withStorage } from "../../browser/storage.js";
import { countryLabel } from "../../text/countries.js";
import { locale } from "../../text/format.js";
import { t, tn } from "../../text/words.js";
import { placesIn, withTitles } from "../answers.js";
import { readBasemap } from "../basemap.js";
import { iconOf, inArea, nearestFirst, townsByCountry, visitsTo } from "../geography.js";
import {
  commonSlots,
  dotted,
  emptyState,
  leftOutHint,
  placeFacts,
  positionOf,
  row,
  section,
  whoAndWhen,
} from "./parts.js";
import { fill } from "./templates.js";

const ownerID = "1";
const shownLimit = 200;

/**
 * Nothing if this device has not stored what a map needs.
 * @param {Known} [place] By default, it is a map of all that the page lists.
 */
export async function map(place) {
  const { hasMap, tiles, tileCredit: credit } = (await readBasemap()) ?? {};
  if (!hasMap) return undefined;
  const name = `${place ? "place" : "places"}-map${credit ? "-credited" : ""}`;
  return fill(name, { tiles, credit, position: place && positionOf(place), icon: place && iconOf(place) });
}

/**
 * @param {LocalLibrary} library
 * @param {URLSearchParams} query
 */
export async function placesScreen({ items, pack }, query) {
  const known = placesIn(await withTitles(items));
  if (known.length === 0) {
    return fill("places", { content: emptyState(t("No places yet"), t("A check-in is sent when you are back.")) });
  }
  const near = positionIn(query.get("near") ?? undefined);
  const local = inArea(known, query);
  const listed = near ? nearestFirst(local, near, Number(query.get("within")) || Infinity) : local;
  const rows = listed.slice(0, shownLimit).map((place) => row(place, pack));
  const content = [
    await map(),
    filters(query),
    rows.length > 0 ? fill("rows", { rows }) : emptyState(t("Nothing matches"), t("No check-in passes these filters.")),
    leftOutHint(listed.length - rows.length),
    known.some(({ town }) => town) && fill("town-credit"),
  ];
  return fill("places", { content });
}

/** @param {URLSearchParams} query */
function filters(query) {
  const area = ["town", "region", "country"].map((name) => query.get(name) ?? "");
  const [town, region, country] = area;
  const title = town || region || countryLabel(country ?? "") || t("By town");
  const form = fill("place-filters", { town, region, country, title });
  one("[name=near]", HTMLInputElement, form).value = query.get("near") ?? "";
  for (const option of one("[name=within]", HTMLSelectElement, form).options) {
    option.defaultSelected = option.value === query.get("within");
  }
  return form;
}

/** @param {LocalLibrary} library */
export async function townsScreen({ items }) {
  const countries = townsByCountry(placesIn(await withTitles(items))).map(({ country, towns }) => ({
    title: countryLabel(country) || t("Elsewhere"),
    towns,
  }));
  countries.sort((left, right) => left.title.localeCompare(right.title, locale));
  const content = countries.map(({ title, towns }) => {
    const entries = towns.map(({ town, region, country, count }) => {
      const facts = dotted(region !== town && region, tn("{count} check-in", "{count} check-ins", count));
      return fill("town-entry", { town, region, country, facts });
    });
    return fill("country", { title, entries });
  });
  return fill("towns", { content });
}

/**
 * @param {Known} place
 * @param {LocalLibrary} library
 */
export async function placeScreen(place, { items, pack }) {
  const { id, title, note } = place;
  const isOwn = place.creators?.[0] === withStorage((storage) => storage.getItem("satchel:name")) && !place.anonymous;
  // A form for one whose note is not here would save it as blank.
  const isManaged = (isOwn || user === ownerID) && !place.isTitleOnly && !place.isUnfetched;
  const position = positionOf(place);
  const url = `https://www.openstreetmap.org/directions?route=%3B${place.latitude}%2C${place.longitude}`;
  const visits = visitsTo(place, placesIn(await withTitles(items))).map((visit) => row(visit, pack));
  return fill("place", {
    ...commonSlots(place),
    origin: whoAndWhen(place),
    facts: placeFacts(place),
    opener: position && fill("directions", { position, url }),
    note: note && fill("place-note", { note }),
    map: position && (await map(place)),
    position,
    visits: visits.length > 1 && section(tn("{count} visit", "{count} visits", visits.length), visits),
    removal: isManaged && fill("remove-place", { id, title }),
  });
}
