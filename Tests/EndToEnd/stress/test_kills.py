"""kill -9 at random moments. The moments are seeded; what the process has reached by then is not."""

import http.client
import json
import random
import re
import shutil
import signal
import sqlite3
import subprocess
import threading
import time
import uuid
from contextlib import closing, suppress
from pathlib import Path

from driver import wait_for
from outside import Reply
from samples import FEED, MEDIA, episode, feed
from scale import pick

KILLS = pick(4, 125)
MIGRATIONS = sorted(
    (Path(__file__).parents[3] / "Sources/SatchelLibrary/Storage/Migrations").glob("*.swift"),
    key=lambda source: int(source.name.partition("-")[0]),
)


class Killer:
    """Kills a command somewhere within the time that it takes, and counts the kills that came before its end."""

    def __init__(self, satchel, *arguments):
        self.satchel, self.arguments, self.dice, self.hits = satchel, arguments, random.Random(9), 0
        start = time.monotonic()
        satchel.run(*arguments)
        self.seconds = time.monotonic() - start

    def kill_one(self):
        process = self.satchel.start(*self.arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        with suppress(subprocess.TimeoutExpired):
            process.wait(self.dice.uniform(0, self.seconds))
        process.kill()
        self.hits += process.wait() == -signal.SIGKILL


def assert_sound(satchel):
    findings = satchel.json("doctor")
    assert [it for it in findings if it["status"] != "ok" and it["check"] not in ("tools", "free space")] == []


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
