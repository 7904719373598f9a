"""A running Satchel that holds the catalog, and looks as if someone had been using it for a while."""

import itertools
import json
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import files
import prose
from browser import set_password
from catalog import BOOKS, SHOWS
from harness import Bench, expect, nginx
from server import Server, change, serving

PLAYING = "The last keeper"
READING = BOOKS[0].title
UP_NEXT = [
    "Four chords, forty songs",
    "A year in one oak",
    "Nine days, one pair of socks",
    "Words that came by sea",
    "The ocean's night shift",
]

# An item's title, and a change to it.
Step = tuple[str, dict[str, object]]


@dataclass
class Library:
    origin: str
    ids: dict[str, str]  # by title


def history() -> Iterator[Step]:
    """What its owner has done, oldest first."""
    for show, unplayed in zip(SHOWS, itertools.cycle([3, 1, 2, 0, 2, 1])):
        yield show.title, {"type": "tag", "tag": show.tag}
        for title in list(show.episodes)[unplayed:]:
            yield title, {"type": "played"}
    for title in ["Slack Water", READING, "The Patient Garden"]:
        yield title, {"type": "tag", "tag": "Favorite"}
    for title in UP_NEXT:
        yield title, {"type": "queue"}
    yield "The Dry Country", {"type": "played"}
    yield "An Atlas of Near Things", {"type": "location", "section": 2, "offset": 0, "progress": 0.33}
    yield "Above the Tree Line", {"type": "location", "section": 3, "offset": 0, "progress": 0.5}
    yield "The Patient Garden", {"type": "location", "section": 4, "offset": 0, "progress": 0.67}
    yield "Soup from almost nothing", {"type": "position", "seconds": 1100}
    yield "The Salt Road", {"type": "position", "seconds": 8000}
    offset = "".join([prose.CHAPTERS[1], *prose.PARAGRAPHS]).index(prose.HIGHLIGHT)
    yield READING, {"type": "note", "section": 1, "offset": offset, "quote": prose.HIGHLIGHT, "color": "yellow"}
    yield READING, {"type": "location", "section": 1, "offset": 0, "progress": 0.17}
    yield PLAYING, {"type": "position", "seconds": files.seconds_of(PLAYING) * 2 // 5}


def replay(server: Server, ids: dict[str, str], steps: list[Step]) -> None:
    """A second apart, so that lists in the order of use are the same on every run."""
    start = time.time() - len(steps)
    changes = [
        change(ids[title], action) | {"at": time.strftime("%FT%TZ", time.gmtime(start + index))}
        for index, (title, action) in enumerate(steps)
    ]
    answer = server.post("/api/v1/changes", changes).decode()
    expect(answer.count('"applied"') == len(steps), f"every change to be applied, not {answer}")


@contextmanager
def filled_library(satchel: Path) -> Iterator[Library]:
    """Everything is in a temporary folder and on loopback, and is gone when the block ends."""
    with tempfile.TemporaryDirectory(prefix="satchel-screenshots-") as folder:
        scratch = Path(folder)
        web, shelf, home = scratch / "web", scratch / "Books", scratch / "home"
        with nginx(scratch, web) as origin:
            bench = Bench(satchel, scratch, web, origin, rounds=1)
            files.write_shelf(shelf)
            bench.output(home, "add", shelf, *files.write_shows(web, origin))
            set_password(bench, home)
            ids = {item["title"]: item["id"] for item in json.loads(bench.output(home, "list", "--json"))}
            with serving(bench, home) as server:
                replay(server, ids, list(history()))
                yield Library(f"http://127.0.0.1:{server.port}", ids)
