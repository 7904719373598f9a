// The check-in form: finds the position, suggests names, and makes the change.

import { all, make, one } from "../browser/dom.js";
import { locate, positionIn } from "../browser/locate.js";
import { shrunk } from "../browser/photo.js";
import { toast } from "../browser/toast.js";
import { submit } from "../changes/outbox.js";
import { get } from "../server/api.js";
import { messageOf } from "../server/request.js";
import { t } from "../text/words.js";
import { visit } from "./navigation.js";

/** How long a check-in waits for a position that is still being found. */
const patience = 4000;

/**
 * Runs until the signal is aborted.
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal
 */
export function startForm(form, signal) {
  const position = field(form, "position");
  one("[data-photo]", HTMLInputElement, form).disabled = false;
  let finding = Promise.resolve();
  const find = () => (finding = findPosition(form));
  one("[data-locate]", HTMLElement, form).addEventListener("click", find, { signal });
  position.addEventListener("change", () => suggest(form), { signal });
  form.addEventListener("input", () => markCategory(form), { signal });
  for (const chip of all("[data-category]", form)) {
    const toggle = () => fill(form, "category", chip.ariaPressed === "true" ? "" : chip.dataset.category);
    chip.addEventListener("click", toggle, { signal });
  }
  const onSubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const button = one(".submit button", HTMLButtonElement, form);
    Object.assign(button, { disabled: true, ariaBusy: "true" });
    if (!position.value) await Promise.race([finding, new Promise((resolve) => setTimeout(resolve, patience))]);
    // Cancel was pressed meanwhile.
    const problem = signal.aborted ? "" : await save(form).then(() => "", messageOf);
    one(".error", HTMLElement, form).textContent = problem;
    Object.assign(button, { disabled: false, ariaBusy: null });
  };
  form.addEventListener("submit", onSubmit, { signal });
  markCategory(form);
  suggest(form);
  if (!form.dataset.place && !position.value) find();
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function field(form, name) {
  return one(`input[name=${name}]`, HTMLInputElement, form);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {string | undefined} value
 */
function fill(form, name, value) {
  field(form, name).value = value ?? "";
  field(form, name).dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {HTMLFormElement} form */
function markCategory(form) {
  const chosen = field(form, "category").value.trim().toLowerCase();
  for (const chip of all("[data-category]", form)) chip.ariaPressed = String(chip.dataset.category === chosen);
}

/** @param {HTMLFormElement} form */
async function findPosition(form) {
  const status = one("[role=status]", HTMLElement, form);
  const before = field(form, "position").value;
  status.textContent = t("Finding where you are…");
  try {
    const { latitude, longitude } = await locate();
    status.textContent = "";
    // A tap on the map beats a fix that comes late.
    if (field(form, "position").value !== before) return;
    fill(form, "position", `${latitude}, ${longitude}`);
    suggest(form);
  } catch (error) {
    const reason = messageOf(error);
    status.textContent = form.querySelector("[data-map]:not([hidden])")
      ? t("{reason} Tap the map, or go on without one.", { reason })
      : t("{reason} Type it, or go on without one.", { reason });
  }
}

/**
 * Offers the names of earlier check-ins near the position, or with none the latest.
 * @param {HTMLFormElement} form
 */
async function suggest(form) {
  const near = field(form, "position").value;
  const query = new URLSearchParams(positionIn(near) ? { near } : {});
  /** @type {Item[]} */
  const places = form.dataset.place ? [] : (await get(`suggestions?${query}`).catch(() => ({ items: [] }))).items;
  if (field(form, "position").value !== near) return;
  const chips = places.map(({ title, category, latitude, longitude }) => {
    const onclick = () => {
      fill(form, "title", title);
      fill(form, "category", category);
      if (latitude !== undefined && !field(form, "position").value) fill(form, "position", `${latitude}, ${longitude}`);
    };
    return make("button", { type: "button", className: "chip", dir: "auto", onclick }, title);
  });
  one("[data-suggestions]", HTMLElement, form).replaceChildren(...chips);
  const placed = places.find((place) => place.latitude !== undefined);
  if (placed) form.dataset.around = `${placed.latitude},${placed.longitude}`;
  field(form, "position").dispatchEvent(new Event("satchel:suggested"));
}

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, unknown>}
 */
function valuesOf(form) {
  const data = new FormData(form);
  const text = (/** @type {string} */ name) => String(data.get(name) ?? "").trim() || null;
  return {
    title: text("title"),
    category: text("category"),
    rating: text("rating") && Number(text("rating")),
    note: text("note"),
    private: data.get("private") === "true",
    position: positionIn(text("position") ?? "") ?? { latitude: null, longitude: null },
  };
}

/**
 * Compares with the markup, because typing can begin before any script has run.
 * @param {HTMLFormElement} form
 * @param {Record<string, unknown>} values
 */
function onlyChanged(form, values) {
  const copy = /** @type {HTMLFormElement} */ (form.cloneNode(true));
  copy.reset();
  const original = valuesOf(copy);
  const changed = Object.entries(values).filter(([key, now]) => JSON.stringify(now) !== JSON.stringify(original[key]));
  return Object.fromEntries(changed);
}

/**
 * A correction holds only what was changed, so that it cannot undo another device's.
 * @param {HTMLFormElement} form
 */
async function save(form) {
  const item = form.dataset.place;
  const values = valuesOf(form);
  const typed = field(form, "position").value.trim();
  if (!values.title) throw new Error(t("The place needs a name."));
  if (typed && !positionIn(typed)) {
    throw new Error(t("A position is a latitude and a longitude, such as 28.47, -16.25."));
  }
  const { position, ...fields } = item ? onlyChanged(form, values) : values;
  Object.assign(fields, position);
  const photo = one("[data-photo]", HTMLInputElement, form).files?.[0];
  if (form.querySelector("[name=removePhoto]:checked")) fields.picture = null;
  if (photo) fields.photo = await shrunk(photo);
  const isSaved = await submit({ ...fields, type: item ? "correct" : "checkin", item });
  if (isSaved) toast(item ? t("Saved") : t("Checked in"));
  if (!item) form.reset();
  if (form.isConnected) await visit(item ? `/items/${item}` : "/places", "replace");
}
