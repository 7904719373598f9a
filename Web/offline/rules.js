// What the user wants kept on this device.

import { readValue, tabs, updateValue, withStorage } from "../browser/storage.js";

/** @type {Rules} */
const defaults = {
  kept: {},
  tags: [],
  playlists: [],
  perShow: 3,
  queue: 0,
  reading: false,
  hours: 0,
  limit: 2e9,
  revision: 1,
};

/** @returns {Promise<Rules>} */
export async function readRules() {
  return { ...defaults, ...(await readValue("rules")) };
}

/** @param {(rules: Rules) => void} change */
export async function changeRules(change) {
  await updateValue("rules", (/** @type {Rules | undefined} */ old) => {
    const rules = structuredClone({ ...defaults, ...old });
    change(rules);
    return rules;
  });
  announcePack();
}

/**
 * For what the user chooses, which leaves the lists out of date. Sends "satchel:rules-chosen".
 * @param {(rules: Rules) => void} change
 */
export async function chooseRules(change) {
  withStorage((storage) => storage.removeItem("satchel:evicted"));
  await changeRules((rules) => {
    change(rules);
    rules.revision += 1;
  });
  document.dispatchEvent(new Event("satchel:rules-chosen"));
}

/** @param {() => unknown} handle Called when any tab announces a change. */
export function onPackChange(handle) {
  document.addEventListener("satchel:pack", handle);
  tabs.addEventListener("message", ({ data }) => data === "pack" && handle());
}

/** Tells every tab that the rules or what is packed have changed. */
export function announcePack() {
  tabs.postMessage("pack");
  document.dispatchEvent(new Event("satchel:pack"));
}
