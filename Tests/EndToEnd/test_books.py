"""Getting books in and reading them, in the browser."""

import json

import pytest
from books import chapter, epub, pdf
from driver import wait_for
from outside import Reply
from playwright.sync_api import expect
from services import PICTURE
from visitor import Visitor, at_both_widths


@pytest.fixture
def add(satchel, tmp_path):
    def add(content):
        (tmp_path / "book").write_bytes(content)
        return satchel.json("add", tmp_path / "book")[0]["id"]

    return add


@pytest.fixture
def second(visitor, browser, server):
    """The same person in another browser, at another width."""
    other = Visitor(browser, server, width=800)
    other.page.goto("/")
    other.sign_in()
    yield other
    other.page.context.close()
    assert other.errors == []


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def painted(page, name):
    return page.evaluate(f"[...(CSS.highlights.get('{name}') ?? [])].map(String)")


def top_passage(page):
    return page.evaluate("""() => {
        const top = document.querySelector(".sheet").getBoundingClientRect().top;
        return [...document.querySelectorAll(".chapter p")].find((passage) => {
            const text = new Range();
            text.selectNodeContents(passage);
            return text.getBoundingClientRect().top >= top;
        }).textContent;
    }""")


def swipe_left(page):
    page.locator(".sheet").evaluate("""(target) => {
        const at = (clientX) => [new Touch({ identifier: 1, target, clientX, clientY: 300 })];
        target.dispatchEvent(new TouchEvent("touchstart", { touches: at(300) }));
        target.dispatchEvent(new TouchEvent("touchend", { changedTouches: at(100) }));
    }""")


@at_both_widths
def test_an_epub_is_read_and_resumed_in_a_second_browser(visitor, second, add, server):
    page, book = visitor.page, add(epub())
    page.goto(f"/items/{book}")
    visitor.press("Read")
    expect(page.locator(".chapter h1")).to_have_text("Chapter 1")
    visitor.press("Contents")
    visitor.press("Go to 3")
    visitor.press("Back to where you were")
    expect(visitor.button("Stay here")).to_be_hidden()
    expect(page.locator(".chapter h1")).to_have_text("Chapter 1")
    visitor.press("Contents")
    visitor.press("Go to 2")
    expect(page.locator(".chapter h1")).to_have_text("Chapter 2")
    swipe_left(page) if visitor.is_on_phone else page.keyboard.press("ArrowRight")
    wait_for(lambda: server.json(f"items/{book}").get("location", {}).get("offset", 0) > 100)
    passage = top_passage(page)

    visitor.press("Appearance")
    visitor.press("Larger type")
    page.get_by_label("Theme").select_option("sepia")
    expect(page.locator(".chapter")).to_have_css("font-size", "21px")
    expect(page.locator("#reader")).to_have_css("background-color", "rgb(244, 234, 213)")
    assert top_passage(page) == passage

    second.go("Library")
    second.page.get_by_role("link", name="Continue reading").click()
    expect(second.page.locator(".chapter h1")).to_have_text("Chapter 2")
    assert top_passage(second.page) == passage

    second.page.get_by_label("Place in the book").fill("1000")
    expect(second.page.locator(".chapter h1")).to_have_text("Chapter 3")
    expect(page.locator(".chapter h1")).to_have_text("Chapter 3")
    second.press("Next page")
    expect(second.page.locator("#toast")).to_contain_text("Finished")
    second.page.goto("/library?kind=book&view=finished")
    expect(second.page.locator(".tiles b")).to_have_text(["Moths"])


@at_both_widths
def test_a_pdf_is_read_and_resumed_in_a_second_browser(visitor, second, add, server):
    page, book = visitor.page, add(pdf())
    page.goto(f"/items/{book}/read")
    expect(page.locator(".leaf")).to_have_text("Moths at dusk")
    is_inked = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some((value) => value < 100)"
    assert page.locator("canvas").evaluate(is_inked)
    visitor.press("Contents")
    visitor.press("The end")
    expect(page.locator("footer output")).to_have_text("3 / 3")

    visitor.press("Find")
    page.keyboard.type("LANTERN\n")
    expect(page.locator("footer output")).to_have_text("2 / 3")
    assert painted(page, "found") == ["lantern"]
    width = page.locator(".leaf").bounding_box()["width"]
    visitor.press("Appearance")
    visitor.press("Zoom in")
    wait_for(lambda: page.evaluate("document.querySelector('.leaf').offsetWidth") > width * 1.2)

    visitor.press("Write a note")
    page.keyboard.type("On this page")
    page.once("dialog", lambda question: question.dismiss())
    page.keyboard.press("Escape")
    visitor.button("Save").dblclick()
    expect(visitor.button("Note: On this page")).to_have_count(1)

    page.get_by_label("Close the book").click()
    wait_for(lambda: server.json(f"items/{book}").get("location", {}).get("section") == 1)
    second.page.goto(f"/items/{book}/read")
    expect(second.page.locator(".leaf")).to_have_text("A lantern")


def test_a_books_scripts_never_run_and_its_remote_files_never_load(visitor, add, outside):
    hostile = """<script>document.title = 'ran'</script><img src="https://cdn.example/t.png" onerror="alert(1)"/>
        <link rel="stylesheet" href="https://cdn.example/s.css"/><iframe src="https://cdn.example/"></iframe>
        <p style="background: url(https://cdn.example/b.png)">مرحبا</p><img src="cover.png" alt="Own"/>"""
    book = add(epub(chapters=[chapter(1, paragraphs=0, more=hostile), chapter(2)], direction="rtl"))
    page = visitor.page
    page.goto(f"/items/{book}/read")
    expect(page.locator(".chapter")).to_have_css("direction", "rtl")
    wait_for(lambda: page.get_by_alt_text("Own").evaluate("image => image.naturalWidth"))
    wait_for(lambda: page.keyboard.press("ArrowLeft") or page.locator(".chapter h1").inner_text() == "Chapter 2")
    assert (page.title(), outside.requests("cdn.example")) == ("Moths · Satchel", [])


def test_search_opens_the_passage_which_is_highlighted_and_written_about(visitor, add, server):
    page, _ = visitor.page, add(epub())
    page.context.grant_permissions(["geolocation"])
    page.context.set_geolocation({"latitude": 59.9, "longitude": 10.7})
    visitor.go("Search")
    page.get_by_role("searchbox").fill("the CAFE")
    page.locator(".passage", has_text="A luna by the café").click()
    assert wait_for(lambda: painted(page, "found")) == ["the café"]

    passage = page.get_by_text("A luna by the café.")
    passage.evaluate("p => getSelection().selectAllChildren(p)")
    held = []
    page.route("**/api/v1/changes", lambda route: held.append(route), times=1)
    visitor.press("Highlight")
    assert wait_for(lambda: painted(page, "note")) == ["A luna by the café"]
    passage.click(position={"x": 20, "y": 12})
    visitor.wait_for(lambda: held)[0].continue_()
    page.get_by_label("Your note").fill("Seen in June")
    page.get_by_label("Photo").set_input_files(file("moth.png", PICTURE.body))
    page.get_by_label("Add where I am").check()
    visitor.press("Save")
    wait_for(lambda: server.json("notes")[0].get("text"))
    assert len(server.json("notes")) == 1

    page.goto("/notes")
    expect(page.locator(".annotations li")).to_contain_text("Seen in June")
    wait_for(lambda: page.get_by_alt_text("Photo").evaluate("image => image.naturalWidth"))
    with page.expect_download() as download:
        page.get_by_text("Export all").click()
    markdown = download.value.path().read_text()
    assert all(part in markdown for part in ["> A luna by the café.", "Seen in June", "![Photo]", "geo:59.9,10.7"])
    page.goto("/search?q=june")
    expect(page.locator(".passage")).to_contain_text("Your note")


def test_the_favorite_section_comes_and_goes_in_every_window(visitor, second, add):
    book = add(epub(subjects=["Zoology", "Écologie"]))
    add(epub(title="Beetles", subjects=["zoology"]))
    sections = visitor.page.locator(".strip h2")
    visitor.page.goto("/library?kind=book")
    visitor.page.get_by_role("link", name="By tag").click()
    expect(sections).to_have_text(["Écologie 1", "Zoology 2"])
    expect(visitor.page.locator("[data-key=count]")).to_have_text("2 books")
    visitor.assert_fits()

    second.page.goto(f"/items/{book}")
    second.press("Add to Favorite")
    expect(sections).to_have_text(["Favorite 1", "Écologie 1", "Zoology 2"])
    second.press("Remove from Favorite")
    expect(sections).to_have_text(["Écologie 1", "Zoology 2"])

    second.page.goto("/library?tag=écologie")
    second.unfold("Rename or merge")
    second.page.get_by_label("New name").fill("zoology")
    second.press("Rename")
    expect(sections).to_have_text(["Zoology 2"])


def test_a_catalogs_book_is_fetched_on_opening_or_given_a_file(visitor, satchel, outside):
    entries = [{"title": name, "pdf_url": f"https://cdn.example/{name}.pdf"} for name in ["Live", "Dead"]]
    outside["https://feeds.example/books.json"] = Reply(json.dumps(entries).encode())
    slow = outside["https://cdn.example/Live.pdf"] = Reply(pdf(), stall_after=1100)
    live, dead = (book["id"] for book in satchel.json("add", "https://feeds.example/books.json"))
    page = visitor.page
    page.goto(f"/items/{live}")
    visitor.press("Read")
    expect(page.locator(".transfer")).to_contain_text("1.1 kB of")
    slow.release.set()
    expect(page.locator(".leaf")).to_have_text("Moths at dusk")

    page.goto(f"/items/{dead}")
    visitor.press("Read")
    expect(page.locator("main")).to_contain_text("link does not work")
    page.get_by_label("Attach a file").set_input_files(file("mine.epub", epub()))
    expect(page.locator(".chapter h1")).to_have_text("Chapter 1")


@at_both_widths
def test_books_are_uploaded_edited_and_read_from_a_folder(visitor, tmp_path):
    page = visitor.page
    files = [file("a.epub", epub()), file("torn.epub", epub()[:200]), file("b.pdf", pdf())]
    page.locator("[type=file]").set_input_files(files)
    expect(page.locator(".tiles b")).to_have_text(["Field Guide", "Moths"])
    expect(page.get_by_role("alert")).to_contain_text("torn.epub: it is damaged or cut off")
    assert "422" in visitor.errors.pop()
    expect(page.locator(".tiles img.loaded")).to_have_count(2)

    page.get_by_role("link", name="Moths").click()
    expect(page.locator("aside")).to_have_count(0 if visitor.is_on_phone else 1)
    visitor.unfold("Edit")
    page.get_by_label("Title", exact=True).fill("Butterflies")
    visitor.press("Save")
    expect(page.locator(".hero h1")).to_have_text("Butterflies")

    (tmp_path / "shelf").mkdir()
    (tmp_path / "shelf/c.epub").write_bytes(epub(title="Beetles"))
    visitor.open_settings("Storage and backup")
    visitor.unfold("Add a folder")
    page.get_by_label("Path on the server").fill(str(tmp_path / "shelf"))
    visitor.press("Add folder")
    expect(page.locator(".hero h1")).to_have_text("Beetles")
    visitor.go("Library")
    expect(page.locator(".tiles b")).to_have_text(["Beetles", "Butterflies", "Field Guide"])
