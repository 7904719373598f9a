"""kill -9 while a file or a folder is added. Adding it again must give what one undisturbed try gives."""

import http.client
import itertools
import json
import random
import signal
import threading
import time
import zipfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from books import chapter, epub
from driver import wait_for
from killing import Killer, Snapshot, assert_sound
from samples import episode, feed, wave_file
from scale import kill_count, pick

KILLS = kill_count(2, 40)
SHOWS, EPISODES = 4, 50
# Each library gives out its own ids, and stamps what it adds with its own time.
LOCAL_FIELDS = {"id", "parent", "item", "file", "lastChecked"}


def contents(satchel):
    """What the user has, in a form that two libraries can share."""
    export = satchel.json("export", "json")
    return {
        part: sorted(
            json.dumps({name: value for name, value in record.items() if name not in LOCAL_FIELDS}, sort_keys=True)
            for record in export[part]
        )
        for part in ["items", "notes", "playlists", "listening", "waiting"]
    } | {"changes": sorted(change["type"] for change in export["changes"])}


def kill_and_add_again(satchel, path, describe=contents):
    """Returns the number of kills. The library is left as one undisturbed try leaves it."""
    satchel.run("list")
    snapshot = Snapshot(satchel)
    killer = Killer(satchel, "add", path)
    expected = describe(satchel)
    while killer.hits < KILLS:
        snapshot.restore()
        killer.kill_one()
        assert_sound(satchel)
        satchel.run("add", path)
        assert describe(satchel) == expected
        assert_sound(satchel)
    return killer.hits


def overcast_history(outside, folder):
    """Publishes the shows too. In each, the odd episodes are played, and the even ones begun and recommended."""
    outlines = ""
    for show in range(SHOWS):
        numbers = range(show * EPISODES + 1, (show + 1) * EPISODES + 1)
        outside[f"https://feeds.example/{show}.xml"] = feed(*map(episode, numbers), title=f"Show {show}")
        outlines += f'<outline type="rss" overcastId="{show}" subscribed="1" xmlUrl="https://feeds.example/{show}.xml">'
        for number in numbers:
            state = 'played="1"' if number % 2 else f'progress="{number}" userRecommendedDate="2024-03-21T06:00:00Z"'
            outlines += f"""<outline type="podcast-episode" overcastId="{number}" title="Episode {number}" {state}
                enclosureUrl="https://cdn.example/{number}.mp3" userUpdatedDate="2024-03-21T06:00:00Z"/>"""
        outlines += "</outline>"
    playlist = f'<outline type="podcast-playlist" title="Commute" sortedEpisodeIds="2,{EPISODES + 2}"/>'
    groups = f'<outline text="playlists">{playlist}</outline><outline text="feeds">{outlines}</outline>'
    (folder / "overcast.opml").write_text(f"<opml><body>{groups}</body></opml>")
    return folder / "overcast.opml"


def played_count(satchel):
    return sum(item.get("played", False) for item in satchel.json("list", "--kind", "episode"))


def test_a_listening_history(satchel, outside, tmp_path):
    kills = kill_and_add_again(satchel, overcast_history(outside, tmp_path))
    assert played_count(satchel) == SHOWS * EPISODES / 2
    print(f"\nimports from Overcast: {kills} kills")


def test_an_export(satchel, server, outside, tmp_path):
    satchel.run("add", overcast_history(outside, tmp_path))
    for item in satchel.json("list", "--kind", "episode")[:20]:
        server.change(type="listened", item=item["id"], seconds=60, spentSeconds=40)
        server.change(type="note", item=item["id"], seconds=30, text=item["title"])
        server.change(type="checkin", title="Hut", latitude=1, longitude=2)
    server.stop()
    (tmp_path / "export.json").write_text(satchel.run("export", "json").stdout)
    satchel.home.rename(tmp_path / "exported")

    kills = kill_and_add_again(satchel, tmp_path / "export.json")
    assert played_count(satchel) == SHOWS * EPISODES / 2
    assert satchel.json("stats")["heardSeconds"] == 20 * 60
    assert len(satchel.json("checkins")) == 20
    print(f"\nimports of an export: {kills} kills")


def recording(number):
    return wave_file(random.Random(number).randbytes(8000))


def test_a_folder_of_books(satchel, tmp_path):
    books, shelf = pick(10, 60), tmp_path / "shelf"
    (shelf / "Ann Reed/The Tide").mkdir(parents=True)
    for part in range(3):
        (shelf / f"Ann Reed/The Tide/{part}.wav").write_bytes(recording(part))
    for number in range(books):
        (shelf / f"{number}.epub").write_bytes(epub(f"Book {number}", [chapter(1, 400), chapter(2, more="A luna")]))

    def found(satchel):
        return sorted(item["title"] for item in satchel.json("search", "luna", "--in", "library", "--limit", 1000))

    kills = kill_and_add_again(satchel, shelf, lambda satchel: (contents(satchel), found(satchel)))
    assert len(found(satchel)) == books
    assert [len(book["parts"]) for book in satchel.json("list", "--kind", "audiobook")] == [3]
    print(f"\nscans of a folder and the reading of its text: {kills} kills")


def upload(number):
    """Its title, its name and its bytes. Every fifth is an audiobook in two parts."""
    title = f"Book {number}"
    if number % 5:
        return title, f"{title}.epub", epub(title, files={"filler": random.Random(number).randbytes(400_000)})
    data = BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for part in range(2):
            archive.writestr(f"{part}.wav", recording(f"{number}.{part}"))
    return title, f"{title}.zip", data.getvalue()


def test_uploads(satchel, server):
    dice, uploads = random.Random(9), map(upload, itertools.count(1))
    acknowledged, unanswered, refusals = {}, [], []

    def send(title, name, content):
        response = server.send("POST", f"imports?name={name.replace(' ', '%20')}", content)
        answer = json.load(response)
        if response.status == 200:
            acknowledged[title] = content
        else:
            refusals.append(answer)

    def keep_uploading():
        with suppress(OSError, http.client.HTTPException, json.JSONDecodeError):
            for file in uploads:
                unanswered[:] = [file]
                send(*file)

    for _ in range(KILLS):
        client, earlier = threading.Thread(target=keep_uploading), len(acknowledged)
        client.start()
        wait_for(lambda earlier=earlier: len(acknowledged) > earlier or refusals)
        time.sleep(dice.uniform(0, 0.3))
        server.stop(signal.SIGKILL)
        client.join()
        server.start()
        send(*unanswered[0])
        assert refusals == []
        # A file is put in its place a moment before its row is written, so that no row ever lacks its file.
        assert_sound(satchel, allowing="stray files")

    wait_for(lambda: all(item.get("durationSeconds") for item in satchel.json("list", "--kind", "audiobook")))
    stored = satchel.json("list")
    assert sorted(item["title"] for item in stored) == sorted(acknowledged)
    for item in stored:
        if item["kind"] == "book":
            assert Path(item["file"]).read_bytes() == acknowledged[item["title"]]
        else:
            assert [part["durationSeconds"] for part in item["parts"]] == [1, 1]
    strays = len(list(satchel.home.glob("Uploads/[!.]*"))) - sum(len(item.get("parts", [item])) for item in stored)
    print(f"\nuploads: {KILLS} kills, {len(acknowledged)} books and none lost or doubled, {strays} stray files")
