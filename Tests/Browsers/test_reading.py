"""EPUBs and PDFs, with a connection."""

from browser import ENTER
from driver import wait_for

HAS_INK = """((canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
  .some((value, index) => index % 4 < 3 && value > 0 && value < 150))($(".leaf canvas"))"""


def find(app, words):
    app.press("Find")
    app.type("[data-panel=find] [type=search]", words + ENTER)


def test_finding_highlighting_and_turning_pages(app, server, book, paper):
    app.read(book)
    find(app, "LUNA by the cafe")
    app.until("String([...CSS.highlights.get('found')]) === 'luna by the café'")
    app.evaluate("getSelection().selectAllChildren($('.chapter p'))")
    # Safari knows only the prefixed name. A press on a button that can be selected would end the selection.
    button = app.find("button", "Highlight")
    assert app.evaluate("getComputedStyle(args[0]).webkitUserSelect", button) == "none"
    app.press("Highlight")
    app.until("CSS.highlights.get('note').size === 1")
    wait_for(lambda: "A luna by the café." in str(server.json("notes")))
    app.turn_page()

    app.read(paper)
    app.until(HAS_INK)
    find(app, "hawk")
    app.sees("footer output", "3 / 3")
    app.choose("#reader footer input", 0)
    app.sees(".leaf", "Moths at dusk")
