"""The web app with the server stopped, silent or behind a bad connection."""

import json
import random
import re
import time
from datetime import datetime

import pytest
from books import chapter, epub, pdf
from driver import wait_for
from playwright.sync_api import expect
from server import PASSWORD
from services import PHOTO

WEEK = 7 * 86400


def is_sending(request):
    return request.startswith(b"POST /api/v1/changes")


def seconds_of(item):
    return datetime.fromisoformat(item["published"]).timestamp()


def check_in(phone, name):
    phone.go("Places")
    phone.page.get_by_role("link", name="Check in").click()
    expect(phone.page.get_by_role("textbox", name="Position")).to_have_value("46.5, 8")
    phone.page.get_by_label("Name").fill(name)
    if name == "Hut":
        phone.page.get_by_label("Photo").set_input_files(PHOTO)
    before = time.time()
    phone.press("Check in")
    expect(phone.row(name)).to_be_visible()
    return before, time.time()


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
    expect(phone.row("Night Garden")).to_contain_text("Needs a connection")
    phone.go("Library")
    page.get_by_role("link", name="Trip").click()
    page.get_by_role("link", name="Read Field Guide").click()
    expect(page.locator(".leaf")).to_contain_text("Moths at dusk")
    phone.press("Next page")
    expect(page.locator(".leaf")).to_contain_text("A lantern")
    page.goto(f"/items/{moths}/read")
    assert page.locator(".chapter img").evaluate("image => image.naturalWidth") > 0
    phone.press("Next page")
    expect(page.locator(".chapter")).to_contain_text("Chapter 2")
    phone.press("Write a note")
    page.get_by_label("Your note").fill("Above the clouds")
    phone.press("Save")
    expect(page.get_by_role("button", name="Note: Above the clouds")).to_be_visible()
    page.get_by_role("link", name="Close the book").click()
    phone.tag("Read aloft")

    times = {name: check_in(phone, name) for name in ["Hut", "Passs", "Summit"]}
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
    wait_for(lambda: phone.page.wait_for_timeout(50) or sum(map(is_sending, gateway.requests)) >= 3)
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


def test_a_change_is_confirmed_once_and_not_again_at_each_load(phone, server, episodes):
    phone.verdict("Nothing is kept yet")
    phone.page.goto(f"/items/{episodes[1]}")
    server.stop()
    phone.status("Offline")
    phone.press("Add to Favorite")
    expect(phone.page.locator("#toast")).to_have_text("Saved on this device")
    phone.page.reload()
    # The same event that brings the count would have brought the notice.
    phone.status("Offline · 1 waiting")
    assert phone.page.locator("#toast").inner_text() == ""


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
    phone.go("Search")
    phone.page.route("**/search?q=*", lambda route: held.append(route))
    phone.page.keyboard.type("e")
    wait_for(lambda: phone.page.wait_for_timeout(50) or held)
    phone.go("Library")
    server.stop()
    phone.status("Offline")
    for route in held:
        route.abort()
    phone.page.go_back()
    expect(phone.page.get_by_role("searchbox")).to_have_value("e")
    assert phone.errors == []


@pytest.mark.parametrize("is_offline", [True, False])
def test_a_note_that_is_still_waiting_can_be_edited_and_keeps_its_photo(phone, satchel, server, tmp_path, is_offline):
    (tmp_path / "a.epub").write_bytes(epub())
    page, book = phone.page, satchel.json("add", tmp_path / "a.epub")[0]["id"]
    phone.keep(f"/items/{book}")
    phone.verdict("Ready to leave")
    if is_offline:
        server.stop()
    page.route("**/api/v1/changes", lambda route: route.fulfill(status=429))
    page.goto(f"/items/{book}/read")
    expect(page.locator(".sheet")).to_be_focused()
    page.keyboard.press("n")
    page.get_by_label("Your note").fill("A moth")
    page.get_by_label("Photo").set_input_files(PHOTO)
    phone.press("Save")
    phone.press("Note: A moth")
    page.get_by_label("Your note").fill("A luna moth")
    phone.press("Save")
    expect(phone.button("Note: A luna moth")).to_be_visible()

    page.unroute("**/api/v1/changes")
    if is_offline:
        server.start()
    page.reload()
    wait_for(lambda: [note["text"] for note in server.json("notes")] == ["A luna moth"])
    assert "picture" in server.json("notes")[0]


def test_a_photo_that_a_proxy_refuses_holds_nothing_up(phone, satchel):
    phone.page.route("**/api/v1/pictures", lambda route: route.fulfill(status=413, content_type="text/html"))
    check_in(phone, "Hut")
    phone.status("1 not saved")
    phone.page.unroute("**/api/v1/pictures")
    phone.page.locator("#status").click()
    phone.press("Try again")
    wait_for(lambda: phone.page.wait_for_timeout(50) or "picture" in satchel.json("checkins")[0])


def test_changes_outlast_tabs_and_sign_ins_and_stay_their_users(phone, satchel, server, gateway, episodes):
    satchel.run("user", "add", "ada", stdin=PASSWORD)
    satchel.run("add", "https://feeds.example/show.xml", "--user", "ada")
    for item in episodes[1:]:
        phone.keep(f"/items/{item}")
    phone.verdict("Ready to leave")
    server.stop()
    first, second = phone.page, phone.context.new_page()
    for phone.page, item in [(first, episodes[1]), (second, episodes[2])]:
        phone.page.goto(f"/items/{item}")
        phone.tag("Mine")
    first.close()
    phone.status("Offline · 2 waiting")

    satchel.run("user", "password", "owner", stdin=PASSWORD)
    server.start()
    phone.status("Sign in again · 2 waiting")
    phone.page.locator("#status").click()
    phone.page.wait_for_url("**/sign-in*")
    phone.sign_in("ada")
    phone.verdict("Nothing is kept yet")
    assert satchel.json("tags") == satchel.json("tags", "--user", "ada") == []
    phone.go("Settings")
    phone.press("Sign out")
    phone.page.wait_for_url("/sign-in")
    phone.sign_in()
    wait_for(lambda: satchel.json("tags") == [{"name": "Mine", "count": 2}])


def test_a_correction_made_offline_holds_only_what_was_changed(phone, satchel, server, episodes):
    place = satchel.json("checkin", "Den", "--rating", "7.5", "--private")
    phone.keep(f"/items/{episodes[1]}")
    phone.verdict("Ready to leave")
    phone.page.goto("about:blank")
    server.change(type="correct", item=place["id"], rating=3)
    server.stop()
    phone.page.goto(f"/places/{place['id']}/edit")
    expect(phone.page.get_by_label("Rating")).to_have_value("7.5")
    phone.page.get_by_label("Who sees it").select_option("Everyone here")
    phone.press("Save")
    phone.status("Offline · 1 waiting")
    server.start()
    wait_for(lambda: not satchel.json("checkins")[0].get("private"))
    assert satchel.json("checkins")[0]["rating"] == 3


def test_a_rejected_change_is_shown_and_signing_out_warns_and_clears(phone, satchel, server, episodes):
    satchel.run("user", "add", "ada", stdin=PASSWORD)
    place = satchel.json("checkin", "Den", "--user", "ada")["id"]
    phone.keep(f"/items/{episodes[1]}")
    phone.verdict("Ready to leave")
    server.stop()
    phone.page.goto(f"/places/{place}/edit")
    phone.page.get_by_role("textbox", name="Note").fill("Worth keeping")
    phone.press("Save")
    phone.status("Offline · 1 waiting")
    satchel.run("user", "remove", "ada")
    server.start()
    phone.status("1 not saved")
    phone.page.reload()
    phone.page.locator("#status").click()
    expect(phone.page.get_by_role("region", name="Changes")).to_contain_text(
        re.compile("Worth keeping.*Not saved: no item")
    )

    phone.go("Settings")
    warnings = []
    phone.page.on("dialog", lambda dialog: (warnings.append(dialog.message), dialog.accept()))
    phone.press("Sign out")
    phone.page.wait_for_url("/sign-in")
    assert "1 change has not reached Satchel" in warnings[0]
    left = "Promise.all([indexedDB.databases(), caches.has('satchel-pack'), localStorage.getItem('satchel:user')])"
    assert phone.page.evaluate(left) == [[], False, None]
    server.stop()
    phone.page.goto("/")
    expect(phone.page.locator("main")).to_contain_text("Sign in when Satchel can be reached")


def test_an_older_position_loses_and_the_jump_can_be_undone(phone, server, gateway, episodes):
    phone.keep(f"/items/{episodes[0]}")
    phone.verdict("Ready to leave")
    gateway.is_silent = True
    phone.page.goto("/")
    phone.press("Play Episode 1")
    phone.press("Open the player")
    phone.press("Pause", phone.page.locator("#player"))
    phone.page.locator("#player [name=position]").fill("600")
    phone.press("Close the player")
    phone.status("Offline · 1 waiting")
    server.change(type="position", item=episodes[0], seconds=90)
    gateway.is_silent = False
    expect(phone.page.locator("#toast")).to_contain_text("Another device moved on to 1:30")
    assert server.json(f"items/{episodes[0]}")["positionSeconds"] == 90
    phone.press("Undo")
    wait_for(lambda: server.json(f"items/{episodes[0]}")["positionSeconds"] == 600)


def test_a_new_version_takes_over_without_breaking_an_open_page(phone, satchel, server, gateway, tmp_path):
    (tmp_path / "a.epub").write_bytes(epub())
    book = satchel.json("add", tmp_path / "a.epub")[0]["id"]
    phone.keep(f"/items/{book}")
    phone.verdict("Ready to leave")
    old, version = phone.page, phone.page.locator("html").get_attribute("data-version")
    gateway.loses = is_sending
    old.goto(f"/items/{book}")
    phone.press("Add to Favorite")

    gateway.renames = {version.encode(): b"NEWERAPP"}
    phone.page = phone.context.new_page()
    phone.page.goto("/device")
    expect(phone.page.locator("html")).to_have_attribute("data-version", "NEWERAPP")
    phone.verdict("Ready to leave")
    phone.status("1 waiting")
    server.stop()
    old.bring_to_front()
    old.locator("#nav").get_by_role("link", name="Home").click()
    old.get_by_role("link", name="Read Moths").click()
    expect(old.locator(".chapter")).to_contain_text("Chapter 1")
    old.close()
    wait_for(phone.has_changed_workers)
    phone.page.reload()
    expect(phone.page.locator("html")).to_have_attribute("data-version", "NEWERAPP")
    wait_for(lambda: sorted(phone.page.evaluate("caches.keys()")) == ["satchel-app-NEWERAPP", "satchel-pack"])


def test_it_installs_and_takes_a_shared_link(phone, outside, episodes):
    phone.verdict("Nothing is kept yet")
    tools = phone.context.new_cdp_session(phone.page)
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    target = json.loads(tools.send("Page.getAppManifest")["data"])["share_target"]
    phone.page.goto(f"{target['action']}?{target['params']['text']}=Listen: https://feeds.example/show.xml")
    phone.press("Add this link")
    expect(phone.page.locator("h1")).to_have_text("Night Garden")


def test_a_plain_address_says_what_it_lacks(phones, gateway):
    phone = phones(gateway.origin.replace("127.0.0.1", "nas.test"), ["--host-resolver-rules=MAP nas.test 127.0.0.1"])
    phone.verdict("only over HTTPS")
    phone.page.get_by_role("link", name="Set up HTTPS").click()
    expect(phone.page.locator("pre").first).to_contain_text("https://nas.test {")


def test_three_devices_on_bad_connections_end_up_agreeing(phones, server, gateway, episodes):
    dice, devices = random.Random(7), [phones() for _ in range(3)]
    for item in episodes:
        server.change(type="queue", item=item)
    gateway.loses = lambda request: is_sending(request) and random.random() < 0.5
    call = """([file, name, ...values]) =>
      import(`/assets/${document.documentElement.dataset.version}/${file}.js`).then((it) => it[name](...values))"""
    expected = {item: {"tags": set(), "seconds": None} for item in episodes}
    for step in range(45):
        device, item, tag = dice.choice(devices), dice.choice(episodes), dice.choice("ABC")
        if dice.random() < 0.3:
            device.context.set_offline(dice.random() < 0.6)
        kind = dice.choice(["tag", "tag", "untag", "position"])
        device.page.evaluate(call, ["changes", "submit", {"type": kind, "item": item, "tag": tag, "seconds": step}])
        state = expected[item]
        state["tags"] = {"tag": state["tags"] | {tag}, "untag": state["tags"] - {tag}}.get(kind, state["tags"])
        state["seconds"] = step if kind == "position" else state["seconds"]
    gateway.loses = lambda request: False

    def summary(items):
        return {it["id"]: {"tags": set(it.get("tags", [])), "seconds": it.get("positionSeconds")} for it in items}

    for device in devices:
        device.context.set_offline(False)
    for device in devices:
        wait_for(
            lambda it=device: summary(it.page.evaluate(call, ["offline/answers", "localLibrary"])["items"]) == expected,
            40,
        )
    wait_for(lambda: summary(server.json("items?kind=episode")["items"]) == expected)


def test_a_wrong_clock_is_corrected(phone):
    """The last contact was at 4,000 s, and it is now 9,000 s."""
    script = """async ([error, seen, at, errorNow, now]) => {
      const { trueTimes } = await import(`/assets/${document.documentElement.dataset.version}/offline/times.js`);
      return Date.parse(trueTimes([{ at: new Date(at).toISOString(), clock: { error, seen } }], errorNow, now)[0]);
    }"""
    start = 1_800_000_000
    for known_error, made_at, error_now, true_time in [
        (3600, 1000, 3600, 4600),  # slow throughout
        (3600, 1000, 0, 4600),  # slow, and put right when the connection returned
        (0, 5000 - WEEK, WEEK, 5000),  # set back while away
        (0, 5000 + WEEK, -WEEK, 5000),  # set forward while away
        (0, 5000 - WEEK, 0, 4000),  # wrong only in between, so all that is known is the last contact
    ]:
        values = [known_error, start + 4000, start + made_at, error_now, start + 9000 - error_now]
        assert phone.page.evaluate(script, [value * 1000 for value in values]) == (start + true_time) * 1000
