// Making a playlist, editing its name and rule, and adding episodes or videos to one.

import { all, make, on, one } from "../browser/dom.js";
import { choice, showSheet } from "../browser/sheet.js";
import { toast } from "../browser/toast.js";
import { submit, submitForIDs } from "../changes/outbox.js";
import { matcher } from "../offline/folding.js";
import { selectValue } from "../player/sound.js";
import { get, getList } from "../server/api.js";
import { messageOf } from "../server/request.js";
import { tagLabel } from "../text/format.js";
import { t, tn } from "../text/words.js";
import { visit } from "./navigation.js";

/** As the server has it. */
const nameLimit = 100;
const numberFields = /** @type {const} */ (["minSeconds", "maxSeconds", "maxAgeDays"]);

/**
 * Resolves to its id if it is safe.
 * @param {string} name
 * @param {EpisodeRule} [rule]
 */
async function create(name, rule) {
  return name ? (await submitForIDs([{ type: "playlist", name, rule }]))?.[0] : undefined;
}

/** @param {string[]} ids Of the items to add */
export async function choosePlaylist(ids) {
  /** @type {Playlist[]} */
  const playlists = await get("playlists").then(
    (page) => page.items,
    () => [],
  );
  const field = make("input", { placeholder: t("Name of a new playlist"), required: true, maxLength: nameLimit });
  field.setAttribute("aria-label", field.placeholder);
  const form = make("form", { className: "new-playlist" }, field, make("button", { className: "button" }, t("Add")));
  const choices = playlists.filter(({ rule }) => !rule).map((it) => choice("list", it.name, () => add(ids, it)));
  const sheet = showSheet(t("Add to a playlist"), [...choices, form]);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    sheet.close();
    const name = field.value.trim();
    const id = await create(name);
    if (id) await add(ids, { id, name });
  });
}

/**
 * Those that it has already keep their places.
 * @param {string[]} ids
 * @param {Playlist} playlist
 */
async function add(ids, { id: playlist, name }) {
  const members = await getList(`playlist=${playlist}`).catch(() => []);
  const fresh = ids.filter((id) => !members.some((member) => member.id === id));
  if (fresh.length === 0) return toast(t("Already in {name}", { name }));
  const intents = (/** @type {string} */ type) => fresh.map((item) => ({ type, playlist, item }));
  const notice = tn("Added {count} to {name}", "Added {count} to {name}", fresh.length, { name });
  if (await submit(...intents("addToPlaylist"))) toast(notice, () => submit(...intents("removeFromPlaylist")));
}

/**
 * @param {HTMLElement} form
 * @returns {EpisodeRule}
 */
function storedRule(form) {
  return JSON.parse(form.dataset.playlistRule ?? "{}");
}

/** @param {HTMLElement} form */
async function drawRule(form) {
  const rule = storedRule(form);
  const menu = (/** @type {string} */ name) => one(`[name=${name}]`, HTMLSelectElement, form);
  one("[name=unplayed]", HTMLInputElement, form).checked = Boolean(rule.unplayed);
  menu("order").value = rule.order ?? "newest";
  for (const name of numberFields) selectValue(menu(name), String(rule[name] ?? ""), String(rule[name]));
  /** @type {[Known[], {name: string}[]]} */
  const [shows, tags] = await Promise.all([getList("kind=show&order=name"), get("tags")]);
  drawChoices(form, "shows", new Map(shows.map(({ id, title }) => [id, title])));
  const tagNames = [...(rule.tags ?? []), ...tags.map(({ name }) => name)];
  drawChoices(form, "tags", new Map(tagNames.map((name) => [name, tagLabel(name)])));
}

/**
 * @param {HTMLElement} form
 * @param {"shows" | "tags"} name
 * @param {Map<string, string>} labels By value
 */
function drawChoices(form, name, labels) {
  const chosen = storedRule(form)[name] ?? [];
  for (const value of chosen) if (!labels.has(value)) labels.set(value, t("A show that you have left"));
  const isChosen = (/** @type {[string, string]} */ [value]) => Number(chosen.includes(value));
  const tickedFirst = [...labels].sort((left, right) => isChosen(right) - isChosen(left));
  const boxes = tickedFirst.map(([value, label]) => {
    const box = make("input", { type: "checkbox", name, value, checked: chosen.includes(value) });
    return make("label", { className: "check" }, box, label);
  });
  const group = one(`[data-choices=${name}]`, HTMLElement, form);
  one("div", HTMLElement, group).replaceChildren(...boxes);
  group.hidden = boxes.length === 0;
  all("[type=search]", group).forEach(filterChoices);
}

/**
 * @param {HTMLElement} form
 * @returns {EpisodeRule}
 */
function readRule(form) {
  const value = (/** @type {string} */ name) => one(`[name=${name}]`, HTMLSelectElement, form).value;
  // A list that could not be fetched must not lose its choices.
  const ticked = (/** @type {"shows" | "tags"} */ name) =>
    form.querySelector(`[name=${name}]`)
      ? all(`[name=${name}]:checked`, form).map((box) => box.getAttribute("value") ?? "")
      : storedRule(form)[name];
  return {
    ...Object.fromEntries(numberFields.map((name) => [name, Number(value(name)) || undefined])),
    shows: ticked("shows"),
    tags: ticked("tags"),
    unplayed: one("[name=unplayed]", HTMLInputElement, form).checked,
    order: value("order"),
  };
}

/**
 * @param {HTMLElement} form
 * @param {EventTarget | null} field
 */
async function save(form, field) {
  const playlist = form.dataset.playlistForm;
  if (field instanceof HTMLInputElement && field.type === "search") return;
  if (field instanceof HTMLInputElement && field.name === "name") {
    const name = field.value.trim();
    if (!name) field.value = field.defaultValue;
    else if (await submit({ type: "playlist", playlist, name })) toast(t("Saved"));
    return;
  }
  const rule = readRule(form);
  if ((rule.minSeconds ?? 0) > (rule.maxSeconds ?? Infinity)) toast(t("Not saved: “At least” is more than “At most”."));
  else if (await submit({ type: "playlist", playlist, rule })) toast(t("Saved"));
}

/** @param {HTMLElement} field */
function filterChoices(field) {
  const matches = field instanceof HTMLInputElement ? matcher(field.value) : undefined;
  for (const label of all("label", field.parentElement ?? field)) {
    label.hidden = matches ? !matches(label.textContent ?? "") : false;
  }
}

export function startPlaylists() {
  on("submit", "[data-new-playlist]", async (form, event) => {
    event.preventDefault();
    const field = one("input", HTMLInputElement, form);
    const rule = event.submitter?.matches("[name=rule]") ? { unplayed: true } : undefined;
    const id = await create(field.value.trim(), rule);
    if (!id) return;
    field.value = "";
    await visit(`/playlists/${id}`);
    if (rule) document.getElementById("edit")?.setAttribute("open", "");
  });
  on("input", "[data-choices] [type=search]", filterChoices);
  on("change", "[data-playlist-form]", (form, event) => save(form, event.target));
  const opened = (/** @type {Event} */ { target }) => {
    const [form] = target instanceof HTMLDetailsElement && target.open ? all("[data-playlist-rule]", target) : [];
    if (form) drawRule(form).catch((error) => toast(messageOf(error)));
  };
  document.addEventListener("toggle", opened, { capture: true });
}
