// On this device: what the browser really holds, and whether that is all that the rules ask for.

import { icon } from "../../browser/dom.js";
import { readValue, withStorage } from "../../browser/storage.js";
import { kinds } from "../../model.js";
import { wantedEffects } from "../../player/sources.js";
import { isOnline } from "../../server/connection.js";
import { bytes } from "../../text/format.js";
import { t, tNodes } from "../../text/words.js";
import { localLibrary } from "../answers.js";
import { isUntrusted } from "../device.js";
import { remainingSeconds } from "../members.js";
import { canPack, heldURLs, safariMode } from "../pack.js";
import { isChecked } from "../packer.js";
import { readRules } from "../rules.js";
import { partSize } from "../transfer.js";
import { judgePack } from "../verdict.js";
import { hasWantedParts, shortfalls, wanted } from "../wanted.js";
import { el, facts } from "./elements.js";
import { outboxCard } from "./outbox.js";
import { artwork, section } from "./parts.js";
import { rulesCard } from "./rules.js";

/** @typedef {import("./templates.js").Child} Child */

export async function deviceScreen() {
  // These come first, so that a check that ends meanwhile cannot vouch for lists from before it.
  const wasChecked = isChecked();
  const synced = await readValue("synced");
  const library = await localLibrary();
  const outbox = await outboxCard(library.items);
  if (!canPack() || isUntrusted) {
    return [el("h1", {}, t("On this device")), verdict(false, t("Not available here"), whyNotAvailable()), outbox];
  }
  const [rules, held, hasApp] = await Promise.all([readRules(), heldURLs(), isAppStored()]);
  /** @type {PackStates} */
  const states = (await readValue("states")) ?? {};
  const entries = wanted(library.items, rules, library.pack).map(({ item, fits, size }) => {
    const packed = library.pack.get(item.id);
    const isHere = packed && hasWantedParts(item, packed, rules);
    return { item, size, fits, lack: isHere ? undefined : lack(item, fits, states[item.id], held) };
  });
  const unknown = Object.entries(rules.kept).filter(
    ([id, it]) => !it.finishedAt && !library.items.some((item) => item.id === id),
  );
  const missing = entries.filter((entry) => entry.lack).length + unknown.length;
  // A show that was tagged with no connection has brought no episodes along.
  const hasUnfetchedShow = library.items.some(
    ({ kind, isUnfetched, tags }) => kind === "show" && isUnfetched && tags?.some((tag) => rules.tags.includes(tag)),
  );
  const isCurrent = synced?.revision === rules.revision && (!isOnline || wasChecked) && !hasUnfetchedShow;
  const leftOut = entries.filter(({ fits }) => !fits).length;
  const used = [...library.pack.values()].reduce((sum, packed) => sum + packed.bytes, 0);
  const rows = entries.map(({ item, size, lack }) => {
    const state = lack ? el(lack.isProblem ? "p.error" : "p.facts", {}, lack.text) : facts(t("Ready"), bytes(size));
    const text = el("div", {}, el("a.title", { href: `/items/${item.id}` }, item.title), state);
    const label = t("Remove {title} from this device", { title: item.title });
    const removal = { "data-pack": `item:${item.id}`, "aria-label": label };
    const button = item.id in rules.kept && el("button.round", removal, icon("close"));
    return el("li", { "data-item": item.id }, artwork(item, 160), text, el("span.actions", {}, button));
  });
  const judgement = judgePack({
    count: entries.length,
    missing,
    leftOut,
    heldUp: entries.filter(({ fits, lack }) => fits && lack?.isProblem).length,
    used,
    seconds: remainingSeconds(library.packed),
    untreated: library.packed.filter((item) => lacksEffects(item, library.pack.get(item.id))).length,
    shortfalls: shortfalls(library.items, rules),
    hasApp,
    isOnline,
    isChecked: isCurrent,
    loss: withStorage((storage) => storage.getItem("satchel:evicted")) ?? undefined,
  });
  return [
    el("h1", {}, t("On this device")),
    summary(judgement, synced?.at),
    safariMode() === "browser" && installCard(),
    outbox,
    await rulesCard(rules, used, library),
    section(t("Kept here"), rows),
  ];
}

/**
 * @param {Known} item
 * @param {Packed | undefined} packed
 */
function lacksEffects(item, packed) {
  const effects = kinds[item.kind]?.opensIn === "player" && wantedEffects(item);
  return effects && effects !== packed?.effects;
}

function whyNotAvailable() {
  const help = el("a", { href: "/help/https" }, t("See what to do"));
  if (isUntrusted) return [t("This device does not trust the server's certificate yet."), " ", help];
  if (isSecureContext) return [t("This browser, or its private window, cannot keep anything offline.")];
  return [t("Browsers keep things offline only over HTTPS, and this is a plain address."), " ", help];
}

function installCard() {
  const advice = t(
    "In the Share menu, choose Add to Home Screen. What you keep here does not move to the installed app.",
  );
  return el(
    "section.card",
    { "aria-label": t("Install first"), "data-key": "install" },
    el("h2", {}, t("Install first, then choose what to keep")),
    el("p", {}, advice),
  );
}

async function isAppStored() {
  const registration = await navigator.serviceWorker.getRegistration();
  const cache = await caches.open(`satchel-app-${document.documentElement.dataset.version}`);
  /** @type {string[] | undefined} */
  const files = await (await cache.match("/app-files"))?.json();
  const held = new Set((await cache.keys()).map(({ url }) => new URL(url).pathname));
  return Boolean(registration?.active && files?.every((file) => held.has(file)));
}

/**
 * Why an item is not ready.
 * @param {Known} item
 * @param {boolean} fits
 * @param {PackStates[string] | undefined} state
 * @param {Set<string>} held
 */
function lack({ id, download, fileBytes }, fits, state, held) {
  const problem = (/** @type {string} */ text) => ({ text, isProblem: true });
  if (!fits) return problem(t("It does not fit within the size limit."));
  if (state?.wasPacked && isOnline) return problem(t("The browser has removed it. It is being fetched again."));
  if (state?.wasPacked) return problem(t("The browser has removed it."));
  if (state?.problem) return problem(state.problem);
  if (download?.error) return problem(t("The server has not fetched it: {reason}.", { reason: download.error }));
  if (download?.state === "paused") return problem(t("The server has not fetched it: paused."));
  const receivedBytes = [...held].filter((url) => url.startsWith(`/packed/${id}/part`)).length * partSize;
  if (!isOnline && !(receivedBytes && fileBytes)) return problem(t("It needs a connection to arrive."));
  if (!fileBytes) return { text: t("The server is fetching it first."), isProblem: false };
  const received = bytes(Math.min(receivedBytes, fileBytes));
  const total = bytes(fileBytes);
  if (!isOnline) return problem(t("Only {received} of {total} arrived.", { received, total }));
  return { text: t("Copying: {received} of {total}", { received, total }), isProblem: false };
}

/**
 * @param {import("../verdict.js").Verdict} judgement
 * @param {string | undefined} checkedAt
 */
function summary({ title, text, isReady = false, offersCheck }, checkedAt) {
  const time = el("time", { datetime: checkedAt, "data-clock": true });
  const asOf = isReady ? [" ", ...tNodes("Last checked: {time}", { time })] : [];
  const retry = offersCheck && isOnline && el("button.button", { "data-device": "check" }, t("Check again"));
  return verdict(isReady, title, [text, ...asOf], retry);
}

/**
 * @param {boolean} isReady
 * @param {string} title
 * @param {Child[]} text
 * @param {Child} [action]
 */
function verdict(isReady, title, text, action) {
  const content = el("div", {}, el("h2", {}, title), el("p", {}, text), action);
  return el(`div.verdict${isReady ? ".ready" : ""}`, { role: "status" }, icon(isReady ? "check" : "offline"), content);
}
