// The pieces of the screens that are drawn here. They use the server's class names, and so its styles and handlers.

import { icon } from "../../browser/dom.js";
import { artworkOf } from "../../player/view.js";
import { length } from "../../text/format.js";

/** @typedef {Node | string | false | undefined} Child */

/**
 * Sets attributes, unlike `make`, because a page is brought up to date by comparing those.
 * @param {string} tag It may name classes, as in `p.facts`.
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {(Child | Child[])[]} children Strings stay text.
 */
export function el(tag, attributes, ...children) {
  const [name = "", ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length > 0) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(key, value === true ? "" : String(value));
  }
  element.append(...children.flat().flatMap((child) => child || []));
  return element;
}

/** @param {Child[]} parts */
export function facts(...parts) {
  return el(
    "p.facts",
    {},
    parts.filter(Boolean).flatMap((part, index) => (index ? [" · ", part] : [part])),
  );
}

/**
 * @param {string} title
 * @param {string} text
 */
export function emptyState(title, text) {
  return el("div.empty", {}, icon("offline"), el("h2", {}, title), el("p", {}, text));
}

/**
 * @param {string} title
 * @param {Child[]} rows
 */
export function section(title, rows) {
  const heading = el("header", {}, el("h2", {}, title));
  return rows.length > 0 && el("section", { "data-key": title, "aria-label": title }, heading, el("ul.rows", {}, rows));
}

/**
 * @param {string} label
 * @param {string} href
 * @param {boolean} isCurrent
 */
export function chip(label, href, isCurrent) {
  return el("a.chip", { href, "aria-current": isCurrent && "true" }, label);
}

/** @param {Known} item */
export function date({ published, kind }) {
  return published && el("time", { datetime: published, "data-clock": kind === "place" });
}

/**
 * @param {Known} item
 * @param {Packed | undefined} packed Only packed artwork can be shown.
 * @param {number} size
 */
export function artwork(item, packed, size) {
  if (item.kind === "place") {
    const chips = ["bar", "restaurant", "cafe", "shop", "park", "museum", "hotel", "station"];
    const name = chips.find((name) => name === item.category?.toLowerCase()) ?? "pin";
    return el(`span.art.place.${name}`, { "aria-hidden": "true" }, icon(name));
  }
  const [name, src] = [item.parentTitle ?? item.title, artworkOf(item, size)];
  const hue = new TextEncoder().encode(name).reduce((sum, byte) => (sum + byte) % 6, 0);
  const initial = [...name].slice(0, item.kind === "book" ? 60 : 1).join("");
  const image = src && packed?.extras.some((url) => url.endsWith(`size=${size}`)) && el("img", { src, alt: "" });
  const shape = item.kind === "book" ? ".cover" : "";
  return el(`span.art.hue${hue}${shape}`, { "data-initial": initial, "aria-hidden": "true" }, image);
}

/**
 * @param {Known} item
 * @param {{label: string, icon: string, look?: string, isOn?: boolean, notice?: string}} about
 * @param {Intent[]} does
 * @param {Intent[]} [undo]
 */
export function changeButton(item, { label, icon: symbol, look = "round", isOn, notice }, does, undo) {
  const json = (/** @type {Intent[]} */ intents) => JSON.stringify(intents.map((it) => ({ item: item.id, ...it })));
  const name = look === "chip" ? `Remove the tag ${label}` : label;
  const attributes = {
    form: "act",
    type: "button",
    name: "changes",
    value: json(does),
    "aria-label": name,
    title: name,
  };
  const content = { round: [icon(symbol)], chip: [label, icon(symbol)] }[look] ?? [icon(symbol), label];
  const feedback = { "data-undo": undo && json(undo), "data-notice": notice };
  return el(`button.${look}${isOn ? ".on" : ""}`, { ...attributes, ...feedback }, content);
}

/** @param {Known} item */
export function actions(item) {
  const [word, isQueued] = [item.kind === "book" ? "finished" : "played", item.queueRank !== undefined];
  const requeue = isQueued ? [{ type: "queue", rank: item.queueRank }] : [];
  const queue = isQueued
    ? changeButton(item, { label: "Remove from Up next", icon: "queued", isOn: true }, [{ type: "unqueue" }])
    : changeButton(item, { label: "Add to Up next", icon: "queue" }, [{ type: "queue" }]);
  const marking = { label: `Mark as ${word}`, icon: "check", notice: `Marked as ${word}` };
  const played = item.played
    ? changeButton(item, { label: `Mark as un${word}`, icon: "check", isOn: true }, [{ type: "unplayed" }])
    : changeButton(item, marking, [{ type: "played" }, { type: "unqueue" }], [{ type: "unplayed" }, ...requeue]);
  const isOn = item.tags?.includes("Favorite");
  const star = { label: isOn ? "Remove from Favorite" : "Add to Favorite", icon: isOn ? "star-filled" : "star", isOn };
  const favorite = changeButton(item, star, [{ type: isOn ? "untag" : "tag", tag: "Favorite" }]);
  return el("span.actions", {}, item.kind === "episode" && queue, item.kind !== "place" && played, favorite);
}

/** @param {Known} item A packed episode or book */
export function openButton(item) {
  if (item.kind === "book") {
    const label = item.location ? "Continue" : "Read";
    return el(
      "a.play",
      { href: `/items/${item.id}/read`, "aria-label": `${label} ${item.title}` },
      icon("book"),
      label,
    );
  }
  const position = item.played ? 0 : (item.positionSeconds ?? 0);
  const left = item.durationSeconds && length(item.durationSeconds - position) + (position ? " left" : "");
  const attributes = { role: "button", href: `/packed/${item.id}/file`, "aria-label": `Play ${item.title}` };
  const label = el("span", {}, item.played ? "Played" : left || "Play");
  return el("a.play", { ...attributes, "data-play": JSON.stringify(item) }, icon("play"), icon("pause"), label);
}

/** @param {Known} place */
export function aboutPlace({ category = "", rating, tags = [] }) {
  const others = tags.filter((tag) => tag !== "Favorite").join(", ");
  return facts(category.charAt(0).toUpperCase() + category.slice(1), Boolean(rating) && `${rating}/10`, others);
}

/** @param {Known} item */
export function origin(item) {
  return [item.parentTitle ?? item.creators?.[0], date(item), item.private && "Private"];
}

/**
 * @param {Known} item
 * @param {Map<string, Packed>} pack
 * @param {Child} [handle] For reordering, in place of the star
 */
export function row(item, pack, handle) {
  const [packed, isPlace] = [pack.get(item.id), item.kind === "place"];
  const title = el("a.title", { href: `/items/${item.id}` }, item.title);
  const opener = packed ? openButton(item) : el("small", {}, "Needs a connection");
  const buttons = item.isTitleOnly ? undefined : actions(item);
  if (handle) buttons?.lastElementChild?.replaceWith(handle);
  const rest = isPlace ? aboutPlace(item) : el("div.controls", {}, opener, buttons);
  const attributes = { class: item.played && "played", "data-item": item.id, "data-rank": item.queueRank };
  const text = el("div", {}, facts(...origin(item)), title, rest);
  return el("li", attributes, artwork(item, packed, 160), text, isPlace && buttons);
}
