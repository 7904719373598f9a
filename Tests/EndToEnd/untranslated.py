"""Finds the texts that bypass the catalog. The pseudo-language has no letter from A to Z, and they do."""

import re
from pathlib import Path

LINES = (Path(__file__).parents[1] / "Cases" / "untranslated.txt").read_text().splitlines()
ALLOWED = re.compile(f"(?<![A-Za-z])(?:{'|'.join(line for line in LINES if line and line[0] != '#')})(?![A-Za-z])")

# The browser writes dates by itself, and commands are the same in every language.
WATCHER = """
  const attributes = ["alt", "aria-description", "aria-label", "aria-valuetext", "data-done", "data-notice",
    "data-question", "label", "placeholder", "title"];
  const seen = new Set();
  const note = (text) => {
    if (!text || seen.has(text)) return;
    seen.add(text);
    reportText(text);
  };
  const read = (node) => {
    const element = node instanceof Element ? node : node.parentElement;
    if (element?.closest("time, code, pre, style, script, noscript")) return;
    if (node instanceof Text) note(node.data);
    if (node instanceof Element) for (const name of attributes) note(node.getAttribute(name));
    node.childNodes.forEach(read);
  };
  new MutationObserver((records) => {
    for (const record of records) (record.type === "childList" ? record.addedNodes : [record.target]).forEach(read);
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: attributes });
"""


class TextWatcher:
    """Collects all that a phone shows or says from its next page on, however briefly, and accepts its questions."""

    def __init__(self, phone):
        self.phone = phone
        self.texts = set()
        phone.context.expose_function("reportText", lambda text: self.texts.add(text))
        phone.context.add_init_script(WATCHER)
        phone.page.on("dialog", self.accept)

    def accept(self, dialog):
        self.texts.add(dialog.message)
        dialog.accept()

    def all(self):
        # Reports arrive in order, so the earlier ones are here once this one has been answered.
        self.phone.page.evaluate("reportText('')")
        return self.texts

    def untranslated(self):
        return {text for text in self.all() if re.search("[A-Za-z]", ALLOWED.sub("", text))}
