"""Coming from another app."""

import os
import sqlite3
import threading
import zipfile
from contextlib import closing
from pathlib import Path

from books import epub
from driver import wait_for
from playwright.sync_api import expect
from samples import FEED, episode, feed
from visitor import at_both_widths

MOVING = Path(__file__).parents[1] / "Cases/moving"
NIGHT_GARDEN = feed(*map(episode, range(1, 6)))


def backup_with_two_users(folder):
    with closing(sqlite3.connect(folder / "abs.sqlite")) as database:
        database.executescript((MOVING / "audiobookshelf.sql").read_text())
        database.executescript("INSERT INTO users (id, username) VALUES ('2', 'kim')")
    with zipfile.ZipFile(folder / "backup.audiobookshelf", "w") as archive:
        archive.write(folder / "abs.sqlite", "absdatabase.sqlite")
    return folder / "backup.audiobookshelf"


def played(satchel):
    return sorted(item["title"] for item in satchel.json("list", "--kind", "episode") if item.get("played"))


@at_both_widths
def test_moving_in_from_overcast(visitor, satchel, outside):
    page = visitor.page
    may_answer = threading.Event()
    outside[FEED] = lambda _request: may_answer.wait(60) and NIGHT_GARDEN
    page.get_by_role("link", name="Move in").click()
    page.get_by_role("link", name="Overcast").click()
    expect(page.locator(".steps")).to_contain_text("All data")
    page.get_by_label("Choose the file").set_input_files(MOVING / "overcast.opml")
    expect(page.get_by_role("region", name="It holds")).to_contain_text("2 played marks")
    assert satchel.json("list") == []

    visitor.press("Import")
    expect(page.get_by_role("progressbar", name="Importing…")).to_be_visible()
    may_answer.set()
    expect(page.get_by_role("region", name="What arrived")).to_contain_text("2 played marks")
    expect(page.get_by_role("region", name="Left out")).to_contain_text("Left Behind")
    visitor.assert_fits()
    assert played(satchel) == ["Episode 1", "Episode 2"]
    visitor.go("Home")
    expect(visitor.shelf("Continue")).to_have_text(["Episode 3"])


def test_the_page_asks_whose_history_to_bring(visitor, satchel, outside, tmp_path):
    outside[FEED] = NIGHT_GARDEN
    visitor.page.goto("/move-in?from=audiobookshelf")
    visitor.page.get_by_label("Choose the file").set_input_files(backup_with_two_users(tmp_path))
    visitor.page.get_by_role("radio", name="root").check()
    visitor.press("Import")
    expect(visitor.page.get_by_role("region", name="Waiting")).to_contain_text("The Tide")
    assert played(satchel) == ["Episode 1", "Episode 2"]


def test_the_command_asks_too_or_names_its_option(satchel, outside, tmp_path):
    outside[FEED] = NIGHT_GARDEN
    backup = backup_with_two_users(tmp_path)
    assert "kim, root (name one with --account NAME)" in satchel.run("add", backup, status=1).stderr
    assert "2 played marks" in satchel.run("inspect", backup, "--account", "root").stderr

    terminal = satchel.in_terminal("add", backup)
    wait_for(lambda: "Whose history is yours (kim, root)?" in terminal.text())
    os.write(terminal.device, b"root\n")
    assert "Added 2 played marks." in terminal.finish()


def test_mixed_files_end_in_one_report(visitor, outside):
    outside[FEED] = NIGHT_GARDEN
    contents = {
        "shows.opml": (MOVING / "overcast.opml").read_bytes(),
        "moths.epub": epub(),
        "places.csv": b"name,lat,lon,price\nPier,1,2,3",
        "diary.txt": b"Dear diary",
    }
    visitor.page.goto("/move-in")
    files = [{"name": name, "mimeType": "", "buffer": content} for name, content in contents.items()]
    visitor.page.get_by_label("Choose the file").set_input_files(files)
    arrived = visitor.page.get_by_role("region", name="What arrived").get_by_role("listitem")
    expect(arrived).to_contain_text(["1 show", "1 book", "1 place", "2 played marks"])
    expect(visitor.page.get_by_role("region", name="What went wrong")).to_contain_text("diary.txt: this looks like")
    expect(visitor.page.get_by_role("region", name="Left out")).to_contain_text("not understood (price)")


def test_all_before_an_episode_are_marked_as_played_and_undone(visitor, satchel, server):
    episodes = satchel.subscribe(*map(episode, range(1, 6)))
    server.change(type="played", item=episodes[4]["id"])
    server.change(type="queue", item=episodes[3]["id"])
    visitor.page.goto(f"/items/{episodes[0]['parent']}")
    visitor.row("Episode 4").locator("[data-actions]").click()
    visitor.press("Mark all before this as played")
    expect(visitor.page.locator("#toast")).to_contain_text("Marked 2 as played")
    wait_for(lambda: played(satchel) == ["Episode 1", "Episode 2", "Episode 3"])
    visitor.press("Undo")
    wait_for(lambda: played(satchel) == ["Episode 1"] and satchel.json("list", "--shelf", "queue"))
