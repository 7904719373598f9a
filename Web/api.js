/** A failure whose message can be shown as it is. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server could not be reached
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** How far this device's clock is behind the server's, in milliseconds. It moves only when it is seconds out. */
export let clockError = /** @type {number | undefined} */ (undefined);

/**
 * Like `fetch`, but a failure is a `Problem`. An error page is an answer, since it can be shown.
 * @param {string} url
 * @param {RequestInit} [options]
 */
export async function request(url, options = {}) {
  const response = await fetch(url, options).catch((error) => {
    throw options.signal?.aborted ? error : new Problem("Satchel cannot be reached. Check your connection.", 0);
  });
  const measured = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  if (Math.abs(measured - (clockError ?? 0)) > 5000) clockError = measured;
  clockError ??= 0;
  if (response.ok || (isPage(response) && response.status < 500)) return response;
  if (response.status === 401) location.reload();
  const body = await response.json().catch(() => ({}));
  throw new Problem(sentence(body.detail ?? `the server answered HTTP ${response.status}`), response.status);
}

/** @param {string} path Below `/api/v1/` */
export async function get(path) {
  return (await request(`/api/v1/${path}`)).json();
}

/** @param {Response} response */
export function isPage(response) {
  return response.headers.get("Content-Type")?.startsWith("text/html") === true;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} text */
function sentence(text) {
  return `${/^\S*[./]/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1)}.`;
}
