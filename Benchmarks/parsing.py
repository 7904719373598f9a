"""Reading a feed that is already in memory, beside libxml2 alone and two Python libraries."""

import io
import statistics
import subprocess
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import corpus
import fastfeedparser
import podcastparser
from harness import Bench, expect

EPISODES = 2000
IN_PYTHON: dict[str, Callable[[bytes], int]] = {
    "podcastparser": lambda data: len(podcastparser.parse("https://shows.example/", io.BytesIO(data))["episodes"]),
    "fastfeedparser": lambda data: len(fastfeedparser.parse(data).entries),
}


def seconds(bench: Bench, parser: str, path: Path) -> float:
    if parser in IN_PYTHON:
        read = partial(IN_PYTHON[parser], path.read_bytes())
        expect(read() == EPISODES, f"{parser} to read every episode")
        return statistics.median(timeit.repeat(read, number=1, repeat=5))
    count, median = subprocess.check_output([bench.satchel.with_name("ParsingBenchmark"), parser, path]).split()
    expect(int(count) == EPISODES, f"{parser} to read every episode")
    return float(median)


def parsing(bench: Bench) -> None:
    parsers, prose, path = ["satchel", "libxml2", *IN_PYTHON], corpus.Prose(seed=1), bench.scratch / "parsing.xml"
    for show, notes in enumerate(["CDATA", "escaped"]):
        items = "".join(corpus.episode(prose, show, number, "https://cdn.example") for number in range(EPISODES))
        megabytes = path.write_bytes(corpus.feed("Parsing", items).encode()) / 1e6
        rounds = [[seconds(bench, parser, path) for parser in parsers] for _ in range(bench.rounds * 2 + 1)]
        ours, *theirs = map(statistics.median, zip(*rounds, strict=True))
        print(f"Parse {EPISODES:,} episodes with {notes} notes ({megabytes:.1f} MB): {megabytes / ours:.0f} MB/s")
        for parser, time in zip(parsers[1:], theirs, strict=True):
            print(f"  {time / ours:.2f}x {parser} ({megabytes / time:.0f} MB/s)", flush=True)
