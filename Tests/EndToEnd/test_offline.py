"""The web app with the server stopped, silent or behind a bad connection."""

import re
from datetime import datetime

from books import chapter, epub, pdf
from driver import wait_for
from gateway import is_sending
from outside import Reply
from phone import WEEK
from playwright.sync_api import expect
from samples import MEDIA, episode, silence
from services import PHOTO


def seconds_of(item):
    return datetime.fromisoformat(item["published"]).timestamp()


def test_a_flight(phone, satchel, server, gateway, episodes, tmp_path):
    (tmp_path / "a.epub").write_bytes(epub(chapters=[chapter(1, 1, "<img src='cover.png'/>"), chapter(2)]))
    (tmp_path / "b.pdf").write_bytes(pdf())
    moths, guide = (book["id"] for book in satchel.json("add", tmp_path / "a.epub", tmp_path / "b.pdf"))
    satchel.run("checkin", "Airport")
    satchel.run("tag", guide, "trip")
    for item in episodes:
        server.change(type="queue", item=item)
    phone.keep(f"/items/{moths}")
    phone.keep("/library?tag=trip")
    phone.go("On this device")
    phone.page.get_by_label("From Up next").select_option("The next 3")
    phone.verdict("5 items")
    phone.verdict("Ready to leave", timeout=90_000)  # The PDF viewer is copied too.

    server.stop()
    phone.restart()
    page = phone.page
    page.goto("/")
    phone.status("Offline")
    phone.press("Play Episode 1")
    wait_for(lambda: phone.audio("currentTime") > 0)
    phone.press("Open the player")
    page.locator("#player [name=position]").fill("1100")
    wait_for(lambda: phone.audio("currentTime") > 1100.2)
    page.locator("#player [name=position]").fill("1199")
    expect(page.locator("#player h2")).to_have_text("Episode 2")
    expect(page.locator("#player [name=position]")).to_have_attribute("max", "60")
    page.locator("#player [name=position]").fill("30")
    phone.press("Pause", page.locator("#player"))
    phone.press("Close the player")

    phone.go("Search")
    page.keyboard.type("night gar")

    expect(page.locator("main .title")).to_have_text(["Episode 3", "Episode 2", "Episode 1", "Night Garden"])
    page.get_by_role("link", name="Night Garden").click()
    expect(page.locator(".hero h1")).to_have_text("Night Garden")
    expect(page.locator(".toolbar .play")).to_be_visible()
    expect(phone.shelf("On this device")).to_have_text(["Episode 3", "Episode 2", "Episode 1"])
    phone.go("Library")
    page.get_by_role("link", name="Trip").click()
    page.get_by_role("link", name="Read Field Guide").click()
    expect(page.locator(".leaf").first).to_contain_text("Moths at dusk")
    phone.press("Next page")
    expect(page.locator("footer output")).to_have_text("2 / 3")
    phone.read(moths)
    wait_for(lambda: phone.in_book("img").evaluate("image => image.naturalWidth"))
    phone.press("Next page")
    expect(phone.in_book()).to_contain_text("Chapter 2")
    phone.press("Write a note")
    page.get_by_label("Your note").fill("Above the clouds")
    phone.press("Save")
    expect(page.get_by_role("button", name="Note: Above the clouds")).to_be_visible()
    page.get_by_role("link", name="Close the book").click()
    phone.tag("Read aloft")

    times = {name: phone.check_in(name, photo) for name, photo in [("Hut", PHOTO), ("Passs", None), ("Summit", None)]}
    expect(page.locator("main .title")).to_have_text(["Summit", "Passs", "Hut", "Airport"])
    page.get_by_role("link", name="Passs").click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Name").fill("Pass")
    phone.press("Save")
    expect(page.locator("h1")).to_have_text("Pass")
    times["Pass"] = times.pop("Passs")

    # The clock is a week out when the connection returns, and the first replies never arrive.
    phone.restart(clock_error=WEEK)
    phone.page.goto("/places")
    phone.status(re.compile(r"Offline · 1\d waiting"))
    gateway.loses = is_sending
    server.start()
    wait_for(lambda: sum(map(is_sending, gateway.requests)) >= 3)
    phone.status(re.compile(r"^1\d waiting"))
    gateway.loses = lambda request: False
    phone.status(None)
    expect(phone.page.locator(".map")).to_be_visible()

    places = {place["title"]: place for place in satchel.json("checkins")}
    assert list(places) == ["Summit", "Pass", "Hut", "Airport"] and len(satchel.json("checkins")) == 4
    assert all(start - 1 <= seconds_of(places[name]) <= end for name, (start, end) in times.items())
    assert server.send("GET", f"items/{places['Hut']['id']}/artwork").headers["Content-Type"] == "image/jpeg"
    first, second, book, other = (server.json(f"items/{item}") for item in [*episodes[:2], moths, guide])
    assert first["played"] and "queueRank" not in first and 30 <= second["positionSeconds"] < 45
    assert book["tags"] == ["Insects", "Read aloft"]
    assert book["location"]["section"] == other["location"]["section"] == 1
    assert [note["text"] for note in server.json("notes")] == ["Above the clouds"]
    phone.verdict("4 items")
    wait_for(lambda: not phone.page.evaluate("id => caches.match(`/packed/${id}/contents`).then(Boolean)", episodes[0]))


def test_a_silent_server_is_given_up_on_and_found_again(phone, gateway, episodes, server):
    phone.keep(f"/items/{episodes[1]}")
    phone.verdict("Ready to leave")
    gateway.is_silent = True
    phone.go("Home")
    phone.status("Offline")
    phone.restart()
    phone.page.goto(f"/items/{episodes[1]}")
    phone.tag("Quiet")
    phone.status("Offline · 1 waiting")
    gateway.is_silent = False
    phone.status(None)
    expect(phone.button("Play next")).to_be_visible()
    assert server.json(f"items/{episodes[1]}")["tags"] == ["Quiet"]


def test_typing_outlasts_the_connection_going_and_coming(phone, server, episodes):
    phone.verdict("Nothing is kept yet")
    phone.go("Search")
    server.stop()
    phone.page.keyboard.type("epis", delay=80)
    expect(phone.page.locator("#offline-search input")).to_have_value("epis")
    server.start()
    phone.status(None)
    phone.page.keyboard.type("ode 2", delay=80)
    expect(phone.page.locator("main .title")).to_have_text(["Episode 2"])


def test_a_search_that_fails_after_its_page_was_left_does_no_harm(phone, server):
    held = []
    # A request that is made at once after a route is set can slip past it.
    phone.page.route("**/search?q=*", lambda route: held.append(route))
    phone.go("Search")
    phone.page.keyboard.type("e")
    phone.wait_for(lambda: held)
    phone.go("Library")
    server.stop()
    phone.status("Offline")
    for route in held:
        route.abort()
    phone.page.go_back()
    expect(phone.page.get_by_role("searchbox")).to_have_value("e")
    assert phone.errors == []


def test_an_item_has_the_servers_own_buttons_whatever_its_texts(phone, satchel, server, outside):
    title = """{id} %7Btitle%7D <b>"$&" \\ it's"""
    outside[MEDIA] = Reply(silence(60))
    item = satchel.subscribe(episode(1, title=title))[0]["id"]
    server.change(type="tag", item=item, tag=title)
    server.change(type="queue", item=item, rank=2.5)
    phone.keep(f"/items/{item}")
    phone.verdict("Ready to leave")

    def buttons():
        return phone.page.locator("main :is(.actions, .tags) [name=changes]").evaluate_all("""(buttons) =>
          buttons.map(({ className, ariaLabel, value, dataset }) =>
            [className, ariaLabel, JSON.parse(value), JSON.parse(dataset.undo ?? "[]"), dataset.notice])""")

    phone.page.goto(f"/items/{item}")
    online = buttons()
    assert len(online) == 4
    server.stop()
    phone.page.reload()
    expect(phone.page.locator("[data-drawn] h1")).to_have_text(title)
    expect(phone.button(f"Play {title}")).to_be_visible()
    assert buttons() == online


def test_what_is_begun_on_another_device_has_its_position_offline(phone, server, episodes):
    server.change(type="dismiss", item=episodes[0])
    phone.page.goto("/device")
    phone.verdict("Nothing is kept yet")
    assert episodes[0] not in [item["id"] for item in phone.known_items()]

    server.change(type="position", item=episodes[0], seconds=754)
    phone.wait_for_position(episodes[0], 754)
    server.stop()
    phone.page.goto(f"/items/{episodes[0]}")
    expect(phone.page.locator("[data-drawn] h1")).to_have_text("Episode 1")
    assert {item["id"]: item.get("positionSeconds") for item in phone.known_items()}[episodes[0]] == 754
