// "Continue listening" and "Continue reading", between a book and its audiobook.

import { one } from "../browser/dom.js";
import { toast } from "../browser/toast.js";
import { isPacked, readPacked } from "../offline/pack.js";
import { visit } from "../pages/navigation.js";
import { get, orOffline } from "../server/api.js";
import { request } from "../server/request.js";
import { clock } from "../text/format.js";
import { t } from "../text/words.js";
import { estimateJump } from "./alignment.js";
import { player } from "./player.js";

/** In seconds, so that the first word is heard whole. */
const runUp = 1;
/** In milliseconds: how long a jump may take before it is explained. */
const patience = 1500;

/**
 * @param {string} book
 * @param {Place} place
 */
export async function continueListening(book, { section, offset = 0 }) {
  const jump = await findWhileStaying(book, { section, offset });
  if (!jump) return;
  const audiobook = await get(`items/${jump.audiobook}`);
  if (!player.has(audiobook)) player.load(audiobook);
  const before = player.position;
  player.seek(jump.seconds - runUp);
  player.play();
  toast(explained(t("Listening from {time}.", { time: clock(player.position) }), jump), () => {
    player.pause();
    if (player.has(audiobook)) player.seek(before);
  });
}

/** The reader then offers the way back to where it was. */
export async function continueReading() {
  const { id = "" } = player.item ?? {};
  player.pause();
  const jump = await findWhileStaying(id, { seconds: Math.floor(player.position) });
  const dialog = one("#player", HTMLDialogElement);
  if (!jump || !dialog.open || player.isPlaying) return;
  dialog.close();
  await visit(`/items/${jump.book}/read?section=${jump.section}&offset=${jump.offset}`);
  toast(explained(t("Reading from where you stopped listening."), jump));
}

/**
 * An engine may take minutes. Resolves to nothing if the user has gone to another page by then.
 * @param {string} id
 * @param {import("./alignment.js").JumpOrigin} origin
 */
async function findWhileStaying(id, origin) {
  const { pathname } = location;
  const explanation = t("Listening to the audiobook to find the place. Stay on this screen.");
  const timer = setTimeout(() => toast(explanation), patience);
  const jump = await find(id, origin).finally(() => clearTimeout(timer));
  return pathname === location.pathname ? jump : undefined;
}

/**
 * @param {string} id
 * @param {import("./alignment.js").JumpOrigin} origin
 * @returns {Promise<import("./alignment.js").Jump>}
 */
function find(id, origin) {
  const url = `/api/v1/items/${id}/alignment`;
  const query = new URLSearchParams(Object.entries(origin).map(([name, value]) => [name, String(value)]));
  const ask = async () => {
    const jump = await (await request(`${url}?${query}`, { method: "POST" })).json();
    keepPoints([jump.book, jump.audiobook]).catch(() => undefined);
    return jump;
  };
  return orOffline(ask, async () => {
    const map = await readPacked(url);
    return map && estimateJump(map, origin);
  });
}

/**
 * Brings the pack's copy up to date, for jumps with no connection.
 * @param {string[]} ids
 */
async function keepPoints(ids) {
  for (const id of ids.filter(isPacked)) {
    const { copyWhole } = await import("../offline/transfer.js");
    await copyWhole(`/api/v1/items/${id}/alignment`, new AbortController().signal);
  }
}

/**
 * @param {string} text
 * @param {import("./alignment.js").Jump} jump
 */
function explained(text, { estimate, error }) {
  if (!estimate) return text;
  return `${text} ${error ? t("It is an estimate, because {reason}.", { reason: error }) : t("It is an estimate.")}`;
}
