"""The web app in another language than English."""

import pytest
from books import epub, pdf
from driver import wait_for
from playwright.sync_api import expect
from untranslated import TextWatcher


def test_scripts_speak_the_browsers_language_online_and_offline(phones, server, episodes):
    phone = phones()
    phone.verdict("Nothing is kept yet")
    # What was stored for offline use is English so far.
    phone.arguments = ["--accept-lang=en-XA"]
    phone.restart()
    page = phone.page
    page.goto(f"/items/{episodes[1]}")
    page.locator(".keep").click()
    expect(page.locator("#toast")).to_contain_text("⟦Áððéð ţó")
    page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => {})")
    phone.let_new_worker_take_over()
    page.goto("/device")
    expect(page.locator(".verdict.ready")).to_contain_text("⟦1 íţéɱ, ")

    server.stop()
    phone.restart()
    page = phone.page
    page.goto("/device")
    expect(page.locator("html")).to_have_attribute("lang", "en-XA")
    phone.status("⟦Óƒƒļíñé⟧")
    page.locator("[data-pack^=item]").click()
    expect(page.locator("#toast button")).to_have_text("⟦Úñðó⟧")


@pytest.fixture
def phone(phones):
    return phones(arguments=["--accept-lang=en-XA"])


@pytest.fixture
def watcher(phone):
    """The test fails if the phone shows a text that bypasses the catalog."""
    watcher = TextWatcher(phone)
    phone.page.goto("/device")
    yield watcher
    assert watcher.untranslated() == set(), "use the catalog, or add a name or sample to Cases/untranslated.txt"


@pytest.fixture
def books(satchel, tmp_path):
    (tmp_path / "a.epub").write_bytes(epub())
    (tmp_path / "b.pdf").write_bytes(pdf())
    return [book["id"] for book in satchel.json("add", tmp_path / "a.epub", tmp_path / "b.pdf")]


def click_for_toast(page, selector):
    page.locator("#toast").evaluate("toast => toast.replaceChildren()")
    page.locator(selector).first.click()
    expect(page.locator("#toast span")).to_be_visible()


def write_note(page):
    page.locator("header [data-read=note]").click()
    page.locator("dialog textarea").fill("Moths")
    page.locator("dialog[data-panel=note] .primary").click()
    expect(page.locator("[data-panel=notes] button")).to_be_visible()


def check_in(page):
    page.goto("/places/new")
    expect(page.locator("[name=position]").first).to_have_value("46.5, 8")
    page.locator("[name=title]").fill("Moths")
    page.locator("[data-category=cafe]").click()
    page.locator("[name=rating]").select_option(index=3)
    page.locator(".checkin [name=private]").select_option("true")
    page.locator(".submit button").click()
    expect(page.locator("main .title")).to_have_text("Moths")


def test_a_literal_is_found(phone, watcher):
    phone.call("browser/toast", "toast", "Saved")
    assert watcher.untranslated() == {"Saved"}
    watcher.texts.remove("Saved")


def test_toasts_and_the_player_use_the_catalog(phone, watcher, episodes):
    page = phone.page
    page.goto("/library?kind=episode")
    click_for_toast(page, "main button:has(.icon-queue)")
    page.locator(".select summary").click()
    click_for_toast(page, "#bulk [value=played]")
    page.locator("[data-select-all]").check()
    page.locator("#bulk [name=tag]").fill("Insects")
    click_for_toast(page, "#bulk [value=tag]")
    click_for_toast(page, "#bulk [value=untag]")

    page.goto(f"/items/{episodes[0]}")
    page.locator("main .play").click()
    wait_for(lambda: phone.audio("currentTime") > 0)
    page.locator("[data-do=open]").click()
    page.locator("#player [name=position]").fill("600")
    page.locator("#player [name=sleep]").select_option("5")
    expect(page.locator("[data-show=sleep]")).not_to_be_empty()
    page.locator("#player [data-do=next]").click()
    expect(page.locator("#player h2")).to_have_text("Episode 3")
    wait_for(lambda: 0 < phone.audio("currentTime") < 60)
    page.locator("#player [data-do=toggle]").click()
    page.locator("#player [data-do=next]").click()
    expect(page.locator("#player [data-show=error]")).not_to_be_empty()
    check_in(page)


def test_the_reader_uses_the_catalog(phone, watcher, books):
    page = phone.page
    for book in books:
        phone.read(book)
        page.locator("[data-read=contents]").click()
        expect(page.locator("[data-tab=contents]")).not_to_be_empty()
        page.keyboard.press("Escape")
        write_note(page)
        page.locator("[data-panel=notes] button").click()
        click_for_toast(page, "[data-read=delete]")
        page.locator("[data-read=find]").click()
        page.locator("[data-panel=find] input").fill("404")
        page.keyboard.press("Enter")
        expect(page.locator("[data-panel=find] [role=status]")).to_contain_text("404")


def test_the_offline_screens_use_the_catalog(phone, watcher, satchel, server, episodes, books):
    page = phone.page
    server.change(type="queue", item=episodes[2])
    server.change(type="position", item=episodes[1], seconds=20)
    for item in [episodes[1], books[0]]:
        page.goto(f"/items/{item}")
        click_for_toast(page, ".keep")
    page.goto("/device")
    expect(page.locator(".verdict.ready")).to_be_visible()
    show = satchel.json("show", episodes[1])["parent"]

    server.stop()
    lists = ["/", "/library", "/library?kind=show", "/library?tag=Insects", "/library?kind=video", "/places", "/more"]
    searches = ["/search", "/search?q=moths", "/search?q=404"]
    items = [f"/items/{item}" for item in [show, *episodes, *books]]
    for path in [*lists, *searches, *items, "/settings", "/settings/playback", "/shelves/inbox", "/playlists"]:
        page.goto(path)
        expect(page.locator("[data-drawn]")).to_be_visible()
    phone.read(books[0])
    write_note(page)
    check_in(page)
    page.locator("main .title").click()
    page.locator("main a[href$=edit]").click()
    expect(page.locator("[name=title]")).to_have_value("Moths")
    page.goto("/device")
    expect(page.locator("[data-key=changes]")).to_be_visible()
