// Every text that people see or hear passes through here. Keys are whole English sentences with `{name}` placeholders,
// written as literals so that scripts/extract-words finds them.

/**
 * The page's language, which a script from the server sets before the app starts. English has none.
 * @typedef {object} Catalog
 * @property {number[]} pluralForms The form that each count below 200 takes
 * @property {Record<string, string[]>} translations The forms of each key, which follows its context and U+0004
 */

/** @typedef {Record<string, string | number>} Values */

/**
 * A text in the page's language, as in `t("Removed {title}", { title })`.
 * @param {string} key
 * @param {Values} [values]
 * @param {string} [context] Tells apart the meanings of one English text.
 */
export function t(key, values = {}, context) {
  return fill(formsOf(key, context)?.[0] ?? key, values).join("");
}

/**
 * The same for a text that depends on a number, as in `tn("{count} item", "{count} items", items.length)`.
 * @param {string} key
 * @param {string} plural
 * @param {number} count It also fills `{count}`.
 * @param {Values} [values]
 * @param {string} [context]
 */
export function tn(key, plural, count, values = {}, context) {
  const english = Math.abs(count) === 1 ? key : plural;
  return fill(formsOf(key, context)?.[pluralForm(count)] ?? english, { count, ...values }).join("");
}

/**
 * Like `t`, for a sentence with elements in it. Append the result, so that its strings stay text.
 * @param {string} key
 * @param {Record<string, string | Node>} values
 * @param {string} [context]
 */
export function tNodes(key, values, context) {
  return fill(formsOf(key, context)?.[0] ?? key, values);
}

/** @returns {Catalog | undefined} */
function catalog() {
  return Reflect.get(globalThis, "satchelCatalog");
}

/**
 * @param {string} key
 * @param {string | undefined} context
 */
function formsOf(key, context) {
  return catalog()?.translations[context ? `${context}\u0004${key}` : key];
}

/**
 * From 100 on, the rules go by the last two digits. The form that a few languages have for whole millions is lost.
 * @param {number} count
 */
function pluralForm(count) {
  const whole = Math.floor(Math.abs(count));
  return catalog()?.pluralForms[whole < 100 ? whole : 100 + (whole % 100)] ?? 0;
}

/**
 * Values are not scanned in their turn, and a placeholder with no value stays as it is.
 * @template Value
 * @param {string} pattern
 * @param {Record<string, Value>} values
 */
function fill(pattern, values) {
  return pattern.split(/\{([A-Za-z0-9]+)\}/).map((piece, index) => {
    const isName = index % 2 === 1;
    if (!isName) return piece;
    return (Object.hasOwn(values, piece) ? values[piece] : undefined) ?? `{${piece}}`;
  });
}
