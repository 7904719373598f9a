"""A library that a release has stored opens, whole, in every later one.

With RECORD=VERSION, the first test adds this version's library to Tests/Releases. Never change one that is there.
"""

import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import urllib.request
from contextlib import closing
from pathlib import Path

import pytest
from outside import Reply
from samples import FEED, MEDIA, episode
from server import PASSWORD

RELEASES = Path(__file__).parents[1] / "Releases"
CATALOG = "https://site.example/books.json"


def stored_state(satchel):
    state = {user: satchel.json("export", "json", "--user", user) | {"exported": None} for user in ["owner", "ada"]}
    state["found"] = [item["title"] for item in satchel.json("search", "lanterns", "--in", "library")]
    state["near"] = [item["title"] for item in satchel.json("checkins", "--near", "46,8")]
    return state | {"tokens": satchel.json("token", "list")}


def without_additions(now, then):
    """A later release may add fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: without_additions(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


def add_what_came_with_0_2(satchel, server, show, first, book):
    server.change(type="playlist", name="Walks")
    server.change(type="playlist", name="Short", rule={"unplayed": True, "maxSeconds": 600})
    walks = next(playlist["id"] for playlist in satchel.json("playlists") if playlist["name"] == "Walks")
    server.change(type="addToPlaylist", item=first, playlist=walks)
    server.change(type="preferences", item=show, speed=1.5, skipIntroSeconds=20)
    server.change(type="defaults", trimSilence=False, skipBackSeconds=10)
    server.change(type="note", item=first, text="The part about owls", seconds=7)
    server.change(type="rate", item=book, rating=8)
    satchel.run("name", "Ada L.", "--user", "ada")
    satchel.run("share", first, "ada", "--from", 12)


@pytest.mark.skipif("RECORD" not in os.environ, reason="only when a version is released")
def test_record(satchel, server, outside):
    satchel.run("user", "add", "ada", stdin=PASSWORD)
    first, second, third = (item["id"] for item in satchel.subscribe(episode(3), episode(2), episode(1)))
    outside[CATALOG] = Reply(b'[{"title": "Moths", "tags": "insects", "pdf_url": "https://cdn.example/a.pdf"}]')
    book = satchel.json("add", CATALOG)[0]["id"]
    satchel.run("add", FEED, "--user", "ada")
    satchel.run("checkin", "Hut", "--at", "46.5,8", "--rating", 8, "--note", "Lanterns", "--user", "ada")
    place = satchel.json("checkin", "Clinic", "--at", "46.1,8", "--private")["id"]
    for item, fields in [
        *((first, fields) for fields in [{"type": "position", "seconds": 12.5}, {"type": "queue"}]),
        (first, {"type": "tag", "tag": "favorite"}),
        (second, {"type": "remove"}),
        (book, {"type": "location", "section": 2, "progress": 0.5}),
        (book, {"type": "note", "text": "Ask about lanterns", "section": 1}),
        (book, {"type": "edit", "title": "Night moths"}),
        (place, {"type": "correct", "category": "shop"}),
    ]:
        server.change(item=item, **fields)
    add_what_came_with_0_2(satchel, server, show=satchel.json("show", first)["parent"], first=first, book=book)
    action = {"podcast": FEED, "episode": MEDIA, "action": "play", "device": "phone", "position": 60, "total": 60}
    headers = {"Authorization": f"Bearer {server.token}"}
    request = urllib.request.Request(
        f"{server.origin}/api/2/episodes/owner.json", json.dumps([action]).encode(), headers
    )
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    server.stop()
    assert satchel.json("show", third)["played"]

    name = RELEASES / os.environ["RECORD"]
    assert not Path(f"{name}.sql").exists(), "a release is recorded once"
    Path(f"{name}.json").write_text(json.dumps(stored_state(satchel), indent=1, sort_keys=True) + "\n")
    commands = [".dump", "SELECT 'PRAGMA user_version = ' || user_version || ';' FROM pragma_user_version"]
    Path(f"{name}.sql").write_bytes(subprocess.check_output(["sqlite3", satchel.home / "satchel.db", *commands]))


@pytest.fixture(params=sorted(RELEASES.glob("*.sql")), ids=lambda path: path.stem)
def release(request, satchel):
    satchel.home.mkdir()
    (satchel.home / "satchel.db").touch(0o600)
    with closing(sqlite3.connect(satchel.home / "satchel.db")) as database:
        database.executescript(request.param.read_text())
    return json.loads(request.param.with_suffix(".json").read_text())


def test_every_recorded_release_is_frozen():
    frozen = dict(reversed(line.split()) for line in (RELEASES / "SHA256SUMS").read_text().splitlines())
    assert {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in RELEASES.glob("*.*")} == frozen


def schema_after_opening(satchel):
    satchel.run("list")
    with closing(sqlite3.connect(satchel.home / "satchel.db")) as database:
        # A dump writes the tables that FTS5 and R*Tree make for themselves with other quotes.
        return {
            name: (sql or "").replace('"', "'") for name, sql in database.execute("SELECT name, sql FROM sqlite_schema")
        }


def test_it_ends_with_the_tables_of_a_new_library(satchel, release):
    upgraded = schema_after_opening(satchel)
    shutil.rmtree(satchel.home)
    assert upgraded == schema_after_opening(satchel)


def test_it_opens_whole(satchel, release):
    assert without_additions(stored_state(satchel), release) == release
    satchel.run("doctor")


def test_one_from_a_newer_release_is_refused_untouched(satchel, release):
    with closing(sqlite3.connect(satchel.home / "satchel.db")) as database:
        database.execute("PRAGMA user_version = 1000")
    before = (satchel.home / "satchel.db").read_bytes()
    for command in [["list"], ["doctor", "--fix"]]:
        assert "newer version" in satchel.run(*command, status=1).stderr
    assert (satchel.home / "satchel.db").read_bytes() == before
