"""Reading a PDF."""

from books import pdf
from driver import wait_for
from playwright.sync_api import expect
from reading import painted, saved_place
from visitor import at_both_widths

PAGES = ["Moths at dusk", "A lantern", *(f"Plate {number}" for number in range(3, 60)), "The hawk moth"]
IS_INKED = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some((value) => value < 100)"
JAPANESE = """/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-H/DescendantFonts[<</Type/Font
    /Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>
    /FontDescriptor<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6>>>>]"""


@at_both_widths
def test_it_is_searched_written_in_and_resumed_in_a_second_browser(visitor, second, add, server):
    page, book = visitor.page, add(pdf(PAGES))
    visitor.read(book)
    place = page.locator("footer output")
    assert page.locator("canvas").first.evaluate(IS_INKED)
    visitor.press("Contents")
    visitor.press("The end")
    expect(place).to_have_text("60 / 60")
    expect(page.locator(".leaf").first).to_be_empty()

    visitor.press("Find")
    page.keyboard.type("LANTERN\n")
    page.locator("[data-panel=find] .entries button", has_text="Page 2").click()
    expect(place).to_have_text("2 / 60")
    assert wait_for(lambda: painted(page, "found")) == ["lantern"]
    visitor.press("Stay here")

    visitor.press("Write a note")
    page.keyboard.type("On this page")
    page.once("dialog", lambda question: question.dismiss())
    page.keyboard.press("Escape")
    visitor.button("Save").dblclick()
    expect(visitor.button("Note: On this page")).to_have_count(1)

    wait_for(lambda: saved_place(server, book).get("section") == 1)
    second.read(book)
    expect(second.page.locator("footer output")).to_have_text("2 / 60")


def test_it_scrolls_follows_links_and_keeps_its_zoom(visitor, add, server):
    page, book = visitor.page, add(pdf(PAGES))
    visitor.read(book)
    place, leaves = page.locator("footer output"), page.locator(".leaf")
    leaves.nth(30).evaluate("leaf => leaf.scrollIntoView()")
    expect(place).to_have_text("31 / 60")
    leaves.nth(30).locator("a").click()
    expect(place).to_have_text("60 / 60")
    assert page.locator("canvas").count() < 12
    visitor.press("Back to where you were")
    expect(place).to_have_text("31 / 60")
    visitor.press("Contents")
    page.get_by_label("Go to page").fill("12")
    page.keyboard.press("Enter")
    expect(leaves.nth(11)).to_have_text("Plate 12")

    width = leaves.nth(11).bounding_box()["width"]
    tools = page.context.new_cdp_session(page)
    for kind, reach in [("touchStart", 30), ("touchMove", 50), ("touchMove", 100), ("touchEnd", 0)]:
        points = [{"x": 195 + side * reach, "y": 150} for side in (-1, 1) if reach]
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    wait_for(lambda: leaves.nth(11).locator("canvas").evaluate("canvas => canvas.width") > 1.9 * width)
    wait_for(lambda: saved_place(server, book).get("section") == 11)
    visitor.read(book)
    assert leaves.nth(11).bounding_box()["width"] > 1.9 * width


def test_a_japanese_one_has_its_text_with_no_connection(phone, add, server):
    text = "".join(f"\\{byte:03o}" for byte in "山路".encode("utf-16-be"))
    book = add(pdf([text], font=JAPANESE))
    phone.keep(f"/items/{book}")
    phone.verdict("Ready to leave", timeout=90_000)
    server.stop()
    phone.restart()
    phone.read(book)
    expect(phone.page.locator(".leaf")).to_have_text("山路")


def test_the_server_draws_a_page_that_the_browser_cannot(visitor, add):
    book = add(pdf(font=JAPANESE.replace("UniJIS-UCS2-H", "Unknown-H")))
    with visitor.page.expect_response("**/page?index=0&*") as drawn:
        visitor.read(book)
    assert drawn.value.headers["content-type"] == "image/jpeg"
    visitor.errors[:] = [error for error in visitor.errors if "404" not in error]
