"""What a person sees on a terminal."""

import os
import re
import signal
import unicodedata

from driver import wait_for
from outside import Reply
from samples import AUDIO, FEED, MEDIA, episode, feed


def cells(text):
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def test_tables_line_up_and_fit(satchel):
    titles = ["東京の朝ごはん", "Cafe\u0301", "🎒 Packed", "長" * 90]
    satchel.subscribe(*(episode(number, title) for number, title in enumerate(titles)))
    satchel.environment["NO_COLOR"] = "1"
    lines = satchel.in_terminal("list", "--kind", "episode", columns=70).finish().splitlines()
    assert len(lines) == 5
    assert len({cells(re.split("FROM|Night", line)[0]) for line in lines}) == 1
    assert max(map(cells, lines)) <= 70
    assert "\x1b" not in "".join(lines)


def test_colour_only_on_a_terminal(satchel):
    satchel.subscribe(episode(1))
    assert "\x1b[1m" in satchel.in_terminal("list").finish()
    assert "\x1b" not in satchel.run("list").stdout


def test_control_characters_from_a_feed_never_reach_the_terminal(satchel, outside):
    nasty = "a\x1b]0;owned\x07&#27;[2J\x9b\x7f\u202e\rb"
    item = satchel.subscribe(episode(1, nasty, nasty, f"<link>{nasty}</link>"), title=nasty)[0]
    outside[MEDIA] = Reply(status=302, headers={"Location": "/\x1b[2J"})
    satchel.environment["NO_COLOR"] = "1"
    shown = "".join(
        satchel.in_terminal(*words).finish() for words in (["list"], ["show", item["id"]], ["export", "opml"])
    )
    shown += satchel.run("download", item["id"], status=1).stderr
    assert "owned" in shown
    assert not re.search("[\0-\x09\x0b-\x1f\x7f-\x9f\u202e]", shown)
    assert not re.search("[\0-\x09\x0b-\x1f\x7f-\x9f]", satchel.run("list", "--json").stdout)


def test_progress_shows_speed_and_ctrl_c_clears_it(satchel, outside):
    item = satchel.subscribe(episode(1))[0]
    outside[MEDIA] = Reply(AUDIO, stall_after=300_000)
    terminal = satchel.in_terminal("download", item["id"])
    wait_for(lambda: re.search(r"Episode 1 +━+─+  300 kB of 600 kB  [\d.]+ k?M?B/s", terminal.text()))
    terminal.process.send_signal(signal.SIGINT)
    assert re.search(r"\x1b\[JStopped\.[^\n]*\n$", terminal.finish())


def test_a_password_is_typed_unseen(satchel, outside):
    outside[FEED] = feed()
    terminal = satchel.in_terminal("add", FEED, "--username", "me")
    wait_for(lambda: "Password for me:" in terminal.text())
    os.write(terminal.device, b"hunter2\n")
    assert "hunter2" not in terminal.finish()
    assert outside.log[0].headers["Authorization"] == "Basic bWU6aHVudGVyMg=="
