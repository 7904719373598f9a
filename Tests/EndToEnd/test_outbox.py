"""Changes that wait on the device until the server has answered them."""

import random
import re

import pytest
from books import epub
from driver import wait_for
from gateway import is_sending
from playwright.sync_api import expect
from server import PASSWORD
from services import PHOTO


@pytest.mark.parametrize("is_drawn_here", [False, True])
def test_a_change_is_confirmed_once_and_not_again_at_each_load(phone, server, episodes, is_drawn_here):
    phone.verdict("Nothing is kept yet")
    phone.page.goto(f"/items/{episodes[1]}")
    server.stop()
    if is_drawn_here:
        phone.page.reload()
        expect(phone.page.locator("[data-drawn] h1")).to_have_text("Episode 2")
    phone.status("Offline")
    phone.press("Add to Favorite")
    expect(phone.page.locator("#toast")).to_have_text("Saved on this device")
    phone.page.reload()
    phone.status("Offline · 1 waiting")
    assert phone.page.locator("#toast").inner_text() == ""


def test_a_change_is_shown_although_it_was_made_before_the_connection_was_missed(phone, gateway, episodes):
    phone.verdict("Nothing is kept yet")
    # With no events, nothing but the change itself makes the page ask the server.
    phone.page.route("**/api/v1/events", lambda route: None)
    phone.page.goto(f"/items/{episodes[1]}")
    gateway.is_silent = True
    phone.press("Add to Favorite")
    phone.status("Offline · 1 waiting")
    expect(phone.button("Remove from Favorite")).to_be_visible()


def test_a_page_is_turned_without_a_notice_when_the_connection_goes(phone, server, add):
    book = add(epub())
    phone.keep(f"/items/{book}")
    phone.verdict("Ready to leave")
    phone.read(book)
    server.stop()
    expect(phone.page.locator("#status")).to_contain_text("Offline")
    phone.page.keyboard.press("ArrowRight")
    expect(phone.page.locator("#status")).to_contain_text("1 waiting")
    assert phone.page.locator("#toast").inner_text() == ""


@pytest.mark.parametrize("is_offline", [True, False])
def test_a_note_that_is_still_waiting_can_be_edited_and_keeps_its_photo(phone, satchel, server, tmp_path, is_offline):
    (tmp_path / "a.epub").write_bytes(epub())
    page, book = phone.page, satchel.json("add", tmp_path / "a.epub")[0]["id"]
    phone.keep(f"/items/{book}")
    phone.verdict("Ready to leave")
    if is_offline:
        server.stop()
    page.route("**/api/v1/changes", lambda route: route.fulfill(status=429))
    phone.read(book)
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
    phone.check_in("Hut", PHOTO)
    phone.status("1 not saved")
    phone.page.unroute("**/api/v1/pictures")
    phone.page.locator("#status").click()
    phone.press("Try again")
    wait_for(lambda: "picture" in satchel.json("checkins")[0])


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


def test_three_devices_on_bad_connections_end_up_agreeing(phones, server, gateway, episodes):
    dice = random.Random(7)
    # The gateway's threads draw from their own, so that the steps are the same in every run.
    losses = random.Random(8)
    devices = [phones() for _ in range(3)]
    for item in episodes:
        server.change(type="queue", item=item)
    gateway.loses = lambda request: is_sending(request) and losses.random() < 0.5
    expected = {item: {"tags": set(), "seconds": None} for item in episodes}
    for step in range(45):
        device, item, tag = dice.choice(devices), dice.choice(episodes), dice.choice("ABC")
        if dice.random() < 0.3:
            device.context.set_offline(dice.random() < 0.6)
        kind = dice.choice(["tag", "tag", "untag", "position"])
        device.call("changes/outbox", "submit", {"type": kind, "item": item, "tag": tag, "seconds": step})
        state = expected[item]
        state["tags"] = {"tag": state["tags"] | {tag}, "untag": state["tags"] - {tag}}.get(kind, state["tags"])
        state["seconds"] = step if kind == "position" else state["seconds"]
    gateway.loses = lambda request: False

    def summary(items):
        return {it["id"]: {"tags": set(it.get("tags", [])), "seconds": it.get("positionSeconds")} for it in items}

    for device in devices:
        device.context.set_offline(False)
    for device in devices:
        wait_for(lambda it=device: summary(it.known_items()) == expected, 40)
    wait_for(lambda: summary(server.json("items?kind=episode")["items"]) == expected)
