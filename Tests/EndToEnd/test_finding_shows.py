"""The library of shows, the Podcasts tab, and a setting that saves itself."""

from driver import wait_for
from playwright.sync_api import expect
from samples import APPLE, FEED, directory, episode, feed


def test_shows_are_sorted_and_filtered_while_typing(visitor, satchel, outside):
    for title, numbers in {"Zebra hour": [1, 2, 3], "Moths": [9], "Éclairs": [4, 5]}.items():
        outside[f"{FEED}?{numbers[0]}"] = feed(*map(episode, numbers), title=title)
        satchel.run("add", f"{FEED}?{numbers[0]}")
    page = visitor.page
    visitor.go("Library")
    expect(page.locator(".tiles b")).to_have_text(["Moths", "Éclairs", "Zebra hour"])
    page.get_by_label("Order").select_option("Most unplayed")
    expect(page.locator(".badge")).to_have_text(["3", "2", "1"])
    page.get_by_label("Filter by title").press_sequentially("ecl")
    expect(page.locator(".tiles b")).to_have_text(["Éclairs"])
    expect(page.get_by_label("Filter by title")).to_be_focused()


def test_an_episode_opens_from_the_podcasts_tab_before_subscribing(visitor, outside):
    outside[APPLE] = directory(("Night Garden", FEED))
    outside[FEED] = feed(episode(1, notes="All about the <b>trap</b>"), episode(2))
    visitor.page.goto("/search?q=garden")
    visitor.press("Podcasts")
    visitor.page.wait_for_url("/search/podcasts?q=garden")
    visitor.page.get_by_role("link", name="Night Garden").click()
    visitor.page.get_by_role("link", name="Episode 1").click()
    expect(visitor.page.locator("main .notes")).to_have_text("All about the trap")


def test_a_hit_in_the_notes_is_quoted(visitor, satchel):
    satchel.subscribe(episode(1, notes="We light a <i>lantern</i> at dusk"))
    visitor.page.goto("/search?q=lantern&in=library")
    expect(visitor.row("Episode 1").locator("mark")).to_have_text("lantern")


def test_a_setting_is_saved_when_it_changes(visitor, server):
    visitor.open_settings("Services and addresses")
    visitor.page.get_by_label("Apple Podcasts country").fill("DE")
    visitor.page.keyboard.press("Tab")
    wait_for(lambda: server.json("settings")["country"].get("value", "").upper() == "DE")
