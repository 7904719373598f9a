"""Sorting new episodes with one finger, and playlists."""

import pytest
from driver import wait_for
from outside import Reply
from playwright.sync_api import expect
from samples import FEED, episode, feed, silence


@pytest.fixture
def inbox(satchel, outside):
    """Episodes 2 to 61 are new, and each lasts as many minutes as its number."""
    outside["https://cdn.example/*"] = Reply(silence(60))
    satchel.subscribe(episode(1))
    lengths = {number: f"<itunes:duration>{number * 60}</itunes:duration>" for number in range(1, 62)}
    outside[FEED] = feed(*(episode(number, more=more) for number, more in lengths.items()))
    satchel.run("refresh")


def titles(server, query):
    return [item["title"] for item in server.json(f"items?{query}&limit=100")["items"]]


class Finger:
    def __init__(self, visitor, title):
        self.tools = visitor.page.context.new_cdp_session(visitor.page)
        visitor.row(title).scroll_into_view_if_needed()
        self.y = visitor.row(title).bounding_box()["y"] + 30
        self.touch("touchStart", 195)

    def touch(self, kind, x=None):
        points = [] if x is None else [{"x": x, "y": self.y}]
        self.tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def swipe(self, distance):
        for step in range(1, 6):
            self.touch("touchMove", 195 + distance * step / 5)
        self.touch("touchEnd")


def test_swipes_a_long_press_and_undoing_them_all(visitor, inbox, server):
    page = visitor.page
    page.goto("/shelves/inbox")
    expect(page.locator(".totals p")).to_have_text("60 episodes · 31 hr 30 min")
    expect(visitor.row("Episode 61")).to_contain_text("Notes on moths")
    Finger(visitor, "Episode 61").swipe(140)
    expect(visitor.row("Episode 61")).to_have_count(0)
    Finger(visitor, "Episode 60").swipe(-140)
    expect(visitor.row("Episode 60")).to_have_count(0)
    Finger(visitor, "Episode 58").swipe(40)
    finger = Finger(visitor, "Episode 59")
    expect(page.locator("#sheet")).to_be_visible()
    finger.touch("touchEnd")
    visitor.press("Play next")
    expect(page.locator("#toast")).to_contain_text("First in Up next")
    assert titles(server, "shelf=queue") == ["Episode 59", "Episode 61"]

    for count in [58, 59, 60]:
        visitor.press("Undo")
        expect(page.locator(".totals p")).to_contain_text(f"{count} episodes")
    assert titles(server, "shelf=queue") == []


def test_dismiss_all_takes_every_page_that_the_filter_lets_through(visitor, inbox, server):
    visitor.page.goto("/shelves/inbox")
    visitor.page.get_by_label("Length").select_option("Up to 1 hr")
    expect(visitor.page.locator(".totals p")).to_contain_text("59 episodes")
    visitor.press("Dismiss all")
    expect(visitor.page.locator(".empty")).to_be_visible()
    assert titles(server, "shelf=inbox") == ["Episode 61"]


def test_the_focus_goes_to_the_next_row_and_a_reload_keeps_the_place(visitor, inbox):
    page = visitor.page
    page.goto("/shelves/inbox")
    visitor.button("Dismiss", visitor.row("Episode 61")).press("Enter")
    expect(visitor.button("Dismiss", visitor.row("Episode 60"))).to_be_focused()
    visitor.row("Episode 20").scroll_into_view_if_needed()
    visitor.row("Episode 2").scroll_into_view_if_needed()
    page.reload()
    expect(visitor.row("Episode 2")).to_be_in_viewport()


def test_the_inbox_is_sorted_with_no_connection(phone, inbox, server):
    phone.page.reload()
    phone.verdict("Nothing is kept yet")
    wait_for(lambda: len(phone.known_items()) == 60)
    server.stop()
    phone.page.evaluate("dispatchEvent(new Event('offline'))")
    phone.status("Offline")
    phone.go("Up next")
    phone.page.get_by_role("link", name="Inbox").click()
    expect(phone.row("Episode 30")).to_contain_text("30 min · Not here")
    phone.press("Add to Up next", phone.row("Episode 61"))
    phone.page.get_by_label("Length").select_option("Up to 15 min")
    expect(phone.page.locator(".totals p")).to_contain_text("14 episodes")
    phone.press("Dismiss all")
    expect(phone.page.locator(".empty")).to_be_visible()
    phone.open_settings("Playback")
    server.start()
    phone.status("")
    assert titles(server, "shelf=queue") == ["Episode 61"]
    assert len(titles(server, "shelf=inbox")) == 45


def test_a_playlist_by_rule_is_edited_and_played_through(visitor, inbox):
    page = visitor.page
    page.goto("/playlists")
    page.get_by_label("Name").fill("Short <b>")
    visitor.press("By rule")
    page.get_by_label("Filter by title").fill("day")
    expect(page.get_by_label("Night Garden")).to_be_hidden()
    page.get_by_label("Filter by title").fill("gar")
    page.get_by_label("Night Garden").check()
    page.get_by_label("At most").select_option("5 min")
    page.get_by_label("Order of episodes").select_option("Oldest first")
    expect(page.locator("main .title")).to_have_text([f"Episode {number}" for number in range(1, 6)])
    expect(page.locator("h1")).to_have_text("Short <b>")
    visitor.row("Episode 3").locator(".play").click()
    wait_for(lambda: visitor.audio("currentTime") > 0)
    visitor.audio("currentTime = 59.5")
    expect(page.locator("#player h2")).to_have_text("Episode 4")


def test_a_playlist_is_packed_and_edited_with_no_connection(phone, episodes, server):
    page = phone.page
    page.goto("/library?kind=episode")
    phone.unfold("Select")
    page.get_by_label("All", exact=True).check()
    phone.press("Add to a playlist")
    page.get_by_label("Name of a new playlist").fill("Flight")
    phone.press("Add")
    expect(page.locator("#toast")).to_contain_text("Added 3 to Flight")
    playlist = server.json("playlists")["items"][0]["id"]
    phone.keep(f"/playlists/{playlist}")
    phone.verdict("3 items", timeout=60_000)
    phone.verdict("Ready to leave", timeout=60_000)
    page.goto(f"/playlists/{playlist}")
    expect(phone.button("On this device. Remove the download")).to_have_count(3)

    server.stop()
    page.reload()
    phone.press("Remove from the playlist", phone.row("Episode 2"))
    expect(phone.row("Episode 2")).to_have_count(0)
    phone.button("Reorder Episode 1").press("ArrowUp")
    phone.unfold("Edit")
    page.get_by_label("Name").fill("Long flight")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Long flight")
    server.start()
    phone.status("")
    assert titles(server, f"playlist={playlist}") == ["Episode 1", "Episode 3"]
    assert server.json("playlists")["items"][0]["name"] == "Long flight"


def load_whole_list(page, path):
    """Returns the titles that are shown, and how many of them the first page has."""
    page.goto(path)
    shown = page.locator(".rows > li:not([hidden]) .title")
    page_size = page.request.get(path).text().count("<li data-item=")
    assert 0 < page_size < 60
    wait_for(lambda: page.keyboard.press("End") or shown.count() == 60)
    return shown, page_size


@pytest.mark.parametrize("places_past_the_end", [(0, 3), (3, 0)])
def test_rows_keep_their_order_and_the_focus_across_the_end_of_the_first_page(
    visitor, inbox, server, places_past_the_end
):
    shown, page_size = load_whole_list(visitor.page, "/shelves/inbox")
    for number in (62 - page_size - places for places in places_past_the_end):
        visitor.button("Dismiss", visitor.row(f"Episode {number}")).press("Enter")
        expect(visitor.button("Dismiss", visitor.row(f"Episode {number - 1}"))).to_be_focused()
    for count in (58, 59, 60):
        expect(shown).to_have_count(count)
        expect(shown).to_have_text(titles(server, "shelf=inbox"))
        if count < 60:
            visitor.press("Undo")


def test_undo_brings_back_a_selection_from_both_sides_of_the_first_page(visitor, inbox, server):
    page = visitor.page
    shown, page_size = load_whole_list(page, "/shelves/inbox")
    visitor.unfold("Select")
    for number in (61, 61 - page_size):
        page.get_by_label(f"Select Episode {number}", exact=True).check()
    visitor.press("Dismiss", page.locator("#bulk"))
    expect(page.locator("[data-list] > li", has_text=f"Episode {60 - page_size}")).to_be_attached()
    expect(shown).to_have_count(58)
    expect(page.locator("#bulk output")).to_have_text("")
    visitor.press("Undo")
    expect(shown).to_have_count(60)
    expect(shown).to_have_text(titles(server, "shelf=inbox"))


def test_a_selection_keeps_its_count_when_the_page_is_brought_up_to_date(visitor, inbox, server):
    page = visitor.page
    _, page_size = load_whole_list(page, "/shelves/inbox")
    visitor.unfold("Select")
    page.get_by_label("Select Episode 60", exact=True).check()
    server.change(type="dismiss", item=visitor.row("Episode 61").get_attribute("data-item"))
    expect(page.locator("[data-list] > li", has_text=f"Episode {61 - page_size}")).to_be_attached()
    expect(page.locator("#bulk output")).to_have_text("(1)")


def test_a_row_is_moved_past_the_place_of_one_that_has_left_a_long_list(visitor, inbox, server):
    items = [item["id"] for item in server.json("items?shelf=inbox&limit=100")["items"]]
    for item in items:
        server.change(type="queue", item=item)
    shown, _ = load_whole_list(visitor.page, "/shelves/queue")
    server.change(type="unqueue", item=items[56])
    expect(shown).to_have_count(59)
    visitor.row("Episode 4").locator(".handle").press("ArrowUp")
    expect(visitor.page.locator("#toast")).to_have_text("Moved to place 56 of 59")
    wait_for(lambda: titles(server, "shelf=queue")[55:57] == ["Episode 4", "Episode 6"])


def test_a_row_that_is_moved_past_what_is_loaded_comes_with_its_new_page(visitor, satchel, server):
    items = [item["id"] for item in satchel.subscribe(*map(episode, range(200)))]
    for item in items:
        server.change(type="queue", item=item)
    page = visitor.page
    page.goto("/shelves/queue")
    shown = page.locator(".rows > li:not([hidden]) .title")
    page.locator(".more").dispatch_event("click")
    expect(shown).to_have_count(100)
    server.change(type="queue", item=items[0], rank=1e15)
    wait_for(lambda: page.keyboard.press("End") or page.locator(".more").count() == 0)
    expect(shown).to_have_text([item["title"] for item in server.json("items?shelf=queue&limit=200")["items"]])


def test_a_long_list_follows_moves_that_are_made_elsewhere(visitor, inbox, server):
    items = [item["id"] for item in server.json("items?shelf=inbox&limit=100")["items"]]
    for rank, item in enumerate(items):
        server.change(type="queue", item=item, rank=rank)
    shown, _ = load_whole_list(visitor.page, "/shelves/queue")
    for place, rank in [(0, 100), (57, 53.5), (55, -1), (3, 56.5)]:
        server.change(type="queue", item=items[place], rank=rank)
        expect(shown).to_have_text(titles(server, "shelf=queue"))


def test_a_selection_is_queued_and_tagged_with_no_connection(phone, inbox, server):
    phone.page.reload()
    phone.verdict("Nothing is kept yet")
    wait_for(lambda: len(phone.known_items()) == 60)
    server.stop()
    phone.page.goto("/shelves/inbox")
    phone.unfold("Select")
    for title in ("Episode 61", "Episode 59"):
        phone.page.get_by_label(f"Select {title}", exact=True).check()
    bar = phone.page.locator("#bulk")
    bar.get_by_label("Tag").fill("Flight")
    phone.press("Add tag")
    expect(phone.page.locator("#toast")).to_contain_text("Added “Flight” to 2")
    phone.press("Add to Up next", bar)
    expect(phone.page.locator(".totals p")).to_contain_text("58 episodes")
    server.start()
    phone.status("")
    assert titles(server, "shelf=queue") == titles(server, "tag=flight") == ["Episode 61", "Episode 59"]


def test_without_script_a_playlist_is_listed_and_says_what_it_needs(visitor, inbox, server, browser):
    server.change(type="playlist", name="Short", rule={"maxSeconds": 120})
    visitor.page.goto("/playlists")
    expect(visitor.page.get_by_text("Turn JavaScript on")).to_be_hidden()
    state = visitor.page.context.storage_state()
    with browser.new_context(java_script_enabled=False, storage_state=state) as context:
        page = context.new_page()
        page.goto(f"{server.origin}/playlists")
        expect(page.get_by_label("Name")).to_be_hidden()
        page.get_by_role("link", name="Short").click()
        expect(page.locator("main .title")).to_have_text(["Episode 2", "Episode 1"])
        expect(page.locator("noscript p")).to_be_visible()
        expect(page.locator("#edit")).to_be_hidden()


def test_a_sample_stays_in_the_inbox_until_it_has_earned_its_row_under_continue(visitor, inbox, server):
    item = server.json("items?shelf=inbox")["items"][0]["id"]
    visitor.play(item)
    visitor.press("Pause", visitor.page.locator("#mini"))
    visitor.press("Open the player")
    position = visitor.page.locator("#player").get_by_label("Position")
    for seconds, is_in_inbox in [(12, True), (31, False)]:
        position.fill(str(seconds))
        wait_for(lambda seconds=seconds: server.json(f"items/{item}").get("positionSeconds") == seconds)
        assert server.json(f"items/{item}").get("inbox", False) == is_in_inbox


def test_swipes_need_not_wait_for_the_server(visitor, inbox, server):
    page = visitor.page
    page.goto("/shelves/inbox")
    page.route("**/shelves/inbox", lambda route: None)
    for number, distance in [(61, -140), (60, 140), (59, -140)]:
        Finger(visitor, f"Episode {number}").swipe(distance)
        assert visitor.row(f"Episode {number}").is_hidden()
    wait_for(lambda: titles(server, "shelf=inbox")[0] == "Episode 58")


def test_a_selection_is_dismissed_or_taken_out_of_up_next(visitor, inbox, server):
    def select(shelf, *numbers):
        visitor.page.goto(f"/shelves/{shelf}")
        visitor.unfold("Select")
        for number in numbers:
            visitor.page.get_by_label(f"Select Episode {number}", exact=True).check()
        return visitor.page.locator("#bulk")

    visitor.press("Dismiss", select("inbox", 61, 60))
    expect(visitor.page.locator("#toast")).to_contain_text("Dismissed 2")
    visitor.press("Add to Up next", select("inbox", 59, 58))
    wait_for(lambda: len(titles(server, "shelf=queue")) == 2)
    visitor.press("Remove from Up next", select("queue", 59))
    wait_for(lambda: titles(server, "shelf=queue") == ["Episode 58"])
    assert len(titles(server, "shelf=inbox")) == 56


def test_play_next_comes_before_the_rest_of_a_playlist(visitor, inbox, server):
    ids = {item["title"]: item["id"] for item in server.json("items?shelf=inbox&limit=100")["items"]}
    server.change(type="queue", item=ids["Episode 40"])
    server.change(type="playlist", name="Short", rule={"maxSeconds": 180, "order": "oldest"})
    page = visitor.page
    page.goto(f"/items/{ids['Episode 50']}")
    visitor.press("Play next")
    expect(page.locator("#toast")).to_contain_text("First in Up next")
    page.goto(f"/playlists/{server.json('playlists')['items'][0]['id']}")
    visitor.row("Episode 1").locator(".play").click()
    visitor.press("Open the player")
    visitor.press("Up next", page.locator("#player"))
    listed = page.locator("[data-pane=queue] b")
    expect(listed).to_have_text(["Episode 50", "Episode 2", "Episode 3", "Episode 40"])
    visitor.press("Remove Episode 40 from Up next")
    expect(listed).to_have_count(3)
    for following in ("Episode 50", "Episode 2"):
        wait_for(lambda: 0 < visitor.audio("currentTime") < 50)
        visitor.audio("currentTime = 59.5")
        expect(page.locator("#player h2")).to_have_text(following)


def test_the_order_of_shows_is_remembered(visitor, inbox):
    visitor.go("Library")
    visitor.page.get_by_label("Order").select_option("A to Z")
    visitor.page.wait_for_url("**order=name*")
    visitor.go("Home")
    visitor.go("Library")
    expect(visitor.page.get_by_label("Order")).to_have_value("name")
