// Saves files through the share sheet in an installed iPhone app. There, a download link opens a preview that has no
// way back.

import { messageOf, request } from "../server/request.js";
import { t } from "../text/words.js";
import { on } from "./dom.js";
import { toast } from "./toast.js";

/**
 * A file that took so long to fetch that the share sheet needs another tap.
 * @type {WeakMap<HTMLElement, File>}
 */
const fetched = new WeakMap();

/** Safari on a Mac has `standalone` too, and downloads as usual. */
function needsShareSheet() {
  return navigator.standalone === true && navigator.maxTouchPoints > 0 && "share" in navigator;
}

/** @param {HTMLElement} link */
async function fetchFile(link) {
  const response = await request(link.getAttribute("href") ?? "");
  const serversName = response.headers.get("Content-Disposition")?.match(/filename="([^"]+)"/)?.[1];
  const name = serversName || link.getAttribute("download") || "satchel";
  const body = await response.blob();
  return new File([body], name, { type: body.type });
}

/** @param {HTMLElement} link */
async function share(link) {
  const file = fetched.get(link) ?? (await fetchFile(link));
  const isSecondTap = fetched.delete(link);
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const reason = error instanceof DOMException ? error.name : "";
    // The user has closed the sheet.
    if (reason === "AbortError") return;
    if (reason !== "NotAllowedError" || isSecondTap) throw error;
    fetched.set(link, file);
    toast(t("The file is ready. Tap again to save it."));
  }
}

export function startSavingFiles() {
  on("click", "a[download]", async (link, event) => {
    if (!needsShareSheet()) return;
    event.preventDefault();
    if (link.ariaBusy === "true") return;
    link.ariaBusy = "true";
    await share(link).catch((error) => toast(messageOf(error)));
    link.ariaBusy = null;
  });
}
