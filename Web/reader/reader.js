// The reader's controls: buttons, keys and swipes.
import { all, make, one } from "../browser/dom.js";
import { withStorage } from "../browser/storage.js";
import { toast } from "../browser/toast.js";
import { finishing } from "../changes/actions.js";
import { submit } from "../changes/outbox.js";
import { get } from "../server/api.js";
import { messageOf } from "../server/request.js";
import { t } from "../text/words.js";
import { openEPUB } from "./epub.js";
import { Annotations } from "./notes.js";
import { openPDF } from "./pdf.js";
import { keepPlace, lastPlace } from "./place.js";
import { BookView } from "./view.js";

/**
 * Runs until the signal is aborted.
 * @param {HTMLElement} frame
 * @param {AbortSignal} signal
 */
export async function read(frame, signal) {
  const [id, sheet] = [frame.dataset.book ?? "", one(".sheet", HTMLElement, frame)];
  /** @type {Item} */
  const item = await get(`items/${id}`);
  const book = await (item.mediaType === "application/pdf" ? openPDF(id, sheet, signal) : openEPUB(id));
  const view = new BookView(book, sheet, signal);
  const annotations = new Annotations(id, view, frame, signal);
  await annotations.load();
  if (signal.aborted) return;

  /** @type {Listen} */
  const listen = (target, type, handle) => {
    const run = async (/** @type {Event} */ event) => handle(/** @type {never} */ (event));
    target.addEventListener(type, (event) => run(event).catch((error) => toast(messageOf(error))), { signal });
  };
  const commands = commandsFor(id, frame, view, annotations);
  listenForClicks(frame, view, annotations, commands, listen);
  listenForKeysAndSwipes(sheet, book, commands, listen);
  setUpPanels(frame, view, listen);

  const query = new URLSearchParams(location.search);
  const note = annotations.notes.find((candidate) => candidate.id === query.get("note"));
  const asked = query.has("section") ? { section: Number(query.get("section")), words: query.get("find") } : undefined;
  if (note || asked) view.origin = lastPlace(item);
  await view.show(note ? { ...note, section: note.section ?? 0 } : (asked ?? lastPlace(item) ?? { section: 0 }));
  // A reload then goes on from where the reader is, not from the search's passage.
  history.replaceState(history.state, "", location.pathname);
  keepPlace(item, view, signal);
  sheet.focus();
  if (note?.text) annotations.edit(note);
}

/**
 * @param {string} id
 * @param {HTMLElement} frame
 * @param {BookView} view
 * @param {Annotations} annotations
 * @returns {Commands}
 */
function commandsFor(id, frame, view, annotations) {
  const resize = (/** @type {number} */ step) => {
    view.book.resize(step);
    return view.redraw();
  };
  const toggle = (/** @type {string} */ name) => {
    const panel = one(`[data-panel=${name}]`, HTMLElement, frame);
    panel.hidden = !panel.hidden;
    (panel.hidden ? all(".sheet", frame) : all("input", panel))[0]?.focus();
  };
  const finish = async () => {
    const undo = () => submit({ type: "unplayed", item: id });
    if (await submit(...finishing(id))) toast(t("Finished"), undo);
  };
  return {
    next: async () => (await view.turn(1)) || finish(),
    previous: () => view.turn(-1),
    smaller: () => resize(-1),
    larger: () => resize(1),
    find: () => toggle("find"),
    look: () => toggle("look"),
    contents: () => one("[data-panel=contents]", HTMLDialogElement, frame).showModal(),
    close: () => annotations.mayDiscardDraft() && frame.querySelectorAll("dialog").forEach((dialog) => dialog.close()),
    back: () => view.settle(true),
    stay: () => view.settle(false),
    highlight: () => annotations.highlight(),
    note: () => annotations.edit(),
    delete: () => annotations.deleteDraft(),
  };
}

/**
 * @param {HTMLElement} frame
 * @param {BookView} view
 * @param {Annotations} annotations
 * @param {Commands} commands
 * @param {Listen} listen
 */
function listenForClicks(frame, view, annotations, commands, listen) {
  listen(frame, "click", (event) => {
    const source = event.target instanceof Element ? event.target.closest("[data-read], [data-section]") : null;
    if (!(source instanceof HTMLElement)) return event.composedPath().includes(view.page) && annotations.editAt(event);
    event.preventDefault();
    if (source.dataset.read) return commands[source.dataset.read]?.();
    commands.close?.();
    return view.jump({ section: Number(source.dataset.section), anchor: source.dataset.target });
  });
}

/**
 * @param {HTMLElement} sheet
 * @param {Book} book
 * @param {Commands} commands
 * @param {Listen} listen
 */
function listenForKeysAndSwipes(sheet, book, commands, listen) {
  const [left, right] = book.rightToLeft ? ["next", "previous"] : ["previous", "next"];
  /** @type {Record<string, string>} */
  const keys = { ArrowLeft: left, ArrowRight: right, PageUp: "previous", PageDown: "next", " ": "next" };
  Object.assign(keys, { "-": "smaller", "+": "larger", "=": "larger", "/": "find", c: "contents", n: "note" });
  listen(document.body, "keydown", (event) => {
    const own = `input, select, dialog *${event.key === " " ? ", button" : ""}`;
    const isTaken = event.metaKey || event.ctrlKey || event.altKey || document.activeElement?.matches(own);
    const command = !isTaken && commands[keys[event.key] ?? ""];
    if (!command) return undefined;
    event.preventDefault();
    return command();
  });

  /** @type {Touch | undefined} */
  let start;
  listen(sheet, "touchstart", ({ touches }) => (start = touches.length === 1 ? touches[0] : undefined));
  listen(sheet, "touchend", ({ changedTouches: [end] }) => {
    // On a zoomed page, or with text selected, a sideways drag means something else.
    if (!start || !end || sheet.scrollWidth > sheet.clientWidth || !getSelection()?.isCollapsed) return undefined;
    const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
    return Math.abs(across) > Math.max(60, 2 * Math.abs(down)) && commands[across < 0 ? right : left]?.();
  });
}

/**
 * @param {HTMLElement} frame
 * @param {BookView} view
 * @param {Listen} listen
 */
function setUpPanels(frame, view, listen) {
  const { contents, sizes, isFlowing, rightToLeft } = view.book;
  const entries = contents.map(({ title, depth, section, anchor }) => {
    const entry = make("button", { dir: "auto" }, title);
    Object.assign(entry.dataset, { section, target: anchor ?? "" });
    entry.style.paddingInlineStart = `${Math.min(depth, 5) * 18}px`;
    return entry;
  });
  const none = make("p", { className: "hint" }, t("This book has no table of contents."));
  one("[data-panel=contents] > div", HTMLElement, frame).replaceChildren(...(entries.length > 0 ? entries : [none]));

  const slider = one("footer input", HTMLInputElement, frame);
  one("footer", HTMLElement, frame).dir = rightToLeft ? "rtl" : "ltr";
  listen(slider, "change", () => view.goTo(slider.valueAsNumber / 1000));
  const showProgress = () => {
    one("[data-panel=origin]", HTMLElement, frame).hidden = !view.origin;
    slider.valueAsNumber = view.progress * 1000;
    const label = isFlowing
      ? t("{percent}%", { percent: Math.round(view.progress * 100) })
      : t("{page} / {total}", { page: view.section + 1, total: sizes.length });
    one("footer output", HTMLElement, frame).textContent = label;
  };
  for (const type of ["shown", "moved"]) view.addEventListener(type, showProgress);

  const theme = one("select", HTMLSelectElement, frame);
  frame.dataset.theme = theme.value = withStorage((storage) => storage.getItem("satchel:theme")) ?? "auto";
  listen(theme, "change", () => {
    frame.dataset.theme = theme.value;
    withStorage((storage) => storage.setItem("satchel:theme", theme.value));
  });

  listen(one("[data-panel=find]", HTMLElement, frame), "submit", async (event) => {
    event.preventDefault();
    const words = one("[type=search]", HTMLInputElement, frame).value;
    if (!(await view.findNext(words))) toast(t("“{words}” is not in this book.", { words }));
  });
  let width = innerWidth;
  listen(window, "resize", () => !isFlowing && width !== (width = innerWidth) && view.redraw());
}
