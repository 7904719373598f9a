"""What can be seen of an open book."""

WORDS_ON_SCREEN = """(body) => {
  const range = new Range(), walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT), words = [];
  while (walker.nextNode()) for (const word of walker.currentNode.data.matchAll(/\\S+/g)) {
    range.setStart(walker.currentNode, word.index);
    range.setEnd(walker.currentNode, word.index + word[0].length);
    const { left, top, right, bottom, width } = range.getBoundingClientRect();
    if (width > 0 && left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1) words.push(word[0]);
  }
  return words;
}"""


def words_on_screen(visitor):
    """Those that are whole. The frame is looked up in the same step, since the next chapter has another."""
    return visitor.page.evaluate(f"""() => {{
      const frame = top.document.querySelector(".sheet .shown iframe");
      const {{ document, innerWidth, innerHeight }} = frame?.contentWindow ?? {{}};
      return document ? ({WORDS_ON_SCREEN})(document.body) : [];
    }}""")


def numbered_words(count, prefix="w"):
    """Paragraphs in which every word is different."""
    words = [f"{prefix}{number}" for number in range(count)]
    return "".join(f"<p>{' '.join(words[start : start + 37])}</p>" for start in range(0, count, 37))


def painted(root, name):
    return root.evaluate(f"() => [...(CSS.highlights.get('{name}') ?? [])].map(String)")


def saved_place(server, book):
    return server.json(f"items/{book}").get("location", {})
