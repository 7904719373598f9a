// How the user listens. A copy is kept on the device, so that a tap need not wait for it and it holds offline.
// Sends "satchel:preferences" when it changes.

import { user, withStorage } from "../browser/storage.js";
import { submit, waiting } from "../changes/outbox.js";
import { withPreferences } from "../offline/effects.js";
import { isOnline } from "../server/connection.js";
import { request } from "../server/request.js";

/**
 * As `GET /api/v1/preferences` gives it.
 * @typedef {object} Settings
 * @property {Partial<Preferences>} [defaults]
 * @property {Record<string, Partial<Preferences> | undefined>} shows
 * @property {string[]} serials
 * @property {boolean} canRender
 */

const storageKey = `satchel:preferences:${user}`;

/** @type {Preferences} */
const builtIn = {
  // Release 0.1.0 kept the speed in the browser alone.
  speed: Number(withStorage((storage) => storage.getItem("satchel:speed"))) || 1,
  skipIntroSeconds: 0,
  skipOutroSeconds: 0,
  skipBackSeconds: 15,
  skipForwardSeconds: 30,
  order: "newest",
  newEpisodes: "inbox",
  trimSilence: false,
  boostVoice: false,
};

let settings = readStored();
/** Counts the edits and the fetches, so that an answer that was overtaken is dropped. */
let revision = 0;

/**
 * What holds for a show.
 * @param {string | undefined} show Nothing, for the defaults
 * @returns {Preferences}
 */
export function preferencesFor(show) {
  return { ...builtIn, ...settings.defaults, ...ownPreferences(show) };
}

/**
 * The id of the show whose preferences hold for an item. An audiobook has its own.
 * @param {Item | undefined} item
 */
export function holderOf(item) {
  return item?.kind === "audiobook" ? item.id : item?.parent;
}

/**
 * @param {Item | undefined} item
 * @returns {Preferences}
 */
export function preferencesOf(item) {
  const preferences = preferencesFor(holderOf(item));
  if (item?.kind !== "audiobook") return preferences;
  // The defaults for these are meant for podcasts, and the server renders only episodes.
  const { skipIntroSeconds = 0, skipOutroSeconds = 0 } = ownPreferences(item.id);
  return { ...preferences, skipIntroSeconds, skipOutroSeconds, trimSilence: false, boostVoice: false };
}

/** @param {string | undefined} show */
export function ownPreferences(show) {
  return settings.shows[show ?? ""] ?? {};
}

/** @param {string | undefined} show */
export function isSerial(show) {
  return settings.serials.includes(show ?? "");
}

/** Whether the server can shorten silences and even out voices. */
export function canRender() {
  return settings.canRender;
}

/**
 * It takes effect at once, and resolves to whether it is safe.
 * @param {string | undefined} show Nothing, for the defaults
 * @param {PreferencesEdit} edit
 */
export function setPreferences(show, edit) {
  const intent = show ? { type: "preferences", item: show, ...edit } : { type: "defaults", ...edit };
  revision += 1;
  store(withChange(settings, intent));
  return submit(intent);
}

export async function refreshPreferences() {
  if (!isOnline) return;
  revision += 1;
  const asked = revision;
  // These may be answered while the request is under way, and yet be missing from its answer.
  const unsent = waiting();
  /** @type {Settings} */
  const fresh = await (await request("/api/v1/preferences")).json();
  if (asked === revision) store([...unsent, ...waiting()].reduce(withChange, fresh));
}

/**
 * @param {Settings} old
 * @param {Intent} change
 * @returns {Settings}
 */
function withChange(old, change) {
  if (change.type === "defaults") return { ...old, defaults: withPreferences(old.defaults, change) };
  if (change.type !== "preferences" || !change.item) return old;
  return { ...old, shows: { ...old.shows, [change.item]: withPreferences(old.shows[change.item], change) } };
}

/** @returns {Settings} */
function readStored() {
  const stored = withStorage((storage) => JSON.parse(storage.getItem(storageKey) ?? "null"));
  return stored ?? { defaults: {}, shows: {}, serials: [], canRender: true };
}

/** @param {Settings} fresh */
function store(fresh) {
  withStorage((storage) => storage.setItem(storageKey, JSON.stringify(fresh)));
  adopt(fresh);
}

/** @param {Settings} fresh */
function adopt(fresh) {
  if (JSON.stringify(fresh) === JSON.stringify(settings)) return;
  settings = fresh;
  document.dispatchEvent(new Event("satchel:preferences"));
}

export function startPreferences() {
  addEventListener("storage", ({ key, newValue }) => key === storageKey && newValue && adopt(readStored()));
  // The copy stays as it is until the server can be asked again.
  document.addEventListener("satchel:library-changed", () => refreshPreferences().catch(() => undefined));
}
