// Keeps the reader's place on the server, so that it follows them to any device.
import { newestUnsent, submit } from "../changes/outbox.js";
import { get } from "../server/api.js";

/**
 * A change that this device has not sent yet is newer than what the server has.
 * @param {Item} item
 * @returns {Place | undefined}
 */
export function lastPlace(item) {
  const unsent = newestUnsent(item.id, "location");
  return unsent ? { section: 0, ...unsent } : item.location;
}

/**
 * @param {Item} item
 * @param {import("./view.js").BookView} view
 * @param {AbortSignal} signal
 */
export function keepPlace(item, view, signal) {
  const keyOf = (/** @type {Place | undefined} */ place) => `${place?.section} ${place?.offset}`;
  let [timer, known] = [0, keyOf(lastPlace(item))];
  /** @type {Place | undefined} */
  let unsaved;
  const save = () => {
    clearTimeout(timer);
    if (!unsaved) return;
    submit({ type: "location", item: item.id ?? "", ...unsaved });
    [known, unsaved] = [keyOf(unsaved), undefined];
  };
  // Measured at once, because the page may be gone when it is saved.
  const note = () => {
    unsaved = { ...view.place, progress: view.progress };
    clearTimeout(timer);
    timer = setTimeout(save, 1000);
  };
  const catchUp = async () => {
    const place = await get(`items/${item.id}`).then(lastPlace, () => undefined);
    if (!place || unsaved || keyOf(place) === known) return;
    known = keyOf(place);
    view.origin ??= view.place;
    await view.show(place);
  };
  view.addEventListener("moved", note);
  signal.addEventListener("abort", save);
  addEventListener("pagehide", save, { signal });
  document.addEventListener("visibilitychange", () => (document.hidden ? save() : catchUp()), { signal });
  document.addEventListener("satchel:read-elsewhere", catchUp, { signal });
  if (!item.location) note();
}
