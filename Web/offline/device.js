// Starts what makes the app work offline, and takes the commands of "Keep on this device" and of its screen.

import { settle } from "../changes.js";
import { all, on } from "../dom.js";
import { redraw, refresh } from "../pages/navigation.js";
import { readValue, tabs, user, withStorage } from "../storage.js";
import { toast } from "../toast.js";
import { canPack, deletePack, readPack } from "./pack.js";
import { sync } from "./packer.js";
import { changeRules, readRules } from "./rules.js";

/** @type {Promise<void> | undefined} */
let starting;

async function markButtons() {
  const [rules] = await Promise.all([readRules(), readPack()]);
  for (const button of all(".keep")) {
    const [kind, name] = subjectOf(button);
    const isKept = kind === "tag" ? rules.tags.includes(name) : name in rules.kept && !rules.kept[name]?.finishedAt;
    button.ariaPressed = String(isKept);
  }
}

/**
 * @param {HTMLElement} button
 * @returns {[string, string]} "item" and an id, or "tag" and a name
 */
function subjectOf(button) {
  const [kind = "", ...name] = (button.dataset.pack ?? "").split(":");
  return [kind, name.join(":")];
}

/**
 * @param {HTMLElement} button
 * @param {boolean} isKept
 */
async function keep(button, isKept) {
  const [kind, name] = subjectOf(button);
  await ask((rules) => {
    if (kind === "tag") rules.tags = [...rules.tags.filter((tag) => tag !== name), ...(isKept ? [name] : [])];
    else if (isKept) rules.kept[name] = { isReplay: button.matches("[data-played]") };
    else delete rules.kept[name];
  });
  if (isKept) toast("It is being copied. “On this device” shows when it is ready.");
  else toast("No longer kept on this device", () => keep(button, true));
}

/** @param {(rules: Rules) => void} change */
async function ask(change) {
  // Some browsers ask the user, and only in answer to a press.
  navigator.storage.persist?.();
  withStorage((storage) => storage.removeItem("satchel:evicted"));
  await changeRules((rules) => {
    change(rules);
    rules.revision += 1;
  });
  sync({ delay: 0, afresh: true });
}

/** @param {HTMLElement} button */
async function command(button) {
  const { device: name, change = "" } = button.dataset;
  if (name === "retry" || (name === "discard" && confirm("Discard this change for good?"))) {
    await settle(change, name === "retry");
  } else if (name === "persist" && !(await navigator.storage.persist())) {
    toast("The browser said no. It is likelier to agree once Satchel is on the home screen.");
  } else if (name === "check") {
    storeApp();
    sync({ delay: 0, withTitles: true, afresh: true });
  }
  refresh();
}

async function storeApp() {
  await navigator.serviceWorker.register("/worker.js").catch(() => undefined);
  (await navigator.serviceWorker.ready).active?.postMessage("store");
}

/** The pack is one user's, and the browser may have cleared everything but its cookies. */
async function claim() {
  const { user: signedIn, name = "" } = document.body.dataset;
  if (document.documentElement.hasAttribute("data-offline") || !signedIn) return;
  const previous = withStorage((storage) => storage.getItem("satchel:user"));
  if (previous !== user) await deletePack();
  const wasCleared = !previous && document.cookie.includes("satchel_packed=1") && !(await readValue("states"));
  withStorage((storage) => {
    storage.setItem("satchel:user", user);
    storage.setItem("satchel:name", name);
    if (wasCleared) storage.setItem("satchel:evicted", "true");
  });
  if (wasCleared) toast("The browser has cleared what was kept on this device.");
}

/** Once this has settled, the pack is this user's and the controls are heard. */
export function startDevice() {
  return (starting ??= start().catch(() => undefined));
}

async function start() {
  on("click", "[data-device]", command);
  await claim();
  if (!canPack()) return;
  const report = () => toast("This device cannot store anything. It may be full.");
  on("click", "[data-pack]", (button) => keep(button, button.ariaPressed === "false").catch(report));
  on("change", "[data-rule]", (field) => {
    const value = field instanceof HTMLSelectElement ? Number(field.value) : field.matches(":checked");
    ask((rules) => Object.assign(rules, { [field.dataset.rule ?? ""]: value })).catch(report);
  });
  const packChanged = () => {
    markButtons();
    redraw();
  };
  document.addEventListener("satchel:pack", packChanged);
  tabs.addEventListener("message", ({ data }) => data === "pack" && packChanged());
  navigator.serviceWorker.addEventListener("message", packChanged);
  navigator.serviceWorker.startMessages();
  document.addEventListener("satchel:updated", markButtons);
  document.addEventListener("satchel:online", storeApp);
  document.addEventListener("satchel:library-changed", (event) => {
    sync({ withTitles: event instanceof CustomEvent && event.detail });
  });
  await markButtons();
  storeApp();
  sync({ withTitles: true, afresh: true, delay: location.pathname === "/device" ? 0 : 1500 });
}
