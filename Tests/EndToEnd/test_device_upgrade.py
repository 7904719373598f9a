"""A device that the last release packed. `RELEASED_SATCHEL` names a build of that release."""

import os
import re

import pytest
from books import chapter, epub, pdf
from driver import BINARY, Satchel, wait_for
from playwright.sync_api import expect
from services import PHOTO

RELEASED = os.environ.get("RELEASED_SATCHEL")
pytestmark = pytest.mark.skipif(not RELEASED, reason="RELEASED_SATCHEL is not set")


@pytest.fixture
def satchel(tmp_path, outside):
    driver = Satchel(tmp_path / "home", outside)
    driver.binary = RELEASED
    yield driver
    driver.stop()


def test_its_pack_and_its_waiting_changes_outlast_the_upgrade(phone, satchel, server, gateway, episodes, tmp_path):
    (tmp_path / "a.epub").write_bytes(epub(chapters=[chapter(1), chapter(2)]))
    (tmp_path / "b.pdf").write_bytes(pdf())
    moths, guide = (book["id"] for book in satchel.json("add", tmp_path / "a.epub", tmp_path / "b.pdf"))
    for item in (episodes[0], moths, guide):
        phone.keep(f"/items/{item}")
    phone.verdict("3 items")
    phone.verdict("Ready to leave", timeout=90_000)
    old_version = phone.page.locator("html").get_attribute("data-version")

    server.stop()
    phone.restart()
    phone.page.goto(f"/items/{moths}")
    phone.tag("Read aloft")
    phone.check_in("Hut", PHOTO)
    phone.status(re.compile(r"Offline · \d waiting"))
    phone.close()

    satchel.binary = BINARY
    server.start()
    gateway.requests.clear()
    phone.restart()
    phone.page.goto("/device")
    expect(phone.page.locator("html")).not_to_have_attribute("data-version", old_version)
    phone.status(None)
    phone.let_new_worker_take_over()
    phone.page.reload()
    phone.verdict("Ready to leave", timeout=90_000)
    phone.verdict("3 items")
    assert server.json(f"items/{moths}")["tags"] == ["Insects", "Read aloft"]
    [hut] = satchel.json("checkins")
    assert server.send("GET", f"items/{hut['id']}/artwork").headers["Content-Type"] == "image/jpeg"
    assert [request for request in gateway.requests if re.search(r"/(file|media)[? ]", str(request))] == []

    server.stop()
    phone.restart()
    phone.page.goto(f"/items/{episodes[0]}")
    expect(phone.page.locator("html")).not_to_have_attribute("data-version", old_version)
    phone.press("Play Episode 1")
    wait_for(lambda: phone.audio("currentTime") > 0)
    phone.page.goto(f"/items/{moths}/read")
    expect(phone.in_book()).to_contain_text("Chapter 1")
    phone.page.goto(f"/items/{guide}/read")
    expect(phone.page.locator(".leaf").first).to_contain_text("Moths at dusk")
