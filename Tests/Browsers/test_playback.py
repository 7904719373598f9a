"""The player and Up next."""

import pytest
from app import AUDIO
from browser import ARROW_UP
from driver import wait_for
from samples import silence

# Makes the media element ignore seeks, as WebKit's sometimes does. `args[0]` says how many.
IGNORE_SEEKS = f"""((audio, real) => void Object.defineProperty(audio, "currentTime", {{
  get: () => real.get.call(audio),
  set: (seconds) => args[0]-- > 0 || real.set.call(audio, seconds),
}}))({AUDIO}, Object.getOwnPropertyDescriptor(HTMLMediaElement.prototype, "currentTime"))"""


def test_seeking_speed_resuming_and_up_next(app, server, episodes):
    for episode in episodes:
        server.change(type="queue", item=episode)
    app.open("/")
    app.press("Play Episode 1")
    app.plays_from(0)
    app.press("Open the player")
    app.seek(300)
    app.plays_from(300)
    app.choose("#player [name=speed]", 1.5)
    app.press("Forward 30 seconds", "#player")
    app.plays_from(330)
    assert app.audio("playbackRate") == 1.5
    app.press("Close the player")

    for path in ["/library", "/places", "/search", "/"]:
        app.go(path)
    left_at = app.audio("currentTime")
    app.plays_from(left_at)
    app.open("/library")
    app.press("Play", "#mini")
    app.plays_from(left_at - 1)

    app.seek(599)
    app.sees("#mini", "Episode 2")
    app.plays_from(0)
    wait_for(lambda: server.json(f"items/{episodes[0]}").get("played"))


def test_up_next_is_reordered_by_key_and_by_dragging(app, server, episodes):
    def order():
        return [item["title"][-1] for item in server.json("items?shelf=queue")["items"]]

    for episode in episodes:
        server.change(type="queue", item=episode)
    app.open("/")
    handle = app.find("button", "Reorder Episode 3")
    app.drag_up(handle, app.evaluate("args[0].closest('li').offsetHeight", handle))
    wait_for(lambda: order() == ["1", "3", "2"])
    app.open("/")
    app.type("[aria-label='Reorder Episode 3']", ARROW_UP)
    wait_for(lambda: order() == ["3", "1", "2"])


@pytest.mark.engines("webkit")
def test_a_seek_that_is_ignored_at_the_start_is_made_again(app, server, episodes):
    server.change(type="position", item=episodes[0], seconds=300)
    app.open(f"/items/{episodes[0]}")
    app.evaluate(IGNORE_SEEKS, 3)
    app.click("main .play")
    app.plays_from(301)
    app.press("Pause", "#mini")
    wait_for(lambda: server.json(f"items/{episodes[0]}")["positionSeconds"] > 300)


@pytest.mark.engines("webkit")
def test_media_that_cannot_seek_does_not_overwrite_the_position(app, server, episodes):
    server.change(type="position", item=episodes[0], seconds=300)
    app.open(f"/items/{episodes[0]}")
    app.evaluate(IGNORE_SEEKS, 1000)
    app.click("main .play")
    app.until("$('[data-show=elapsed]').textContent === '0:03'")
    app.press("Pause", "#mini")
    # Changes arrive in order, so a position would be there before this one.
    app.tag("Later")
    wait_for(lambda: server.json(f"items/{episodes[0]}").get("tags"))
    assert server.json(f"items/{episodes[0]}")["positionSeconds"] == 300


@pytest.mark.engines("webkit")
def test_the_mini_player_shows_only_what_it_knows(app, server, episodes):
    server.change(type="position", item=episodes[0], seconds=300)
    app.open("/")
    app.sees("#mini", "Episode 1")
    assert app.evaluate("$('#mini progress').position") == 0  # The feed gives no length.

    # WebKit may play a whole file in this state.
    app.evaluate(f"void Object.defineProperty({AUDIO}, 'readyState', {{ value: 2 }})")
    app.press("Play", "#mini")
    app.plays_from(300)
    app.until("document.body.matches('.playing:not(.buffering)')")
    assert app.evaluate("$('#mini progress').position") == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("is_offline", [False, True])
def test_an_audiobook_plays_across_its_parts(app, satchel, server, tmp_path, is_offline):
    def plays_past(seconds):
        app.until(f"$('#mini progress').value > {seconds} && document.body.classList.contains('playing')")
        assert app.evaluate("$('#mini progress').value") < seconds + 30

    (tmp_path / "Tide").mkdir()
    for number, seconds in enumerate([100, 2, 100]):
        (tmp_path / f"Tide/{number}.wav").write_bytes(silence(seconds))
    book = satchel.json("add", tmp_path / "Tide")[0]["id"]
    server.change(type="position", item=book, seconds=98)
    if is_offline:
        app.keep(book)
        server.stop()
    app.open(f"/items/{book}")
    app.press("Play Tide")
    plays_past(103)
    app.press("Open the player")
    app.press("Back 15 seconds", "#player")
    app.until("$('#mini progress').value < 100")
    plays_past(app.evaluate("$('#mini progress').value") + 0.5)
