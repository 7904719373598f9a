// Speed, shorter silences and even voices: their controls in the player, and the rendition that they call for.

import { all, on, one } from "../browser/dom.js";
import { readPack } from "../offline/pack.js";
import { isOnline } from "../server/connection.js";
import { messageOf } from "../server/request.js";
import { decimal, length } from "../text/format.js";
import { t } from "../text/words.js";
import { player } from "./player.js";
import { canRender, holderOf, ownPreferences, setPreferences } from "./preferences.js";
import { fetchRendition, isVideo, wantedEffects } from "./sources.js";

/** From 0.5 to 4. */
export const speeds = Array.from({ length: 36 }, (_, index) => (index + 5) / 10);

const pane = one("[data-pane=sound]", HTMLElement);

/** @typedef {{item?: string, effects?: string, rendition?: Rendition}} Order */

/**
 * What was last asked for, and how it stands.
 * @type {Order}
 */
let asked = {};
/** The requests go one at a time. A look that overtook the order would be told that there is no such rendition. */
let requests = Promise.resolve();

/** @param {number} speed */
export function speedLabel(speed) {
  return `${decimal(speed)}×`;
}

/**
 * Selects a value, which gets an option if it has none, as one that was set through the API may not.
 * @param {HTMLSelectElement} menu
 * @param {string} value
 * @param {string} label
 */
export function selectValue(menu, value, label) {
  if (![...menu.options].some((option) => option.value === value)) {
    menu.add(new Option(label, value), [...menu.options].find((option) => Number(option.value) > Number(value)));
  }
  if (menu.value !== value) menu.value = value;
}

/**
 * Returns the new speed.
 * @param {number} direction
 */
export function stepSpeed(direction) {
  const next = direction > 0 ? speeds.find((it) => it > player.speed) : speeds.findLast((it) => it < player.speed);
  if (next) setSound({ speed: next });
  return player.speed;
}

function isBook() {
  return player.item?.kind === "audiobook";
}

/** An audiobook always has a speed of its own. */
function isForShow() {
  const { speed, trimSilence, boostVoice } = ownPreferences(player.item?.parent);
  return isBook() || [speed, trimSilence, boostVoice].some((value) => value !== undefined);
}

/** @param {PreferencesEdit} edit */
function setSound(edit) {
  setPreferences(isForShow() ? holderOf(player.item) : undefined, edit);
}

/** @param {HTMLInputElement} box */
function switched({ name, checked }) {
  if (name !== "isForShow") return setSound({ [name]: checked });
  const { speed, trimSilence, boostVoice } = player.preferences;
  const edit = checked ? { speed, trimSilence, boostVoice } : { speed: null, trimSilence: null, boostVoice: null };
  setPreferences(player.item?.parent, edit);
}

/** Asks once for each item and choice of effects, when it is played. */
function askForRendition() {
  const { item } = player;
  const effects = item && wantedEffects(item);
  if (asked.item !== item?.id || asked.effects !== effects) asked = {};
  if (asked.item || !effects || !player.isPlaying || !isOnline || player.source?.effects === effects) return;
  asked = { item: item.id, effects };
  follow("PUT");
}

/** @param {"PUT" | "GET"} method */
function follow(method) {
  const current = asked;
  requests = requests.then(() => ask(method, current));
}

/**
 * @param {"PUT" | "GET"} method
 * @param {Order} current
 */
async function ask(method, current) {
  const isSettled = (current.rendition?.state ?? "waiting") !== "waiting";
  if (current !== asked || !player.item || !current.effects || isSettled) return;
  try {
    current.rendition = await fetchRendition(method, player.item, current.effects);
  } catch (error) {
    current.rendition = { state: "failed", error: messageOf(error) };
  }
  const { url, cuts } = current.rendition;
  if (current === asked && url) player.reconsiderSource({ url, cuts, effects: current.effects });
  draw();
}

/** @param {Item} item */
function status(item) {
  const { trimSilence, boostVoice } = player.preferences;
  const effects = player.source?.effects;
  const cuts = player.source?.cuts ?? [];
  if (isBook()) return t("The speed is kept for this book.");
  if (!canRender()) return t("These two are off, because ffmpeg is not installed on the server.");
  if (!trimSilence && !boostVoice) return effects ? t("The copy on this device still has them.") : "";
  if (isVideo(item)) return t("A video plays as it is.");
  if (!item.id) return t("An episode plays as it is until you subscribe to its show.");
  if (effects === wantedEffects(item)) {
    const saved = cuts.reduce((sum, cut) => sum + cut.endSeconds - cut.startSeconds, 0);
    return saved >= 1 ? t("This episode is shorter by {length}.", { length: length(saved) }) : "";
  }
  if (!isOnline) return t("This episode is changed when there is a connection.");
  const reason = asked.rendition?.error;
  if (reason) return t("This episode plays as it is: {reason}", { reason });
  return asked.item ? t("The server is preparing this episode. The original plays until then.") : "";
}

function draw() {
  const { item, speed, preferences } = player;
  if (!item) return;
  for (const menu of all(".options [name=speed]")) {
    if (menu instanceof HTMLSelectElement) selectValue(menu, String(speed), speedLabel(speed));
  }
  if (pane.hidden) return;
  const box = (/** @type {string} */ name) => one(`[name=${name}]`, HTMLInputElement, pane);
  Object.assign(box("trimSilence"), { checked: canRender() && preferences.trimSilence, disabled: !canRender() });
  Object.assign(box("boostVoice"), { checked: canRender() && preferences.boostVoice, disabled: !canRender() });
  Object.assign(box("isForShow"), { checked: isForShow(), disabled: !item.parent });
  for (const label of all("label", pane)) label.hidden = isBook();
  const line = one("[data-show=effects]", HTMLElement, pane);
  if (line.textContent !== status(item)) line.textContent = status(item);
}

export function startSound() {
  for (const menu of all(".options [name=speed]")) {
    menu.append(...speeds.map((speed) => new Option(speedLabel(speed), String(speed))));
  }
  on("change", ".options [name=speed]", (menu) => {
    if (menu instanceof HTMLSelectElement) setSound({ speed: Number(menu.value) });
  });
  on("change", "[data-pane=sound] input", (box) => box instanceof HTMLInputElement && switched(box));
  player.addEventListener("state", askForRendition);
  for (const type of ["item", "state", "pane"]) player.addEventListener(type, draw);
  document.addEventListener("satchel:library-changed", () => follow("GET"));
  document.addEventListener("satchel:online", () => (asked = {}));
  document.addEventListener("satchel:pack", async () => {
    if (!player.source?.url.startsWith("/packed/")) return;
    await readPack();
    player.reconsiderSource();
  });
}
