"""Finding passages in a book, and marking them."""

from books import chapter, epub
from driver import wait_for
from playwright.sync_api import expect
from reading import painted
from services import PHOTO


def test_search_opens_the_passage_which_is_highlighted_and_written_about(visitor, add, server):
    page, _ = visitor.page, add(epub())
    page.context.grant_permissions(["geolocation"])
    page.context.set_geolocation({"latitude": 59.9, "longitude": 10.7})
    visitor.go("Search")
    page.get_by_role("searchbox").fill("the CAFE")
    page.locator(".passage", has_text="A luna by the café").click()
    assert wait_for(lambda: painted(visitor.in_book(), "found")) == ["the café"]

    passage = visitor.in_book("text=A luna by the café.")
    passage.evaluate("p => getSelection().selectAllChildren(p)")
    held = []

    def hold_the_highlight(route):
        held.append(route) if "quote" in route.request.post_data and not held else route.continue_()

    page.route("**/api/v1/changes", hold_the_highlight)
    visitor.press("Green")
    assert wait_for(lambda: painted(visitor.in_book(), "green")) == ["A luna by the café."]
    passage.click(position={"x": 20, "y": 12})
    visitor.wait_for(lambda: held)[0].continue_()
    page.get_by_label("Your note").fill("Seen in June")
    page.get_by_label("Photo").set_input_files(PHOTO)
    page.get_by_label("Add where I am").check()
    page.get_by_role("radio", name="Pink").check()
    visitor.press("Save")
    visitor.wait_for(lambda: server.json("notes")[0].get("text"))
    assert [note["color"] for note in server.json("notes")] == ["pink"]

    page.unroute_all(behavior="wait")
    page.goto("/notes")
    expect(page.locator(".annotations li")).to_contain_text("Seen in June")
    expect(page.locator(".annotations .facts")).to_contain_text("Go to 2")
    wait_for(lambda: page.get_by_alt_text("Photo").evaluate("image => image.naturalWidth"))
    with page.expect_download() as download:
        page.get_by_text("Export all").click()
    markdown = download.value.path().read_text()
    for part in ["## Go to 2", "> A luna by the café.", "Seen in June", "![Photo]", "geo:59.9,10.7"]:
        assert part in markdown
    page.goto("/search?q=june")
    expect(page.locator(".passage")).to_contain_text("Your note")


def test_a_search_lists_all_of_a_books_passages_and_a_bookmark_leads_back(visitor, add):
    page = visitor.page
    add(epub(chapters=[chapter(number, more="<p>A <i>lu</i>na flies.</p>") for number in (1, 2, 3)]))
    page.goto("/search?q=luna")
    page.get_by_role("link", name="All passages in this book").click()
    expect(page.locator("[data-panel=find] [role=status]")).to_have_text("3 matches")
    hits = page.locator("[data-panel=find] .entries button")
    expect(hits.locator("small")).to_have_text(["Go to 1", "Go to 2", "Go to 3"])
    hits.nth(1).click()
    expect(visitor.in_book("h1")).to_have_text("Chapter 2")

    visitor.press("Bookmark")
    expect(visitor.button("Bookmark")).to_have_attribute("aria-pressed", "true")
    visitor.press("Contents")
    expect(visitor.button("Go to 2")).to_be_focused()
    visitor.press("Go to 3")
    expect(visitor.button("Bookmark")).to_have_attribute("aria-pressed", "false")
    visitor.press("Contents")
    visitor.press("Bookmarks and notes")
    page.locator("[data-tab=notes] button", has_text="Go to 2").click()
    expect(visitor.button("Bookmark")).to_have_attribute("aria-pressed", "true")
    visitor.press("Bookmark")
    expect(visitor.button("Bookmark")).to_have_attribute("aria-pressed", "false")
