// One item, the reader and the check-in form, from what this device has.

import { icon, one } from "../../browser/dom.js";
import { user, withStorage } from "../../browser/storage.js";
import { readPacked } from "../pack.js";
import { aboutPlace, actions, artwork, changeButton, el, facts, openButton, origin } from "./parts.js";

const ownerID = "1";

/**
 * A copy of markup that the server has put into the offline page.
 * @param {string} id
 */
async function template(id) {
  const html = await (await caches.match("/offline", { ignoreVary: true }))?.text();
  const { content } = one(`#${id}`, HTMLTemplateElement, new DOMParser().parseFromString(html ?? "", "text/html"));
  return one("article", HTMLElement, document.importNode(content, true));
}

/**
 * @param {Known} item
 * @param {Packed | undefined} packed
 */
export async function itemScreen(item, packed) {
  const isPlace = item.kind === "place";
  const heading = el("div", {}, el("h1", {}, item.title), facts(...origin(item)), isPlace && aboutPlace(item));
  const isOwn = item.creators?.[0] === withStorage((storage) => storage.getItem("satchel:name")) && !item.anonymous;
  const isManaged = isPlace && (isOwn || user === ownerID);
  const edit = isManaged && el("a.button", { href: `/places/${item.id}/edit` }, icon("note"), "Edit");
  const opener = isPlace
    ? edit
    : packed
      ? openButton(item)
      : el("span.state", {}, icon("offline"), "Needs a connection");
  const deletion = { label: "Delete", icon: "trash", look: "button", notice: `Deleted ${item.title}` };
  const companions = ["Chapters", "Transcript"]
    .filter((name) => packed?.extras.some((url) => url.endsWith(`/${name.toLowerCase()}`)))
    .map((name) =>
      el(
        "details",
        { "data-companion": name.toLowerCase(), "data-keep": true },
        el("summary", {}, name),
        el("div", {}),
      ),
    );
  return el(
    "article",
    { "data-item": item.id, "data-leave-to": isPlace ? "/places" : "/library" },
    el("div.hero", {}, artwork(item, packed, 640), heading),
    el("div.toolbar", {}, opener, actions(item)),
    tags(item),
    companions,
    isPlace ? item.note && el("p.notes.written", { dir: "auto" }, item.note) : await description(item),
    item.latitude !== undefined && facts(`${item.latitude}, ${item.longitude}`),
    isManaged && el("div.toolbar", {}, changeButton(item, deletion, [{ type: "remove" }], [{ type: "restore" }])),
  );
}

/** @param {Known} item */
function tags(item) {
  const chips = (item.tags ?? []).map((tag) => {
    const about = { label: tag, icon: "close", look: "chip", notice: `Removed the tag ${tag}` };
    return changeButton(item, about, [{ type: "untag", tag }], [{ type: "tag", tag }]);
  });
  const field = { name: "tag", placeholder: "Add a tag", "aria-label": "Add a tag", maxlength: 100, required: true };
  const fields = [el("input", { type: "hidden", name: "item", value: item.id }), el("input", field)];
  return el("div.chips.tags", {}, chips, el("form", { method: "post", action: "/changes" }, fields));
}

/**
 * The server made it inert before it was packed.
 * @param {Known} item
 */
async function description(item) {
  const { html = "" } = (await readPacked(`/api/v1/items/${item.id}/notes`)) ?? {};
  const { childNodes } = new DOMParser().parseFromString(`<body>${html}`, "text/html").body;
  return el("div.notes", { dir: "auto" }, [...childNodes]);
}

/** @param {Known} book */
export async function readerScreen(book) {
  const reader = await template(book.mediaType === "application/pdf" ? "pdf-reader" : "epub-reader");
  reader.dataset.book = book.id;
  one("h1", HTMLElement, reader).textContent = book.title;
  one("header a", HTMLElement, reader).setAttribute("href", `/items/${book.id}`);
  return reader;
}

/** @param {Known} [place] The one to correct */
export async function checkinScreen(place) {
  const screen = await template("checkin");
  if (!place) return screen;
  const form = one("form", HTMLFormElement, screen);
  const position = place.latitude === undefined ? "" : `${place.latitude}, ${place.longitude}`;
  form.dataset.place = place.id;
  for (const [name, value] of Object.entries({ title: place.title, category: place.category, position })) {
    one(`[name=${name}]`, HTMLInputElement, form).defaultValue = value ?? "";
  }
  one("[name=note]", HTMLTextAreaElement, form).defaultValue = place.note ?? "";
  one("[name=private] [value=true]", HTMLOptionElement, form).defaultSelected = Boolean(place.private);
  const ratings = one("[name=rating]", HTMLSelectElement, form);
  if (place.rating !== undefined) {
    const known = [...ratings.options].find(({ value }) => value && Number(value) === place.rating);
    const option = known ?? ratings.appendChild(new Option(`${place.rating} out of 10`, String(place.rating)));
    option.defaultSelected = true;
  }
  one("h1", HTMLElement, screen).textContent = "Edit";
  one(".submit button", HTMLElement, form).textContent = "Save";
  return screen;
}
