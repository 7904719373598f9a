// Passes links to the share sheet, and sends an item to someone at home while there is no connection.

import { on } from "../browser/dom.js";
import { toast } from "../browser/toast.js";
import { submit } from "../changes/outbox.js";
import { messageOf } from "../server/request.js";
import { t } from "../text/words.js";

/**
 * Opens the share sheet, or copies where there is none.
 * @param {{url?: string, title?: string, text?: string}} content
 */
async function share(content) {
  const text = content.text ?? content.url ?? "";
  try {
    if (typeof navigator.share === "function") return await navigator.share(content);
    // A page that is not secure has no clipboard either.
    if (!navigator.clipboard) return void prompt(t("Copy this:"), text);
    await navigator.clipboard.writeText(text);
    toast(content.text ? t("Copied, with its link") : t("Link copied"));
  } catch (error) {
    const isClosed = error instanceof DOMException && error.name === "AbortError";
    if (!isClosed) toast(messageOf(error));
  }
}

/** @param {HTMLFormElement} form */
async function sendLater(form) {
  const fields = new FormData(form);
  const start = JSON.parse(String(fields.get("fromPosition") ?? "{}"));
  const intent = { type: "share", item: String(fields.get("item")), to: String(fields.get("to")), ...start };
  if (await submit(intent)) toast(t("It will be sent when Satchel is back."));
}

export function startSharing() {
  on("click", "[data-share-url]", ({ dataset }) => share({ url: dataset.shareUrl, title: dataset.shareTitle }));
  on("click", "[data-share]", (link, event) => {
    // With no share sheet and no clipboard, the link opens a mail.
    if (!isSecureContext) return;
    event.preventDefault();
    share({ text: link.dataset.share });
  });
  on("submit", "[data-sends-share]", (form, event) => {
    event.preventDefault();
    if (form instanceof HTMLFormElement) sendLater(form);
  });
}
