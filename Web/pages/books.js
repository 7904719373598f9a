// Starts and ends the reader, whose scripts are fetched only when a book is opened.
import { all, make } from "../browser/dom.js";
import { messageOf } from "../server/request.js";

/** @type {{frame: HTMLElement, session: AbortController} | undefined} */
let current;

async function sync() {
  const frame = document.getElementById("reader");
  if (frame === (current?.frame ?? null)) return;
  current?.session.abort();
  current = frame ? { frame, session: new AbortController() } : undefined;
  if (!frame || !current) return;
  const { signal } = current.session;
  try {
    await (await import("../reader/reader.js")).read(frame, signal);
  } catch (error) {
    all(".sheet", frame)[0]?.replaceChildren(make("p", { className: "error hint", role: "alert" }, messageOf(error)));
  }
}

export function startBooks() {
  document.addEventListener("satchel:updated", sync);
}
