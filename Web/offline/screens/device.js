// On this device: what the browser really holds, the rules, and the changes that have not reached the server.

import { icon } from "../../browser/dom.js";
import { readValue, withStorage } from "../../browser/storage.js";
import { obstacle, rejected, waiting } from "../../changes/outbox.js";
import { kinds } from "../../model.js";
import { hasParts, wantedEffects } from "../../player/sources.js";
import { isOnline } from "../../server/connection.js";
import { bytes, clock, tagLabel } from "../../text/format.js";
import { t, tn, tNodes } from "../../text/words.js";
import { localLibrary } from "../answers.js";
import { isUntrusted } from "../device.js";
import { allTitles } from "../known.js";
import { remainingSeconds } from "../members.js";
import { canPack, freeBytes, heldURLs, isPersisted, safariMode } from "../pack.js";
import { isChecked } from "../packer.js";
import { readRules } from "../rules.js";
import { partSize } from "../transfer.js";
import { judgePack } from "../verdict.js";
import { hasWantedParts, shortfalls, wanted } from "../wanted.js";
import { el } from "./elements.js";
import { artwork, dotted, section } from "./parts.js";

/** @typedef {import("./templates.js").Child} Child */

/** @type {Record<string, string>} */
const changeNames = {
  tag: t("Tag", {}, "type of change"),
  untag: t("Untag", {}, "type of change"),
  position: t("Position", {}, "type of change"),
  played: t("Played", {}, "type of change"),
  unplayed: t("Unplayed", {}, "type of change"),
  queue: t("Queue", {}, "type of change"),
  unqueue: t("Unqueue", {}, "type of change"),
  dismiss: t("Dismiss", {}, "type of change"),
  undismiss: t("Undismiss", {}, "type of change"),
  remove: t("Remove", {}, "type of change"),
  restore: t("Restore", {}, "type of change"),
  edit: t("Edit", {}, "type of change"),
  rate: t("Rating", {}, "type of change"),
  share: t("Share"),
  rules: t("Rules", {}, "type of change"),
  preferences: t("Preferences", {}, "type of change"),
  defaults: t("Preferences", {}, "type of change"),
  listened: t("Listened", {}, "type of change"),
  putAway: t("Put away", {}, "type of change"),
  putBack: t("Put back", {}, "type of change"),
  playlist: t("Playlist", {}, "type of change"),
  deletePlaylist: t("Delete a playlist", {}, "type of change"),
  restorePlaylist: t("Restore a playlist", {}, "type of change"),
  addToPlaylist: t("Add to a playlist", {}, "type of change"),
  removeFromPlaylist: t("Remove from a playlist", {}, "type of change"),
  hideShorts: t("HideShorts", {}, "type of change"),
  showShorts: t("ShowShorts", {}, "type of change"),
  location: t("Reading place", {}, "type of change"),
  note: t("Note", {}, "type of change"),
  unnote: t("Unnote", {}, "type of change"),
  checkin: t("Check-in", {}, "type of change"),
  correct: t("Correction", {}, "type of change"),
};

export async function deviceScreen() {
  // These come first, so that a check that ends meanwhile cannot vouch for lists from before it.
  const wasChecked = isChecked();
  const synced = await readValue("synced");
  const library = await localLibrary();
  const outbox = outboxCard(
    waiting().length + rejected().length > 0 ? [...library.items, ...(await allTitles().catch(() => []))] : [],
  );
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

/** @param {Child[]} parts */
function facts(...parts) {
  return el("p.facts", {}, dotted(...parts));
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

/**
 * @param {Rules} rules
 * @param {number} used
 * @param {LocalLibrary} library
 */
async function rulesCard(rules, used, { items, playlists }) {
  const labels = {
    queue: (/** @type {number} */ count) =>
      count ? tn("The next {count}", "The next {count}", count) : t("None", {}, "episodes to keep"),
    perShow: (/** @type {number} */ count) => tn("The newest {count} unplayed", "The newest {count} unplayed", count),
    hours: (/** @type {number} */ count) =>
      count ? tn("The next {count} hour", "The next {count} hours", count) : t("All of it"),
    limit: bytes,
  };
  const menu = (/** @type {keyof labels} */ name, /** @type {number[]} */ values) => {
    const label = labels[name];
    const options = values.map((value) => el("option", { value, selected: value === rules[name] }, label(value)));
    return el("select", { "data-rule": name }, options);
  };
  const tags = rules.tags.map((tag) => {
    const removal = { "data-pack": `tag:${tag}`, "aria-label": t("Stop keeping {tag}", { tag: tagLabel(tag) }) };
    return el("button.chip", removal, tagLabel(tag), icon("close"));
  });
  const lists = rules.playlists.map((id) => {
    const name = playlists.find((playlist) => playlist.id === id)?.name ?? t("a deleted playlist");
    const removal = { "data-pack": `playlist:${id}`, "aria-label": t("Stop keeping {tag}", { tag: name }) };
    return el("button.chip", removal, name, icon("close"));
  });
  const room = await freeBytes();
  const isSafe = await isPersisted();
  const risk = t("The browser may clear it when the device is short of room. Adding Satchel to the home screen helps.");
  return el(
    "section.card",
    { "aria-label": t("Rules"), "data-key": "rules" },
    el("h2", {}, t("Keep automatically")),
    el(
      "div.fields",
      {},
      el("div.inline", {}, [
        el("label", {}, t("From Up next"), menu("queue", [0, 1, 3, 5, 10, 20, 50])),
        el("label", {}, t("Size limit"), menu("limit", [2e7, 2e8, 5e8, 1e9, 2e9, 5e9, 1e10, 5e10])),
      ]),
      tags.length > 0 && el("label", {}, t("From each show with a kept tag"), menu("perShow", [1, 3, 5, 10])),
      items.some(hasParts) && el("label", {}, t("Of an audiobook in several files"), menu("hours", [0, 1, 3, 6, 12])),
    ),
    el(
      "label.check",
      {},
      el("input", { type: "checkbox", "data-rule": "reading", checked: rules.reading }),
      t("Books that I am reading"),
    ),
    lists.length + tags.length > 0 && el("div.chips.tags", {}, lists, tags),
    facts(
      t("{size} used", { size: bytes(used) }),
      room !== undefined && t("the browser offers {size} more", { size: bytes(room) }),
    ),
    el("p.facts", {}, isSafe ? t("The browser has promised not to clear it.") : risk),
    isSafe === false && el("div.toolbar", {}, el("button.button", { "data-device": "persist" }, t("Ask it not to"))),
  );
}

/** @param {Known[]} items */
function outboxCard(items) {
  const describe = (/** @type {Unsent} */ change) => {
    const { type, item, title, tag, seconds, text, quote, note } = change;
    const subject = title ?? change.name ?? items.find(({ id, guid }) => item && [id, guid].includes(item))?.title;
    const time = seconds === undefined ? "" : clock(seconds);
    const detail = [tag && tagLabel(tag), time, quote, text, type.endsWith("note") ? "" : note];
    const when = el("time", { datetime: change.at, "data-clock": true });
    return [el("b", {}, changeNames[type] ?? type), facts(subject, ...detail.map((it) => it ?? ""), when)];
  };
  const refused = rejected().map((change) => {
    const buttons = [
      ["retry", t("Try again")],
      ["discard", t("Discard")],
    ].map(([command, label]) => {
      return el("button.button", { "data-device": command, "data-change": change.id }, label);
    });
    const reason = el("p.error", {}, t("Not saved: {reason}.", { reason: change.refusal ?? "" }));
    return el("li", { "data-key": change.id }, describe(change), reason, el("div.toolbar", {}, buttons));
  });
  const unsent = waiting().map((change) => el("li", { "data-key": change.id }, describe(change)));
  const title = tn("{count} waiting to be sent", "{count} waiting to be sent", unsent.length);
  const list = unsent.length > 0 && el("details", {}, el("summary", {}, title), el("ul", {}, unsent.slice(-100)));
  const content = [
    el("h2", {}, t("Changes")),
    el("ul", {}, refused),
    list,
    list && obstacle && el("p.error", {}, obstacle),
  ];
  return (
    refused.length + unsent.length > 0 &&
    el("section.card", { "aria-label": t("Changes"), "data-key": "changes" }, content)
  );
}
