// Runs before the app's own scripts, and makes some of what they wait for come late. See Tests/EndToEnd/jitter.py.
/* eslint-env browser */

const share = 0.2;
/** In milliseconds. */
const longestDelay = 500;
const realTimeout = setTimeout.bind(window);
const realListen = EventTarget.prototype.addEventListener;

function delay() {
  return Math.random() < share ? Math.random() * longestDelay : 0;
}

function pause() {
  const milliseconds = delay();
  return milliseconds ? new Promise((resolve) => realTimeout(resolve, milliseconds)) : undefined;
}

/** Returns a function that makes listeners late, but keeps their events in order. */
function lateQueue() {
  let queue = Promise.resolve();
  return (listener) => (event) => {
    queue = queue.then(pause).then(() => listener(event));
  };
}

function delayRequests() {
  const realFetch = fetch;
  window.fetch = async (url, options) => {
    // One that is to outlive its page has no time to wait.
    if (!options?.keepalive) await pause();
    const response = await realFetch(url, options).finally(pause);
    options?.signal?.throwIfAborted();
    return response;
  };
}

function delayServerEvents() {
  const late = lateQueue();
  EventSource.prototype.addEventListener = function (type, listener) {
    const unlessClosed = (event) => (type === "error" || this.readyState !== EventSource.CLOSED) && listener(event);
    realListen.call(this, type, late(unlessClosed));
  };
}

function delayStorage() {
  const late = lateQueue();
  Object.defineProperty(IDBTransaction.prototype, "oncomplete", {
    set(listener) {
      realListen.call(this, "complete", late(listener));
    },
  });
  // A plain address has no caches.
  for (const name of window.Cache ? ["put", "match", "keys"] : []) {
    const real = Cache.prototype[name];
    Cache.prototype[name] = function (...values) {
      return real.apply(this, values).finally(pause);
    };
  }
}

/** A timer of no length only yields a turn, and is left alone. */
function delayTimers() {
  window.setTimeout = (action, length = 0, ...values) => realTimeout(action, length && length + delay(), ...values);
}

if (window === top) {
  delayRequests();
  delayServerEvents();
  delayStorage();
  delayTimers();
}
