// Sends forms without leaving the page, and puts an error beside the thing that it concerns.
import { all, make, on, one } from "../browser/dom.js";
import { toast } from "../browser/toast.js";
import { submit } from "../changes/outbox.js";
import { isOnline } from "../server/connection.js";
import { isPage, messageOf, request } from "../server/request.js";
import { t, tn } from "../text/words.js";
import { parse } from "./load.js";
import { earlierViews, show, visit } from "./navigation.js";
import { refresh, watchForNews } from "./refresh.js";
import { view } from "./view.js";

/** @type {WeakMap<HTMLFormElement, string>} */
const sentFields = new WeakMap();

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const data = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) data.append(button.name, button.value);
  const fields = new URLSearchParams([...data].map(([name, value]) => [name, String(value)]));
  /** @type {DOMStringMap} */
  const { notice, question, undoAction } = { ...form.dataset, ...button?.dataset };
  if (form.method === "get") return visit(`${action}?${fields}`, form.matches("[data-in-place]") ? "update" : "push");
  if (action === "/changes" && button?.dataset.changes) return markAsPlayed(button);
  if (action === "/changes") return form.id === "act" && button ? press(button, fields) : tag(form, fields);

  // Enter sends a form that saves on change twice, once by its button.
  const control = button && !form.matches("[data-submit]") ? button : form;
  // A form that saves on change may change again while it is being saved.
  const isChanged = form.matches("[data-submit]") && sentFields.get(form) !== String(fields);
  sentFields.set(form, String(fields));
  if ((control.ariaBusy === "true" && !isChanged) || (question && !confirm(question))) return;
  all(".error[data-local]").forEach((error) => error.remove());
  control.ariaBusy = "true";
  try {
    const isDone = await post(action, form.enctype === "multipart/form-data" ? data : fields);
    if (action === "/add") markAsAdded(fields.get("url"));
    if (isDone && notice) toast(notice, undoAction ? () => post(undoAction).catch(report) : undefined);
    // Other fields keep what was typed, which is what the server now has.
    if (form.querySelector("[type=password], [type=file]")) form.reset();
  } catch (error) {
    const note = make("p", { className: "error", role: "alert" }, messageOf(error));
    note.dataset.local = "";
    const neighbour = control.closest(".toolbar, .controls, .inline, .actions, header") ?? control;
    if (control.closest("dialog")) toast(messageOf(error));
    else if (form.id === "act") neighbour.after(note);
    else form.append(note);
    all("[type=file]", form).forEach((input) => Object.assign(input, { value: "" }));
  }
  control.ariaBusy = null;
}

/**
 * Resolves to false if the answer was a page, which is then shown.
 * @param {string} action
 * @param {BodyInit} [body]
 */
export async function post(action, body) {
  const origin = view();
  const catchUp = watchForNews();
  const response = await request(action, { method: "POST", body });
  if (!isPage(response)) refresh();
  else if (origin === view()) show(await parse(response), "push");
  else toast(t("Added to your library"));
  catchUp();
  return !isPage(response);
}

/** @param {unknown} error */
function report(error) {
  toast(messageOf(error));
}

/**
 * A button that carries its changes, and those that undo them.
 * @param {HTMLElement} button
 * @param {URLSearchParams} fields
 */
async function press(button, fields) {
  /** @type {Intent[]} */
  const intents = JSON.parse(fields.get("changes") ?? "[]");
  const { notice, undo } = button.dataset;
  const exit = button.closest("main > [data-leave-to]")?.getAttribute("data-leave-to");
  const isLeaving = exit && intents.some((intent) => ["remove", "deletePlaylist"].includes(intent.type));
  // The page is about to be gone, and must not be refreshed into "Not found".
  if (isLeaving) delete view().dataset.source;
  const isSaved = await submit(...intents);
  if (isSaved && notice) toast(notice, undo ? () => submit(...JSON.parse(undo)) : undefined);
  else if (isSaved) confirmIfOffline();
  if (isLeaving) visit(exit, "replace");
}

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} fields
 */
async function tag(form, fields) {
  const type = fields.get("type") ?? "tag";
  const name = fields.get("tag")?.trim();
  const items = fields.getAll("item");
  if (items.length === 0) return toast(t("Select some items first."));
  if (!name) return;
  const isBulk = form.id === "bulk";
  if (!isBulk) form.reset();
  const isSaved = await submit(...items.map((item) => ({ type, item, tag: name })));
  if (!isSaved) return;
  if (!isBulk) return confirmIfOffline();
  if (type === "tag") toast(tn("Added “{tag}” to {count}", "Added “{tag}” to {count}", items.length, { tag: name }));
  else toast(tn("Removed “{tag}” from {count}", "Removed “{tag}” from {count}", items.length, { tag: name }));
}

/** For a change with no notice of its own, which the page may be unable to show until the server is back. */
function confirmIfOffline() {
  if (!isOnline) toast(t("Saved on this device"));
}

/** @param {HTMLElement} button It carries the changes that each selected item gets. */
async function markAsPlayed(button) {
  /** @type {{type: string}[]} */
  const changes = JSON.parse(button.dataset.changes ?? "[]");
  const rows = all("[form=bulk][data-playable]:checked").flatMap((box) => box.closest("li") ?? []);
  if (rows.length === 0) return toast(t("Select some episodes, videos or books first."));
  const intents = rows.flatMap((row) => changes.map((change) => ({ ...change, item: row.dataset.item })));
  const undo = rows.flatMap(stateBeforePlayed);
  const notice = tn("Marked {count} as played", "Marked {count} as played", rows.length);
  if (await submit(...intents)) toast(notice, () => submit(...undo));
}

/**
 * The changes that put a row back as it is now.
 * @param {HTMLElement} row
 * @returns {Intent[]}
 */
function stateBeforePlayed(row) {
  const { item, rank } = row.dataset;
  const unplay = row.matches(".played") ? [] : [{ type: "unplayed", item }];
  const requeue = rank ? [{ type: "queue", item, rank: Number(rank) }] : [];
  return [...unplay, ...requeue];
}

/**
 * A service's results are not fetched again on the way back, so their buttons are changed here.
 * @param {string | null} url
 */
function markAsAdded(url) {
  for (const button of earlierViews().flatMap((earlier) => all("[data-done]", earlier))) {
    if (button.getAttribute("value") !== url) continue;
    button.replaceWith(make("span", { className: "state" }, button.dataset.done ?? ""));
  }
}

export function startForms() {
  on("submit", "form", (form, event) => {
    event.preventDefault();
    if (form instanceof HTMLFormElement) send(form, event.submitter);
  });
  on("click", "[form=act][type=button]", (button) => send(one("#act", HTMLFormElement), button));
  on("change", "select[data-submit]", (field) => field instanceof HTMLSelectElement && field.form?.requestSubmit());
  on("change", "form[data-submit]", (form) => form instanceof HTMLFormElement && form.requestSubmit());
  on("input", "input[data-submit]", (field) => field instanceof HTMLInputElement && field.form?.requestSubmit());
  on("click", "[data-copy]", (button) => {
    const text = button.parentElement?.querySelector("[data-copied]");
    if (text) getSelection()?.selectAllChildren(text);
    else button.parentElement?.querySelector("input")?.select();
    // Unlike the newer way, this works on a plain address too.
    if (document.execCommand("copy")) toast(t("Copied"));
  });
}
