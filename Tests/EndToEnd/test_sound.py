"""Preferences, serials, shorter silences, bookmarks and the history, in the browser."""

from driver import wait_for
from outside import Reply
from playwright.sync_api import expect
from samples import MEDIA, episode, silence, speech
from visitor import Visitor


def test_a_serial_starts_at_its_first_episode_and_goes_on_by_number(visitor, satchel, outside):
    outside["https://cdn.example/*"] = Reply(silence(60))
    places = {1: (2, 1), 2: (1, 2), 3: (1, 1)}
    parts = [
        episode(day, more=f"<itunes:season>{season}</itunes:season><itunes:episode>{number}</itunes:episode>")
        for day, (season, number) in places.items()
    ]
    visitor.play(satchel.subscribe("<itunes:type>serial</itunes:type>", *parts)[0]["parent"])
    expect(visitor.page.locator(".season")).to_have_text(["Season 1", "Season 2"])
    expect(visitor.page.locator("#player h2")).to_have_text("Episode 3")
    visitor.audio("currentTime = 59.5")
    expect(visitor.page.locator("#player h2")).to_have_text("Episode 2")


def test_a_show_has_its_own_speed_and_intro_and_what_is_heard_is_counted(visitor, satchel, outside, server):
    outside[MEDIA] = Reply(silence(600))
    item = satchel.subscribe(episode(1))[0]
    page = visitor.page
    page.goto(f"/items/{item['parent']}")
    visitor.unfold("About and settings")
    page.locator("main").get_by_label("Speed").select_option("2")
    page.get_by_label("Skip the intro").select_option("30")
    wait_for(lambda: len(server.json(f"items/{item['parent']}").get("preferences", {})) == 2)
    visitor.row("Episode 1").locator(".play").click()
    wait_for(lambda: visitor.audio("currentTime") > 43)
    visitor.press("Pause", page.locator("#mini"))
    assert visitor.audio("playbackRate") == 2

    heard = wait_for(lambda: satchel.json("stats")["heardSeconds"])
    assert abs(heard - (visitor.audio("currentTime") - 30)) < 2
    assert abs(satchel.json("stats")["savedSeconds"] - heard / 2) <= 1
    page.goto("/history")
    expect(page.get_by_role("region", name="What you heard")).to_contain_text("Episode 1")


def test_the_history_is_shown_with_no_connection(phone, satchel, server):
    item = satchel.subscribe(episode(1, title="Moths"))[0]["id"]
    server.change(type="listened", item=item, seconds=1800, spentSeconds=1200)
    phone.page.goto("/device")
    phone.verdict("Nothing is kept yet")
    server.stop()
    phone.page.goto("/history")
    expect(phone.page.locator("[data-drawn] .figures dd")).to_have_text(["20 min", "10 min"])
    expect(phone.page.get_by_role("region", name="What you heard")).to_contain_text("Moths")


def test_a_trimmed_episode_is_resumed_on_a_second_device(visitor, satchel, outside, server, browser):
    outside[MEDIA] = Reply(speech(2, 70, 40))
    item = satchel.subscribe(episode(1))[0]["id"]
    visitor.play(item)
    visitor.press("Open the player")
    visitor.press("Sound")
    visitor.page.get_by_label("Shorten silences").check()
    wait_for(lambda: "/trimmed/" in visitor.audio("currentSrc") and visitor.audio("readyState") > 0, seconds=60)
    visitor.page.locator("#player").get_by_label("Position").fill("80")
    visitor.press("Pause", visitor.page.locator("#player"))
    assert 10 <= visitor.audio("currentTime") < 30
    wait_for(lambda: 80 <= server.json(f"items/{item}").get("positionSeconds", 0) < 100)

    other = Visitor(browser, server, width=1280)
    other.page.goto("/")
    other.sign_in()
    other.play(item)
    wait_for(lambda: "/trimmed/" in other.audio("currentSrc") and 10 <= other.audio("currentTime") < 40)
    other.page.context.close()


def test_news_that_overtakes_the_order_for_a_rendition_does_not_end_the_wait(visitor, satchel, outside, server):
    outside[MEDIA] = Reply(speech(2, 70, 5))
    item = satchel.subscribe(episode(1))[0]["id"]
    held = []
    visitor.page.route("**/trimmed?*", lambda route: route.continue_() if held else held.append(route))
    visitor.play(item)
    server.change(type="defaults", trimSilence=True)
    visitor.wait_for(lambda: held)
    server.change(type="tag", item=item, tag="News")
    expect(visitor.button("Remove the tag News")).to_be_visible()
    held[0].continue_()
    wait_for(lambda: "/trimmed/" in visitor.audio("currentSrc"), seconds=60)


def test_a_file_that_ffmpeg_cannot_read_says_so_on_its_page(visitor, satchel, outside, server):
    outside[MEDIA] = Reply(b"ID3" + bytes(50_000))
    item = satchel.subscribe(episode(1))[0]
    server.change(type="defaults", trimSilence=True)
    satchel.run("download", item["id"])
    visitor.page.goto(f"/items/{item['id']}")
    expect(visitor.page.locator(".banner")).to_contain_text("cannot read this file")


def test_without_ffmpeg_the_switches_say_why_they_are_off(visitor, satchel, outside, server):
    outside[MEDIA] = Reply(silence(600))
    item = satchel.subscribe(episode(1))[0]["id"]
    server.change(type="defaults", trimSilence=True)
    visitor.restart_server(PATH="/nowhere")
    visitor.page.goto("/settings/playback")
    expect(visitor.page.locator("main").get_by_label("Shorten silences")).to_be_disabled()
    expect(visitor.page.locator("main").get_by_text("ffmpeg is not installed")).to_be_visible()
    visitor.play(item)
    visitor.press("Open the player")
    visitor.press("Sound")
    expect(visitor.page.get_by_label("Shorten silences")).to_be_disabled()
    expect(visitor.page.get_by_label("Shorten silences")).not_to_be_checked()
    expect(visitor.page.locator("#player").get_by_text("ffmpeg is not installed")).to_be_visible()


def test_a_bookmark_takes_a_note_and_is_found_by_it(visitor, satchel, outside, server):
    outside[MEDIA] = Reply(silence(600))
    visitor.play(satchel.subscribe(episode(1))[0]["id"])
    visitor.press("Open the player")
    visitor.page.locator("#player").get_by_label("Position").fill("200")
    visitor.press("Add a bookmark")
    visitor.page.get_by_placeholder("Add a note").fill("The lantern trick")
    visitor.page.keyboard.press("Tab")
    found = wait_for(lambda: server.json("items?q=lantern")["items"])
    assert 200 <= found[0]["match"]["startSeconds"] < 220


def test_the_sleep_timer_ends_with_the_chapter(visitor, satchel, outside):
    outside[MEDIA] = Reply(silence(600))
    marks = '<psc:chapter start="0" title="Dusk"/><psc:chapter start="200" title="Midnight"/>'
    visitor.play(satchel.subscribe(episode(1, more=f"<psc:chapters>{marks}</psc:chapters>"))[0]["id"])
    visitor.press("Open the player")
    expect(visitor.page.locator(".current-chapter [data-show=chapter]")).to_have_text("Dusk")
    visitor.page.get_by_label("Sleep timer").select_option("End of chapter")
    visitor.page.locator("#player").get_by_label("Position").fill("196")
    wait_for(lambda: visitor.audio("volume") < 0.6)
    wait_for(lambda: visitor.audio("paused"))
    assert 200 <= visitor.audio("currentTime") < 205
    assert visitor.audio("volume") == 1


def test_the_sleep_timer_counts_down_to_an_outro_that_is_skipped(visitor, satchel, outside, server):
    outside[MEDIA] = Reply(silence(600))
    item = satchel.subscribe(episode(1))[0]
    server.change(type="preferences", item=item["parent"], skipOutroSeconds=120)
    visitor.play(item["id"])
    visitor.press("Pause", visitor.page.locator("#mini"))
    visitor.press("Open the player")
    visitor.page.get_by_label("Sleep timer").select_option("End of episode")
    for seconds, left in [(420, "1:00"), (500, "1:40")]:
        visitor.page.locator("#player").get_by_label("Position").fill(str(seconds))
        expect(visitor.page.locator("[data-show=sleep]")).to_have_text(f"Sleeps in {left}")
