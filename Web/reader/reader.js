// Opens a book, and joins its view to the reader's controls.

import { all, one } from "../browser/dom.js";
import { toast } from "../browser/toast.js";
import { finishing } from "../changes/actions.js";
import { submit } from "../changes/outbox.js";
import { get } from "../server/api.js";
import { messageOf } from "../server/request.js";
import { t } from "../text/words.js";
import { appearance, startAppearance } from "./appearance.js";
import { Finder } from "./finder.js";
import { Input } from "./input.js";
import { Journey } from "./journey.js";
import { Annotations } from "./notes.js";
import { startWhereabouts } from "./whereabouts.js";

/**
 * What a format's own controls are given.
 * @typedef {object} Reader
 * @property {HTMLElement} frame
 * @property {Journey} journey
 * @property {Annotations} annotations
 * @property {Input} input
 * @property {Commands} commands They may add to these.
 * @property {Listen} listen
 * @property {AbortSignal} signal
 */

/** @typedef {{view: BookView, start: Place, connect: (reader: Reader) => void}} OpenBook */

/**
 * Runs until the signal is aborted.
 * @param {HTMLElement} frame
 * @param {AbortSignal} signal
 */
export async function read(frame, signal) {
  const id = frame.dataset.book ?? "";
  const sheet = one(".sheet", HTMLElement, frame);
  frame.dataset.theme = appearance.theme;
  const format = frame.dataset.format === "pdf" ? import("./pdf/open.js") : import("./epub/open.js");
  /** @type {[Item, OpenBook]} */
  const [item, book] = await Promise.all([get(`items/${id}`), format.then(({ open }) => open(id, sheet, signal))]);
  if (signal.aborted) return;

  /** @type {Listen} */
  const listen = (target, type, handle) => {
    const run = async (/** @type {Event} */ event) => handle(/** @type {never} */ (event));
    target.addEventListener(type, (event) => run(event).catch((error) => toast(messageOf(error))), { signal });
  };
  const { view } = book;
  const journey = new Journey(item, view, frame.dataset.otherFormat, signal);
  const annotations = new Annotations(id, view, frame, signal);
  const finder = new Finder(frame, view, journey, listen);
  const openContents = startWhereabouts(frame, view, journey, listen);
  /** @type {Commands} */
  const commands = {
    ...turningCommands(id, frame, journey),
    ...panelCommands(frame, annotations),
    smaller: () => view.resize(-1),
    larger: () => view.resize(1),
    find: () => finder.open(),
    listen: () => continueListening(id, frame, view),
    contents: () => {
      listNotes(frame, annotations, journey);
      openContents();
    },
  };
  const input = new Input(frame, view, commands, listen);
  book.connect({ frame, journey, annotations, input, commands, listen, signal });
  for (const button of all("[data-read=listen]", frame)) button.hidden = !item.pairedWith;
  startAppearance(frame, view, listen);
  listenForButtons(frame, annotations, commands, listen);

  const query = new URLSearchParams(location.search);
  const words = query.get("find");
  const loadingNotes = annotations.load();
  if (query.has("note")) await loadingNotes;
  const note = annotations.notes.find((candidate) => candidate.id === query.get("note"));
  const asked = note ? { section: note.section ?? 0, offset: note.offset } : await askedPlace(query, finder);
  // An offset comes from the audiobook. Reading goes on from there, whereas a search's passage is only looked at.
  const isContinued = asked && query.has("offset");
  await Promise.all([journey.begin(isContinued ? undefined : asked, book.start), loadingNotes]);
  if (isContinued) await journey.goTo({ section: asked.section, offset: Number(query.get("offset")) || 0 });
  if (signal.aborted) return;
  // A reload then goes on from where the reader is, not from the search's passage.
  const keptQuery = query.has("format") ? `?format=${frame.dataset.format}` : "";
  history.replaceState(history.state, "", location.pathname + keptQuery);
  refitOnResize(sheet, view, signal);
  sheet.focus();
  if (note?.text) annotations.editor.open(note);
  else if (words && !asked) await finder.open(words);
}

/**
 * @param {string} id
 * @param {HTMLElement} frame
 * @param {BookView} view
 */
async function continueListening(id, frame, view) {
  const button = one("[data-read=listen]", HTMLElement, frame);
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  toast(t("Finding this place in the audiobook…"));
  try {
    await (await import("../player/pairs.js")).continueListening(id, view.place);
  } finally {
    button.ariaBusy = null;
  }
}

/**
 * @param {URLSearchParams} query
 * @param {Finder} finder
 * @returns {Promise<Place | undefined>}
 */
async function askedPlace(query, finder) {
  if (!query.has("section")) return undefined;
  const section = Number(query.get("section")) || 0;
  const words = query.get("find");
  return words ? finder.locate(section, words).catch(() => ({ section })) : { section };
}

/**
 * @param {string} id
 * @param {HTMLElement} frame
 * @param {Journey} journey
 * @returns {Commands}
 */
function turningCommands(id, frame, journey) {
  const turn = (/** @type {1 | -1} */ step) => {
    showBars(frame, false);
    return journey.turn(step);
  };
  const finish = async () => {
    showBars(frame, true);
    // The last page of the notes is not the end of the reading.
    if (journey.isAway) return;
    const undo = () => submit({ type: "unplayed", item: id });
    if (await submit(...finishing(id))) toast(t("Finished"), undo);
  };
  return {
    next: async () => (await turn(1)) || finish(),
    previous: () => turn(-1),
    // The buttons must not hide themselves.
    nextByButton: async () => (await journey.turn(1)) || finish(),
    previousByButton: () => journey.turn(-1),
    back: () => journey.goBack(),
    stay: () => journey.stay(),
  };
}

/**
 * @param {HTMLElement} frame
 * @param {Annotations} annotations
 * @returns {Commands}
 */
function panelCommands(frame, annotations) {
  const look = one("[data-panel=look]", HTMLElement, frame);
  return {
    look: () => {
      look.hidden = !look.hidden;
      one("[data-read=look]", HTMLElement, frame).ariaExpanded = String(!look.hidden);
    },
    showBars: () => showBars(frame, true),
    toggleBars: () => showBars(frame, frame.classList.contains("immersed")),
    close: () => annotations.editor.mayDiscard() && frame.querySelectorAll("dialog").forEach((it) => it.close()),
    bookmark: () => annotations.toggleBookmark(),
    note: () => annotations.writeNote(),
    delete: () => annotations.deleteEdited(),
  };
}

/**
 * @param {HTMLElement} frame
 * @param {boolean} areShown
 */
function showBars(frame, areShown) {
  frame.classList.toggle("immersed", !areShown);
  if (areShown) return;
  one("[data-panel=look]", HTMLElement, frame).hidden = true;
  one("[data-read=look]", HTMLElement, frame).ariaExpanded = "false";
  // They show for as long as they have the keyboard's focus.
  if (document.activeElement?.closest("#reader > :is(header, footer)")) one(".sheet", HTMLElement, frame).focus();
}

/**
 * @param {HTMLElement} frame
 * @param {Annotations} annotations
 * @param {Commands} commands
 * @param {Listen} listen
 */
function listenForButtons(frame, annotations, commands, listen) {
  listen(frame, "click", ({ target, offsetX, offsetY }) => {
    if (target instanceof HTMLDialogElement) {
      const isOnBackdrop = offsetX < 0 || offsetY < 0 || offsetX > target.offsetWidth || offsetY > target.offsetHeight;
      return isOnBackdrop && commands.close?.();
    }
    const button = target instanceof Element ? target.closest("[data-read]") : null;
    if (!(button instanceof HTMLElement)) return undefined;
    const { read: name = "", color } = button.dataset;
    return name === "highlight" ? annotations.highlight(color) : commands[name]?.();
  });
}

/**
 * @param {HTMLElement} frame
 * @param {Annotations} annotations
 * @param {Journey} journey
 */
function listNotes(frame, annotations, journey) {
  const entries = annotations.list((place) => {
    one("[data-panel=contents]", HTMLDialogElement, frame).close();
    journey.visit(place).catch((error) => toast(messageOf(error)));
  });
  one("[data-tab=notes]", HTMLElement, frame).replaceChildren(...entries);
}

/**
 * @param {HTMLElement} sheet
 * @param {BookView} view
 * @param {AbortSignal} signal
 */
function refitOnResize(sheet, view, signal) {
  const refit = () => view.refit().catch((error) => toast(messageOf(error)));
  const observer = new ResizeObserver(() => sheet.isConnected && refit());
  observer.observe(sheet, { box: "border-box" });
  signal.addEventListener("abort", () => observer.disconnect());
}
