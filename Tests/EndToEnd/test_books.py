"""Getting books in, in the browser."""

import json

from books import epub, pdf
from outside import Reply
from playwright.sync_api import expect
from visitor import at_both_widths


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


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
    expect(page.locator(".leaf").first).to_have_text("Moths at dusk")

    page.goto(f"/items/{dead}")
    visitor.press("Read")
    expect(page.locator("main")).to_contain_text("link does not work")
    page.get_by_label("Attach a file").set_input_files(file("mine.epub", epub()))
    expect(visitor.in_book("h1")).to_have_text("Chapter 1")


@at_both_widths
def test_books_are_uploaded_edited_and_read_from_a_folder(visitor, tmp_path):
    page = visitor.page
    files = [file("a.epub", epub()), file("torn.epub", epub()[:200]), file("b.pdf", pdf())]
    page.get_by_role("link", name="Move in").click()
    page.locator("[type=file]").set_input_files(files)
    expect(page.locator("#problems")).to_contain_text("torn.epub: it is damaged or cut off")
    visitor.go("Library")
    expect(page.locator(".tiles b")).to_have_text(["Field Guide", "Moths"])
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
