// Places store their country's English name.

import { locale } from "./format.js";

const alphabet = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const english = new Intl.DisplayNames("en", { type: "region" });
const local = new Intl.DisplayNames(locale, { type: "region" });

/** @type {Map<string | undefined, string> | undefined} */
let codes;

/**
 * In the page's language. A name that the browser spells in another way stays in English.
 * @param {string} name
 */
export function countryLabel(name) {
  codes ??= new Map(
    alphabet.flatMap((first) => alphabet.map((second) => [english.of(first + second), first + second])),
  );
  const code = codes.get(name);
  return (code && local.of(code)) ?? name;
}
