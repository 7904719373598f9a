/**
 * Follows a list of items to its end.
 * @param {string} query
 * @param {(path: string) => Promise<{items: Known[], next?: string}>} ask Takes a path below `/api/v1/`
 */
export async function everyPage(query, ask) {
  /** @type {Known[]} */
  const items = [];
  let cursor = "";
  do {
    const page = await ask(`items?${query}&limit=1000${cursor}`);
    items.push(...page.items);
    cursor = page.next ? `&cursor=${encodeURIComponent(page.next)}` : "";
  } while (cursor);
  return items;
}
