"""An audiobook of several files plays as one recording, with or without a connection."""

import urllib.error
import urllib.request

import podcastparser
import pytest
from driver import wait_for
from playwright.sync_api import expect
from samples import made_by_ffmpeg, silence
from services import PICTURE

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
# Notes when each of the player's hidden elements starts and ends, and which file it holds.
WATCH_ELEMENTS = """{
  window.heard = [];
  const Original = Audio;
  window.Audio = function () {
    const audio = new Original();
    for (const type of ["playing", "ended"]) {
      audio.addEventListener(type, () => heard.push({ type, url: audio.currentSrc, speed: audio.playbackRate }));
    }
    return audio;
  };
}"""


@pytest.fixture
def shelf(tmp_path):
    """The Tide, in three formats. Its parts last 60, 3 and 60 seconds."""
    folder = tmp_path / "shelf/Ann Reed/Harbour Tales/Book 2 - The Tide {Ben Ito}"
    folder.mkdir(parents=True)
    for name, seconds in [("1 Ebb.mp3", 60), ("2 Slack.opus", 3), ("10 Flood.flac", 60)]:
        made_by_ffmpeg(f"sine=d={seconds}:r=8000", folder / name)
    return tmp_path / "shelf"


@pytest.fixture
def book(satchel, shelf):
    return satchel.json("add", shelf)[0]["id"]


def start(visitor, book):
    visitor.page.add_init_script(WATCH_ELEMENTS)
    visitor.page.goto(f"/items/{book}")
    visitor.page.locator("main .play").click()
    wait_for(lambda: heard(visitor))
    visitor.press("Open the player")
    return visitor.page.locator("#player")


def heard(visitor, kind="playing"):
    return [event for event in visitor.page.evaluate("heard") if event["type"] == kind]


def parts(events):
    return list(dict.fromkeys(event["url"][-1] for event in events))


def play_across_two_ends(visitor, player):
    expect(player.locator("[data-show=remaining]")).to_contain_text(":")
    player.get_by_label("Position").fill("58")
    wait_for(lambda: parts(heard(visitor)) == ["0", "1", "2"])
    wait_for(lambda: parts(heard(visitor, "ended")) == ["0", "1"])
    expect(player.locator("[data-show=elapsed]")).to_contain_text("1:")
    expect(visitor.button("Pause", player)).to_be_visible()


def test_a_book_plays_across_its_parts_at_its_own_speed(visitor, server, book):
    player = start(visitor, book)
    expect(player.locator("[data-show=chapter]")).to_have_text("1 Ebb")
    expect(player.locator("[data-show=chapterLeft]")).to_contain_text("left")
    player.locator(".options").get_by_label("Speed").select_option("1.5")
    play_across_two_ends(visitor, player)
    assert heard(visitor)[-1]["speed"] == 1.5
    expect(player.locator("[data-show=chapter]")).to_have_text("10 Flood")

    visitor.press("Pause", player)
    wait_for(lambda: server.json(f"items/{book}").get("positionSeconds", 0) >= 63)
    assert server.json(f"items/{book}")["preferences"] == {"speed": 1.5}
    assert server.json("preferences")["defaults"] == {}


def test_it_resumes_in_the_right_part_and_ends_with_the_last(visitor, server, book):
    server.change(type="position", item=book, seconds=120)
    start(visitor, book)
    wait_for(lambda: server.json(f"items/{book}").get("played"))
    assert parts(heard(visitor)) == ["2"]


def test_an_episode_is_followed_by_a_queued_book(visitor, server, episodes, book):
    server.change(type="position", item=episodes[1], seconds=58)
    server.change(type="queue", item=book)
    visitor.page.add_init_script(WATCH_ELEMENTS)
    visitor.page.goto(f"/items/{episodes[1]}")
    visitor.page.locator("main .play").first.click()
    wait_for(lambda: parts(heard(visitor)) == ["0"])
    expect(visitor.page.locator("#mini")).to_contain_text("Ann Reed")


def test_a_packed_book_plays_across_its_parts_with_no_connection(phone, server, book):
    phone.keep(f"/items/{book}")
    phone.verdict("Ready to leave")
    server.stop()
    phone.restart()
    player = start(phone, book)
    play_across_two_ends(phone, player)
    assert all("/packed/" in event["url"] for event in heard(phone))
    expect(player.locator("[data-show=chapter]")).to_have_text("10 Flood")


def test_only_the_next_hours_are_packed_and_they_move_on(phone, server, satchel, tmp_path):
    (tmp_path / "Long").mkdir()
    for number in range(3):
        made_by_ffmpeg("anullsrc=d=3700:r=8000:cl=mono", tmp_path / f"Long/{number}.flac")
    book = satchel.json("add", tmp_path / "Long")[0]["id"]

    def packed():
        return list((phone.call("offline/pack", "readPacked", f"/packed/{book}/contents") or {}).get("files", {}))

    phone.keep(f"/items/{book}")
    phone.verdict("Ready to leave")
    assert packed() == ["0", "1", "2"]
    phone.page.get_by_label("Of an audiobook in several files").select_option("1")
    wait_for(lambda: packed() == ["0"])
    server.change(type="position", item=book, seconds=5000)
    wait_for(lambda: packed() == ["1", "2"])
    phone.verdict("Ready to leave")


def test_without_ffprobe_a_book_is_named_by_its_folders_and_still_plays(visitor, satchel, shelf, tmp_path):
    visitor.restart_server(PATH=str(tmp_path))
    (item,) = satchel.json("add", shelf)
    assert (item["title"], item["narrators"], item.get("durationSeconds")) == ("The Tide", ["Ben Ito"], None)
    play_across_two_ends(visitor, start(visitor, item["id"]))


def test_dropped_recordings_become_audiobooks(visitor):
    files = [{"name": f"{name}.wav", "mimeType": "", "buffer": silence(size)} for size, name in [(1, "A"), (2, "B")]]
    visitor.page.goto("/move-in")
    visitor.page.locator("main input[type=file]").set_input_files(files)
    expect(visitor.page.locator(".tiles b")).to_have_text(["A", "B"])
    expect(visitor.page.locator("main")).to_contain_text("2 audiobooks")


def test_a_private_feed_shows_the_cover_only_while_it_holds_the_book(satchel, server, shelf):
    (next(shelf.rglob("*.flac")).parent / "cover.png").write_bytes(PICTURE.body)
    book = satchel.json("add", shelf)[0]["id"]
    token = satchel.run("token", "create", "--scope", "feed").stdout.strip()
    cover = f"{server.origin}/feeds/{token}/covers/{book}.jpg"
    with pytest.raises(urllib.error.HTTPError, match="404"):
        DIRECT.open(cover)

    server.change(type="queue", item=book)
    with DIRECT.open(f"{server.origin}/feeds/{token}/satchel.xml") as response:
        entries = podcastparser.parse(server.origin, response)["episodes"]
    assert [entry["episode_art_url"] for entry in entries] == [cover] * 3
    with DIRECT.open(cover) as response:
        assert response.headers["Content-Type"] == "image/jpeg"


def test_a_private_feed_carries_a_part_in_each_entry(satchel, server, shelf, book):
    server.change(type="queue", item=book)
    token = satchel.run("token", "create", "--scope", "feed").stdout.strip()
    with DIRECT.open(f"{server.origin}/feeds/{token}/satchel.xml") as response:
        entries = podcastparser.parse(server.origin, response)["episodes"]
    entries.sort(key=lambda entry: entry["published"])
    assert [entry["title"] for entry in entries] == [f"The Tide ({number}/3)" for number in (1, 2, 3)]
    assert [entry["total_time"] for entry in entries] == [60, 3, 60]
    with DIRECT.open(entries[2]["enclosures"][0]["url"]) as response:
        assert response.read() == next(shelf.rglob("*.flac")).read_bytes()
