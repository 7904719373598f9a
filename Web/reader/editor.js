// The dialog in which a note is written.

import { one } from "../browser/dom.js";
import { locate } from "../browser/locate.js";
import { shrunk } from "../browser/photo.js";
import { messageOf } from "../server/request.js";
import { t } from "../text/words.js";

export class NoteEditor {
  /**
   * As it was when the dialog opened.
   * @type {Note}
   */
  note = {};
  #dialog;
  #write;

  /**
   * @param {HTMLElement} frame
   * @param {(note: Note) => Promise<void>} write
   * @param {AbortSignal} signal
   */
  constructor(frame, write, signal) {
    this.#dialog = one("dialog[data-panel=note]", HTMLDialogElement, frame);
    this.#write = write;
    this.#dialog.addEventListener("submit", (event) => this.#save(event), { signal });
    this.#dialog.addEventListener("cancel", (event) => this.mayDiscard() || event.preventDefault(), { signal });
  }

  /** @param {Note} note */
  open(note) {
    if (!this.#dialog.isConnected || this.#dialog.open) return;
    this.note = note;
    const text = [note.text ?? "", ...(note.otherTexts ?? [])].join("\n\n");
    this.#field("textarea", HTMLTextAreaElement).defaultValue = text;
    this.#field("form", HTMLFormElement).reset();
    this.#field("blockquote", HTMLElement).textContent = note.quote ?? "";
    this.#field(".colors", HTMLElement).hidden = !note.quote;
    this.#field(`[name=color][value=${note.color ?? "yellow"}]`, HTMLInputElement).checked = true;
    this.#field("[name=here]", HTMLInputElement).checked = note.latitude !== undefined;
    this.#field("[data-read=delete]", HTMLElement).hidden = !note.id;
    this.#field(".error", HTMLElement).textContent = "";
    this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  mayDiscard() {
    const field = this.#field("textarea", HTMLTextAreaElement);
    return !this.#dialog.open || field.value === field.defaultValue || confirm(t("Discard what you have written?"));
  }

  /**
   * @template {Element} T
   * @param {string} selector
   * @param {new () => T} type
   */
  #field(selector, type) {
    return one(selector, type, this.#dialog);
  }

  /** @param {Event} event */
  async #save(event) {
    event.preventDefault();
    const note = { ...this.note, text: this.#field("textarea", HTMLTextAreaElement).value.trim() };
    const photo = this.#field("[name=photo]", HTMLInputElement).files?.[0];
    const button = this.#field(".primary", HTMLButtonElement);
    const isPlaced = this.#field("[name=here]", HTMLInputElement).checked;
    if (!note.text && !note.quote && !note.id && !photo && !isPlaced) return this.close();
    if (note.quote) note.color = this.#field("[name=color]:checked", HTMLInputElement).value;
    button.disabled = true;
    try {
      if (!isPlaced) note.latitude = note.longitude = undefined;
      else if (note.latitude === undefined) Object.assign(note, await locate());
      const attached = photo && { photo: await shrunk(photo) };
      this.close();
      await this.#write({ ...note, ...attached });
    } catch (error) {
      this.#field(".error", HTMLElement).textContent = messageOf(error);
    }
    button.disabled = false;
  }
}
