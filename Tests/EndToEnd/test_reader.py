"""Reading an EPUB: its pages, its place, and how it looks."""

import pytest
from books import chapter, epub, hostile_chapter
from driver import wait_for
from playwright.sync_api import expect
from reading import numbered_words, painted, saved_place, words_on_screen
from samples import silence
from visitor import DESK_WIDTH, at_a_desk, at_both_widths


def turn(visitor, key):
    before = words_on_screen(visitor)
    visitor.page.keyboard.press(key)
    return wait_for(lambda: (now := words_on_screen(visitor)) != before and now)


@pytest.mark.parametrize(
    ("visitor", "style", "direction"),
    [
        (390, "overflow: hidden; width: 600px", "ltr"),
        (DESK_WIDTH, "direction: rtl", "rtl"),
        (390, "writing-mode: vertical-rl", "rtl"),
    ],
    indirect=["visitor"],
)
def test_pages_hold_every_word_once_and_run_on_into_the_next_chapter(visitor, add, style, direction):
    styled = "body" if "vertical" in style else "div"
    chapters = [f"<{styled} style='{style}'>{numbered_words(700)}</{styled}>", "<p>Next</p>"]
    visitor.read(add(epub(chapters=chapters, direction=direction)))
    forward, back = ("ArrowRight", "ArrowLeft") if direction == "ltr" else ("ArrowLeft", "ArrowRight")
    pages = [words_on_screen(visitor)]
    while pages[-1][-1] != "w699":
        pages.append(turn(visitor, forward))
    assert len(pages) > 1
    assert [word for page in pages for word in page] == [f"w{number}" for number in range(700)]
    visitor.page.keyboard.press(forward)
    expect(visitor.in_book()).to_have_text("Next")
    visitor.page.keyboard.press(back)
    expect(visitor.in_book()).to_contain_text("w699")
    assert words_on_screen(visitor) == pages[-1]


def test_the_first_line_outlasts_a_change_of_size_and_is_resumed_in_a_second_browser(visitor, second, add, server):
    page, book = visitor.page, add(epub(chapters=[chapter(1), numbered_words(2000), chapter(3, paragraphs=1)]))
    visitor.read(book)
    visitor.press("Contents")
    visitor.press("Go to 2")
    expect(visitor.in_book()).to_contain_text("w0")
    turn(visitor, "ArrowRight")
    shown = turn(visitor, "ArrowRight")
    text = visitor.in_book().text_content()
    wait_for(lambda: text[saved_place(server, book).get("offset", 0) :].lstrip().startswith(shown[0]))

    def changes_around_the_first_word():
        wait_for(lambda: (now := words_on_screen(visitor)) != shown and shown[0] in now)

    page.set_viewport_size({"width": 800, "height": 390})
    changes_around_the_first_word()
    page.set_viewport_size({"width": 390, "height": 800})
    wait_for(lambda: words_on_screen(visitor) == shown)
    page.keyboard.press("+")
    changes_around_the_first_word()

    second.go("Library")
    second.page.get_by_role("link", name="Continue reading").click()
    wait_for(lambda: shown[0] in words_on_screen(second))
    second.page.get_by_label("Place in the book").fill("1000")
    expect(visitor.in_book("h1")).to_have_text("Chapter 3")
    second.press("Next page")
    expect(second.page.locator("#toast")).to_contain_text("Finished")


def test_taps_and_swipes_turn_pages_and_show_the_bars(visitor, add):
    page = visitor.page
    visitor.read(add(epub(chapters=[numbered_words(2000)])))
    first, bar = words_on_screen(visitor), page.locator("#reader > header")
    page.touchscreen.tap(350, 400)
    wait_for(lambda: words_on_screen(visitor) != first)
    expect(bar).to_have_css("opacity", "0")
    expect(page.locator(".running").last).to_contain_text("pages left in chapter")
    tools = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [100]), ("touchMove", [200]), ("touchMove", [300]), ("touchEnd", [])]:
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 400} for x in points]})
    wait_for(lambda: words_on_screen(visitor) == first)
    page.mouse.click(195, 400)
    expect(bar).to_have_css("opacity", "1")


def test_the_readers_choices_beat_the_publishers_and_are_remembered(visitor, add):
    style = "<style>p { font-family: monospace; line-height: 1; color: navy } .motto { text-align: center }</style>"
    page, book = visitor.page, add(epub(chapters=[chapter(1, more=f"{style}<p class='motto'>Motto</p>"), chapter(2)]))
    visitor.read(book)
    prose = visitor.in_book("p").last
    expect(prose).to_have_css("font-family", "monospace")
    visitor.press("Appearance")
    choices = {"Typeface": "Sans serif", "Line spacing": "Loose", "Alignment": "Justified", "Layout": "Scrolling"}
    for label, choice in (choices | {"Theme": "Dark"}).items():
        page.get_by_label(label).select_option(choice)
    visitor.read(book)
    assert "system-ui" in prose.evaluate("p => getComputedStyle(p).fontFamily")
    for name, value in [("line-height", "30.4px"), ("text-align", "justify"), ("color", "rgb(221, 214, 205)")]:
        expect(prose).to_have_css(name, value)
    expect(visitor.in_book(".motto")).to_have_css("text-align", "center")

    prose.scroll_into_view_if_needed()
    visitor.in_book().evaluate("() => scrollTo(0, 1e6)")
    expect(page.locator("footer p")).to_contain_text("Last page in chapter")
    page.mouse.move(195, 400)
    page.mouse.wheel(0, 300)
    expect(visitor.in_book("h1")).to_have_text("Chapter 2")


@at_both_widths
def test_a_note_opens_in_place_and_no_link_moves_the_saved_place(visitor, add, server):
    links = "<p>Moths<sup><a href='1.html#n2'>2</a></sup> and <a href='1.html#end'>the index</a>.</p>"
    notes = f"<p>1. Other.</p><p><a id='n2' href='0.html'>2</a>. On 10<sup>3</sup> moths.</p>{numbered_words(900)}"
    page, book = visitor.page, add(epub(chapters=[chapter(1, more=links), notes + "<p id='end'>Index</p>"]))
    visitor.read(book)
    start = wait_for(lambda: saved_place(server, book))
    first = words_on_screen(visitor)
    visitor.in_book("sup a").click()
    note = page.frame_locator(".footnote iframe")
    expect(note.locator("body")).to_have_text("2. On 103 moths.")
    expect(note.locator("sup")).to_be_visible()
    visitor.press("Close", page.get_by_role("dialog"))

    visitor.in_book("text=the index").click()
    wait_for(lambda: "Index" in words_on_screen(visitor))
    page.keyboard.press("ArrowRight")
    turn(visitor, "ArrowLeft")
    visitor.press("Back to where you were")
    wait_for(lambda: words_on_screen(visitor) == first)
    visitor.in_book("text=the index").click()
    expect(visitor.in_book("#end")).to_be_attached()
    page.go_back()
    expect(visitor.in_book("h1")).to_have_text("Chapter 1")
    expect(page.locator(".sheet")).to_be_focused()
    visitor.in_book("text=the index").click()
    wait_for(lambda: "Index" in words_on_screen(visitor))
    page.keyboard.press("b")
    wait_for(lambda: server.json("notes"))
    assert saved_place(server, book) == start
    assert not server.json(f"items/{book}").get("played")
    visitor.press("Stay here")
    wait_for(lambda: saved_place(server, book)["section"] == 1)


def test_older_books_notes_open_whole_and_alone(visitor, add):
    marks = "".join(f"<p>1914 [<a href='1.html#n{number}'>{number}</a>]</p>" for number in (1, 2, 3))
    notes = """<div class="footnote"><p><a id="n1">1</a> One.</p><p>More.</p></div>
        <div><h3 id="n2">2</h3><p>Two.</p><h3>9</h3><p>Other.</p></div>
        <p><a id="n3"/>Three.<br/><a id="n4"/>Other.</p>"""
    visitor.read(add(epub(chapters=[marks, notes])))
    for index, text in enumerate(["1 One.More.", "2Two.", "Three."]):
        visitor.in_book("a").nth(index).click()
        expect(visitor.page.get_by_role("dialog")).to_be_visible()
        expect(visitor.page.frame_locator(".footnote iframe").locator("body")).to_have_text(text)
        visitor.press("Close", visitor.page.get_by_role("dialog"))


def test_a_page_of_pictures_is_resumed_and_not_the_text_after_it(visitor, add, server):
    pictures = "<div><img src='cover.png' style='height: 500px'/></div>" * 5
    book = add(epub(chapters=[f"<p>Before</p>{pictures}{numbered_words(400)}"]))
    visitor.read(book)
    for _ in range(2):
        visitor.page.keyboard.press("ArrowRight")
    wait_for(lambda: saved_place(server, book).get("progress", 0) > 0.2)
    position = visitor.in_book().evaluate("() => scrollX")
    visitor.read(book)
    assert visitor.in_book().evaluate("() => scrollX") == position


def test_a_place_means_the_same_words_as_in_the_plain_chapter(visitor, add, server):
    awkward = """<?xml version="1.0"?>\r\n<!DOCTYPE html>\r\n<html><head>\r\n<title>T</title>
        <style>p > b {}</style></head>
        <body><pre>\ncode &amp; <![CDATA[<raw>]]></pre><p>One<br>two &nbsp;&bogus; 🦋 <!-- gone --><p>unclosed
        <math><mfenced><mi>x</mi><mi>y</mi></mfenced></math><svg:svg><svg:title>Drawn</svg:title></svg:svg>
        <noscript>none</noscript><template>kept</template><object data="a.bin">instead</object><script>x</script>"""
    book = add(epub(chapters=[f"{awkward}{numbered_words(1500)}</body></html>\n"]))
    html = server.json(f"items/{book}/section")["html"]
    plain = "html => new DOMParser().parseFromString(`<body>${html}`, 'text/html').body.textContent.indexOf('w900 ')"
    offset = visitor.page.evaluate(plain, html)
    server.change(type="location", item=book, section=0, offset=offset)
    server.change(type="note", item=book, section=0, offset=offset + 1, quote="9")
    visitor.read(book)
    assert "w900" in words_on_screen(visitor)
    marked = "() => [...CSS.highlights.get('yellow')].map((it) => it.startContainer.data.substr(it.startOffset - 1, 5))"
    assert visitor.in_book().evaluate(marked) == ["w900 "]
    expect(visitor.in_book("math")).to_have_text("(x,y)")


@at_a_desk
def test_fixed_pages_share_a_wide_screen(visitor, add):
    pages = [f"<meta name='viewport' content='width=600, height=800'/><p>Leaf {number}</p>" for number in range(4)]
    visitor.read(add(epub(chapters=pages, metadata="<meta property='rendition:layout'>pre-paginated</meta>")))
    shown = visitor.page.locator(".sheet .shown iframe")
    expect(shown).to_have_count(1)
    visitor.page.keyboard.press("ArrowRight")
    expect(shown).to_have_count(2)
    left, right = sorted(shown.all(), key=lambda frame: frame.bounding_box()["x"])
    expect(left.content_frame.locator("p")).to_have_text("Leaf 1")
    assert left.bounding_box()["x"] + left.bounding_box()["width"] == pytest.approx(right.bounding_box()["x"], abs=1)
    visitor.page.set_viewport_size({"width": 600, "height": 900})
    expect(shown).to_have_count(1)
    expect(visitor.in_book()).to_have_text("Leaf 1")


def test_a_packed_book_keeps_its_styles_its_narration_and_its_confinement(phone, add, server, gateway):
    clips = [
        f"<par><text src='0.html#{name}'/><audio src='a.wav' clipBegin='{start}s' clipEnd='0:{end}'/></par>"
        for name, start, end in [("one", 0, 1), ("two", 20, 59)]
    ]
    text = f"<link rel='stylesheet' href='/a.css'/><p id='one'>One</p>{numbered_words(500)}<p id='two'>Two</p>"
    book = epub(
        chapters=[text, hostile_chapter("https://cdn.example/t.png")],
        metadata="<meta property='media:active-class'>now</meta>",
        manifest="<item id='overlay' href='a.smil'/>",
        files={"a.smil": f"<smil>{''.join(clips)}</smil>", "a.wav": silence(60), "a.css": ".now { color: red }"},
    )
    book = add(book)
    phone.keep(f"/items/{book}")
    phone.verdict("Ready to leave")
    server.stop()
    phone.restart()
    phone.read(book)
    phone.press("Read aloud")
    expect(phone.in_book("#two")).to_have_css("color", "rgb(255, 0, 0)")
    assert "Two" in words_on_screen(phone)
    phone.press("Read aloud")
    expect(phone.in_book(".now")).to_have_count(0)

    phone.press("Find")
    phone.page.keyboard.type("quiet\n")
    phone.page.locator("[data-panel=find] .entries button").click()
    assert wait_for(lambda: painted(phone.in_book(), "found")) == ["Quiet"]
    phone.in_book().evaluate("body => body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))")
    assert phone.in_book().evaluate("() => window.ran") is None


def test_a_book_that_was_packed_without_its_styles_opens_and_is_packed_again(phone, add, server):
    book = add(epub())
    phone.keep(f"/items/{book}")
    phone.verdict("Ready to leave")
    base = f"/api/v1/items/{book}"
    urls = [f"{base}/outline", *(f"{base}/section?index={index}" for index in range(3))]
    old = {url: server.json(url.removeprefix("/api/v1/")) for url in urls}
    size = server.json(f"items/{book}")["fileBytes"]
    old[f"/packed/{book}/contents"] = {"id": book, "fileBytes": size, "bytes": 1, "parts": [], "extras": urls}
    server.stop()
    phone.page.goto("/device")
    phone.page.evaluate(
        """async (old) => {
          await caches.delete("satchel-pack");
          const pack = await caches.open("satchel-pack");
          for (const [url, value] of Object.entries(old)) await pack.put(url, Response.json(value));
        }""",
        old,
    )
    phone.read(book)
    assert turn(phone, "ArrowRight")[0] != "Chapter"
    server.start()
    phone.page.goto("/device")
    wait_for(lambda: phone.call("offline/pack", "readPacked", f"{base}/publication"))


def test_a_book_with_no_overlay_is_read_by_the_browsers_voice(visitor, add):
    visitor.page.add_init_script("""window.spoken = [];
      speechSynthesis.speak = (utterance) => {
        spoken.push(utterance.text);
        setTimeout(() => utterance.dispatchEvent(new Event("end")));
      };""")
    chapters = [
        "<h1>Dusk</h1><p>It is 3.5 miles. “Go!” <i hidden=''>No.</i></p>",
        "<p><ruby>山<rt>やま</rt></ruby>だ。</p>",
    ]
    visitor.read(add(epub(chapters=chapters)))
    visitor.press("Read aloud")
    wait_for(lambda: visitor.page.evaluate("spoken") == ["Dusk", "It is 3.5 miles.", "Go!”", "山だ。"])
    expect(visitor.button("Read aloud")).to_have_attribute("aria-pressed", "false")


def test_the_mini_player_is_within_reach_while_the_bars_show(visitor, add, episodes):
    book = add(epub())
    visitor.play(episodes[0])
    visitor.go("Library")
    visitor.page.get_by_role("link", name="Books").click()
    visitor.page.locator(f"[data-item='{book}'] a").click()
    visitor.press("Read")
    expect(visitor.in_book("h1")).to_have_text("Chapter 1")
    visitor.press("Pause", visitor.page.locator("#mini"))
    assert visitor.audio("paused")
    sheet = visitor.page.locator(".sheet").bounding_box()
    assert visitor.page.locator("#mini").bounding_box()["y"] >= sheet["y"] + sheet["height"]
