// Keeps the page in step with the library, whoever changes it.
import { all, elementsOf } from "../browser/dom.js";
import { flush, isOwn } from "../changes/outbox.js";
import { remember } from "../offline/known.js";
import { player } from "../player/player.js";
import { showPosition } from "../player/rows.js";
import { isOnline, probe, serverTime } from "../server/connection.js";
import { bytes } from "../text/format.js";
import { t } from "../text/words.js";
import { reloadRow } from "./lists.js";
import { refresh } from "./refresh.js";

/** @type {EventSource | undefined} */
let source;
/** @type {Record<string, Download>} */
let downloads = {};
let slowRefresh = 0;
/** The id of the item whose position changed last. */
let lastMoved = "";

/** @param {Change & {item: string}} change */
function changed(change) {
  if (change.type === "listened") return;
  if (change.item === player.item?.id && change.type === "played") player.leave();
  if (change.item === player.item?.id && !isOwn(change.id)) player.catchUp();
  if (change.type === "location" && !isOwn(change.id)) document.dispatchEvent(new Event("satchel:read-elsewhere"));
  if (change.type.endsWith("note")) document.dispatchEvent(new Event("satchel:noted"));
  // Where someone is in an item changes all the time, and is not worth fetching the lists again.
  if (change.type !== "position") announceToDevice(["remove", "restore", "edit"].includes(change.type));
  else if (!isOwn(change.id)) remember([{ ...change, at: new Date(serverTime()).toISOString() }]);
  if (change.type !== "position") return reload(change.item);
  showPosition(change.item, change.seconds ?? 0);
  // Turning to another item changes what is under Continue, and the device may not know that item at all.
  if (lastMoved !== change.item) announceToDevice(false);
  lastMoved = change.item;
  document.dispatchEvent(new CustomEvent("satchel:position", { detail: change }));
  const isUnderContinue = elementsOf(change.item).some((row) => row.closest("[data-key=started]"));
  if (document.querySelector("[data-key=inbox]") && isUnderContinue !== Boolean(change.seconds)) refresh();
}

/** @param {boolean} withTitles Whether the list of all titles may have changed */
function announceToDevice(withTitles) {
  document.dispatchEvent(new CustomEvent("satchel:library-changed", { detail: withTitles }));
}

/** @param {string} id */
function reload(id) {
  refresh();
  reloadRow(id);
}

/** @param {Record<string, Download>} latest */
function downloadsChanged(latest) {
  for (const id of Object.keys({ ...downloads, ...latest })) {
    const [before, now] = [downloads[id], latest[id]];
    if (before?.state !== now?.state || before?.error !== now?.error) reload(id);
    else if (now?.state === "queued" && now.receivedBytes) showProgress(id, now.receivedBytes, now.totalBytes);
  }
  if (Object.keys(downloads).some((id) => latest[id]?.error !== downloads[id]?.error || !latest[id]))
    announceToDevice(false);
  downloads = latest;
}

/**
 * @param {string} id
 * @param {number} received
 * @param {number | undefined} total
 */
function showProgress(id, received, total) {
  const label = total
    ? t("{received} of {total}", { received: bytes(received), total: bytes(total) })
    : bytes(received);
  for (const status of elementsOf(id).flatMap((element) => all(".transfer", element))) {
    if (total) Object.assign(status.children[0] ?? {}, { max: total, value: received });
    status.children[1]?.replaceChildren(label);
  }
}

/** A browser allows six connections to a server, so a tab that is out of sight gives its own up. */
function connect() {
  source?.close();
  if (document.hidden || !isOnline) return;
  const events = (source = new EventSource("/api/v1/events"));
  events.addEventListener("open", () => {
    flush().then(() => player.catchUp());
    announceToDevice(true);
    refresh();
  });
  events.addEventListener("change", (event) => changed(JSON.parse(event.data)));
  events.addEventListener("downloads", (event) => downloadsChanged(JSON.parse(event.data)));
  // An import announces every feed.
  events.addEventListener("library", () => {
    if (slowRefresh) return;
    slowRefresh = setTimeout(() => {
      slowRefresh = 0;
      announceToDevice(true);
      refresh();
    }, 400);
  });
  // The browser tries again by itself, unless a proxy has answered with an error.
  events.addEventListener("error", () => {
    if (events.readyState === EventSource.CLOSED) setTimeout(connect, 5000);
    probe();
  });
}

export function startLiveUpdates() {
  connect();
  document.addEventListener("visibilitychange", connect);
  addEventListener("pagehide", () => source?.close());
  addEventListener("pageshow", (event) => event.persisted && connect());
  for (const type of ["satchel:online", "satchel:offline"]) document.addEventListener(type, connect);
}
