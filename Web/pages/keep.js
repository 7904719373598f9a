// The "Keep on this device" buttons. They work from the page's first script on: a press only stores a rule, and the
// packer, which is loaded late, acts on it whenever it starts.

import { all, icon, on } from "../browser/dom.js";
import { toast } from "../browser/toast.js";
import { askToPersist, canPack, isPacked, readPack } from "../offline/pack.js";
import { chooseRules, onPackChange, readRules } from "../offline/rules.js";
import { request } from "../server/request.js";
import { t } from "../text/words.js";

/** @typedef {{kind: string, names: string[], isReplay?: boolean}} Subject */

/** @type {Record<string, [icon: string, label: string]>} */
const whereabouts = {
  nowhere: ["download", t("Download", {}, "verb")],
  server: ["server", t("On the server. Download to this device")],
  coming: ["device", t("On its way to this device. Cancel")],
  device: ["downloaded", t("On this device. Remove the download")],
};

/**
 * As last read. A button is hidden until it is marked, so marking must not wait for storage.
 * @type {Rules | undefined}
 */
let knownRules;

function markButtons() {
  if (!knownRules) return;
  const { tags, playlists } = knownRules;
  for (const button of all(".keep")) {
    const { kind, name } = subjectOf(button);
    button.ariaPressed = String(kind === "item" ? isKept(name) : (kind === "tag" ? tags : playlists).includes(name));
  }
  all("[data-stored]").forEach(markWhereabouts);
}

/** @param {string} id */
export function isKept(id) {
  const entry = knownRules?.kept[id];
  return entry !== undefined && !entry.finishedAt;
}

/** @param {HTMLElement} button */
function itemOf(button) {
  return button.closest("[data-item]")?.getAttribute("data-item") ?? "";
}

/**
 * Makes a row's download button say where its sound is: here, on the server alone, or neither.
 * @param {HTMLElement} button
 */
function markWhereabouts(button) {
  const id = itemOf(button);
  const elsewhere = isKept(id) ? "coming" : button.dataset.stored;
  const place = isPacked(id) ? "device" : elsewhere;
  if (button.dataset.whereabouts === place) return;
  const [symbol = "", label = ""] = whereabouts[place ?? ""] ?? [];
  button.dataset.whereabouts = place;
  button.classList.remove("on");
  Object.assign(button, { title: label }).setAttribute("aria-label", label);
  button.replaceChildren(icon(symbol));
}

/** @param {HTMLElement} button */
function toggleWhereabouts(button) {
  const id = itemOf(button);
  if (isPacked(id) && !isKept(id)) return toast(t("A rule keeps it here. “On this device” has the rules."));
  return keep({ kind: "item", names: [id], isReplay: Boolean(button.closest(".played")) }, !isKept(id));
}

/**
 * To this device by way of the server, or to the server alone if this browser can keep nothing.
 * @param {string[]} ids
 */
export async function download(ids) {
  if (canPack()) return keep({ kind: "item", names: ids }, true);
  for (const id of ids) await request(`/api/v1/items/${id}/download`, { method: "PUT" });
  return toast(t("The server is downloading them."));
}

async function reloadRules() {
  knownRules = await readRules().catch(() => knownRules);
  markButtons();
  await readPack().catch(() => undefined);
  markButtons();
}

/**
 * The kind is "tag", or "item" or "playlist", whose name is an id.
 * @param {HTMLElement} button
 */
function subjectOf(button) {
  const [kind = "", ...name] = (button.dataset.pack ?? "").split(":");
  return { kind, name: name.join(":") };
}

/**
 * Stores what the user has just chosen. Resolves to false, having said so, if the browser refuses.
 * @param {(rules: Rules) => void} change
 */
async function choose(change) {
  askToPersist();
  try {
    await chooseRules(change);
    return true;
  } catch {
    toast(t("This device cannot store anything. It may be full."));
    return false;
  }
}

/**
 * @param {Subject} subject
 * @param {boolean} isWanted
 */
export async function keep(subject, isWanted) {
  const { kind, names, isReplay } = subject;
  const changed = (/** @type {string[]} */ old) =>
    [...old.filter((it) => !names.includes(it)), ...(isWanted ? names : [])];
  const isStored = await choose((rules) => {
    if (kind === "tag") rules.tags = changed(rules.tags);
    else if (kind === "playlist") rules.playlists = changed(rules.playlists);
    else if (isWanted) for (const id of names) rules.kept[id] = { isReplay };
    else for (const id of names) delete rules.kept[id];
  });
  if (!isStored) return;
  if (isWanted) toast(t("Added to “On this device”, which shows when it is ready."));
  else toast(t("No longer kept on this device"), () => keep(subject, true));
}

export function startKeepControls() {
  if (!canPack()) return;
  on("click", "[data-pack]", (button) => {
    const { kind, name } = subjectOf(button);
    const subject = { kind, names: [name], isReplay: button.matches("[data-played]") };
    keep(subject, button.matches(".keep:not([aria-pressed=true])"));
  });
  on("click", "[data-stored]", (button, event) => {
    event.preventDefault();
    toggleWhereabouts(button);
  });
  on("change", "[data-rule]", (field) => {
    const value = field instanceof HTMLSelectElement ? Number(field.value) : field.matches(":checked");
    choose((rules) => Object.assign(rules, { [field.dataset.rule ?? ""]: value }));
  });
  document.addEventListener("satchel:updated", markButtons);
  document.addEventListener("satchel:extended", (event) => {
    /** @type {HTMLElement[]} */
    const rows = knownRules && event instanceof CustomEvent ? event.detail : [];
    rows.flatMap((row) => all("[data-stored]", row)).forEach(markWhereabouts);
  });
  // A page that Back brings to life again has missed what other pages chose.
  addEventListener("pageshow", (event) => event.persisted && reloadRules());
  onPackChange(reloadRules);
  reloadRules();
}
