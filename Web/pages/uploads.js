// Files and links that are chosen or dropped, and the progress of an import.

import { all, make, on } from "../browser/dom.js";
import { toast } from "../browser/toast.js";
import { messageOf, request } from "../server/request.js";
import { t } from "../text/words.js";
import { post } from "./forms.js";
import { visit } from "./navigation.js";
import { refresh } from "./refresh.js";

const pollInterval = 400;
let pollTimer = 0;

/** @param {DragEvent} event */
async function addDropped(event) {
  const files = [...(event.dataTransfer?.files ?? [])];
  const link = event.dataTransfer?.getData("text/uri-list");
  const isForeignLink = link && !link.startsWith(location.origin);
  if (files.length === 0 && !isForeignLink) return;
  event.preventDefault();
  toast(t("Adding…"));
  try {
    const action = all("[data-drop]")[0]?.dataset.drop ?? "/import";
    if (isForeignLink) await post("/add", new URLSearchParams({ url: link }));
    else if (files.length > 1) await uploadTogether(files);
    else await post(`${action}?${new URLSearchParams({ name: files[0]?.name ?? "" })}`, files[0]);
  } catch (error) {
    toast(messageOf(error));
  }
}

/**
 * Sends them one at a time, so that a bad file does not stop the rest, and shows one report for all.
 * @param {File[]} files
 */
async function uploadTogether(files) {
  const batch = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const unsent = [];
  for (const [index, file] of files.entries()) {
    toast(t("Adding {number} of {total}…", { number: index + 1, total: files.length }));
    try {
      await request(`/import?${new URLSearchParams({ batch, name: file.name })}`, { method: "POST", body: file });
    } catch (error) {
      unsent.push(t("{subject}: {reason}", { subject: file.name, reason: messageOf(error) }));
    }
  }
  if (unsent.length === files.length) return toast(unsent[0] ?? "");
  await visit(`/move-in/${batch}`);
  const notes = unsent.map((text) => make("p", { className: "error", role: "alert" }, text));
  for (const note of notes) note.dataset.local = "";
  all("main > h1")[0]?.after(...notes);
}

/** An import's end is no change to the library, so no event tells of it. */
function pollWhileImporting() {
  clearInterval(pollTimer);
  if (document.querySelector("[data-poll]")) pollTimer = setInterval(refresh, pollInterval);
}

export function startUploads() {
  on("change", ".file input", (field) => {
    if (!(field instanceof HTMLInputElement)) return;
    const files = [...(field.files ?? [])];
    if (files.length > 1) uploadTogether(files);
    else field.form?.requestSubmit();
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", addDropped);
  document.addEventListener("satchel:updated", pollWhileImporting);
}
