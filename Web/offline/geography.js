// Distances, and what the server would put on a map of the places that this device knows. It only computes.

import { categories } from "../model.js";
import { locale } from "../text/format.js";

/** In metres, as the server has them. */
const earthRadius = 6371008.8;
const visitRadius = 150;

/**
 * Along the surface. NaN if either has no position.
 * @param {Partial<Position>} from
 * @param {Partial<Position>} to
 */
export function metresBetween(from, to) {
  const radians = (degrees = NaN) => (degrees * Math.PI) / 180;
  const haversine = (/** @type {number} */ angle) => Math.sin(angle / 2) ** 2;
  const north = haversine(radians(to.latitude) - radians(from.latitude));
  const east = haversine(radians(to.longitude) - radians(from.longitude));
  const share = north + east * Math.cos(radians(from.latitude)) * Math.cos(radians(to.latitude));
  return 2 * earthRadius * Math.asin(Math.min(Math.sqrt(share), 1));
}

/**
 * Those within a radius, nearest first and with their distances.
 * @param {Known[]} places
 * @param {Position} centre
 * @param {number} radius In metres
 * @returns {Known[]}
 */
export function nearestFirst(places, centre, radius) {
  return places
    .map((place) => ({ ...place, distanceMeters: metresBetween(centre, place) }))
    .filter(({ distanceMeters }) => distanceMeters <= radius)
    .sort((left, right) => left.distanceMeters - right.distanceMeters);
}

/**
 * Those in the town, region and country that a query names.
 * @param {Known[]} places
 * @param {URLSearchParams} query
 */
export function inArea(places, query) {
  const names = /** @type {const} */ (["town", "region", "country"]).filter((name) => query.get(name));
  return places.filter((place) => names.every((name) => place[name]?.toLowerCase() === query.get(name)?.toLowerCase()));
}

/**
 * @param {Known} place
 * @param {Known[]} places
 */
export function visitsTo(place, places) {
  const isNamesake = (/** @type {Known} */ { title }) =>
    title.localeCompare(place.title, undefined, { sensitivity: "base" }) === 0;
  return places.filter((other) => metresBetween(place, other) <= visitRadius && isNamesake(other));
}

/**
 * Whether a position is in a box, which may reach over the antimeridian.
 * @param {Position} position
 * @param {number[]} box West, south, east and north
 */
export function isInBox({ latitude, longitude }, [west = 0, south = 0, east = 0, north = 0]) {
  const eastward = (((longitude - west) % 360) + 360) % 360;
  return south <= latitude && latitude <= north && eastward <= east - west;
}

/** @param {Known} place */
export function iconOf({ category = "" }) {
  return categories.find((it) => it === category.toLowerCase()) ?? "pin";
}

/**
 * Places that would overlap become one pin with a count.
 * @param {Known[]} places
 * @param {number[]} box
 * @param {number} zoom
 */
export function pinsIn(places, box, zoom) {
  // A tile is 256 pixels wide, and a cell a quarter of that.
  const side = 360 / 2 ** (Math.min(zoom, 19) + 2);
  /** @type {Map<string, (Known & Position)[]>} */
  const cells = new Map();
  for (const place of places) {
    const { latitude = NaN, longitude = NaN } = place;
    if (!isInBox({ latitude, longitude }, box)) continue;
    const cell = String([Math.floor(longitude / side), Math.floor(latitude / side)]);
    const members = cells.get(cell) ?? [];
    members.push({ ...place, latitude, longitude });
    cells.set(cell, members);
  }
  return [...cells].map(([cell, members]) => {
    const mean = (/** @type {keyof Position} */ name) =>
      members.reduce((sum, it) => sum + it[name], 0) / members.length;
    const middle = { latitude: mean("latitude"), longitude: mean("longitude"), count: members.length };
    const [only] = members.length === 1 ? members : [];
    if (only) return { ...middle, id: only.id, title: only.title, icon: iconOf(only) };
    const [column = 0, row = 0] = cell.split(",").map(Number);
    return { ...middle, box: [column * side, row * side, (column + 1) * side, (row + 1) * side] };
  });
}

/**
 * From A to Z, with how many of the places each town has.
 * @param {Known[]} places
 */
export function townsByCountry(places) {
  /** @type {Map<string, {town: string, region: string, country: string, count: number}>} */
  const byName = new Map();
  for (const { town, region = "", country = "" } of places) {
    const name = `${country}\n${town}\n${region}`;
    if (town) byName.set(name, { town, region, country, count: (byName.get(name)?.count ?? 0) + 1 });
  }
  const towns = [...byName].sort(([left], [right]) => left.localeCompare(right, locale)).map(([, town]) => town);
  const countries = [...new Set(towns.map(({ country }) => country))];
  return countries.map((country) => ({ country, towns: towns.filter((town) => town.country === country) }));
}
