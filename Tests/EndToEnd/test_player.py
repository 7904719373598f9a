"""The full player: its pictures, its gesture, and a phone on its side."""

import json

import pytest
from driver import wait_for
from outside import Reply
from playwright.sync_api import expect
from samples import MEDIA, episode, made_by_ffmpeg, silence


@pytest.fixture
def video(visitor, satchel, outside, tmp_path):
    """The player's picture, of an episode that has just been started."""
    outside[MEDIA] = Reply(made_by_ffmpeg("testsrc=d=120:r=1", tmp_path / "a.webm"))
    item = satchel.subscribe(episode(1).replace("audio/mpeg", "video/webm"))[0]["id"]
    visitor.page.goto(f"/items/{item}")
    visitor.page.locator("main .play").click()
    video = visitor.page.locator("#player video")
    wait_for(lambda: video.evaluate("video => video.videoWidth > 0 && video.currentTime > 0"))
    return video


@pytest.fixture
def listener(visitor, satchel, outside):
    """A visitor who has the full player open."""
    outside[MEDIA] = Reply(silence(600))
    visitor.play(satchel.subscribe(episode(1))[0]["id"])
    visitor.press("Open the player")
    return visitor


def test_a_video_shows_at_once_and_goes_to_full_screen_and_picture_in_picture(visitor, video):
    expect(video).to_be_in_viewport(ratio=0.99)
    visitor.press("Picture in picture")
    wait_for(lambda: video.evaluate("video => document.pictureInPictureElement === video"))
    visitor.page.evaluate("document.exitPictureInPicture()")
    visitor.press("Full screen")
    wait_for(lambda: video.evaluate("video => document.fullscreenElement === video && video.controls"))


def test_a_phone_on_its_side_is_still_a_phone(visitor, video):
    page = visitor.page
    page.set_viewport_size({"width": 844, "height": 390})
    expect(video).to_be_in_viewport(ratio=0.99)
    for control in page.locator("#player .console :is(button, select, input):visible").all():
        expect(control).to_be_in_viewport(ratio=0.99)
    visitor.press("Close the player")
    tabs = page.locator("#nav").get_by_role("link")
    expect(tabs).to_have_text(["Home", "Up next", "Search", "Library", "Places", "More"])
    for tab in tabs.all():
        expect(tab).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_label("Volume")).to_be_hidden()
    visitor.assert_fits()


def test_a_chapter_has_its_own_picture_and_the_tint_stays_the_episodes(visitor, satchel, outside, tmp_path):
    outside[MEDIA] = Reply(silence(600))
    for colour in ("blue", "red"):
        picture = Reply(made_by_ffmpeg(f"color={colour}:s=64x64:d=1:r=1", tmp_path / f"{colour}.png"))
        outside[f"https://cdn.example/{colour}.png"] = picture
    chapters = [
        {"startTime": 0, "title": "Dusk"},
        {"startTime": 300, "title": "Fire", "img": "https://cdn.example/red.png"},
    ]
    outside["https://cdn.example/chapters.json"] = Reply(json.dumps({"chapters": chapters}).encode())
    more = """<itunes:image href="https://cdn.example/blue.png"/>
        <podcast:chapters url="https://cdn.example/chapters.json" type="application/json+chapters"/>"""
    visitor.play(satchel.subscribe(episode(1, more=more))[0]["id"])
    visitor.press("Open the player")
    player = visitor.page.locator("#player")
    pictures = player.locator(".stage > .art img.loaded")
    expect(player.locator(".marks i")).to_have_count(1)
    expect(pictures).to_have_count(1)
    visitor.press("Next chapter")
    expect(pictures).to_have_count(2)
    assert "red.png" in pictures.last.get_attribute("src")
    expect(player).to_have_css("--artwork-hue", "240")
    player.get_by_label("Position").fill("10")
    expect(pictures).to_have_count(1)


def test_a_long_swipe_down_closes_the_player_and_the_sound_goes_on(listener):
    tools = listener.page.context.new_cdp_session(listener.page)
    player = listener.page.locator("#player")

    def swipe_down(distance):
        player.locator(".stage").hover()  # It waits until the player has stopped sliding in.
        for kind, y in [("touchStart", 0), ("touchMove", distance / 2), ("touchMove", distance)]:
            tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 195, "y": 200 + y}]})
        expect(player).to_have_css("translate", f"0px {distance}px")
        tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe_down(60)
    expect(player).to_have_css("translate", "none")
    expect(player).to_be_visible()
    swipe_down(160)
    expect(player).to_be_hidden()
    assert not listener.audio("paused")


def test_media_that_stands_still_with_its_buffer_full_is_opened_again(listener):
    """At speed 0 it stands still without being paused, as WebKit's may after a seek."""
    listener.page.locator("#player").get_by_label("Position").fill("20")
    wait_for(lambda: listener.audio("currentTime") > 20)
    listener.page.locator("#player audio").evaluate("""(audio) => {
      audio.playbackRate = 0;
      audio.currentTime = 40;
      audio.addEventListener("loadstart", () => (audio.dataset.reopened = "yes"));
    }""")
    wait_for(lambda: listener.audio("currentTime") > 40.5)
    assert listener.audio("dataset.reopened") == "yes"
