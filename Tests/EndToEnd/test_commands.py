"""The commands, from outside: results on stdout, messages on stderr, and the exit status."""

import gzip
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from books import epub, pdf
from outside import Reply
from samples import APPLE, AUDIO, FEED, MEDIA, directory, episode, feed

SAMPLE = Path(__file__).parents[2] / "examples/sample-show"


def test_search_subscribe_download(satchel, outside):
    outside[APPLE] = directory(("Night Garden", FEED), ("Members only", None))
    outside["https://gutendex.com/books/"] = outside["https://api.openverse.org/v1/images/"] = Reply(b'{"results": []}')
    outside[FEED] = Reply(gzip.compress(feed(episode(1)).body), headers={"Content-Encoding": "gzip"})
    outside[MEDIA] = Reply(AUDIO)
    assert satchel.run("search", "night", "garden", "--country", "gb").stdout.splitlines() == [
        f"Night Garden\tGarden Radio\t{FEED}",
        "Members only\tGarden Radio\t(no feed)",
    ]
    assert outside.requests(APPLE)[0].query.items() >= {"term": "night garden", "country": "GB"}.items()
    show = satchel.json("add", FEED)[0]
    assert not outside.requests(".mp3")
    assert Path(satchel.run("download", show["id"]).stdout.strip()).read_bytes() == AUDIO


def test_the_sample_needs_no_network(satchel, outside):
    show = satchel.json("add", SAMPLE / "feed.xml")[0]
    files = [Path(item["file"]).read_bytes() for item in satchel.json("download", show["id"], "--newest", 9)]
    assert files == [path.read_bytes() for path in sorted(SAMPLE.glob("*.mp3"), reverse=True)]
    assert not outside.log


def test_json_fields_are_a_promise(satchel):
    item = satchel.subscribe(episode(1, more="<itunes:duration>1:30</itunes:duration>"))[0]
    assert satchel.json("tag", item["id"], "VERSION control", "favorite") == {
        "id": item["id"],
        "kind": "episode",
        "title": "Episode 1",
        "guid": "g1",
        "parent": satchel.json("list", "--kind", "show")[0]["id"],
        "parentTitle": "Night Garden",
        "mediaURL": MEDIA,
        "mediaType": "audio/mpeg",
        "published": "2000-03-02T10:00:00Z",
        "durationSeconds": 90,
        "description": "Notes on moths",
        "tags": ["Favorite", "Version control"],
    }
    satchel.run("untag", item["id"], "FAVORITE")
    assert satchel.json("tags") == [{"name": "Version control", "count": 1}]
    assert [item.get("tags") for item in json.loads(satchel.run("export", "json").stdout)["items"]] == [
        None,
        ["Version control"],
    ]


def test_a_failing_service_does_not_hide_the_library(satchel, outside):
    satchel.subscribe(episode(1))
    outside[APPLE] = Reply(status=403)
    done = satchel.run("search", "moths", "--json", status=1)
    assert [item["title"] for item in json.loads(done.stdout)] == ["Episode 1"]
    assert "Apple Podcasts: too many requests" in done.stderr


def test_what_succeeded_is_kept_and_printed(satchel, outside):
    outside[FEED] = feed(episode(1))
    done = satchel.run("add", "https://feeds.example/dead.xml", FEED, "--json", status=1)
    assert "https://feeds.example/dead.xml: the server answered HTTP 404" in done.stderr
    show = json.loads(done.stdout)[0]
    assert "nope" in satchel.run("remove", "nope", show["id"], status=1).stderr
    assert satchel.json("list") == []


def test_a_private_feeds_password_comes_from_stdin_and_never_shows(satchel, outside):
    private = feed(episode(1, url="https://paid.example/1.mp3"))
    pages = {"https://paid.example/feed": private, "https://paid.example/1.mp3": Reply(b"", 302, {"Location": MEDIA})}
    for url in pages:
        outside[url] = lambda r: (
            pages[r.url] if r.headers["Authorization"] == "Basic bWU6aHVudGVyMg==" else Reply(status=401)
        )
    outside[MEDIA] = Reply(AUDIO)
    assert "--username" in satchel.run("add", "https://paid.example/feed", status=1).stderr
    show = satchel.json("add", "https://paid.example/feed", "--username", "me", stdin="hunter2\n")[0]
    satchel.run("download", show["id"])
    assert outside.requests(MEDIA)[0].headers["Authorization"] is None
    for command in ("list", "--json"), ("show", show["id"]), ("export", "opml"), ("export", "json"):
        assert "hunter2" not in satchel.run(*command).stdout
    assert (satchel.home / "satchel.db").stat().st_mode & 0o077 == 0


def test_the_user_agent_is_honest_and_can_be_set(satchel, outside):
    satchel.subscribe()
    satchel.environment["SATCHEL_USER_AGENT"] = "Mine/1"
    satchel.run("refresh")
    version = satchel.run("--version").stdout.split()[1]
    assert [request.headers["User-Agent"].split()[0] for request in outside.log] == [f"Satchel/{version}", "Mine/1"]


def test_an_untrusted_certificate_is_refused(satchel, outside):
    outside[FEED] = feed()
    del satchel.environment["SSL_CERT_FILE"]
    assert "SSL_CERT_FILE" in satchel.run("add", FEED, status=1).stderr


def test_the_size_limit_counts_after_decompression(satchel, outside):
    outside[FEED] = Reply(gzip.compress(b" " * (65 << 20), 1), headers={"Content-Encoding": "gzip"})
    assert f"{FEED}: it is too large (the limit is 64 MiB)" in satchel.run("add", FEED, status=1).stderr


def test_inspect_stores_nothing(satchel):
    assert len(satchel.json("inspect", SAMPLE / "feed.xml")["items"]) == 3
    assert "cover.png: this looks like an image" in satchel.run("inspect", SAMPLE / "cover.png", status=1).stderr
    assert not satchel.home.exists()


def test_a_library_from_a_newer_release_is_left_untouched(satchel):
    satchel.run("list")
    with closing(sqlite3.connect(satchel.home / "satchel.db")) as database:
        database.execute("PRAGMA user_version = 999")
    before = (satchel.home / "satchel.db").read_bytes()
    assert "newer version" in satchel.run("list", status=1).stderr
    assert (satchel.home / "satchel.db").read_bytes() == before


def test_commands_at_once_on_a_new_library_store_one_copy(satchel, outside):
    outside[FEED] = feed(*map(episode, range(50)))
    assert [process.wait(30) for process in [satchel.start("add", FEED) for _ in range(5)]] == [0] * 5
    assert len(satchel.json("list")) == 51
    assert len(satchel.json("search", "moths", "--in", "library", "--limit", 100)) == 50


def test_output_that_cannot_be_written_is_an_error_but_a_closed_pipe_is_not(satchel):
    with open("/dev/full", "w") as full:
        assert satchel.start("export", "opml", stdout=full).wait(20) == 1
    reader, writer = os.pipe()
    os.close(reader)
    assert satchel.start("export", "opml", stdout=writer).wait(20) == 0
    os.close(writer)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("serach x", "did you mean 'search'?"),
        ("subscribe x", "did you mean 'add'?"),
        ("list --limt 3", "did you mean '--limit'?"),
        ("list --kind episodes", "did you mean 'episode'?"),
        ("list --limit -99999999999999999999", "whole number"),
        ("list --tag", "needs a value"),
        ("search x --country Germany", "two letters"),
        ("tag onlyid", "usage: satchel tag ID TAG..."),
        ("show a b", "too many"),
        ("", "name a command"),
    ],
)
def test_wrong_usage_is_status_2(satchel, words, message):
    done = satchel.run(*words.split(), status=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_every_command_has_help_and_the_common_options(satchel):
    listed = satchel.run("--help").stdout.split("Commands:\n")[1].split("\n\n")[0].splitlines()
    assert len(listed) >= 12
    for line in listed:
        text = satchel.run(line.split()[0], "--help").stdout
        assert "--json" in text and "--user NAME" in text
    assert "no user" in satchel.run("--user", "nobody", "list", status=1).stderr


def test_a_folder_of_books(satchel, tmp_path):
    shelf = tmp_path / "shelf"
    shelf.mkdir()
    for name, content in {"a.epub": epub(), "torn.epub": epub()[:200], "list.txt": b"milk"}.items():
        (shelf / name).write_bytes(content)
    messages = satchel.run("add", shelf, status=1).stderr
    assert "torn.epub: it is damaged" in messages and "list.txt: not in a format that Satchel reads" in messages
    (shelf / "b.pdf").write_bytes(pdf())
    assert "1 new book" in satchel.run("refresh").stderr
    assert satchel.json("search", "lantern", "--in", "library")[0]["match"]["section"] == 1
    assert satchel.json("tags", "rename", "insects", "bugs") == [{"name": "Bugs", "count": 1}]
    satchel.run("folders", "remove", satchel.json("folders")[0]["id"])
    assert (satchel.json("list"), len(list(shelf.iterdir()))) == ([], 4)
