// Says when the server is away and how many changes are waiting, and clears the device at sign-out.

import { on, one } from "../browser/dom.js";
import { closeStorage, deleteDatabase, tabs, user, withStorage } from "../browser/storage.js";
import { toast } from "../browser/toast.js";
import { flush, isHeldUp, outboxIsRead, rejected, waiting } from "../changes/outbox.js";
import { deletePack, packMarkerURL } from "../offline/pack.js";
import { isOnline, probe, probeWithin } from "../server/connection.js";
import { messageOf, request } from "../server/request.js";
import { t, tn } from "../text/words.js";
import { startKeepControls } from "./keep.js";
import { visit } from "./navigation.js";
import { redraw, refresh } from "./refresh.js";
import { view } from "./view.js";

/** In milliseconds. */
const patienceAtOpening = 1000;

let isSignedOut = false;
/** How many waiting changes the page has caught up with since the server went away. */
let shownCount = 0;

function showStatus() {
  const unsent = isHeldUp || !isOnline ? waiting().length : 0;
  const refused = rejected().length;
  const parts = [];
  if (!isOnline) parts.push(t("Offline"));
  else if (isSignedOut) parts.push(t("Sign in again"));
  if (unsent > 0) parts.push(tn("{count} waiting", "{count} waiting", unsent));
  if (refused > 0) parts.push(tn("{count} not saved", "{count} not saved", refused));
  const link = one("#status", HTMLElement);
  link.setAttribute(
    "href",
    isOnline && isSignedOut ? `/sign-in?next=${encodeURIComponent(location.pathname)}` : "/device",
  );
  link.hidden = parts.length === 0;
  link.classList.toggle("trouble", refused > 0);
  one("span", HTMLElement, link).textContent = parts.join(" · ");
}

async function signOut() {
  await flush();
  const count = waiting().length + rejected().length;
  const question = tn(
    "{count} change has not reached Satchel. Signing out deletes it. Sign out?",
    "{count} changes have not reached Satchel. Signing out deletes them. Sign out?",
    count,
  );
  if (count > 0 && !confirm(question)) return;
  await request(packMarkerURL, { method: "DELETE" });
  await request("/sign-out", { method: "POST" });
  tabs.postMessage("signed-out");
  withStorage((storage) => storage.clear());
  closeStorage();
  await Promise.allSettled([deletePack(), deleteDatabase()]);
  location.assign("/sign-in");
}

/** With no server to announce a change, the page follows the outbox. */
function followOutbox() {
  // Listening alone is not worth a new page.
  const count = waiting().filter(({ type }) => type !== "position" && type !== "listened").length;
  const isNews = !isOnline && count !== shownCount;
  shownCount = isOnline ? 0 : count;
  if (isNews) refresh();
  else redraw();
}

/** The service worker has opened the app with a copy. The server may be away, or may want a new sign-in. */
async function catchUpWithServer() {
  const opening = view();
  await probeWithin(patienceAtOpening);
  const hasMovedOn = view() !== opening || document.body.matches(".loading");
  if (!hasMovedOn) visit(location.href, "update");
}

export function startStatus() {
  document.addEventListener("satchel:outbox", showStatus);
  document.addEventListener("satchel:outbox", followOutbox);
  for (const type of ["satchel:online", "satchel:offline"]) document.addEventListener(type, showStatus);
  // A change may have been made before the server was missed.
  document.addEventListener("satchel:offline", followOutbox);
  document.addEventListener("satchel:online", () => (user ? flush() : location.reload()));
  document.addEventListener("satchel:signed-out", () => {
    isSignedOut = true;
    showStatus();
  });
  for (const type of ["online", "offline"]) addEventListener(type, probe);
  tabs.addEventListener("message", ({ data }) => {
    if (data !== "signed-out") return;
    closeStorage();
    location.assign("/sign-in");
  });
  on("submit", "[data-sign-out]", (_, event) => {
    event.preventDefault();
    signOut().catch((error) => toast(messageOf(error)));
  });
  on("input", "#offline-search", (form) => form instanceof HTMLFormElement && form.requestSubmit());
  // The service worker keeps an old version's files for as long as a page holds this.
  navigator.locks?.request(
    `satchel-app-${document.documentElement.dataset.version}`,
    { mode: "shared" },
    () => new Promise(() => {}),
  );
  showStatus();
  outboxIsRead.then(flush);
  if (!isOnline) probe();
  if (document.body.hasAttribute("data-stale")) catchUpWithServer();
  if (view().querySelector("[data-undrawn]")) visit(location.href, "replace");
  startKeepControls();
  import("../offline/device.js").then(({ startDevice }) => startDevice()).catch(() => undefined);
}
