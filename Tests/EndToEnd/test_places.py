"""Check-ins in the browser, and from the command line to a server."""

import re
from contextlib import closing

import pytest
from books import epub
from driver import Satchel, wait_for
from gateway import Gateway
from playwright.sync_api import expect
from server import PASSWORD
from services import PHOTO, PICTURE
from visitor import Visitor, at_both_widths

HERE = {"latitude": 28.4682, "longitude": -16.2546}
TILES = "https://tile.openstreetmap.org/"


@pytest.fixture(autouse=True)
def tiles(outside):
    outside[TILES + "*"] = PICTURE


def allow_position(visitor):
    visitor.page.context.grant_permissions(["geolocation"])
    visitor.page.context.set_geolocation(HERE)


def pin(visitor, name):
    return visitor.page.locator(".map").get_by_role("button", name=name, exact=True)


def test_one_user_sees_anothers_checkin_appear_on_the_list_and_the_map(visitor, browser, satchel, server, outside):
    satchel.run("user", "add", "ada", stdin=PASSWORD)
    satchel.run("checkin", "Old Mill", "--at", "28.4683,-16.2546", "--category", "cafe", "--user", "ada", "--private")
    visitor.go("Places")
    expect(visitor.page.get_by_text("No places yet")).to_be_visible()

    ada = Visitor(browser, server, width=390)
    allow_position(ada)
    ada.page.goto("/places")
    ada.sign_in("ada")
    ada.page.get_by_role("link", name="Check in").click()
    expect(ada.page.get_by_role("textbox", name="Position")).to_have_value("28.4682, -16.2546")
    ada.press("Old Mill")
    ada.press("Check in")

    expect(visitor.row("Old Mill")).to_contain_text(re.compile(r"ada · Today, .*Cafe", re.DOTALL))
    pin(visitor, "Old Mill").click()
    visitor.page.locator(".leaflet-popup a").click()
    expect(visitor.page.locator("h1")).to_have_text("Old Mill")
    expect(visitor.page.locator("[data-share]")).to_have_attribute(
        "data-share", re.compile(r"\(cafe\)\nhttps:.*28.4682")
    )
    expect(visitor.page.locator(".map")).to_contain_text("© OpenStreetMap contributors")
    assert {request.headers["Referer"] for request in outside.requests(TILES)} == {server.origin + "/"}

    expect(ada.page.locator(".rows > li")).to_have_count(2)
    visitor.press("Delete")
    expect(ada.page.locator(".rows > li")).to_have_count(1)
    visitor.press("Undo")
    expect(ada.page.locator(".rows > li")).to_have_count(2)
    ada.page.context.close()
    assert ada.errors == []


def test_with_no_location_and_no_tiles_a_tap_on_the_map_does(visitor, satchel, server, outside):
    server.send("PATCH", "settings", "tileURL=none")
    markup = "<img class=injected src=x>"
    page = visitor.page
    page.goto("/places/new")
    expect(page.locator("form [role=status]")).to_contain_text("Tap the map")
    page.get_by_label("Name").fill(markup)
    visitor.press("Shop")
    page.get_by_label("Rating").select_option("8.0")
    page.get_by_role("textbox", name="Note").fill("Maps\nand globes")
    page.get_by_label("Photo").set_input_files(PHOTO)
    page.locator(".leaflet-container").click(position={"x": 200, "y": 60})
    visitor.assert_fits()
    visitor.press("Check in")
    pin(visitor, markup).click()
    page.locator(".leaflet-popup a").click()
    expect(page.locator(".snapshot img.loaded")).to_be_visible()

    page.get_by_role("link", name="Edit").click()
    expect(visitor.button("Shop")).to_have_attribute("aria-pressed", "true")
    place = satchel.json("checkins")[0]
    server.change(type="correct", item=place["id"], rating=3)
    page.get_by_label("Who sees it").select_option("Private")
    visitor.press("Save")
    expect(page.locator(".hero")).to_contain_text("Private")
    assert satchel.json("checkins") == [place | {"rating": 3, "private": True}]
    assert (place["category"], place["note"], place["rating"]) == ("shop", "Maps\nand globes", 8)
    expect(page.locator(".injected")).to_have_count(0)
    assert outside.requests(TILES) == []


def test_what_is_typed_before_the_scripts_arrive_is_saved(visitor, satchel, server):
    place = satchel.json("checkin", "Den", "--rating", "8")
    # Modules run after this event, as they do after the first keys on a slow connection.
    visitor.page.add_init_script("""document.addEventListener("readystatechange", () => {
      const { note, private: audience } = document.querySelector("form.checkin").elements;
      [note.value, audience.value] = ["Worth keeping", "true"];
    }, { once: true })""")
    visitor.page.goto(f"/places/{place['id']}/edit")
    server.change(type="correct", item=place["id"], rating=3)
    visitor.press("Save")
    expect(visitor.page.locator("h1")).to_have_text("Den")
    assert satchel.json("checkins") == [place | {"note": "Worth keeping", "private": True, "rating": 3}]


def test_a_checkin_saved_as_soon_as_it_can_take_a_photo_keeps_it(visitor, satchel):
    place = satchel.json("checkin", "Den")
    visitor.page.add_init_script(f"""addEventListener("DOMContentLoaded", () => {{
      const [field, chosen] = [document.querySelector("[data-photo]"), new DataTransfer()];
      chosen.items.add(new File([new Uint8Array({list(PICTURE.body)})], "a.png"));
      field.files = chosen.files;
      if (!field.disabled) field.form.requestSubmit();
    }})""")
    visitor.page.goto(f"/places/{place['id']}/edit")
    expect(visitor.page.locator(".snapshot img.loaded")).to_be_visible()


@at_both_widths
def test_filters_and_clusters(visitor, satchel, tmp_path):
    rows = ["name,lat,lon,category,rating", "Near,28.4690,-16.2546,bar,9", "Twin,28.4690,-16.2546,tienda,4"]
    (tmp_path / "a.csv").write_text("\n".join([*rows, "Town,28.48,-16.3,bar,5", "Oslo,59.9,10.7,shop,8"]))
    satchel.run("add", tmp_path / "a.csv")
    allow_position(visitor)
    visitor.go("Places")
    page, titles = visitor.page, visitor.page.locator("main .title")
    pin(visitor, "3 places").click()
    pin(visitor, "2 places").click()
    expect(titles).to_have_text(["Twin", "Near"])

    page.get_by_label("Distance").select_option("Nearest first")
    expect(titles).to_have_text(["Twin", "Near", "Town", "Oslo"])
    # The browser's region is the United States.
    expect(visitor.row("Near")).to_contain_text("290 ft")
    page.get_by_label("Category").select_option("Shop")
    expect(titles).to_have_text(["Twin", "Oslo"])
    page.get_by_label("Rating").select_option("8 and up")
    expect(titles).to_have_text(["Oslo"])
    expect(page.locator(".map [role=button].marker")).to_have_count(1)
    expect(page.locator(".marker.here")).to_have_count(1)
    visitor.assert_fits()


def test_a_book_note_with_a_position_is_on_the_map(visitor, satchel, server, tmp_path):
    (tmp_path / "a.epub").write_bytes(epub())
    book = satchel.json("add", tmp_path / "a.epub")[0]["id"]
    server.change(type="note", item=book, text="Read by the lake", section=1, **HERE)
    visitor.go("Places")
    pin(visitor, "Note in Moths").click()
    visitor.page.get_by_role("link", name="Read by the lake").click()
    expect(visitor.page.locator("#reader textarea")).to_have_value("Read by the lake")


def test_a_reply_lost_mid_send_still_ends_with_one_checkin(server, satchel, outside, tmp_path):
    laptop = Satchel(tmp_path / "laptop", outside)
    laptop.environment |= {"SATCHEL_ALLOW_HOSTS": "127.0.0.1", "no_proxy": "*"}
    assert "SATCHEL_SERVER_TOKEN" in laptop.run("checkin", "Hut", "--server", server.origin, status=1).stderr
    laptop.environment["SATCHEL_SERVER_TOKEN"] = server.token

    with closing(Gateway(server)) as gateway:
        address, gateway.loses = gateway.origin, lambda request: request.startswith(b"POST")
        assert (
            "Waiting in the outbox" in laptop.run("checkin", "Hut", "--at", "-33.4,-70.6", "--server", address).stderr
        )
        assert len(satchel.json("checkins")) == 1
        gateway.loses = lambda request: False
        listed = laptop.run("checkins", "--server", address, "--near", "-33.41,-70.6")
        assert "Sent 1 waiting check-in" in listed.stderr and "1.1 km" in listed.stdout
    assert [place["title"] for place in satchel.json("checkins")] == ["Hut"]

    stale = laptop.run("checkins", "--server", address)
    assert "Hut" in stale.stdout and re.search(r"stored copy from \d+ seconds? ago", stale.stderr)
    assert laptop.json("checkins") == []


def test_an_open_server_says_what_it_exposes(server, satchel):
    assert "SATCHEL_OPEN_CHECKINS" not in server.output.read_text()
    server.stop()
    satchel.environment["SATCHEL_OPEN_CHECKINS"] = "1"
    server.start()
    wait_for(lambda: "can read every shared check-in" in server.output.read_text())
