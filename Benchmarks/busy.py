"""Pages and changes while 200 feeds are imported, by the server itself and by a command beside it."""

import random
import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import corpus
from harness import Bench, expect, query
from podcasts import EPISODES, SHOWS, publish_feeds
from server import change, percentiles, serving


def during_import(bench: Bench, importer: str) -> list[float]:
    """The median and p99 of pages, then of changes."""
    home, opml, dice = bench.scratch / "busy", publish_feeds(bench), random.Random(8)
    shutil.rmtree(home, ignore_errors=True)
    own = corpus.write_feeds(bench.web, bench.origin, corpus.Prose(seed=2), range(SHOWS, SHOWS + 1), EPISODES)
    show = bench.output(home, "add", *own).split("\t")[0]
    episodes = query(home, "SELECT public_id FROM item WHERE kind = 'episode'")
    pages, changes = [], []
    with serving(bench, home) as server, ThreadPoolExecutor() as pool:
        if importer == "server":
            work = pool.submit(lambda: bool(server.reconnected().post("/api/v1/imports", opml.read_bytes())))
        else:
            work = pool.submit(lambda: bool(bench.output(home, "add", opml)))
        while not work.done():
            pages.append(server.milliseconds(dice.choice(["/", "/library", "/library?kind=episode", f"/items/{show}"])))
            start = time.perf_counter()
            server.post("/api/v1/changes", [change(dice.choice(episodes), {"type": "position", "seconds": 60})])
            changes.append((time.perf_counter() - start) * 1000)
            time.sleep(0.01)
        expect(work.result() and query(home, "SELECT count(*) FROM item") == [(SHOWS + 1) * (EPISODES + 1)], "them all")
    return [*percentiles(pages), *percentiles(changes)]


def busy(bench: Bench) -> None:
    for importer in ["server", "command"]:
        rounds = [during_import(bench, importer) for _ in range(bench.rounds)]
        figures = map(statistics.median, zip(*rounds, strict=True))
        text = "pages: median {:.1f} ms, p99 {:.1f} ms; changes: median {:.1f} ms, p99 {:.1f} ms".format(*figures)
        print(f"While the {importer} imports\n  {text}", flush=True)
