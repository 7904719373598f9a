"""Installing the web app, and replacing it with a new version."""

import json
import threading

from books import epub
from driver import wait_for
from gateway import is_sending
from playwright.sync_api import expect
from visitor import in_book

IS_PACKING = "navigator.locks.query().then(({ held }) => held.some(({ name }) => name.startsWith('satchel:')))"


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
    phone.let_new_worker_take_over()
    server.stop()
    old.bring_to_front()
    old.locator("#nav").get_by_role("link", name="Home").click()
    old.get_by_role("link", name="Read Moths").click()
    expect(in_book(old)).to_contain_text("Chapter 1")
    old.close()
    phone.page.reload()
    expect(phone.page.locator("html")).to_have_attribute("data-version", "NEWERAPP")
    kept = {"satchel-app-NEWERAPP", "satchel-pack", "satchel-pages"}
    wait_for(lambda: set(phone.page.evaluate("caches.keys()")) == kept)


def test_the_device_screen_hears_when_a_new_version_has_been_stored(phone, gateway):
    phone.verdict("Nothing is kept yet")
    version = phone.page.locator("html").get_attribute("data-version")
    gateway.renames = {version.encode(): b"NEWERAPP"}
    may_install = threading.Event()
    gateway.loses = lambda request: request.startswith(b"GET /offline") and not may_install.wait(60)
    phone.page.reload()
    phone.verdict("The app itself is not stored yet")
    # No check is left whose end would draw the screen again.
    wait_for(lambda: phone.call("offline/packer", "isChecked") and not phone.page.evaluate(IS_PACKING))
    may_install.set()
    phone.verdict("Nothing is kept yet")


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
    phone.page.get_by_role("link", name="See what to do").click()
    expect(phone.page.locator("main li").first).to_contain_text("make run HTTPS=1")
