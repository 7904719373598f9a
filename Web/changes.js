// The one way in which the browser changes an item. A change is kept on the device until the server has answered it.
import { clockError, request } from "./api.js";
import { toast } from "./toast.js";

/** Each change has a key of its own, so that two tabs cannot overwrite each other's. */
const prefix = `satchel:outbox:${document.body.dataset.user}:`;
const batchLimit = 500;

/**
 * What this tab has not had answered, in case the browser refuses to store it.
 * @type {Map<string, Change>}
 */
const unanswered = new Map();
/** @type {Set<string>} */
const madeHere = new Set();
let lastTime = 0;
let sending = Promise.resolve(true);
let retry = 0;
let hasWarned = false;

/**
 * Resolves to whether the server has the changes. If it has not, they are sent when it can be reached.
 * @param {Intent[]} intents
 */
export function submit(...intents) {
  for (const intent of intents) {
    lastTime = Math.max(Date.now(), lastTime + 1);
    const change = { ...intent, id: timeOrderedID(lastTime), at: new Date(lastTime).toISOString() };
    for (const older of unanswered.values()) {
      const isSamePlace = ["position", "location"].includes(change.type) && older.type === change.type;
      if (isSamePlace && older.item === change.item) forget(older.id);
    }
    unanswered.set(change.id, change);
    madeHere.add(change.id);
    withStorage((storage) => storage.setItem(prefix + change.id, JSON.stringify(change)));
  }
  return flush();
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
  const changes = new Map(unanswered);
  withStorage((storage) => {
    for (const key of Object.keys(storage).filter((key) => key.startsWith(prefix))) {
      changes.set(key.slice(prefix.length), JSON.parse(storage[key]));
    }
  });
  return [...changes.values()].sort((left, right) => (left.id < right.id ? -1 : 1));
}

/**
 * Storage may be full or switched off, and the app then works without it.
 * @template T
 * @param {(storage: Storage) => T} use
 */
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

async function send() {
  clearTimeout(retry);
  try {
    for (let batch; (batch = waiting().slice(0, batchLimit)).length > 0; ) {
      /** @type {{status: string, reason?: string}[]} */
      const receipts = await (await post(batch)).json();
      for (const change of batch) forget(change.id);
      const rejected = receipts.find((receipt) => receipt.status === "rejected");
      if (rejected) toast(`A change was not saved: ${rejected.reason}.`);
    }
    hasWarned = false;
    return true;
  } catch {
    if (!hasWarned) toast("Satchel cannot be reached. Your changes are kept here and will be sent later.");
    hasWarned = true;
    retry = setTimeout(flush, 3000);
    return false;
  }
}

/**
 * The server's own correction of a wrong clock varies with each request's delay, and could put an Undo before what it
 * undoes. So it is asked for only until the error is known here.
 * @param {Change[]} batch
 */
function post(batch) {
  const corrected = batch.map((change) => ({ ...change, at: new Date(Date.parse(change.at) + (clockError ?? 0)) }));
  const headers = new Headers({ "Content-Type": "application/json" });
  if (clockError === undefined) headers.set("Satchel-Sent-At", new Date().toISOString());
  const body = JSON.stringify(corrected);
  // Browsers let only small requests outlive their page.
  const keepalive = body.length < 20000;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 20000);
  return request("/api/v1/changes", { method: "POST", headers, body, keepalive, signal: patience.signal });
}

/** @param {string} id */
function forget(id) {
  unanswered.delete(id);
  withStorage((storage) => storage.removeItem(prefix + id));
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
