"""Photos, videos and places for someone who has no keys, and a whole trip with no connection."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from books import epub
from driver import wait_for
from outside import Reply
from playwright.sync_api import expect
from services import CHANNEL, EMBED, OPENVERSE, PICTURE, YOUTUBE, as_json, image, publish_keyless, youtube_error
from tiles import TileServer

VIDEO = "https://youtu.be/video000000"
PHOTO = "https://openverse.org/image/" + image(0)["id"]
# It reports as YouTube's player does, once it has been greeted.
PLAYER = b"""<script>
addEventListener("message", ({ data }) => (window.isGreeted = JSON.parse(data).event === "listening"));
const report = (info) => parent.postMessage(JSON.stringify({ event: "infoDelivery", info }), "*");
</script>"""


@pytest.fixture(autouse=True)
def services(outside):
    publish_keyless(outside)
    outside[EMBED + "video000000"] = Reply(PLAYER, headers={"Content-Type": "text/html"})


def forgive(visitor, status):
    visitor.errors[:] = [error for error in visitor.errors if f"status of {status}" not in error]


def test_photos_are_found_viewed_and_saved_with_their_attribution(visitor, outside):
    page = visitor.page
    page.context.grant_permissions(["clipboard-read"])
    page.goto("/search?q=tiles")
    visitor.press("Photos")
    expect(page.locator(".grid > li")).to_have_count(9)
    expect(page.locator("main")).to_contain_text("not endorsed or certified")
    expect(page.locator("[data-allowance]")).to_contain_text("1 of 200")
    expect(page.locator(".gone:visible")).to_have_count(1)
    assert page.locator(".grid small").evaluate_all("all => all.every((it) => it.scrollWidth <= it.clientWidth)")
    page.get_by_label("Licence").select_option("by-sa")
    expect(page.locator("[data-allowance]")).to_contain_text("2 of 200")

    visitor.press("View full screen")
    viewer = page.locator("#viewer")
    expect(viewer).to_contain_text("Lanterns · CC BY-SA 2.0")
    page.mouse.move(300, 400)
    page.mouse.down()
    page.mouse.move(100, 400, steps=3)
    page.mouse.up()
    expect(viewer.locator("b")).to_have_text("Tiles 1")
    page.mouse.dblclick(200, 400)
    expect(viewer.locator("img")).to_have_css("scale", "2.5")
    page.keyboard.press("ArrowLeft")
    expect(viewer.locator("img")).to_have_css("scale", "1")
    viewer.get_by_role("link", name="Tiles 0").click()
    expect(viewer).to_have_count(0)
    visitor.press("Save Tiles 0")
    expect(visitor.button("Keep on this device")).to_be_visible()
    visitor.press("Copy the attribution")
    assert page.evaluate("navigator.clipboard.readText()").strip() == image(0)["attribution"]
    forgive(visitor, 424)


def test_a_throttled_service_hides_no_other_results(satchel, outside):
    outside[OPENVERSE] = as_json({"detail": "Request was throttled."}, 429)
    satchel.run("add", VIDEO)
    done = satchel.run("search", "trams", status=1)
    assert "Trams" in done.stdout
    assert "Openverse: too many requests" in done.stderr


def test_a_pasted_video_resumes_where_it_stopped(visitor, server):
    page = visitor.page

    def report(**info):
        player = page.locator("iframe").element_handle().content_frame()
        player.wait_for_function("window.isGreeted")
        player.evaluate("info => report(info)", info)

    page.goto("/search/videos")
    page.get_by_label("Link").fill(VIDEO)
    visitor.press("Add")
    expect(page.locator("h1")).to_have_text("Trams")
    video = "items/" + page.url.rsplit("/", 1)[1]
    report(playerState=1, currentTime=0)
    report(playerState=2, currentTime=75.2)
    wait_for(lambda: server.json(video).get("positionSeconds") == 75)
    page.reload()
    expect(page.locator("iframe")).to_have_attribute("src", re.compile("start=75$"))
    report(playerState=-1, currentTime=0)
    report(playerState=1, currentTime=90)
    wait_for(lambda: server.json(video).get("positionSeconds") == 90)
    report(playerState=0)
    expect(visitor.button("Mark as unwatched")).to_be_visible()


def channel_feed(*numbers):
    entries = "".join(
        f"<entry><id>yt:video:video{n:06}</id><yt:videoId>video{n:06}</yt:videoId><title>Upload {n}</title>"
        f"<published>2026-03-0{n}T10:00:00Z</published></entry>"
        for n in numbers
    )
    namespaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:yt="http://www.youtube.com/xml/schemas/2015"'
    return Reply(f"<feed {namespaces}><yt:channelId>x</yt:channelId><title>Moth TV</title>{entries}</feed>".encode())


def test_watch_later_is_one_tap_from_the_inbox_with_a_connection_or_none(phone, server, satchel, outside):
    outside["https://www.youtube.com/feeds/videos.xml"] = channel_feed(1)
    satchel.run("add", f"https://www.youtube.com/channel/{CHANNEL}")
    outside["https://www.youtube.com/feeds/videos.xml"] = channel_feed(1, 2, 3)
    satchel.run("refresh", "--force")
    phone.page.goto("/device")
    phone.verdict("Nothing is kept yet")
    server.stop()
    phone.page.goto("/shelves/inbox")
    phone.press("Watch later", phone.row("Upload 2"))
    expect(phone.row("Upload 2")).to_have_count(0)
    phone.page.goto("/playlists")
    phone.page.get_by_role("link", name="Watch later").click()
    expect(phone.row("Upload 2")).to_be_visible()

    server.start()
    phone.page.goto("/shelves/inbox")
    phone.press("Watch later", phone.row("Upload 3"))
    listed = ["list", "--playlist", "Watch later"]
    wait_for(lambda: server.json("playlists")["items"] and len(satchel.json(*listed)) == 2)


def test_a_wrong_key_is_not_saved(visitor, server, outside):
    outside[YOUTUBE + "videos"] = youtube_error(400, "keyInvalid")
    visitor.page.goto("/settings/services")
    visitor.page.get_by_label("YouTube key").fill("wrong-key")
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.get_by_role("alert")).to_contain_text("the key is not valid")
    assert not server.json("settings")["youtubeKey"]["isSet"]
    visitor.errors.clear()


@pytest.fixture
def cafes(satchel, server):
    """An hour apart, since a device knows times only to the second and sorts a tie by title."""
    places = [("Tower", 48.8584, 2.2945), ("Corner cafe", 38.7107, -9.1366), ("Hill cafe", 38.7250, -9.1500)]
    for hour, (title, latitude, longitude) in enumerate(places):
        at = (datetime.now(UTC) - timedelta(hours=3 - hour)).isoformat()
        category = {"category": "cafe"} if "cafe" in title else {}
        server.change(type="checkin", at=at, title=title, latitude=latitude, longitude=longitude, **category)
    ids = {place["title"]: place["id"] for place in satchel.json("list", "--kind", "place")}
    return [ids["Corner cafe"], ids["Hill cafe"]]


def test_places_are_grouped_by_town_and_show_their_visits(visitor, satchel, cafes):
    page = visitor.page
    visitor.restart_server(SATCHEL_TILE_URL="none")
    satchel.run("checkin", "Corner cafe", "--at", "38.7108,-9.1366")
    page.goto("/places")
    page.get_by_role("link", name="By town").click()
    expect(page.locator("main h2")).to_have_text(["France", "Portugal"])
    expect(page.locator("main")).to_contain_text("GeoNames")
    page.get_by_role("link", name="Lisbon").click()
    expect(page.locator(".rows .title")).to_have_text(["Corner cafe", "Hill cafe", "Corner cafe"])
    page.goto(f"/items/{cafes[0]}")
    expect(visitor.shelf("2 visits")).to_have_count(2)

    page.evaluate("""() => {
      Object.defineProperty(navigator, "userAgent", { value: "iPhone" });
      addEventListener("click", (event) => {
        event.preventDefault();
        window.followed = event.target.closest("a").href;
      });
    }""")
    page.get_by_role("link", name="Directions").click()
    assert page.evaluate("followed") == "https://maps.apple.com/?daddr=38.71070,-9.13660"


def test_a_tile_that_was_shown_is_shown_again_with_no_connection(phones, server, satchel, gateway, cafes):
    with TileServer(PICTURE.body) as tiles:
        server.stop()
        satchel.environment["SATCHEL_TILE_URL"] = tiles.template
        server.start()
        phone = phones()
        phone.verdict("Nothing is kept yet")
        phone.page.goto(f"/items/{cafes[0]}")
        expect(phone.page.locator(".leaflet-tile-loaded").first).to_be_visible()
    server.stop()
    phone.restart()
    phone.page.goto(f"/items/{cafes[0]}")
    expect(phone.page.locator(".leaflet-tile-loaded").first).to_be_visible()


def test_a_trip_is_planned_with_no_connection_and_packed_afterwards(phone, server, satchel, episodes, add, cafes):
    page = phone.page
    server.stop()
    satchel.environment["SATCHEL_TILE_URL"] = "none"
    server.start()
    book = add(epub())
    video, photo = (item["id"] for item in satchel.json("add", VIDEO, PHOTO))
    for item in [episodes[1], book, video, photo]:
        satchel.run("tag", item, "Lisbon")
    page.goto("/device")
    phone.verdict("Nothing is kept yet")
    server.stop()
    phone.restart()
    page = phone.page

    page.goto("/search?q=lisbon")
    titles = page.locator(".rows .title")
    expect(titles).to_have_count(6)
    assert set(titles.all_inner_texts()) == {"Episode 2", "Moths", "Trams", "Tiles 0", "Corner cafe", "Hill cafe"}
    phone.unfold("Select")
    page.locator("[data-select-all]").check()
    page.locator("#bulk [name=tag]").fill("trip")
    phone.press("Add tag")
    expect(page.locator("#toast")).to_contain_text("to 6")

    page.goto(f"/items/{episodes[2]}")
    expect(page.locator("h1")).to_have_text("Episode 3")
    phone.press("Keep on this device")
    phone.go("Library")
    page.get_by_role("link", name="Trip", exact=True).click()
    expect(titles).to_have_count(6)
    expect(page.locator(".marker.cafe")).to_have_count(2)
    expect(page.locator(".map .town", has_text="Lisbon")).to_have_count(1)
    phone.press("Keep on this device")
    expect(phone.button("Keep on this device")).to_have_attribute("aria-pressed", "true")
    phone.go("Places")
    page.get_by_label("Distance").select_option("any")
    expect(page.locator(".rows > li").first).to_contain_text(re.compile(r"31\d mi · Paris"))
    expect(page.locator(".marker.here")).to_have_count(1)
    page.get_by_role("link", name="By town").click()
    page.get_by_role("link", name="Lisbon 2 check-ins").click()
    expect(titles).to_have_text(["Hill cafe", "Corner cafe"])

    server.start()
    phone.verdict(
        "1 item cannot be kept, because videos and Unsplash's photos need a connection. On this device: 4 items", 60_000
    )
    assert len(satchel.json("list", "--tag", "trip")) == 6
    page.goto("/library?tag=Trip")
    expect(page.locator(".marker.cafe")).to_have_count(2)
    expect(page.locator("main")).to_contain_text("1 item cannot be kept")
    server.stop()
    page.goto(f"/items/{photo}")
    expect(page.locator(".attribution")).to_contain_text("by <Lamps> is licensed")
    phone.press("View full screen")
    wait_for(lambda: page.locator("#viewer img").evaluate("image => image.naturalWidth"))
