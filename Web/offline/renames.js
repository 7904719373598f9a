// Works out that a tag has been renamed. The server renames one by giving each of its items the new tag and taking the
// old one away, so all that a device can know is what the items had before and what they have now. It only computes.

/**
 * The items that had a tag when the lists were last fetched. One that this device has tagged since is not among them,
 * because that change may have reached the server after a rename.
 * @param {Known[]} previous
 * @param {string} tag
 */
export function formerMembers(previous, tag) {
  const tagged = previous.filter((item) => item.tags?.includes(tag));
  const listed = tagged.filter((item) => item.listedUnder?.includes(tag));
  // Version 0.1.0 did not record the lists.
  return listed.length > 0 ? listed : tagged;
}

/**
 * The tag that has taken another's place: the one that the most of its former items have, provided that over half do
 * and that it is new to at least one. Returns nothing if there is no such tag, or more than one.
 * @param {{before: string[], after: string[]}[]} histories The tags of each former item
 * @returns {string | undefined}
 */
export function findSuccessor(histories) {
  const gained = new Set(histories.flatMap(({ before, after }) => after.filter((tag) => !before.includes(tag))));
  const [best, second] = [...gained]
    .map((tag) => ({ tag, count: histories.filter(({ after }) => after.includes(tag)).length }))
    .sort((left, right) => right.count - left.count);
  if (!best || best.count * 2 <= histories.length || best.count === second?.count) return undefined;
  return best.tag;
}

/**
 * The kept tags after a rename. The old one stays if something has it again.
 * @param {string[]} tags
 * @param {Rename} rename
 */
export function withRename(tags, { from, to, isOldInUse }) {
  const replacement = isOldInUse ? [from, to] : [to];
  return [...new Set(tags.flatMap((tag) => (tag === from ? replacement : [tag])))];
}
