"""kill -9 during changes, refreshes, downloads and upgrades."""

import http.client
import json
import random
import re
import shutil
import signal
import sqlite3
import threading
import time
import uuid
import zipfile
from contextlib import closing, suppress
from pathlib import Path

from driver import wait_for
from killing import Killer, Snapshot, assert_sound
from outside import Reply
from samples import FEED, MEDIA, episode, feed
from scale import kill_count, pick

KILLS = kill_count(4, 125)
RELEASE = Path(__file__).parents[2] / "Releases/0.1.0.sql"
MIGRATIONS = sorted(
    (Path(__file__).parents[3] / "Sources/SatchelLibrary/Storage/Migrations").glob("*.swift"),
    key=lambda source: int(source.name.partition("-")[0]),
)


def test_no_acknowledged_change_is_lost(satchel, server):
    dice, acknowledged = random.Random(9), set()

    def check_in():
        with suppress(OSError, http.client.HTTPException, json.JSONDecodeError):
            while True:
                change = {"id": str(uuid.uuid4()), "at": "2026-01-31T08:15:00Z", "type": "checkin", "title": "Hut"}
                if json.load(server.send("POST", "changes", json.dumps([change])))[0]["status"] == "applied":
                    acknowledged.add(change["id"])

    for _ in range(KILLS):
        clients = [threading.Thread(target=check_in) for _ in range(3)]
        earlier = len(acknowledged)
        for client in clients:
            client.start()
        wait_for(lambda earlier=earlier: len(acknowledged) > earlier)
        time.sleep(dice.uniform(0, pick(0.5, 0.15)))
        server.stop(signal.SIGKILL)
        for client in clients:
            client.join()
        assert_sound(satchel)
        server.start()
    stored = [place["guid"] for place in satchel.json("checkins")]
    assert acknowledged and acknowledged <= set(stored) and len(stored) == len(set(stored))
    print(f"\nchanges: {KILLS} kills, {len(acknowledged)} acknowledged and none lost")


def test_a_refresh_stores_all_or_nothing(satchel, outside):
    size, count = 200, 1
    kept = satchel.subscribe(episode(0))[0]["id"]
    satchel.run("tag", kept, "favorite")
    outside[FEED] = feed(*map(episode, range(count := count + size)))
    killer = Killer(satchel, "refresh")
    while killer.hits < KILLS:
        outside[FEED] = feed(*map(episode, range(count, count + size)))
        killer.kill_one()
        stored = satchel.json("list", "--kind", "show")[0]["episodeCount"]
        assert stored in (count, count + size)
        count = stored
        assert_sound(satchel)
    satchel.run("refresh")
    titles = [item["title"] for item in satchel.json("list", "--kind", "episode")]
    assert len(titles) == len(set(titles)) and satchel.json("show", kept)["tags"] == ["Favorite"]
    print(f"\nrefreshes: {killer.hits} kills, {len(titles)} episodes and none doubled")


def test_no_partial_file_is_shown_as_whole(satchel, outside):
    audio = b"\xff\xfb\x90\x00" + random.Random(9).randbytes(12_000_000)
    outside[MEDIA] = Reply(audio)
    item = satchel.subscribe(episode(1))[0]["id"]
    killer, whole = Killer(satchel, "download", item), 0
    while killer.hits < KILLS:
        if path := satchel.json("show", item).get("file"):
            assert Path(path).read_bytes() == audio
            whole += 1
            Path(path).unlink()
            satchel.run("doctor", "--fix")
        killer.kill_one()
        assert_sound(satchel)
    assert Path(satchel.json("download", item)[0]["file"]).read_bytes() == audio
    print(f"\ndownloads: {killer.hits} kills, {whole} finished files and all of them whole")


def write_old_library(home, version):
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    (home / "satchel.db").touch(0o600)
    with closing(sqlite3.connect(home / "satchel.db")) as database:
        for source in MIGRATIONS[:version]:
            database.executescript(re.search(r'"""(.*)"""', source.read_text(), re.DOTALL)[1])
        database.executescript(f"""
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
            INSERT INTO item (id, public_id, kind, title, digest) SELECT i, 'e' || i, 'episode', 'Old ' || i, 0 FROM n;
            INSERT INTO user_item (item_id, user_id, kind, sort_key) SELECT id, 1, kind, id FROM item;
            INSERT INTO item_tag SELECT 1, id, 'kept', id FROM item;
            INSERT INTO search_backlog SELECT id FROM item;
            PRAGMA user_version = {version};""")


def test_a_migration_loses_nothing(satchel):
    write_old_library(satchel.home, 1)
    assert "upgrading" in satchel.run("tags").stderr and not satchel.run("tags").stderr
    write_old_library(satchel.home, 1)
    killer = Killer(satchel, "tags")
    while killer.hits < KILLS:
        write_old_library(satchel.home, killer.dice.randint(1, len(MIGRATIONS) - 1))
        killer.kill_one()
        assert satchel.json("tags") == [{"name": "Kept", "count": 2000}]
        assert_sound(satchel)
    print(f"\nmigrations: {killer.hits} kills")


def test_an_upgrade_from_a_release_loses_nothing(satchel):
    def exports():
        return [satchel.json("export", "json", "--user", user) | {"exported": None} for user in ["owner", "ada"]]

    satchel.home.mkdir()
    (satchel.home / "satchel.db").touch(0o600)
    with closing(sqlite3.connect(satchel.home / "satchel.db")) as database:
        database.executescript(RELEASE.read_text())
    snapshot = Snapshot(satchel)
    killer = Killer(satchel, "tags")
    expected, formats = exports(), set()
    while killer.hits < KILLS:
        snapshot.restore()
        killer.kill_one()
        with closing(sqlite3.connect(satchel.home / "satchel.db")) as database:
            formats.add(database.execute("PRAGMA user_version").fetchone())
        assert exports() == expected
        assert_sound(satchel)
        for backup in satchel.home.glob("backups/format-*.zip"):
            with zipfile.ZipFile(backup) as archive:
                assert archive.testzip() is None
    print(f"\nupgrades from {RELEASE.stem}: {killer.hits} kills, which left {len(formats)} different formats")
