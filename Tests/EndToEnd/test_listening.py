"""Finding a show and listening to it, in the browser."""

import json

import pytest
from driver import wait_for
from outside import Reply
from playwright.sync_api import expect
from samples import APPLE, FEED, MEDIA, directory, episode, feed, silence
from visitor import Visitor, at_both_widths

EXTRAS = """<itunes:duration>600</itunes:duration>
    <podcast:chapters url="https://cdn.example/1.json" type="application/json+chapters"/>
    <podcast:transcript url="https://cdn.example/1.vtt" type="text/vtt"/>"""
CHAPTERS = {"chapters": [{"startTime": 0, "title": "Dusk"}, {"startTime": 200, "title": "Midnight"}]}


@pytest.fixture(autouse=True)
def show(outside):
    outside[APPLE] = directory(("Night Garden", FEED))
    outside[FEED] = feed(episode(1, notes="The moths arrive at 5:00.", more=EXTRAS), episode(2))
    outside[MEDIA] = outside["https://cdn.example/2.mp3"] = Reply(silence(600))
    outside["https://cdn.example/1.json"] = Reply(json.dumps(CHAPTERS).encode())
    outside["https://cdn.example/1.vtt"] = Reply(b"WEBVTT\n\n06:40.000 --> 06:45.000\nA hawk moth.")


@pytest.fixture
def playing(visitor, satchel):
    """The id of Episode 1, which is playing from its own page."""
    item = satchel.json("list", "--parent", satchel.json("add", FEED)[0]["id"])[1]["id"]
    visitor.page.goto(f"/items/{item}")
    visitor.page.locator("main .play").click()
    wait_for(lambda: visitor.audio("currentTime") > 0)
    return item


def is_near(visitor, seconds):
    return wait_for(lambda: seconds <= visitor.audio("currentTime") < seconds + 25)


@at_both_widths
def test_from_the_first_search_to_resuming(visitor, outside):
    page = visitor.page
    visitor.go("Search")
    expect(page.locator("#search input")).to_be_focused()
    page.keyboard.type("garden")
    page.locator("[data-key=podcasts] a.title").click()
    visitor.row("Episode 2").locator(".play").click()
    wait_for(lambda: visitor.audio("currentTime") > 0)

    page.locator(".toolbar").get_by_text("Subscribe").click()
    expect(visitor.button("Pause Episode 2", page.locator("[data-item]"))).to_be_visible()
    visitor.press("Download", visitor.row("Episode 1"))
    expect(visitor.button("On this device. Remove the download")).to_be_visible()
    outside[MEDIA] = Reply(status=404)
    visitor.row("Episode 1").locator(".play").click()
    wait_for(lambda: visitor.audio("currentSrc").endswith("/file") and visitor.audio("currentTime") > 0)

    visitor.press("Forward 30 seconds")
    for section in ["Library", "Downloads", "Settings", "Home"]:
        visitor.go(section)
        visitor.assert_fits()
    assert not visitor.audio("paused")
    expect(visitor.shelf("Continue").first).to_have_text("Episode 1")

    page.reload()
    visitor.press("Play", page.locator("#mini"))
    assert is_near(visitor, 30)


def test_another_device_takes_up_where_this_one_stopped(visitor, playing, browser, server):
    visitor.page.get_by_role("link", name="5:00").click()
    visitor.press("Pause", visitor.page.locator("#mini"))
    wait_for(lambda: server.json(f"items/{playing}").get("positionSeconds", 0) >= 300)

    other = Visitor(browser, server, width=800)
    other.page.goto(f"/items/{playing}")
    other.sign_in()
    other.page.locator("main .play").click()
    assert is_near(other, 300)
    other.page.context.close()


@at_both_widths
def test_chapters_transcript_speed_and_keys(visitor, playing):
    page, player = visitor.page, visitor.page.locator("#player")
    visitor.press("Open the player")
    visitor.press("Chapters", player)
    player.get_by_text("Midnight").click()
    assert is_near(visitor, 200)
    player.get_by_text("Transcript").click()
    player.get_by_text("A hawk moth.").click()
    assert is_near(visitor, 400)
    player.get_by_label("Speed", exact=True).select_option("1.5")
    visitor.press("Close the player")

    page.locator("h1").click()
    for key in ["]", "Space", "ArrowRight"]:
        page.keyboard.press(key)
    assert (visitor.audio("playbackRate"), visitor.audio("paused")) == (1.6, True)
    assert is_near(visitor, 430)
    assert page.evaluate("navigator.mediaSession.metadata.title") == "Episode 1"


@pytest.mark.parametrize("sleep", ["", "end"])
def test_the_end_marks_it_played_and_plays_the_queue_unless_asleep(visitor, playing, server, sleep):
    visitor.page.get_by_role("link", name="Night Garden").first.click()
    visitor.press("Add to Up next", visitor.row("Episode 2"))
    expect(visitor.button("Remove from Up next")).to_be_visible()
    visitor.press("Open the player")
    visitor.page.get_by_label("Sleep timer").select_option(sleep)
    visitor.page.locator("#player").get_by_label("Position").fill("599")
    wait_for(lambda: server.json(f"items/{playing}").get("played"))
    expect(visitor.page.locator("#player h2")).to_have_text("Episode 1" if sleep else "Episode 2")
    assert visitor.audio("paused") == bool(sleep)


def test_the_sleep_timer_pauses(visitor, playing):
    visitor.press("Open the player")
    visitor.page.get_by_label("Sleep timer").select_option("15")
    visitor.page.clock.set_system_time(visitor.page.evaluate("Date.now()") / 1000 + 15 * 60)
    assert wait_for(lambda: visitor.audio("paused"))


def test_the_samples_play_with_no_connection(visitor, outside):
    visitor.press("Add the samples")
    visitor.page.locator(".rows .play").first.click()
    wait_for(lambda: visitor.audio("currentTime") > 0)
    assert outside.requests("example") == []


def test_space_pauses_after_a_click_and_another_tab_pauses_this_one(visitor, playing):
    visitor.press("Add to Favorite")
    visitor.page.keyboard.press("Space")
    assert visitor.audio("paused")
    visitor.page.keyboard.press("Space")
    assert not visitor.audio("paused")

    other = visitor.page.context.new_page()
    other.goto(f"/items/{playing}")
    other.locator("main .play").click()
    assert wait_for(lambda: visitor.audio("paused"))


def test_the_queue_goes_on_past_what_was_skipped_and_after_the_server_was_away(visitor, satchel, outside, server):
    for number in [3, 4]:
        outside[f"https://cdn.example/{number}.mp3"] = Reply(silence(600))
    show = satchel.subscribe(*map(episode, range(1, 5)))[0]["parent"]
    page, title = visitor.page, visitor.page.locator("#player h2")
    page.goto(f"/items/{show}")
    for number in range(1, 5):
        visitor.press("Add to Up next", visitor.row(f"Episode {number}"))
        expect(visitor.button("Remove from Up next")).to_have_count(number)
    visitor.row("Episode 1").locator(".play").click()
    page.keyboard.press("n")
    expect(title).to_have_text("Episode 2")
    visitor.press("Mark as played", visitor.row("Episode 2"))
    expect(title).to_have_text("Episode 3")

    wait_for(lambda: visitor.audio("currentTime") > 0)
    server.stop()
    visitor.audio("currentTime = 599.5")
    wait_for(lambda: visitor.audio("ended"))
    server.start()
    expect(title).to_have_text("Episode 4")
    visitor.errors[:] = [error for error in visitor.errors if "net::ERR_" not in error]


def test_a_skip_is_kept_if_the_position_is_saved_while_the_queue_is_fetched(visitor, satchel, server):
    second, first = satchel.subscribe(episode(2), episode(1))
    server.change(item=second["id"], type="queue")
    page = visitor.page
    page.goto(f"/items/{first['parent']}")
    visitor.row("Episode 1").locator(".play").click()
    wait_for(lambda: visitor.audio("currentTime") > 0)
    page.evaluate("""["n", "ArrowRight"].forEach((key) =>
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))""")
    expect(page.locator("#player h2")).to_have_text("Episode 2")
