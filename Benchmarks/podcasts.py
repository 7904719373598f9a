"""Importing, refreshing and downloading, beside newsboat and curl."""

import filecmp
import os
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import corpus
from harness import Bench, Command, Measurement, expect, query, report

SHOWS, EPISODES = 200, 300


def publish_feeds(bench: Bench) -> Path:
    """Returns an OPML file of the feeds; a text file beside it lists them for newsboat."""
    opml = bench.scratch / "feeds.opml"
    if not opml.exists():
        list_feeds(opml, corpus.write_varied_feeds(bench.web, bench.origin, range(SHOWS), EPISODES))
    return opml


def list_feeds(opml: Path, urls: list[str]) -> None:
    outlines = "".join(f'<outline xmlUrl="{url}"/>' for url in urls)
    opml.write_text(f"<opml><body>{outlines}</body></opml>")
    opml.with_suffix(".txt").write_text("\n".join(urls))


def newsboat_reload(opml: Path, cache: Path) -> Command:
    settings = opml.with_name("newsboat.conf")
    settings.write_text("reload-threads 4\n")
    return ["newsboat", "-u", opml.with_suffix(".txt"), "-c", cache, "-C", settings, "-x", "reload"]


def import_feeds(bench: Bench, home: Path, opml: Path) -> tuple[Measurement, Measurement]:
    """Until another process can list every episode, and until the command has made them searchable too."""
    os.sync()
    with ThreadPoolExecutor() as pool:
        start, work = time.perf_counter(), pool.submit(bench.measure, [bench.satchel, "add", opml], home)
        while not work.done():
            with suppress(sqlite3.OperationalError):
                if query(home, "SELECT sum(episode_count) FROM feed") == [SHOWS * EPISODES]:
                    break
            time.sleep(0.05)
        browsable = time.perf_counter() - start
        return Measurement(browsable, work.result().megabytes), work.result()


def feeds(bench: Bench) -> None:
    opml = publish_feeds(bench)
    home, cache = bench.scratch / "feeds", bench.scratch / "newsboat.db"
    newsboat = newsboat_reload(opml, cache)
    megabytes = sum((bench.web / f"{show}.xml").stat().st_size for show in range(SHOWS)) / 1e6

    runs: list[tuple[Measurement, ...]] = []
    for _ in range(bench.rounds):
        shutil.rmtree(home, ignore_errors=True)
        cache.unlink(missing_ok=True)
        runs.append((*import_feeds(bench, home, opml), bench.measure(newsboat, home)))
        indexed = query(home, "SELECT count(*) FROM text_search WHERE text_search MATCH 'show'")
        expect(indexed == [SHOWS * (EPISODES + 1)], "every show and episode in Satchel's index")
        expect(query(cache, "SELECT count(*) FROM rss_item") == [SHOWS * EPISODES], "every episode in newsboat")
    browsable, ours, theirs = map(list, zip(*runs, strict=True))
    report(
        f"Import {SHOWS} feeds of {EPISODES} episodes ({megabytes:.0f} MB), browsable", browsable, "newsboat", theirs
    )
    report("The same, searchable", ours, "newsboat", theirs)

    bench.measure(newsboat, home)  # newsboat sends validators only from its third reload on
    ours, theirs = [], []
    for _ in range(bench.rounds):
        bench.statuses()
        ours.append(bench.measure([bench.satchel, "refresh"], home))
        theirs.append(bench.measure(newsboat, home))
        expect(bench.statuses() == ["304"] * SHOWS * 2, "a 304 for each feed and program")
    report("Refresh them, nothing changed", ours, "newsboat", theirs)

    ours, theirs, prose = [], [], corpus.Prose(seed=1)
    prose.random.seed(2)  # The same vocabulary, but not the same GUIDs again.

    for count in range(EPISODES + 1, EPISODES + 1 + bench.rounds):
        for show in range(SHOWS):
            corpus.add_episode(bench.web, bench.origin, prose, show, count)
        ours.append(bench.measure([bench.satchel, "refresh"], home))
        theirs.append(bench.measure(newsboat, home))
        expect(query(home, "SELECT count(*) FROM item") == [SHOWS * (count + 1)], "the new episodes in Satchel")
        expect(query(cache, "SELECT count(*) FROM rss_item") == [SHOWS * count], "the new episodes in newsboat")
    report("Refresh them, one new episode in each", ours, "newsboat", theirs)
    opml.unlink()  # The next benchmark gets the feeds as they were.


def real_feeds(bench: Bench) -> None:
    """Ten copies of each feed in the folder that FEEDS names."""
    if "FEEDS" not in os.environ:
        print("Skipped real feeds: set FEEDS to a folder of them")
        return
    opml, home, cache = bench.scratch / "real.opml", bench.scratch / "real", bench.scratch / "real.db"
    urls = corpus.copy_feeds(Path(os.environ["FEEDS"]), bench.web, bench.origin, copies=10)
    list_feeds(opml, urls)
    ours, theirs = [], []
    for _ in range(bench.rounds):
        shutil.rmtree(home, ignore_errors=True)
        cache.unlink(missing_ok=True)
        ours.append(bench.measure([bench.satchel, "add", opml], home))
        theirs.append(bench.measure(newsboat_reload(opml, cache), home))
    (episodes,) = query(home, "SELECT count(*) FROM item WHERE parent_id NOT NULL")
    (entries,) = query(cache, "SELECT count(*) FROM rss_item")
    expect(query(home, "SELECT count(*) FROM search_backlog") == [0], "everything in Satchel's index")
    expect(episodes >= 0.95 * entries > 0, f"about as many episodes ({episodes}) as newsboat has entries ({entries})")
    report(f"Import {len(urls)} real feeds of {episodes:,} episodes in all, searchable", ours, "newsboat", theirs)


def download(bench: Bench) -> None:
    feed, media = corpus.write_large_episode(bench.web, bench.origin, mebibytes=1024)
    home = bench.scratch / "download"
    ours: list[Measurement] = []
    theirs: list[Measurement] = []
    synced: list[Measurement] = []
    copy = bench.scratch / "curl.mp3"
    for _ in range(bench.rounds * 3):
        show = bench.output(home, "add", feed).split("\t")[0]
        ours.append(bench.measure([bench.satchel, "download", show], home))
        expect(filecmp.cmp(next(home.rglob("*.mp3")), bench.web / "large.mp3", shallow=False), "the same bytes")
        shutil.rmtree(home)
        theirs.append(bench.measure(["curl", "--silent", "--fail", "--output", copy, media], home))
        copy.unlink()
        synced.append(bench.measure(["sh", "-c", 'curl --silent --fail -o "$0" "$1" && sync "$0"', copy, media], home))
        copy.unlink()
    report("Download 1 GiB", ours, "curl", theirs)
    report("Download 1 GiB, both synced to disk", ours, "curl and sync", synced)
