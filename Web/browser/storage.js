// What this device keeps for the signed-in user, other than packed files.

let isClosed = false;

/** The offline page is the same for everyone, and is for whoever was last signed in here. */
export const user = document.body.dataset.user ?? withStorage((storage) => storage.getItem("satchel:user")) ?? "";

/** Tells this user's other tabs what has happened. */
export const tabs = new BroadcastChannel(`satchel:tabs:${user}`);

/** Each user has a database of their own, so that what one has not sent yet can never go out as another's. */
const databaseName = `satchel:${user}`;
/** @type {Promise<IDBDatabase> | undefined} */
let database;
/**
 * The request that is opening the database, unless leaving the page has interrupted it.
 * @type {IDBOpenDBRequest | undefined}
 */
let opening;
/** @type {Set<IDBTransaction>} */
const running = new Set();
/**
 * Set while the page is leaving or in the back/forward cache, and resolves if Back returns to it.
 * @type {Promise<unknown> | undefined}
 */
let pageReturn;

// WebKit freezes a cached page's transactions, and the next page's then wait behind them for ever.
addEventListener("pagehide", ({ persisted }) => {
  if (!persisted) return;
  pageReturn = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  pageReturn.then(() => (pageReturn = undefined));
  running.forEach(abortUnlessCommitted);
  interruptOpening();
});

/** For signing out, when work that is still under way must not store again what is being deleted. */
export function closeStorage() {
  isClosed = true;
  // Back can bring the page to life again.
  addEventListener("pageshow", () => location.reload());
}

/**
 * Once storage is closed the page is leaving, so what asks for it is left waiting rather than failed.
 * @template T
 * @param {() => Promise<T>} open
 * @returns {Promise<T>}
 */
export function unlessClosed(open) {
  return isClosed ? new Promise(() => {}) : open();
}

/**
 * For small preferences. Storage may be full or switched off, and the app then works without it.
 * @template T
 * @param {(storage: Storage) => T} use
 */
export function withStorage(use) {
  try {
    return isClosed ? undefined : use(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
async function open() {
  if (pageReturn) return pageReturn.then(() => unlessClosed(open));
  const request = indexedDB.open(databaseName, 1);
  opening = request;
  request.onupgradeneeded = () => {
    for (const name of ["outbox", "items"]) request.result.createObjectStore(name, { keyPath: "id" });
    request.result.createObjectStore("values");
  };
  const opened = await resultOf(request).catch((error) => {
    if (opening === request) throw error;
  });
  if (!opened || opening !== request) {
    opened?.close();
    return unlessClosed(open);
  }
  opening = undefined;
  // A newer version of the app, or a sign-out, must not have to wait for this tab.
  opened.onversionchange = opened.onclose = () => {
    opened.close();
    database = undefined;
  };
  return opened;
}

/** Creating the database is a transaction too, and holds up other pages until its connection is answered or closed. */
function interruptOpening() {
  const request = opening;
  opening = undefined;
  if (request?.readyState !== "done") return;
  const connection = request.result;
  if (request.transaction) abortUnlessCommitted(request.transaction);
  connection?.close();
}

/** @param {IDBTransaction} transaction */
function abortUnlessCommitted(transaction) {
  try {
    transaction.abort();
    running.delete(transaction);
  } catch {
    // It needs nothing more of this page. The outbox's writes are like that from the start.
  }
}

/**
 * Resolves once what `use` did is on disk. It may wait for requests to the store, and for nothing else. If the page is
 * left first, the transaction is rolled back, and `use` is called again should Back return to the page.
 * @template T
 * @param {"outbox" | "items" | "values"} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => T | Promise<T>} use
 * @returns {Promise<T>}
 */
export async function transact(name, mode, use) {
  database ??= unlessClosed(open).catch((error) => {
    database = undefined;
    throw error;
  });
  const opened = await database;
  if (pageReturn) return pageReturn.then(() => transact(name, mode, use));
  const transaction = opened.transaction(name, mode, { durability: "strict" });
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  running.add(transaction);
  try {
    return (await Promise.all([use(transaction.objectStore(name)), ended]))[0];
  } catch (error) {
    const wasAbortedOnLeaving = !running.has(transaction);
    if (wasAbortedOnLeaving) return transact(name, mode, use);
    throw error;
  } finally {
    running.delete(transaction);
  }
}

/** @param {string} key */
export function readValue(key) {
  return transact("values", "readonly", (store) => resultOf(store.get(key)));
}

/**
 * @template T
 * @param {string} key
 * @param {(old: T | undefined) => T} update
 */
export async function updateValue(key, update) {
  await transact("values", "readwrite", async (store) => void store.put(update(await resultOf(store.get(key))), key));
}

export function deleteDatabase() {
  return resultOf(indexedDB.deleteDatabase(databaseName));
}
