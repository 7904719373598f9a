// Long lists: more rows as they scroll into view, and rows past the first page kept current one by one.
import { all, elementsOf, make, on } from "../browser/dom.js";
import { extendList, groupsOf, rowsOf } from "./batches.js";
import { keepingFocus } from "./focus.js";
import { load, withParameters } from "./load.js";
import { morph } from "./morph.js";
import { placeByRank } from "./reorder.js";

const listRow = ":is([data-list], .batch) > li";

/** @type {WeakMap<Element, Promise<void>>} By the link that they are loaded for. */
const loading = new WeakMap();
/** @type {WeakSet<Element>} */
const extended = new WeakSet();

const nearEnd = new IntersectionObserver(
  (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => loadMore(entry.target)),
  { rootMargin: "2400px" },
);

/**
 * A fresh copy of a page has only the first rows. This gives it stand-ins for the rest, which `morph` leaves alone.
 * @param {Element} old
 * @param {Element} fresh
 */
export function keepLoadedRows(old, fresh) {
  const [list, freshList] = [listIn(old), listIn(fresh)];
  if (!list || !extended.has(list)) return;
  const rows = rowsOf(list);
  const freshIDs = freshList ? idsIn(freshList) : [];
  const boundary = idsIn(list).indexOf(freshIDs.at(-1));
  const freshMore = fresh.querySelector(".more");
  if (!freshList || list.dataset.list !== freshList.dataset.list || boundary < 0 || !freshMore) {
    for (const group of groupsOf(list)) group.remove();
    extended.delete(list);
    return;
  }
  keepRowsThatLeft(rows.slice(0, boundary), freshList);
  for (const [index, row] of rows.entries()) {
    const item = idOf(row);
    const isOnFirstPage = index <= boundary || (item !== undefined && freshIDs.includes(item));
    const isInBatch = row.parentElement !== list;
    if (isOnFirstPage && isInBatch) list.append(row);
    else if (!isOnFirstPage && !isInBatch) freshList.append(standInFor(row));
  }
  freshMore.replaceWith(old.querySelector(".more")?.cloneNode(true) ?? "");
}

/**
 * Hides those that the fresh list lacks, and keeps their places in it. Undo may put one back past the first page.
 * @param {Element[]} rows
 * @param {Element} freshList
 */
function keepRowsThatLeft(rows, freshList) {
  const freshRows = new Map(rowsOf(freshList).map((row) => [idOf(row), row]));
  /** @type {Element | undefined} */
  let previous;
  for (const row of rows.filter(idOf)) {
    let place = freshRows.get(idOf(row));
    if (!place) {
      hide(row);
      place = standInFor(row);
      if (previous) previous.after(place);
      else freshList.prepend(place);
    }
    previous = place;
  }
}

/**
 * A row that cannot be seen is no part of a selection.
 * @param {Element} row
 */
function hide(row) {
  row.setAttribute("hidden", "");
  row.removeAttribute("data-leaving");
  for (const box of all("[form=bulk]", row)) Object.assign(box, { checked: false });
}

/** @param {Element} row An item's, or a season's heading */
function standInFor(row) {
  const standIn = /** @type {HTMLElement} */ (row.cloneNode(false));
  standIn.dataset.keep = "";
  return standIn;
}

/**
 * A row that no longer belongs is hidden rather than removed, so that Undo can bring it back.
 * @param {string} id
 */
export async function reloadRow(id) {
  const list = listIn(document);
  const row = elementsOf(id).find((element) => element.matches(listRow));
  if (!list || !row || !extended.has(list)) return;
  const loaded = await load(withParameters(list.dataset.list ?? "", { id })).catch(() => undefined);
  if (!loaded?.isOK) return;
  const fresh = listIn(loaded.page)?.firstElementChild;
  keepingFocus(() => {
    if (!fresh) return hide(row);
    morph(row, fresh);
    placeByRank(row);
  });
  document.dispatchEvent(new Event("satchel:updated"));
}

/**
 * Loads as many rows as it takes to get there.
 * @param {number} top
 */
export async function scrollDownTo(top) {
  const list = listIn(document);
  for (let more = all(".more")[0]; more && document.documentElement.scrollHeight < top + innerHeight; ) {
    await loadMore(more);
    const next = all(".more:not([data-on-request])")[0];
    more = next === more || list !== listIn(document) ? undefined : next;
  }
  if (top > 0 && list === listIn(document)) scrollTo(0, top);
}

/** @param {Element[]} links In place of those before */
function loadWhenNear(links) {
  nearEnd.disconnect();
  links.filter((link) => !link.hasAttribute("data-on-request")).forEach((link) => nearEnd.observe(link));
}

/**
 * A call while the rows are on their way waits for them.
 * @param {Element} link
 */
export function loadMore(link) {
  const rows = loading.get(link) ?? appendRows(link).finally(() => loading.delete(link));
  loading.set(link, rows);
  return rows;
}

/** @param {Element} link */
async function appendRows(link) {
  const [list, href] = [listIn(document), link.getAttribute("href")];
  if (!list || !href) return;
  link.ariaBusy = "true";
  const loaded = await load(href).catch(() => undefined);
  // Reading the rows and adding them would be too much for one frame.
  await afterNextFrame();
  link.ariaBusy = null;
  if (!loaded?.isOK || !link.isConnected || link.getAttribute("href") !== href) return;
  const allowance = loaded.page.querySelector("[data-allowance]");
  if (allowance) document.querySelector("[data-allowance]")?.replaceChildren(allowance.textContent ?? "");
  [...(link.parentElement?.children ?? [])].filter((it) => it.matches(".failure")).forEach((it) => it.remove());
  const problem = loaded.page.querySelector(".failure .error");
  if (problem) {
    // Scrolling must not go on asking a service that has refused.
    link.setAttribute("data-on-request", "");
    nearEnd.unobserve(link);
    return link.before(make("div", { className: "failure" }, problem));
  }
  const rows = takeNewRows(list, all("[data-list] > li", loaded.page));
  const open = openID();
  if (open) rows.find((row) => row.dataset.item === open)?.classList.add("open");
  extendList(list, rows);
  extended.add(list);
  const more = loaded.page.querySelector(".more");
  link.replaceWith(more ?? "");
  loadWhenNear(more ? [more] : []);
  // Not "updated", whose listeners each search the whole page.
  document.dispatchEvent(new CustomEvent("satchel:extended", { detail: rows }));
}

/**
 * Those that the list does not show yet. One that it has hidden has moved here, and gives up its old place.
 * @param {Element} list
 * @param {HTMLElement[]} arrivals
 */
function takeNewRows(list, arrivals) {
  const arriving = new Set(arrivals.map(idOf));
  for (const row of rowsOf(list)) if (row.hasAttribute("hidden") && arriving.has(idOf(row))) row.remove();
  const known = new Set(idsIn(list).filter(Boolean));
  return arrivals.filter((row) => !known.has(idOf(row)));
}

/** A tab that is out of sight has no frames. */
function afterNextFrame() {
  return new Promise((resolve) => {
    if (document.hidden) setTimeout(resolve);
    else requestAnimationFrame(() => setTimeout(resolve));
  });
}

/**
 * @param {ParentNode} root
 * @returns {HTMLElement | undefined}
 */
function listIn(root) {
  const list = root.querySelector("[data-list]");
  return list instanceof HTMLElement ? list : undefined;
}

/** @param {Element} list */
function idsIn(list) {
  return rowsOf(list).map(idOf);
}

/** @param {Element} row */
function idOf(row) {
  return row.getAttribute("data-item") ?? undefined;
}

/** Of the item whose details are shown beside the list. */
function openID() {
  return document.getElementById("main")?.nextElementSibling?.getAttribute("data-key");
}

function markOpenRow() {
  const id = openID();
  all("li.open").forEach((row) => row.classList.remove("open"));
  if (id) elementsOf(id).forEach((row) => row.classList.toggle("open", row.matches("li")));
}

export function startLists() {
  document.addEventListener("satchel:updated", () => {
    markOpenRow();
    loadWhenNear(all(".more"));
  });
  on("click", ".more", (link, event) => {
    event.preventDefault();
    loadMore(link);
  });
}
