"""Comics, books in several formats, and finding one's way among many."""

import io
import zipfile

import pytest
from books import epub, pdf
from driver import wait_for
from playwright.sync_api import expect
from reading import saved_place
from samples import made_by_ffmpeg
from visitor import at_a_desk, at_both_widths

PACKAGE = """<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>{title}</dc:title>
<dc:creator>{author}</dc:creator><dc:language>{language}</dc:language>
<meta name="calibre:series" content="{series}"/><meta name="calibre:series_index" content="{number}"/>
</metadata></package>"""
SHOWN_PAGES = """() => [...document.querySelectorAll(".sheet .shown iframe")]
  .sort((left, right) => left.getBoundingClientRect().x - right.getBoundingClientRect().x)
  .map((frame) => Number(frame.contentDocument.querySelector("img").src.match(/(\\d+)\\.png/)[1]))"""


@pytest.fixture
def add_comic(add, tmp_path):
    """Six pages, of which the fourth is a double one."""

    def add_comic(manga="No"):
        single, double = (
            made_by_ffmpeg(f"testsrc=s={w}x600", tmp_path / f"{w}.png", "-frames:v", "1") for w in (400, 800)
        )
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            for number in (10, 9, 8, 7, 6, 5):
                archive.writestr(f"{number}.png", double if number == 8 else single)
            archive.writestr("ComicInfo.xml", f"<ComicInfo><Title>Crab</Title><Manga>{manga}</Manga></ComicInfo>")
        return add(data.getvalue())

    return add_comic


def shelve(folder, title, files, author="Ann Reed", series="Tales", number=1, language="en"):
    (folder / title).mkdir(parents=True)
    package = PACKAGE.format(title=title, author=author, series=series, number=number, language=language)
    (folder / title / "metadata.opf").write_text(package)
    for extension, content in files.items():
        (folder / title / f"book.{extension}").write_bytes(content)


def turn_to(visitor, key, pages):
    visitor.page.keyboard.press(key)
    wait_for(lambda: visitor.page.evaluate(SHOWN_PAGES) == pages)


@at_a_desk
@pytest.mark.parametrize(
    ("manga", "on", "back"), [("No", "ArrowRight", "ArrowLeft"), ("YesAndRightToLeft", "ArrowLeft", "ArrowRight")]
)
def test_a_comic_is_read_in_spreads(visitor, server, add_comic, manga, on, back):
    comic = add_comic(manga)
    step = 1 if manga == "No" else -1
    visitor.read(comic)
    assert visitor.page.evaluate(SHOWN_PAGES) == [5]
    for key, pages in [(on, [6, 7]), (on, [8]), (on, [9, 10]), (back, [8]), (back, [6, 7])]:
        turn_to(visitor, key, pages[::step])
    wait_for(lambda: saved_place(server, comic).get("section") in (1, 2))


@at_a_desk
def test_a_comic_fits_the_width_by_choice(visitor, add_comic):
    visitor.read(add_comic())
    visitor.press("Appearance")
    visitor.page.get_by_label("Fit").select_option("width")
    wait_for(lambda: visitor.page.locator(".sheet .shown").bounding_box()["width"] > 1200)
    sheet = visitor.page.locator(".sheet")
    assert sheet.evaluate(
        "sheet => [sheet.scrollHeight > sheet.clientHeight, sheet.scrollWidth > sheet.clientWidth]"
    ) == [True, False]
    sheet.focus()
    turn_to(visitor, "ArrowRight", [6])


def test_a_packed_comic_is_read_with_no_connection(phone, server, add_comic):
    comic = add_comic()
    phone.keep(f"/items/{comic}")
    phone.verdict("Ready to leave")
    server.stop()
    phone.restart()
    phone.read(comic)
    turn_to(phone, "ArrowRight", [6])
    assert phone.in_book("img").evaluate("image => image.naturalWidth") == 400


def test_each_format_has_its_own_notes_and_shares_the_progress(visitor, satchel, server, tmp_path):
    shelve(tmp_path / "shelf", "Tide", {"epub": epub(), "pdf": pdf()})
    book = satchel.json("add", tmp_path / "shelf")[0]["id"]
    server.change(type="note", item=book, section=0, text="In the EPUB")
    visitor.page.goto(f"/items/{book}")
    visitor.page.get_by_role("link", name="Read the PDF").click()
    expect(visitor.page.locator(".sheet")).to_contain_text("Moths at dusk")
    visitor.press("Bookmark")
    wait_for(lambda: [note.get("format") for note in server.json("notes")].count("pdf") == 1)
    wait_for(lambda: saved_place(server, book).get("format") == "pdf")
    expect(visitor.button("Note: In the EPUB")).to_have_count(0)

    server.change(type="location", item=book, section=2, progress=0.75, format="pdf")
    visitor.page.goto(f"/items/{book}")
    visitor.page.get_by_role("link", name="Read the EPUB").click()
    expect(visitor.in_book("h1")).to_have_text("Chapter 2")


def test_a_text_opens_through_calibre_if_that_is_installed(visitor, satchel, server, tmp_path):
    shelve(tmp_path / "shelf", "Knots", {"txt": b"A bowline"})
    book = satchel.json("add", tmp_path / "shelf")[0]["id"]
    (tmp_path / "made.epub").write_bytes(epub())
    (tmp_path / "bin").mkdir()
    converter = tmp_path / "bin/ebook-convert"
    converter.write_text(f'#!/bin/sh\necho "$1" >> {tmp_path}/runs\n/bin/cp {tmp_path}/made.epub "$2"\n')
    visitor.restart_server(PATH=str(converter.parent))
    visitor.page.goto(f"/items/{book}")
    expect(visitor.page.locator("main")).to_contain_text("To read TXT files here, install Calibre")

    converter.chmod(0o755)
    visitor.restart_server()
    visitor.read(book)
    expect(visitor.in_book("h1")).to_have_text("Chapter 1")
    wait_for(lambda: [item["id"] for item in server.json("items?q=luna")["items"]] == [book])
    assert (tmp_path / "runs").read_text().count("book.txt") == 1


@at_both_widths
def test_books_are_browsed_by_series_letter_language_and_rating(visitor, satchel, tmp_path):
    for number in range(62):
        shelve(tmp_path / "shelf", f"Book {number}", {"txt": b"."}, author=f"Author {number}", series="", language="pt")
    for title, number in [("The Tide", 10), ("Slack Water", 2.5), ("The Ferry", 1)]:
        shelve(tmp_path / "shelf", title, {"txt": b"."}, number=number)
    satchel.run("add", tmp_path / "shelf")
    page, titles = visitor.page, visitor.page.locator(".tiles b")
    page.goto("/library?kind=book")
    page.get_by_role("link", name="S", exact=True).click()
    expect(titles).to_have_text(["Slack Water", "The Tide"])
    page.get_by_label("Language").select_option(label="English")
    expect(titles).to_have_text(["The Ferry", "Slack Water", "The Tide"])
    visitor.assert_fits()

    page.get_by_role("link", name="Series").click()
    page.get_by_role("link", name="Tales").click()
    expect(page.locator(".rows .title")).to_have_text(["The Ferry", "Slack Water", "The Tide"])
    visitor.press("Mark as finished", visitor.row("The Ferry"))
    page.get_by_role("link", name="Next to read Slack Water").click()
    expect(page.locator(".hero")).to_contain_text("Book 2.5 of Tales")
    visitor.press("Rate 4 stars")
    expect(visitor.button("Rated 4 stars. Remove the rating")).to_be_visible()
    page.goto("/library?kind=book")
    page.get_by_label("Rating").select_option("8")
    expect(titles).to_have_text(["Slack Water"])


def test_an_edit_leaves_the_other_fields_to_follow_calibre(visitor, satchel, tmp_path):
    shelve(tmp_path / "shelf", "Tide", {"txt": b"."})
    book = satchel.json("add", tmp_path / "shelf")[0]["id"]
    visitor.page.goto(f"/items/{book}")
    visitor.unfold("Edit")
    visitor.page.get_by_label("Number in the series").fill("7")
    visitor.press("Save")
    expect(visitor.page.locator(".hero")).to_contain_text("Book 7 of Tales")
    package = PACKAGE.format(title="The Ebb", author="Ben Ito", series="Yarns", number=2, language="en")
    (tmp_path / "shelf/Tide/metadata.opf").write_text(package)
    satchel.run("refresh")
    item = satchel.json("show", book)
    assert [item[name] for name in ("title", "creators", "series", "seriesIndex")] == [
        "The Ebb",
        ["Ben Ito"],
        "Yarns",
        7,
    ]
