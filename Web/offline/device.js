// Starts what makes the app work offline, and takes the commands of "On this device".

import { on } from "../browser/dom.js";
import { readValue, user, withStorage } from "../browser/storage.js";
import { toast } from "../browser/toast.js";
import { settle } from "../changes/outbox.js";
import { t } from "../text/words.js";
import { findPackLoss } from "./marker.js";
import { askToPersist, canPack, deletePack, readPack } from "./pack.js";
import { followPosition, sync } from "./packer.js";
import { onPackChange } from "./rules.js";

/** @type {Record<PackLoss, string>} */
const lossNotices = {
  cleared: t("The browser has cleared what was kept on this device."),
  leftInBrowser: t("What you kept in the browser is not in this app. Choose again what to keep."),
};

/** @type {Promise<void> | undefined} */
let starting;

/** Whether the browser has refused to store the app, because of the server's certificate. */
export let isUntrusted = false;

/** @param {HTMLElement} button */
async function command(button) {
  const { device: name, change = "" } = button.dataset;
  if (name === "retry" || (name === "discard" && confirm(t("Discard this change for good?")))) {
    await settle(change, name === "retry");
  } else if (name === "persist" && !(await askToPersist())) {
    toast(t("The browser said no. It is likelier to agree once Satchel is on the home screen."));
  } else if (name === "check") {
    storeApp();
    sync({ delay: 0, withTitles: true, afresh: true });
  }
  document.dispatchEvent(new Event("satchel:page-outdated"));
}

async function storeApp() {
  const failure = await navigator.serviceWorker.register("/worker.js").then(() => undefined, (error) => error);
  // A browser lets its user past a certificate that it does not trust, but runs no worker there.
  isUntrusted = failure?.name === "SecurityError" && location.protocol === "https:";
  if (isUntrusted) document.dispatchEvent(new Event("satchel:device-changed"));
  (await navigator.serviceWorker.ready).active?.postMessage("store");
}

/** The pack is one user's, and the browser may have cleared everything but its cookies. */
async function claim() {
  const { user: signedIn, name = "" } = document.body.dataset;
  if (document.documentElement.hasAttribute("data-offline") || !signedIn) return;
  const previous = withStorage((storage) => storage.getItem("satchel:user"));
  if (previous !== user) await deletePack();
  const isEmpty = canPack() && !previous && !(await readValue("states"));
  const loss = isEmpty ? await findPackLoss().catch(() => undefined) : undefined;
  withStorage((storage) => {
    storage.setItem("satchel:user", user);
    storage.setItem("satchel:name", name);
    if (loss) storage.setItem("satchel:evicted", loss);
  });
  if (loss) toast(lossNotices[loss]);
}

/** Once this has settled, the pack is this user's and the controls are heard. */
export function startDevice() {
  return (starting ??= start().catch(() => undefined));
}

async function start() {
  on("click", "[data-device]", command);
  await claim();
  if (!canPack()) return;
  const packChanged = () => {
    readPack();
    document.dispatchEvent(new Event("satchel:device-changed"));
  };
  onPackChange(packChanged);
  document.addEventListener("satchel:updated", readPack);
  navigator.serviceWorker.addEventListener("message", packChanged);
  navigator.serviceWorker.startMessages();
  document.addEventListener("satchel:rules-chosen", () => sync({ delay: 0, afresh: true }));
  document.addEventListener("satchel:online", storeApp);
  document.addEventListener("satchel:library-changed", (event) => {
    sync({ withTitles: event instanceof CustomEvent && event.detail });
  });
  document.addEventListener("satchel:position", (event) => {
    if (event instanceof CustomEvent) followPosition(event.detail.item, event.detail.seconds).catch(() => undefined);
  });
  // The player asks what is packed without waiting for an answer.
  await readPack();
  storeApp();
  sync({ withTitles: true, afresh: true, delay: location.pathname === "/device" ? 0 : 1500 });
}
