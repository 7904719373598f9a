// Which chapter is being read, and how much is left of it.

import { length } from "../../text/format.js";
import { t, tn } from "../../text/words.js";
import { headingsAround, sum } from "../sections.js";

/** A usual pace of reading. A Chinese, Japanese or Korean character says more. */
const charactersPerSecond = { alphabetic: 21, dense: 8 };

/**
 * @param {Publication} publication
 * @param {import("./leaf.js").Leaf} leaf
 * @param {import("./flow.js").Flow | undefined} flow Nothing for a fixed page
 * @returns {Omit<ReadingStatus, "place">}
 */
export function chapterStatus({ contents, sizes, language = "" }, leaf, flow) {
  if (!flow) return { heading: headingsAround(contents, leaf.section, () => 0).current };
  // A chapter that begins on the screen is the one being read, unless it has only just been scrolled into view.
  const here = flow.position + (flow.isScrolling && !flow.isAtEnd ? flow.size / 3 : flow.size);
  const { current, next } = headingsAround(contents, leaf.section, (it) => flow.positionOfAnchor(it.anchor) - here);

  // A chapter may go on in other files, whose pages are guessed from their sizes.
  const laterSize = sum(sizes.slice(leaf.section + 1, next?.section));
  const guessed = Math.round((laterSize / (sizes[leaf.section] || 1)) * (flow.length / flow.stride));
  const end = next?.section === leaf.section ? flow.positionOfAnchor(next.anchor) : flow.length;
  const pages = Math.max(Math.ceil((end - flow.position - 4) / flow.stride) - 1, 0) + guessed;
  if (pages === 0) return { heading: current, remainder: t("Last page in chapter") };

  const pace = charactersPerSecond[/^(ja|zh|ko)/i.test(language) ? "dense" : "alphabetic"];
  const seconds = ((pages + 1) * flow.stride * (leaf.text.whole.length / flow.length)) / pace;
  const left = tn("{count} page left in chapter", "{count} pages left in chapter", pages);
  return { heading: current, remainder: `${left} · ${length(Math.max(seconds, 60))}` };
}
