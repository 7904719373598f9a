// Sharing an item, and what others have shared, from what this device has.

import { one } from "../../browser/dom.js";
import { readValue } from "../../browser/storage.js";
import { fill, nodesFrom } from "./templates.js";

/**
 * Nothing if this device has yet to learn who lives here.
 * @param {Known} item
 */
export async function shareScreen(item) {
  /** @type {Household | undefined} */
  const household = await readValue("household");
  if (!household) return undefined;
  const content = household.people.length > 0 ? form(item, household.people) : fill("share-with-nobody");
  return fill("share", { id: item.id, title: item.title, content });
}

/**
 * @param {Known} item
 * @param {Person[]} people
 */
function form({ id, positionSeconds, location }, people) {
  const card = fill("share-form", { id, start: JSON.stringify({ seconds: positionSeconds, location }) });
  if (!positionSeconds && !location) one("label.check", HTMLElement, card).remove();
  const menu = one("[name=to]", HTMLSelectElement, card);
  for (const { name, displayName } of people) menu.add(new Option(displayName, name));
  return card;
}

/** As the server last drew them. Opening one needs a connection, and its button says so when it is pressed. */
export async function receivedShares() {
  /** @type {Household | undefined} */
  const household = await readValue("household");
  return nodesFrom(household?.received ?? "");
}
