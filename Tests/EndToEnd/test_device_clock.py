"""A device whose clock ran ahead for a moment."""

import time
from datetime import UTC, datetime

from driver import wait_for
from phone import WEEK
from playwright.sync_api import expect


def test_what_was_queued_while_the_clock_was_ahead_does_not_stay_last(phone, server, episodes):
    for item in episodes[1:]:
        phone.keep(f"/items/{item}")
    phone.verdict("Ready to leave")
    server.stop()
    for item, clock_error in [(episodes[1], WEEK), (episodes[2], 0)]:
        phone.restart(clock_error)
        phone.page.goto(f"/items/{item}")
        phone.press("Add to Up next")
        expect(phone.button("Remove from Up next")).to_be_visible()
    phone.go("Home")
    expect(phone.shelf("Up next")).to_have_text(["Episode 2", "Episode 3"])


def test_what_is_heard_of_while_the_clock_is_ahead_is_dated_by_the_server(phone, server, episodes):
    for item in episodes[1:]:
        phone.keep(f"/items/{item}")
    phone.verdict("Ready to leave")
    phone.restart(clock_error=WEEK)
    phone.page.goto("/device")
    phone.verdict("Ready to leave")
    checked = phone.page.locator(".verdict time").get_attribute("datetime")
    assert datetime.fromisoformat(checked) <= datetime.now(UTC)

    server.change(type="position", item=episodes[1], seconds=20)
    known = wait_for(lambda: [it for it in phone.known_items() if it.get("positionSeconds") == 20])
    assert known[0]["usedAt"] / 1000 <= time.time()
