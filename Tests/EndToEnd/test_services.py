"""Videos and photos, in the browser."""

import json

import pytest
from driver import wait_for
from outside import Reply
from playwright.sync_api import expect
from samples import APPLE, FEED, directory
from services import (
    CHANNEL,
    EMBED,
    KEY,
    OPENVERSE,
    PICTURE,
    UNSPLASH,
    YOUTUBE,
    as_json,
    list_photos,
    publish,
    youtube_error,
)
from visitor import at_both_widths

# Observers are told in the order in which they were made, so the app's own has had its turn before this one.
IS_LOADING_ONCE_SEEN = """(link) => new Promise((resolve) => {
  new IntersectionObserver(() => resolve(link.ariaBusy === "true" || !link.isConnected)).observe(link);
})"""


@pytest.fixture(autouse=True)
def keys(server, outside):
    publish(outside)
    server.send("PATCH", "settings", json.dumps({"youtubeKey": KEY, "unsplashKey": KEY}))
    outside.log.clear()


def search(visitor, text):
    visitor.page.get_by_role("searchbox").fill(text)
    visitor.page.keyboard.press("Enter")


def test_videos_are_searched_paged_saved_and_watched(visitor, outside, server):
    page, titles = visitor.page, visitor.page.locator("main .title")
    visitor.go("Search")
    visitor.press("Videos")
    expect(page.locator("[data-allowance]")).to_have_text("0 of 100 searches used today")
    search(visitor, "moths")
    expect(visitor.row("Video 0")).to_contain_text("21:03")
    visitor.assert_fits()
    page.get_by_text("Show more").scroll_into_view_if_needed()
    assert not page.get_by_text("Show more").evaluate(IS_LOADING_ONCE_SEEN)
    expect(titles).to_have_count(40)
    page.get_by_text("Show more").click()
    expect(titles).to_have_text([f"Video {number}" for number in range(60)])
    expect(page.locator("[data-allowance]")).to_have_text("2 of 100 searches used today")

    visitor.press("Save Video 0")
    expect(page.frame_locator("iframe").locator("p")).to_have_text("The player")
    visitor.press("Mark as watched")
    expect(visitor.button("Mark as unwatched")).to_be_visible()
    assert [request.headers["Referer"] for request in outside.requests(EMBED)] == [server.origin + "/"]
    page.go_back()
    expect(visitor.row("Video 0")).to_contain_text("Saved")
    assert len(outside.requests("/v3/search")) == 2
    assert KEY not in page.content() + server.output.read_text()


def test_a_channel_is_followed_by_its_link_and_its_shorts_left_out(visitor, outside):
    entries = "".join(
        f"<entry><yt:videoId>{id}</yt:videoId><title>{title}</title><link href='https://www.youtube.com/{path}{id}'/></entry>"
        for id, title, path in [("video000001", "A long one", "watch?v="), ("video000002", "A Short", "shorts/")]
    )
    feed = f"<feed><yt:channelId>{CHANNEL}</yt:channelId><title>Moth TV</title>{entries}</feed>"
    outside["https://www.youtube.com/feeds/videos.xml"] = Reply(feed.encode())
    visitor.go("Search")
    search(visitor, f"youtube.com/channel/{CHANNEL}")
    visitor.unfold("About and settings")
    visitor.press("Leave out Shorts")
    expect(visitor.page.locator("main .title")).to_have_text(["A long one"])


@at_both_widths
def test_photos_page_as_they_are_scrolled_and_nothing_moves_as_they_load(visitor, outside):
    page, tiles = visitor.page, visitor.page.locator(".grid > li > a")
    slow = outside["https://images.unsplash.com/picture"] = Reply(PICTURE.body, stall_after=0)
    visitor.go("Search")
    visitor.press("Unsplash")
    expect(tiles.first.locator("rect")).to_have_attribute("fill", "#5E7285")
    boxes = [tile.bounding_box() for tile in tiles.all()[:12]]
    slow.release.set()
    expect(tiles.first.locator("img")).to_have_class("loaded")
    assert [tile.bounding_box() for tile in tiles.all()[:12]] == boxes
    assert boxes[0]["y"] == boxes[1]["y"]
    assert boxes[0]["height"] == pytest.approx(boxes[1]["height"], abs=1)

    wait_for(lambda: page.mouse.wheel(0, 5000) or tiles.count() == 90)
    search(visitor, "moth")
    expect(tiles.first.locator("img")).to_have_attribute("alt", "Moth 0")
    page.get_by_label("Colour").select_option("teal")
    page.wait_for_url("**color=teal*")
    assert outside.requests("color=teal")
    expect(page.locator("[data-allowance]")).to_have_text("41 of 50 requests left this hour")
    visitor.assert_fits()


def test_a_new_query_replaces_one_that_is_slow(visitor, outside):
    late = as_json({"results": []})
    late.stall_after = 0
    outside[UNSPLASH + "search/photos"] = lambda request: late if "slow" in request.url else list_photos(request)
    visitor.page.goto("/search/photos")
    search(visitor, "slow")
    wait_for(lambda: outside.requests("query=slow"))
    with visitor.expect_abort("q=slow"):
        search(visitor, "quick")
    late.release.set()
    expect(visitor.page.get_by_alt_text("Quick 0")).to_be_visible()


def test_a_photo_is_credited_saved_and_downloaded(visitor, outside):
    page = visitor.page
    page.goto("/search/photos?q=moth")
    page.get_by_alt_text("Moth 0").click()
    expect(page.get_by_role("region", name="Photographer")).to_contain_text("55 photos")
    credit = "https://unsplash.com/@lamp?utm_source=Satchel&utm_medium=referral"
    expect(page.locator(".by a").first).to_have_attribute("href", credit)
    assert outside.requests("/download") == []

    visitor.press("Save Moth 0")
    page.get_by_label("Add a tag").fill("wings")
    page.keyboard.press("Enter")
    expect(visitor.button("Remove the tag Wings")).to_be_visible()
    page.get_by_role("link", name="Download the original").click()
    assert "Chrome" in wait_for(lambda: outside.requests("/original?ixid=7&dl="))[0].headers["User-Agent"]
    assert len(outside.requests("/download")) == 2
    visitor.go("Library")
    expect(page.locator(".grid small")).to_have_text(["Lamp Studio on Unsplash"])


def test_services_wait_for_enter_and_one_failure_hides_nothing(visitor, outside):
    outside[APPLE] = directory(("Night Garden", FEED))
    outside[YOUTUBE + "search"] = youtube_error(403, "quotaExceeded")
    outside[OPENVERSE] = Reply(status=429)
    visitor.go("Search")
    visitor.page.keyboard.type("moths")
    expect(visitor.shelf("Apple Podcasts")).to_have_text(["Night Garden"])
    assert outside.requests(YOUTUBE) + outside.requests(UNSPLASH) == []
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.get_by_role("region", name="YouTube")).to_contain_text("quota of searches is spent")
    expect(visitor.page.get_by_role("region", name="Unsplash").locator(".grid > li")).to_have_count(8)


def test_each_failure_has_its_own_message(visitor, outside, server):
    throttled, garbled = Reply(status=429, headers={"Retry-After": 120}), Reply(b"<html>")
    failures = [
        ("videos", youtube_error(400, "keyInvalid"), "key is not valid"),
        ("videos", youtube_error(429, "rateLimitExceeded", "Search Queries per day"), "midnight Pacific"),
        ("photos", as_json({"errors": ["OAuth error"]}, 401), "key is not valid"),
        ("photos", Reply(b"Rate Limit Exceeded", 403), "this hour's limit"),
        *((source, throttled, "try again in 2 minutes") for source in ["videos", "photos"]),
        *((source, garbled, "not valid JSON") for source in ["videos", "photos"]),
    ]
    for source, reply, words in failures:
        outside[YOUTUBE + "search"] = outside[UNSPLASH + "search/photos"] = reply
        visitor.page.goto(f"/search/{source}?q=moths")
        expect(visitor.page.get_by_role("alert")).to_contain_text(words)
    publish(outside)
    visitor.page.get_by_text("Try again", exact=True).click()
    expect(visitor.page.get_by_alt_text("Moths 0")).to_be_visible()

    server.send("PATCH", "settings", json.dumps({"youtubeKey": None, "unsplashKey": None}))
    for tab, source in [("Videos", "videos"), ("Unsplash", "photos")]:
        visitor.press(tab)
        visitor.page.wait_for_url(f"**/{source}*")
        expect(visitor.page.get_by_role("link", name="Get a key")).to_be_visible()


def test_a_next_page_that_times_out_keeps_the_first(visitor, outside):
    visitor.page.goto("/search/videos?q=moths")
    outside[YOUTUBE + "search"] = Reply(b"{}", stall_after=0)
    visitor.page.get_by_text("Show more").click()
    expect(visitor.page.get_by_role("alert")).to_contain_text("timed out", timeout=40_000)
    publish(outside)
    visitor.page.get_by_text("Show more").click()
    expect(visitor.page.locator("main .title")).to_have_count(60)
    expect(visitor.page.get_by_role("alert")).to_have_count(0)
