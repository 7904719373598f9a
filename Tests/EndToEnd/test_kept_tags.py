"""Keeping a tag on the device: what that packs, and what happens when the tag changes."""

import json

import pytest
from outside import Reply
from playwright.sync_api import expect
from samples import episode, silence


def copied_parts(gateway):
    return sum(b"/file " in request and request.startswith(b"GET") for request in gateway.requests)


def rename(server, old, new):
    assert server.send("PUT", f"tags/{old}", json.dumps({"name": new})).status == 204


@pytest.fixture
def trip(phone, server, episodes):
    """Episode 2 is packed, because it has the kept tag Trip."""
    server.change(type="tag", item=episodes[1], tag="trip")
    phone.keep("/library?tag=trip")
    phone.verdict("Ready to leave")


def test_a_tagged_show_gives_its_newest_unplayed_episodes(phone, satchel, server, outside):
    outside["https://cdn.example/*"] = Reply(silence(10))
    newest = satchel.subscribe(*map(episode, range(1, 6)))[0]
    server.change(type="played", item=newest["id"])
    server.change(type="tag", item=newest["parent"], tag="trip")
    phone.keep("/library?tag=trip")
    phone.verdict("Ready to leave")
    assert phone.shelf("Kept here").all_inner_texts() == ["Episode 4", "Episode 3", "Episode 2"]

    phone.page.get_by_label("From each show with a kept tag").select_option("1")
    expect(phone.shelf("Kept here")).to_have_text(["Episode 4"])
    server.change(type="played", item=phone.row("Episode 4").get_attribute("data-item"))
    expect(phone.shelf("Kept here")).to_have_text(["Episode 3"])
    phone.verdict("Ready to leave")


def test_a_rule_that_finds_nothing_is_named(phone, server, episodes):
    server.change(type="tag", item=episodes[2], tag="heard")
    server.change(type="played", item=episodes[2])
    phone.keep(f"/items/{episodes[1]}")
    phone.keep("/library?tag=heard")
    phone.verdict("The tag “Heard” has no books, photos or unplayed episodes")
    phone.verdict("Partly ready")
    phone.press("Stop keeping Heard")
    phone.verdict("Ready to leave")


def test_the_rule_follows_a_rename_made_here(phone, gateway, trip):
    phone.page.goto("/library?tag=trip")
    phone.unfold("Rename or merge")
    phone.page.get_by_label("New name").fill("holiday")
    phone.press("Rename")
    phone.page.wait_for_url("**tag=Holiday")
    expect(phone.button("Keep on this device")).to_have_attribute("aria-pressed", "true")
    phone.verdict("Ready to leave")
    expect(phone.button("Stop keeping Trip")).to_have_count(0)
    assert copied_parts(gateway) == 1


def test_the_rule_follows_a_merge_made_while_the_device_was_away(phone, server, gateway, episodes, trip):
    phone.close()
    server.change(type="tag", item=episodes[2], tag="holiday")
    rename(server, "trip", "summer")
    rename(server, "summer", "holiday")
    phone.restart()
    phone.page.goto("/device")
    expect(phone.button("Stop keeping Holiday")).to_be_visible()
    expect(phone.shelf("Kept here")).to_have_text(["Episode 3", "Episode 2"])
    phone.verdict("Ready to leave")
    assert copied_parts(gateway) == 2


def test_a_rename_is_followed_although_the_old_name_was_used_offline(phone, server, gateway, episodes, trip):
    phone.keep(f"/items/{episodes[2]}")
    phone.verdict("2 items")
    phone.verdict("Ready to leave")
    gateway.is_silent = True
    phone.page.goto(f"/items/{episodes[2]}")
    rename(server, "trip", "holiday")
    phone.tag("Trip")
    gateway.is_silent = False
    phone.status(None)
    phone.go("On this device")
    expect(phone.page.get_by_role("region", name="Rules").locator(".chip")).to_have_text(["Trip", "Holiday"])
    phone.verdict("Ready to leave")
    assert copied_parts(gateway) == 2


def test_the_copies_of_a_vanished_tag_stay_until_it_is_no_longer_kept(phone, server, gateway, episodes, trip):
    server.change(type="untag", item=episodes[1], tag="trip")
    phone.verdict("Nothing has the tag “Trip” any more")
    phone.page.reload()
    phone.verdict("Nothing has the tag “Trip” any more")
    expect(phone.row("Episode 2")).to_contain_text("Ready")
    assert copied_parts(gateway) == 1
    phone.press("Stop keeping Trip")
    phone.verdict("Nothing is kept yet")
    expect(phone.page.get_by_role("region", name="Rules")).to_contain_text("0 B used")
