"""A second person is invited, chooses Spanish, and is sent things."""

import re
from pathlib import Path

from books import epub
from driver import wait_for
from playwright.sync_api import expect
from server import PASSWORD
from untranslated import TextWatcher

WORDS = Path(__file__).parents[2] / "Words"


def english_with_another_spanish():
    catalog = (WORDS / "es.po").read_text()
    pairs = re.findall(r'^msgid "(.+)"\nmsgstr "(.+)"$', catalog, re.MULTILINE)
    return {english for english, _ in pairs} - {spanish for _, spanish in pairs}


def invite(owner, guest):
    owner.page.goto("/settings/users")
    owner.press("Invite someone")
    code = owner.page.locator("#invitation code").inner_text().partition("/invitation")[2]
    guest.context.clear_cookies()
    guest.page.goto(f"/invitation{code}")
    guest.page.get_by_label("Name that others see").fill("Ana <i>Luz</i>")
    guest.page.get_by_label("Name to sign in with").fill("ana")
    guest.page.get_by_label("Password").fill(PASSWORD)
    guest.press("Create my account")
    expect(guest.page.locator("h1")).to_have_text("Welcome to Satchel")


def send(owner, item):
    owner.page.goto(f"/items/{item}")
    owner.page.get_by_role("link", name="Share", exact=True).click()
    owner.press("Send")
    expect(owner.page.locator("[data-key=sent]")).to_contain_text("Sent to Ana <i>Luz</i>")


def household(phone):
    """What the device has stored of it."""
    return phone.call("browser/storage", "readValue", "household") or {}


def test_a_guest_is_sent_an_episode_and_lent_a_book(phones, server, episodes, add):
    owner, guest = phones(), phones()
    invite(owner, guest)
    server.change(type="position", item=episodes[0], seconds=754)
    send(owner, episodes[0])
    guest.page.goto("/shelves/inbox")
    expect(guest.page.locator("[data-key=received]")).to_contain_text("From owner · Night Garden · Starts at 12:34")
    guest.press("Subscribe and open")
    expect(guest.page).to_have_url(re.compile(f"/items/{episodes[0]}$"))
    expect(guest.page.locator("h1")).to_have_text("Episode 1")

    book = add(epub())
    send(owner, book)
    guest.page.goto("/")
    guest.press("Open")
    expect(guest.page).to_have_url(re.compile(f"/items/{book}$"))
    guest.read(book)
    owner.page.goto("/shares")
    expect(owner.page.locator("[data-key=sent]")).to_contain_text("Opened by Ana")
    owner.button("Take back").press("Enter")
    expect(owner.page.locator("[data-key=sent]")).to_have_count(0)
    expect(owner.page.get_by_role("status").filter(has_text="Taken back")).to_be_visible()
    expect(owner.page.locator("main")).to_be_focused()
    assert guest.page.goto(f"/items/{book}").status == 404


def test_a_user_who_chooses_spanish_meets_no_english_offline(phone, server, episodes):
    page = phone.page
    phone.verdict("Nothing is kept yet")
    page.goto("/settings")
    page.get_by_label("Language").select_option(label="Español")
    phone.press("Save")
    expect(page.locator("h1")).to_have_text("Ajustes")
    expect(page.locator("#nav")).to_contain_text("Biblioteca")
    page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => {})")
    wait_for(lambda: phone.worker_states()["coming"] in (None, "installed"))
    # The page that has just loaded keeps the English worker busy, and Chromium waits for that.
    phone.restart()
    page = phone.page
    page.goto("/device")
    phone.let_new_worker_take_over()

    watcher = TextWatcher(phone)
    server.change(type="tag", item=episodes[1], tag="Favorite")
    page.goto(f"/items/{episodes[1]}")
    page.locator(".keep").click()
    expect(page.locator("#toast span")).to_be_visible()
    page.goto("/device")
    expect(page.locator(".verdict.ready")).to_be_visible()

    server.stop()
    for path in ["/", "/library", "/search?q=moths", "/places", "/shelves/inbox", "/settings", f"/items/{episodes[1]}"]:
        page.goto(path)
        expect(page.locator("[data-drawn]")).to_be_visible()
        expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(page.locator(".tags .chip")).to_have_text(["Favorito", "Compartir"])
    assert {text.strip() for text in watcher.all()} & english_with_another_spanish() == set()


def test_what_is_shared_offline_is_sent_later_and_seen_offline(phones, satchel, server, episodes):
    owner, guest = phones(), phones()
    invite(owner, guest)
    server.change(type="position", item=episodes[0], seconds=754)
    owner.verdict("Nothing is kept yet")
    owner.wait_for_position(episodes[0], 754)
    wait_for(lambda: household(owner).get("people"))
    server.stop()
    owner.page.goto(f"/items/{episodes[0]}")
    owner.page.get_by_role("link", name="Share", exact=True).click()
    expect(owner.page.get_by_label("Send to")).to_have_text("Ana <i>Luz</i>")
    owner.press("Send")
    expect(owner.page.locator("#toast")).to_contain_text("It will be sent when Satchel is back.")

    server.start()
    wait_for(lambda: satchel.json("shares", "--user", "ana")["received"])
    expect(guest.page.locator("[data-key=received]")).to_be_visible()
    wait_for(lambda: household(guest).get("received"))
    guest.let_new_worker_take_over()
    server.stop()
    guest.page.goto("/shelves/inbox")
    expect(guest.page.locator("[data-drawn] [data-key=received]")).to_contain_text("Night Garden · Starts at 12:34")


def test_the_command_line_invites_names_and_shares(satchel, episodes):
    assert "/invitation?code=" in satchel.json("invite", "--at", "https://satchel.example")["url"]
    satchel.run("user", "add", "ana", stdin=PASSWORD)
    assert satchel.json("name", "Luz") == {"name": "owner", "displayName": "Luz"}
    share = satchel.json("share", episodes[0], "ana", "--from", "42")
    assert "Luz" in satchel.run("shares", "--user", "ana").stdout
    assert satchel.json("shares", "open", share["id"], "--user", "ana")["positionSeconds"] == 42

    share = satchel.json("share", episodes[1], "ana")
    satchel.run("shares", "remove", share["id"])
    assert satchel.json("shares", "--user", "ana") == {"received": [], "sent": []}
