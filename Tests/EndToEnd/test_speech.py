"""What was said can be found, quoted and transcribed, and a book leads to its audiobook and back."""

import json
import re
import signal
import sys
import urllib.request

import pytest
from books import epub
from driver import wait_for
from narrator import Narrator, recording
from outside import Reply
from playwright.sync_api import expect
from reading import numbered_words, saved_place, words_on_screen
from samples import episode, silence

TALK = """WEBVTT

00:01.000 --> 00:04.000
<v Ada>Good evening, &lt;b&gt;all.

01:05.000 --> 01:08.000
<v Ben>I saw a hawk.

01:08.000 --> 01:12.000
<v Ada>Moth or bird? A hawk moth, I hope.
"""
INTRODUCTION = 100  # seconds


@pytest.fixture
def talk(satchel, outside):
    outside["https://cdn.example/1.mp3"] = Reply(silence(200))
    outside["https://cdn.example/1.vtt"] = Reply(TALK.encode())
    tag = '<podcast:transcript url="https://cdn.example/1.vtt" type="text/vtt"/>'
    return satchel.json("transcribe", satchel.subscribe(episode(1, more=tag))[0]["id"])[0]["id"]


@pytest.fixture
def untranscribed(satchel, outside):
    outside["https://cdn.example/1.mp3"] = Reply(recording(400))
    return satchel.subscribe(episode(1))[0]["id"]


@pytest.fixture
def pair(satchel, tmp_path):
    """The ids of a book of 2,400 numbered words and of its recording, which has an introduction."""
    (tmp_path / "shelf/Lamp Studio/Moths").mkdir(parents=True)
    (tmp_path / "shelf/Lamp Studio/Moths/1.wav").write_bytes(recording(INTRODUCTION + 600))
    (tmp_path / "shelf/moths.epub").write_bytes(epub(chapters=[f"<html><body>{numbered_words(2400)}</body></html>"]))
    ids = {item["kind"]: item["id"] for item in satchel.json("add", tmp_path / "shelf")}
    return ids["book"], ids["audiobook"]


def narration(second):
    first = (second - INTRODUCTION) * 4
    return " ".join(f"w{number}" for number in range(first, first + 4)) if first >= 0 else f"Welcome {second}."


def numbered(second):
    return f"Second{second}."


def name_engine(visitor, narrator):
    visitor.restart_server(SATCHEL_SPEECH_URL=narrator.address, no_proxy="127.0.0.1")


def elapsed(visitor):
    minutes, seconds = visitor.page.locator("#player [data-show=elapsed]").text_content().split(":")
    return int(minutes) * 60 + int(seconds)


def plays_from_a_hit(visitor):
    visitor.page.goto("/search?q=saw+a+hawk+moth")
    hit = visitor.page.locator(".passage")
    expect(hit).to_contain_text("Ben, 1:05 ")
    hit.click()
    wait_for(lambda: 65 <= (visitor.audio("currentTime") or 0) < 90)


def test_a_hit_plays_from_its_sentence_and_can_be_narrowed_to_what_was_heard(visitor, talk, satchel):
    assert satchel.json("search", "hawk", "--in", "library", "--heard") == []
    plays_from_a_hit(visitor)
    visitor.press("Pause", visitor.page.locator("#mini"))
    wait_for(lambda: satchel.json("search", "hawk", "--in", "library", "--heard"))
    visitor.page.get_by_role("link", name="Only what you have heard").click()
    expect(visitor.page.get_by_role("link", name="Heard", exact=True)).to_be_visible()
    expect(visitor.page.locator(".passage")).to_have_count(1)


def test_a_hit_offers_the_way_back_to_where_you_were(visitor, server, talk):
    server.change(type="position", item=talk, seconds=150)
    plays_from_a_hit(visitor)
    visitor.press("Undo")
    wait_for(lambda: visitor.audio("currentTime") >= 150)


def test_a_packed_transcript_is_searched_with_no_connection(phone, server, talk):
    phone.keep(f"/items/{talk}")
    phone.verdict("Ready to leave")
    server.stop()
    phone.restart()
    plays_from_a_hit(phone)


def test_the_players_transcript_has_a_find_and_quotes_what_is_selected(visitor, server, talk):
    visitor.play(talk)
    visitor.press("Open the player")
    player = visitor.page.locator("#player")
    visitor.press("Transcript", player)
    expect(player.locator(".transcript")).to_contain_text("Good evening, <b>all.")
    field = player.get_by_label("Find in the transcript")
    field.fill("hawk moth")
    field.press("Enter")
    expect(player.locator(".transcript-tools output")).to_have_text("1 of 2")
    expect(player.locator(".transcript mark")).to_have_text(["hawk.", "Moth", "hawk moth"])

    player.locator(".transcript").evaluate("""(lines) => {
      const said = lines.querySelectorAll(".said");
      getSelection().setBaseAndExtent(said[1].firstChild, 2, said[2].querySelector("mark").firstChild, 4);
    }""")
    visitor.press("Quote", player)
    note = wait_for(lambda: server.json("notes"))[0]
    assert (note["quote"], note["seconds"]) == ("saw a hawk. Moth", 65)
    visitor.press("Bookmarks", player)
    expect(player.locator("blockquote")).to_have_text("saw a hawk. Moth")
    assert "> saw a hawk. Moth" in server.satchel.run("export", "markdown").stdout


def test_a_private_feed_carries_the_transcript(server, satchel, talk):
    server.change(type="queue", item=talk)
    token = satchel.run("token", "create", "--scope", "feed").stdout.strip()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    feed = direct.open(f"{server.origin}/feeds/{token}/satchel.xml").read().decode()
    address = re.search(r"<podcast:transcript url=.(.*?.vtt)", feed)[1]
    assert "<v Ben>I saw a hawk." in direct.open(address).read().decode()


def test_transcribing_shows_its_progress_and_a_cancel_or_a_kill_costs_one_piece(visitor, server, untranscribed):
    page = visitor.page
    with Narrator(numbered, turns=1) as narrator:
        page.goto(f"/items/{untranscribed}")
        expect(visitor.button("Transcribe")).to_have_count(0)
        name_engine(visitor, narrator)
        page.goto(f"/items/{untranscribed}")
        visitor.press("Transcribe")
        expect(page.locator(".transcribing")).to_contain_text("left")
        wait_for(lambda: len(narrator.clips) == 2)
        visitor.press("Cancel")
        visitor.press("Go on transcribing")
        wait_for(lambda: len(narrator.clips) == 3)
        page.goto("about:blank")
        server.stop(signal.SIGKILL)
        narrator.turns.release(10)
        server.start()
        page.goto(f"/items/{untranscribed}")
        visitor.unfold("Transcript")
        expect(page.get_by_text("Made by a machine")).to_be_visible()
        assert [clip[0] == 0 for clip in narrator.clips] == [True, False, False, False]
    assert [cue["text"] for cue in server.json(f"items/{untranscribed}/transcript")] == [
        numbered(n) for n in range(400)
    ]


def test_settings_says_where_audio_goes_tests_the_engine_and_hides_its_key(visitor, server):
    page = visitor.page
    visitor.open_settings("Speech to text")
    expect(page.locator("#speech")).to_contain_text("It is off")
    page.get_by_label("Its address").fill("https://speech.example/v1")
    page.get_by_label("Its address").press("Enter")
    expect(page.locator("#speech")).to_contain_text("Audio leaves your network")
    assert server.send("PATCH", "settings", json.dumps({"speechKey": "sk-hunter2"})).status == 200
    with Narrator(lambda _: "Hello there.") as narrator:
        name_engine(visitor, narrator)
        page.goto("/settings/speech")
        expect(page.locator("#speech")).to_contain_text("on your own network")
        assert "hunter2" not in page.content() + server.output.read_text()
        visitor.press("Test it")
        expect(page.locator("main blockquote")).to_have_text("Hello there.")


def test_whisper_is_given_a_wave_file_and_its_failure_is_named(satchel, untranscribed, tmp_path):
    model = tmp_path / "model.bin"
    satchel.environment["SATCHEL_SPEECH_MODEL"] = str(model)
    program = tmp_path / "whisper-cli"
    program.write_text(f"""#!{sys.executable}
import json, sys, wave
value = dict(zip(sys.argv, sys.argv[1:]))
text = open(value["-m"]).read() or sys.exit(1)
line = {{"offsets": {{"from": 2000, "to": 3000}}, "text": f"{{text}}{{wave.open(value['-f']).getframerate()}}"}}
json.dump({{"transcription": [line]}}, open(value["-of"] + ".json", "w"))
""")
    program.chmod(0o755)
    satchel.environment["PATH"] = f"{tmp_path}:{satchel.environment['PATH']}"
    assert "model's file is not there" in satchel.run("transcribe", untranscribed, status=1).stderr
    model.touch()
    assert "whisper-cli failed" in satchel.run("transcribe", untranscribed, status=1).stderr
    model.write_text("luna")
    assert "00:00:02.000 --> " in satchel.run("transcribe", untranscribed, "--vtt").stdout
    assert satchel.json("search", "luna16000", "--in", "library")[0]["match"]["startSeconds"] == 2


def continue_reading(visitor, audiobook, seconds):
    visitor.page.goto(f"/items/{audiobook}")
    visitor.page.locator("main .play").click()
    visitor.press("Open the player")
    player = visitor.page.locator("#player")
    expect(player.locator("[data-show=remaining]")).to_contain_text(":")
    visitor.press("Pause", player)
    player.get_by_label("Position").fill(str(seconds))
    visitor.press("Continue reading")


def test_a_pair_leads_both_ways_past_an_introduction_and_back_again(visitor, server, pair):
    book, audiobook = pair
    with Narrator(narration) as narrator:
        name_engine(visitor, narrator)
        visitor.page.goto(f"/items/{book}")
        visitor.press("Pair")
        wait_for(lambda: server.json(f"items/{audiobook}").get("pairedWith"))
        continue_reading(visitor, audiobook, INTRODUCTION + 300)
        wait_for(lambda: "w1202" in words_on_screen(visitor))
        wait_for(lambda: saved_place(server, book).get("offset"))

        for _ in range(3):
            shown = words_on_screen(visitor)
            visitor.page.keyboard.press("ArrowLeft")
            wait_for(lambda shown=shown: words_on_screen(visitor) not in (shown, []))
        first = int(words_on_screen(visitor)[0][1:])
        visitor.page.locator("[data-read=listen]").dispatch_event("click")
        expect(visitor.page.get_by_text(re.compile(r"^Listening from \d+:\d+\.$"))).to_be_visible()
        assert abs(elapsed(visitor) - INTRODUCTION - first / 4) < 8
        visitor.press("Undo")
        wait_for(lambda: elapsed(visitor) == INTRODUCTION + 300)
        assert sum(map(len, narrator.clips)) <= 2 * 120


def test_with_no_connection_a_jump_uses_the_points_found_before(phone, server, pair):
    book, audiobook = pair
    server.change(type="pair", item=book, audiobook=audiobook)
    with Narrator(narration) as narrator:
        phone.server = server
        name_engine(phone, narrator)
        for seconds in [150, 650]:
            assert not json.load(server.send("POST", f"items/{audiobook}/alignment?seconds={seconds}"))["estimate"]
    for item in pair:
        phone.keep(f"/items/{item}")
    phone.verdict("Ready to leave")
    server.stop()
    phone.restart()
    continue_reading(phone, audiobook, INTRODUCTION + 450)
    expect(phone.page.get_by_text("It is an estimate.")).to_be_visible()
    wait_for(lambda: {"w1780", "w1820"} & set(words_on_screen(phone)))
