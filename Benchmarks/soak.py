"""The server's memory over an hour of every kind of everyday work, and once it is idle again."""

import json
import os
import statistics
import subprocess
import time
from pathlib import Path

import corpus
from books import write_book
from harness import Bench, expect, query
from server import Server, change, serving

SHOWS = range(5000, 5030)
EPISODES = 100
SECONDS_A_ROUND = 30
# The server gives memory back once it has been idle for a while.
SECONDS_UNTIL_IDLE = 25
PAGES = ["/", "/shelves/inbox", "/shelves/queue", "/library", "/library?kind=book", "/history", "/places", "/settings"]
ROUTES = ["titles", "stats", "notes", "authors", "towns", "export/opml"]
RARE_ROUTES = ["export/json", "export/gpx", "backup"]


class Household:
    """Each round adds little, so that memory which grows is not the library's."""

    def __init__(self, bench: Bench, server: Server, home: Path) -> None:
        self.bench = bench
        self.server = server
        self.prose = corpus.Prose(seed=11)
        feeds = corpus.write_feeds(bench.web, bench.origin, self.prose, SHOWS, EPISODES)
        large, _ = corpus.write_large_episode(bench.web, bench.origin, mebibytes=16)
        outlines = "".join(f'<outline xmlUrl="{url}"/>' for url in [*feeds, large])
        server.post("/api/v1/imports", f"<opml><body>{outlines}</body></opml>".encode())
        self.episodes = query(home, "SELECT public_id FROM item WHERE kind = 'episode' AND title != 'Large'")
        (self.large,) = query(home, "SELECT public_id FROM item WHERE kind = 'episode' AND title = 'Large'")

    def work(self, number: int) -> None:
        self.server = self.server.reconnected()
        self.browse(language=["en", "es", "pt-BR"][number % 3])
        self.listen(number)
        self.read(number)
        position = {"latitude": self.prose.random.uniform(-50, 60), "longitude": self.prose.random.uniform(-120, 140)}
        self.apply("", {"type": "checkin", "title": self.prose.words(2), **position})
        for route in ROUTES + (RARE_ROUTES if number % 20 == 0 else []):
            self.server.get(f"/api/v1/{route}")
        self.server.get("/opds")
        self.server.get("/api/2/episodes/owner.json")

    def browse(self, language: str) -> None:
        items = [f"/items/{item}" for item in self.prose.random.sample(self.episodes, 5)]
        searches = [f"/search?in=library&q={word}" for word in self.prose.draw(5)]
        for path in [*PAGES, *items, *searches]:
            self.server.get(path, language)

    def listen(self, number: int) -> None:
        show = SHOWS[number % len(SHOWS)]
        corpus.add_episode(self.bench.web, self.bench.origin, self.prose, show, EPISODES + 1 + number)
        self.server.post("/api/v1/refresh", b"")
        episode = self.prose.random.choice(self.episodes)
        for seconds in range(10, 110, 10):
            self.apply(episode, {"type": "position", "seconds": seconds})
        self.apply(episode, {"type": "played"})
        # The file that one round downloads, the next one plays and deletes.
        download = f"/api/v1/items/{self.large}/download"
        if number % 2 == 1:
            expect(len(self.server.get(f"/api/v1/items/{self.large}/file")) == 16 << 20, "the whole download")
        self.server.post(f"{download}?method={'DELETE' if number % 2 == 1 else 'PUT'}", b"")

    def read(self, number: int) -> None:
        path = self.bench.scratch / f"{number}.epub"
        write_book(path, self.prose, [f"<p>{self.prose.words(90)}</p>" for _ in range(100)])
        book = json.loads(self.server.post("/api/v1/imports", path.read_bytes()))["items"][0]["id"]
        for part in ["publication", "document?index=3", "artwork?size=160"]:
            self.server.get(f"/api/v1/items/{book}/{part}")
        self.apply(book, {"type": "note", "section": 3, "text": self.prose.words(20)})

    def apply(self, item: str, action: dict[str, object]) -> None:
        expect(b"applied" in self.server.post("/api/v1/changes", [change(item, action)]), f"{action} to be applied")


def soak(bench: Bench) -> None:
    minutes = int(os.environ.get("SOAK_MINUTES", "60"))
    home = bench.scratch / "soak"
    with serving(bench, home) as server:
        # A browser that stays open follows the events.
        events = ["curl", "--silent", "--no-buffer", "--header", f"Authorization: {server.authorization}"]
        url = f"http://127.0.0.1:{server.port}/api/v1/events"
        with subprocess.Popen([*events, url], env=bench.environment(home), stdout=subprocess.DEVNULL) as browser:
            try:
                samples = work_for(minutes, Household(bench, server, home))
            finally:
                browser.terminate()
        time.sleep(SECONDS_UNTIL_IDLE)
        quarter = max(len(samples) // 4, 1)
        medians = [statistics.median(samples[start : start + quarter]) for start in range(0, 4 * quarter, quarter)]
        print(f"Memory after each of {len(samples)} rounds in {minutes} minutes, by quarters")
        print("  " + ", ".join(f"{median:.1f} MB" for median in medians))
        print(f"  idle afterwards: {server.memory()}; peak {server.megabytes('VmHWM'):.0f} MB")


def work_for(minutes: int, household: Household) -> list[float]:
    """The resident megabytes at the end of each round's pause."""
    samples = []
    for number in range(minutes * 60 // SECONDS_A_ROUND):
        start = time.monotonic()
        household.work(number)
        time.sleep(max(start + SECONDS_A_ROUND - time.monotonic(), 0))
        samples.append(household.server.megabytes("VmRSS"))
    return samples
