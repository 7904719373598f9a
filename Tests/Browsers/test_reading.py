"""EPUBs and PDFs, with a connection."""

import pytest
from app import BOOK
from books import epub, hostile_chapter
from browser import ENTER
from driver import wait_for
from reading import WORDS_ON_SCREEN, numbered_words

HAS_INK = """((canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
  .some((value, index) => index % 4 < 3 && value > 0 && value < 150))($(".leaf canvas"))"""


def find(app, words):
    app.press("Find")
    app.type("[data-panel=find] [type=search]", words + ENTER)
    app.click("[data-panel=find] .entries button")


def test_finding_highlighting_and_turning_pages(app, server, book, paper):
    app.read(book)
    find(app, "LUNA by the cafe")
    app.until(f"String([...{BOOK}.CSS.highlights.get('found')]) === 'luna by the café'")
    app.evaluate(f"{BOOK}.getSelection().selectAllChildren({BOOK}.document.querySelector('p'))")
    # Safari knows only the prefixed name. A press on a button that can be selected would end the selection.
    button = app.find("button", "Highlight")
    assert app.evaluate("getComputedStyle(args[0]).webkitUserSelect", button) == "none"
    app.press("Highlight")
    app.until(f"{BOOK}.CSS.highlights.get('yellow').size === 1")
    wait_for(lambda: "A luna by the café." in str(server.json("notes")))
    app.turn_page()

    app.read(paper)
    app.until(HAS_INK)
    find(app, "hawk")
    app.sees("footer output", "3 / 3")
    app.choose("#reader footer input", 0)
    app.sees("footer output", "1 / 3")


def add(satchel, tmp_path, *chapters):
    (tmp_path / "made.epub").write_bytes(epub(chapters=chapters))
    return satchel.json("add", tmp_path / "made.epub")[0]["id"]


@pytest.mark.engines("chromium", "firefox", "webkit")
def test_a_book_runs_nothing_loads_nothing_outside_and_spares_the_app(app, satchel, server, outside, tmp_path):
    app.expects_refusals = True
    app.read(add(satchel, tmp_path, hostile_chapter("https://cdn.example/probe.png")))
    document = f"{BOOK}.document"
    assert app.evaluate(f"{document}.querySelector('[alt=Own]').naturalWidth") > 0
    app.evaluate(f"{document}.querySelector('p').click()")
    # Had a script slipped through, the policy would stop it.
    app.evaluate(f"{document}.body.append(Object.assign({document}.createElement('script'), {{text: 'top.ran = 1'}}))")
    assert app.evaluate("[document.title, window.ran ?? null]") == ["Moths · Satchel", None]
    assert app.evaluate("$('#reader > header').offsetHeight") > 0
    assert outside.requests("probe.png") == []
    assert "/api/v1/artwork" not in server.output.read_text()


@pytest.mark.parametrize("style", ["", "direction: rtl", "writing-mode: vertical-rl"])
def test_pages_hold_every_word_once(app, satchel, tmp_path, style):
    app.read(add(satchel, tmp_path, f"<body style='{style}'>{numbered_words(900)}</body>"))
    names = "{ document, innerWidth, innerHeight }"
    words = f"(({names}) => ({WORDS_ON_SCREEN})(document.body))({BOOK})"
    pages = [app.evaluate(words)]
    while pages[-1][-1] != "w899":
        app.press("Next page")
        pages.append(app.until(f"((now) => now[0] !== args[0] && now)({words})", pages[-1][0]))
    assert [word for page in pages for word in page] == [f"w{number}" for number in range(900)]
