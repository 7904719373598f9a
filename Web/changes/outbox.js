// The one way in which the browser changes an item. A change is on this device's disk before anything confirms it, and
// stays there until the server has answered it. Sends "satchel:outbox" when what is waiting has changed.

import { resultOf, tabs, transact } from "../browser/storage.js";
import { toast } from "../browser/toast.js";
import { remember } from "../offline/known.js";
import { trueTimes } from "../offline/times.js";
import { clock, isClockMeasured, isOnline, probe } from "../server/connection.js";
import { messageOf, Problem, request } from "../server/request.js";
import { t } from "../text/words.js";
import { addToJournal, readJournal, removeFromJournal } from "./journal.js";

const batchLimit = 500;
/** In characters, and well below what the server takes. */
const batchSizeLimit = 1e6;
/** How long a confirmation waits for the server, so that the page it leads to already shows the change. */
const courtesy = 1500;
const shortestPause = 3000;

/**
 * A copy of the stored outbox.
 * @type {Unsent[]}
 */
let stored = [];
/**
 * What this tab has made and not stored, because that takes a moment or the browser refuses.
 * @type {Map<string, Unsent>}
 */
const unstored = new Map();
/** @type {Set<string>} */
const madeHere = new Set();
let lastOrder = 0;
let sending = Promise.resolve();
let retry = 0;
let pause = shortestPause;

/** Why the last try failed, if it did. */
export let obstacle = "";
/** Whether the last try left changes waiting. */
export let isHeldUp = false;
export const outboxIsRead = recover();
tabs.addEventListener("message", ({ data }) => data === "outbox" && reload());

/**
 * Resolves to whether the changes are safe, on this device or on the server.
 * @param {Intent[]} intents
 */
export async function submit(...intents) {
  return (await submitForIDs(intents)) !== undefined;
}

/**
 * The same, for a change that makes something. Resolves to the changes' ids if they are safe.
 * @param {Intent[]} intents
 */
export async function submitForIDs(intents) {
  const before = waiting();
  const changes = intents.map((intent) => {
    // The order must hold even if the clock is set back.
    lastOrder = Math.max(Date.now(), lastOrder + 1, orderOf(before.at(-1)) + 1);
    return { ...intent, id: timeOrderedID(lastOrder), at: new Date().toISOString(), clock };
  });
  const outdated = outdatedBy(changes);
  for (const change of changes) {
    addToJournal(change);
    unstored.set(change.id, change);
    madeHere.add(change.id);
  }
  for (const { id } of outdated) dropUnstored(id);
  // Both begin at once, because a page that is closing gets no second turn.
  const [storing, sent] = [store(changes, outdated), flush()];
  const isStored = await storing;
  await (isStored ? Promise.race([sent, new Promise((resolve) => setTimeout(resolve, courtesy))]) : sent);
  if (changes.some((change) => unstored.has(change.id))) {
    toast(t("This device cannot store the change and Satchel cannot be reached. Keep this page open."));
    return undefined;
  }
  const ids = changes.map(({ id }) => id);
  return rejected().some(({ id }) => ids.includes(id)) ? undefined : ids;
}

/** Sends what is waiting, one batch at a time. */
export function flush() {
  sending = sending.then(send);
  return sending;
}

/** @param {string} id */
export function isOwn(id) {
  return madeHere.has(id);
}

/** Unanswered changes, oldest first. */
export function waiting() {
  return everything().filter((change) => !change.refusal);
}

/** Changes that the server has turned down. They are kept until they are discarded. */
export function rejected() {
  return everything().filter((change) => change.refusal);
}

/**
 * @param {string | undefined} item
 * @param {string} type
 */
export function newestUnsent(item, type) {
  return waiting().findLast((change) => change.item === item && change.type === type);
}

/**
 * @param {string} id Of a rejected change
 * @param {boolean} isRetried Otherwise it is discarded.
 */
export async function settle(id, isRetried) {
  const chosen = rejected().filter((change) => change.id === id);
  await (isRetried
    ? store(
        chosen.map((change) => ({ ...change, refusal: undefined })),
        [],
      )
    : store([], chosen));
  await flush();
}

function everything() {
  const all = new Map([...stored.map((change) => /** @type {const} */ ([change.id, change])), ...unstored]);
  return [...all.values()].sort((left, right) => (left.id < right.id ? -1 : 1));
}

/**
 * The waiting positions that these changes replace.
 * @param {Unsent[]} changes
 */
function outdatedBy(changes) {
  const positions = changes.filter(({ type }) => ["position", "location"].includes(type));
  return waiting().filter((old) =>
    positions.some(({ type, item, id }) => type === old.type && item === old.item && id > old.id),
  );
}

/** @param {string} id */
function dropUnstored(id) {
  unstored.delete(id);
  removeFromJournal(id);
}

/** Reads the outbox, and adds what an earlier page had no time to store. The server applies no change twice. */
async function recover() {
  const leftBehind = readJournal();
  for (const change of leftBehind) unstored.set(change.id, change);
  await reload();
  if (leftBehind.length > 0) await store(leftBehind, outdatedBy(leftBehind));
}

async function reload() {
  stored = await transact("outbox", "readonly", (outbox) => resultOf(outbox.getAll())).catch(() => stored);
  document.dispatchEvent(new Event("satchel:outbox"));
}

/**
 * Resolves to false if the browser refuses.
 * @param {Unsent[]} added
 * @param {Unsent[]} removed
 */
async function store(added, removed) {
  const write = (/** @type {IDBObjectStore} */ outbox) => {
    for (const change of added) outbox.put(change);
    for (const change of removed) outbox.delete(change.id);
    outbox.transaction.commit();
  };
  const isStored = await transact("outbox", "readwrite", write).then(
    () => true,
    () => false,
  );
  await reload();
  const gone = new Set(removed.map(({ id }) => id));
  stored = stored.filter(({ id }) => !gone.has(id));
  for (const { id } of isStored ? [...added, ...removed] : removed) dropUnstored(id);
  for (const change of isStored ? [] : added.filter(({ refusal }) => refusal)) unstored.set(change.id, change);
  tabs.postMessage("outbox");
  document.dispatchEvent(new Event("satchel:outbox"));
  return isStored;
}

async function send() {
  clearTimeout(retry);
  try {
    while (isOnline && waiting().length > 0 && (isClockMeasured() || (await probe()))) await sendBatch();
    [obstacle, pause] = ["", shortestPause];
  } catch (error) {
    obstacle = messageOf(error);
    retry = setTimeout(flush, pause);
    // A server that answers, but not with a yes, will not have changed its mind so soon.
    if (error instanceof Problem && error.status) pause = Math.min(pause * 2, 60000);
  }
  isHeldUp = waiting().length > 0;
  document.dispatchEvent(new Event("satchel:outbox"));
}

async function sendBatch() {
  let size = 0;
  const fitting = waiting().filter(
    (change, index) => (size += JSON.stringify(change).length) < batchSizeLimit || !index,
  );
  const batch = fitting.slice(0, batchLimit);
  const times = trueTimes(batch, clock.error, Date.now());
  const changes = batch.map((change, index) => ({ ...change, at: times[index] ?? change.at, clock: undefined }));
  for (const change of changes.filter(({ photo }) => photo)) await uploadPhoto(change);
  const body = JSON.stringify(changes);
  // Browsers let only small requests outlive their page.
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, keepalive: body.length < 20000 };
  const limit = new AbortController();
  setTimeout(() => limit.abort(), 30000);
  const response = await request("/api/v1/changes", { ...options, body, signal: limit.signal });
  /** @type {{status: string, reason?: string}[]} */
  const receipts = await response.json();
  const withStatus = (/** @type {string} */ status) => batch.filter((_, index) => receipts[index]?.status === status);
  await remember(changes.filter((_, index) => ["applied", "duplicate"].includes(receipts[index]?.status ?? "")));
  const refused = withStatus("rejected").map((change) => ({
    ...change,
    refusal: receipts[batch.indexOf(change)]?.reason,
  }));
  const done = ["applied", "duplicate", "stale"].flatMap(withStatus);
  if (refused.length + done.length < batch.length) throw new Error(t("The server did not answer every change."));
  await store(refused, done);
  if (refused[0]) toast(t("A change was not saved: {reason}.", { reason: refused[0].refusal ?? "" }));
}

/**
 * Puts the picture's id in its place. One that the server will not take must not hold up what goes with it, and
 * is kept as a rejected change of its own.
 * @param {Change} change
 */
async function uploadPhoto(change) {
  try {
    change.picture = (await (await request("/api/v1/pictures", { method: "POST", body: change.photo })).json()).id;
  } catch (error) {
    if (!(error instanceof Problem && [413, 422].includes(error.status))) throw error;
    const { type, id, item = id, at, photo } = change;
    const rest =
      type === "note" ? { ...change, note: change.note ?? id, replaces: undefined } : { type: "correct", item, photo };
    const refusal = t("the photo was refused (HTTP {status})", { status: error.status });
    await store([{ ...rest, id: timeOrderedID(orderOf(change)), at, clock, refusal }], []);
  }
  delete change.photo;
}

/**
 * A version 7 UUID. The greater id wins a tie, so the later change does.
 * @param {number} time
 */
function timeOrderedID(time) {
  const random = [...crypto.getRandomValues(new Uint8Array(9))].map((byte) => byte.toString(16).padStart(2, "0"));
  const digits = time.toString(16).padStart(12, "0") + random.join("");
  return digits.replace(/^(.{8})(.{4})(.{3})(.{3})/, "$1-$2-7$3-8$4-");
}

/** @param {Change | undefined} change */
function orderOf(change) {
  return change ? parseInt(change.id.slice(0, 13).replace("-", ""), 16) : 0;
}
