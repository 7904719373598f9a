// What the user wants kept on this device.

import { readValue, tabs, updateValue, withStorage } from "../storage.js";

/** @type {Rules} */
const defaults = { kept: {}, tags: [], queue: 0, reading: false, limit: 2e9, revision: 1 };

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

/** @param {Known[]} items */
export function upNext(items) {
  const queued = items.filter((item) => item.queueRank !== undefined);
  return queued.sort((left, right) => (left.queueRank ?? 0) - (right.queueRank ?? 0));
}

/**
 * Episodes and books that are begun and not finished, last used first.
 * @param {Known[]} items
 */
export function begun(items) {
  const open = items.filter((item) => !item.played && (item.positionSeconds || item.location));
  return open.sort((left, right) => (right.usedAt ?? -Infinity) - (left.usedAt ?? -Infinity) || 0);
}

/**
 * What the rules ask for, in the order in which it gets room, and whether each fits within the limit.
 * @param {Known[]} items
 * @param {Rules} rules
 * @param {Map<string, Packed>} packed
 */
export function wanted(items, rules, packed) {
  const isDone = (/** @type {Known} */ item) =>
    item.kind === "episode" && item.played && !rules.kept[item.id]?.isReplay;
  const packable = items.filter((item) => ["episode", "book"].includes(item.kind) && !isDone(item));
  
  const chosen = new Set([
    ...Object.keys(rules.kept).flatMap((id) => packable.find((item) => item.id === id) ?? []),
    ...upNext(packable).slice(0, rules.queue),
    ...begun(packable).filter((item) => rules.reading && item.kind === "book"),
    ...packable.filter((item) => item.tags?.some((tag) => rules.tags.includes(tag))),
  ]);
  let [used, isFull] = [0, false];
  return [...chosen].map((item) => {
    const size = packed.get(item.id)?.bytes ?? item.fileBytes ?? 0;
    // Only a download would tell an unknown size, which is not worth it once something has not fitted.
    const fits = size ? used + size <= rules.limit : !isFull;
    isFull ||= !fits;
    if (fits) used += size;
    return { item, fits, size };
  });
}
