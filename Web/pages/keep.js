// The "Keep on this device" buttons. They work from the page's first script on: a press only stores a rule, and the
// packer, which is loaded late, acts on it whenever it starts.

import { all, on } from "../browser/dom.js";
import { toast } from "../browser/toast.js";
import { askToPersist, canPack } from "../offline/pack.js";
import { chooseRules, onPackChange, readRules } from "../offline/rules.js";
import { t } from "../text/words.js";

/**
 * As last read. A button is hidden until it is marked, so marking must not wait for storage.
 * @type {Rules | undefined}
 */
let knownRules;

function markButtons() {
  if (!knownRules) return;
  const { tags, kept } = knownRules;
  for (const button of all(".keep")) {
    const { kind, name } = subjectOf(button);
    const isKept = kind === "tag" ? tags.includes(name) : name in kept && !kept[name]?.finishedAt;
    button.ariaPressed = String(isKept);
  }
}

async function reloadRules() {
  knownRules = await readRules().catch(() => knownRules);
  markButtons();
}

/**
 * The kind is "item", whose name is an id, or "tag".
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
 * @param {HTMLElement} button
 * @param {boolean} isKept
 */
async function keep(button, isKept) {
  const { kind, name } = subjectOf(button);
  const isStored = await choose((rules) => {
    if (kind === "tag") rules.tags = [...rules.tags.filter((tag) => tag !== name), ...(isKept ? [name] : [])];
    else if (isKept) rules.kept[name] = { isReplay: button.matches("[data-played]") };
    else delete rules.kept[name];
  });
  if (!isStored) return;
  if (isKept) toast(t("Added to “On this device”, which shows when it is ready."));
  else toast(t("No longer kept on this device"), () => keep(button, true));
}

export function startKeepControls() {
  if (!canPack()) return;
  on("click", "[data-pack]", (button) => keep(button, button.matches(".keep:not([aria-pressed=true])")));
  on("change", "[data-rule]", (field) => {
    const value = field instanceof HTMLSelectElement ? Number(field.value) : field.matches(":checked");
    choose((rules) => Object.assign(rules, { [field.dataset.rule ?? ""]: value }));
  });
  document.addEventListener("satchel:updated", markButtons);
  // A page that Back brings to life again has missed what other pages chose.
  addEventListener("pageshow", (event) => event.persisted && reloadRules());
  onPackChange(reloadRules);
  reloadRules();
}
