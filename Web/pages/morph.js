/** The server does not know of these. */
const ownAttributes = ["open", "data-leaving"];

/**
 * Makes an element look like a newer copy while keeping its nodes, and so its focus, ticks, typing and open sections.
 * An element with `data-keep` is left alone, and one with `data-local` was added by script and stays.
 * @param {Element} old
 * @param {Element} fresh
 */
export function morph(old, fresh) {
  if (fresh.hasAttribute("data-keep") || old.isEqualNode(fresh)) return;
  if (old instanceof HTMLImageElement && old.getAttribute("src") === fresh.getAttribute("src")) return;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !ownAttributes.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphChildren(old, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const unused = new Map();
  for (const node of old.childNodes) {
    if (!isLocal(node)) unused.set(keyOf(node), [...(unused.get(keyOf(node)) ?? []), node]);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const match = unused.get(keyOf(node))?.shift();
    if (match instanceof Element && node instanceof Element) morph(match, node);
    else if (match && match.nodeValue !== node.nodeValue) match.nodeValue = node.nodeValue;
    return match ?? node;
  });
  // Leftovers go first, because moving a node would take its focus away.
  for (const node of [...unused.values()].flat()) node.remove();
  let place = old.firstChild;
  for (const node of wanted) {
    while (place && isLocal(place)) place = place.nextSibling;
    if (node === place) place = place.nextSibling;
    else old.insertBefore(node, place);
  }
}

/** @param {Node} node */
function isLocal(node) {
  return node instanceof Element && node.hasAttribute("data-local");
}

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  const name = node.dataset.item ?? node.dataset.key ?? node.getAttribute("id") ?? node.classList.item(0);
  return `${node.nodeName} ${name}`;
}
