"""A library of a million items beside one of ten thousand: lists, search, the command line and memory."""

import json
import random
import shlex
import statistics
import subprocess
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

import corpus
import shelves
import speech
from harness import Bench, expect, query
from server import REQUESTS, Server, change, percentiles, serving

EPISODES, SHOWS_AT_ONCE = 299, 200
BOOKS = 2000
SIZES = {"small": 34, "large": 3334}  # shows, each of which is 300 items
# What the user has done, each to its own random share of the episodes, or else to 60 of them.
DEEDS: list[tuple[float, Mapping[str, object]]] = [
    (0.01, {"type": "tag", "tag": "favorite"}),
    *((0.002, {"type": "tag", "tag": f"topic {number}"}) for number in range(10)),
    (0.01, {"type": "undismiss"}),
    (0.02, {"type": "played"}),
    (0.001, {"type": "position", "seconds": 60}),
    (0, {"type": "queue"}),
]
# What `satchel list --limit 20` asks SQLite.
KINDS = ["show", "episode", "channel", "video", "photo", "book", "place"]
NEWEST = " UNION ALL ".join(
    f"SELECT sort_key, item_id FROM user_item WHERE user_id = 1 AND removed = 0 AND kind = '{kind}'" for kind in KINDS
)
LIST = f"""SELECT i.*, u.*, p.title, file.path, d.state, feed.episode_count,
    (SELECT group_concat(tag) FROM item_tag WHERE item_id = i.id AND user_id = 1)
    FROM ({NEWEST} ORDER BY 1 DESC, 2 DESC LIMIT 20) n JOIN user_item u ON u.item_id = n.item_id AND u.user_id = 1
    JOIN item i ON i.id = u.item_id LEFT JOIN item p ON p.id = u.parent_id LEFT JOIN file ON file.item_id = i.id
    LEFT JOIN feed ON feed.item_id = i.id LEFT JOIN job d ON d.item_id = i.id AND d.kind = 'download'"""


def build(bench: Bench, home: Path, shows: int) -> None:
    prose, folder, start = corpus.Prose(seed=1), bench.web / "scale", time.perf_counter()
    folder.mkdir(exist_ok=True)
    for first in range(0, shows, SHOWS_AT_ONCE):
        numbers = range(first, min(first + SHOWS_AT_ONCE, shows))
        bench.output(home, "add", *corpus.write_feeds(folder, f"{bench.origin}/scale", prose, numbers, EPISODES))
        for path in folder.iterdir():
            path.unlink()
    episodes, dice = query(home, "SELECT public_id FROM item WHERE kind = 'episode' ORDER BY id"), random.Random(5)
    expect(len(episodes) == shows * EPISODES, "every episode")
    changes = [
        change(item, deed) for share, deed in DEEDS for item in dice.sample(episodes, int(len(episodes) * share) or 60)
    ]
    with serving(bench, home) as server:
        for first in range(0, len(changes), 5000):
            batch = changes[first : first + 5000]
            expect(server.post("/api/v1/changes", batch).count(b"applied") == len(batch), "every change to be applied")
    add_series_and_transcripts(bench, home, prose)
    size = (home / "satchel.db").stat().st_size
    print(f"{shows * 300:,} items: {size / 1e6:.0f} MB, made in {time.perf_counter() - start:.0f} s", flush=True)


def add_series_and_transcripts(bench: Bench, home: Path, prose: corpus.Prose) -> None:
    """Both libraries get the same. A search then looks in every kind of index."""
    calibre = bench.scratch / "scale-calibre"
    if not calibre.exists():
        shelves.write_calibre(bench, calibre, prose, BOOKS)
    bench.output(home, "add", calibre)
    show = json.loads(bench.output(home, "add", "--json", speech.publish(bench, prose, 0)))[0]["id"]
    bench.output(home, "transcribe", show)


def paged(server: Server, parameters: str) -> list[str]:
    """Pages from the first on, starting again after the last."""
    cursors = [""]
    while len(cursors) < REQUESTS:
        page = json.loads(server.text(f"/api/v1/items?{parameters}&cursor={cursors[-1]}"))
        expect(bool(page["items"]), f"items for {parameters}")
        cursors.append(page.get("next") or "")
    return [f"{parameters}&cursor={cursor}" for cursor in cursors]


def playlists(server: Server, shows: list[str]) -> dict[str, list[str]]:
    """Playlists by rule, to compare with the plain list from the API."""
    rules: dict[str, Mapping[str, object]] = {
        "unplayed": {"unplayed": True, "maxSeconds": 7200},
        "ten shows and a tag": {"shows": shows[:10], "tags": ["topic 1"], "unplayed": True},
    }
    pages = {}
    for name, rule in rules.items():
        made = change("", {"type": "playlist", "name": name, "rule": rule})
        expect(b"applied" in server.post("/api/v1/changes", [made]), "a playlist to be made")
        pages[f"a rule, {name}, API"] = [f"/api/v1/items?{page}" for page in paged(server, f"playlist={made['id']}")]
    return pages


def lists(server: Server, home: Path) -> dict[str, list[str]]:
    shows = random.Random(6).choices(query(home, "SELECT public_id FROM item WHERE kind = 'show'"), k=REQUESTS)
    episodes = paged(server, "kind=episode")
    series = [entry["name"] for entry in json.loads(server.text("/api/v1/series"))["items"]]
    return {
        "episodes, API": [f"/api/v1/items?{page}" for page in episodes],
        "episodes": [f"/library?{page}" for page in episodes],
        "shows": [f"/library?{page}" for page in paged(server, "kind=show&order=latest")],
        "played": [f"/library?{page}" for page in paged(server, "kind=episode&filter=played")],
        "a tag": [f"/library?{page}" for page in paged(server, "tag=favorite")],
        "inbox": [f"/shelves/inbox?{page}" for page in paged(server, "shelf=inbox")],
        "inbox, first page": ["/shelves/inbox"] * REQUESTS,
        "a show": [f"/items/{show}" for show in shows],
        "home": ["/"] * REQUESTS,
        "a series": [f"/library?series={quote(name)}" for name in random.Random(8).choices(series, k=REQUESTS)],
    } | playlists(server, shows)


def searches(home: Path) -> dict[str, list[str]]:
    """Words are drawn one by one as often as they occur, so that most are common and they seldom share a title."""
    prose, dice = corpus.Prose(seed=1), random.Random(7)
    phrases = ["+".join(prose.draw(number % 3 + 1)) for number in range(REQUESTS)]
    typed = [phrase[:end] for phrase in phrases for end in range(1, len(phrase) + 1) if phrase[end - 1] != "+"]
    shows = query(home, "SELECT public_id FROM item WHERE kind = 'show'")
    queries = {
        "search at each key": typed[: REQUESTS * 2],
        "the 100 commonest words": ["+".join(dice.sample(prose.vocabulary[:100], n % 3 + 1)) for n in range(REQUESTS)],
        "two letters": [dice.choice(prose.vocabulary)[:2] for _ in range(REQUESTS)],
        "a rare word, then three letters": [
            f"{dice.choice(prose.vocabulary)}+{prose.draw(1)[0][:3]}" for _ in range(REQUESTS)
        ],
    }
    return {work: [f"/search?in=library&q={text}" for text in texts] for work, texts in queries.items()} | {
        "within a show": [f"/items/{dice.choice(shows)}?q={text}" for text in typed[:REQUESTS]]
    }


def compare(bench: Bench, servers: list[Server], works: list[dict[str, list[str]]]) -> None:
    """The two libraries take turns at each request."""
    for work in works[0]:
        rounds = []
        for _ in range(bench.rounds):
            turns = zip(*(each[work] for each in works), strict=True)
            times = [list(map(Server.milliseconds, servers, paths)) for paths in turns]
            rounds.append([figure for column in zip(*times, strict=True) for figure in percentiles(column)])
        small_median, small_p99, median, p99 = map(statistics.median, zip(*rounds, strict=True))
        print(f"  {work}: median {median:.1f} ms ({median / small_median:.1f}x)", end=", ")
        print(f"p99 {p99:.1f} ms ({p99 / small_p99:.1f}x)", flush=True)


def command_line(bench: Bench, home: Path) -> None:
    commands = [[str(bench.satchel), "list", "--limit", "20"], ["sqlite3", str(home / "satchel.db"), LIST]]
    for command in commands:
        expect(subprocess.check_output(command, env=bench.environment(home)).count(b"\n") == 20, "20 lines")
    result, rounds = bench.scratch / "hyperfine.json", []
    for _ in range(bench.rounds * 3):
        timer = ["hyperfine", "--shell=none", "--runs=30", f"--export-json={result}", *map(shlex.join, commands)]
        subprocess.run(timer, env=bench.environment(home), check=True, capture_output=True)
        rounds.append([run["median"] * 1000 for run in json.loads(result.read_text())["results"]])
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"  satchel list --limit 20: {ours:.1f} ms, {ours / theirs:.1f} times sqlite3's {theirs:.1f} ms")


def load(server: Server, paths: list[str], clients: int = 16) -> None:
    def visit(number: int) -> None:
        client = server.reconnected()
        for path in random.Random(number).sample(paths, REQUESTS // 2):
            client.get(path)

    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(visit, range(clients)))


def measure(bench: Bench, homes: list[Path]) -> None:
    print("With a million items, and in brackets as a multiple of the time with ten thousand")
    command_line(bench, homes[1])
    with serving(bench, homes[0]) as small, serving(bench, homes[1]) as large:
        time.sleep(12)
        print(f"  idle after starting: {large.memory()}")
        expect("data-item" in large.text(searches(homes[1])["two letters"][0]), "a search to find items")
        works = [lists(server, home) | searches(home) for server, home in zip([small, large], homes, strict=True)]
        compare(bench, [small, large], works)
        load(large, [path for paths in works[1].values() for path in paths])
        print(f"  peak memory, after 16 clients at once: {large.megabytes('VmHWM'):.0f} MB")
        time.sleep(22)
        print(f"  idle afterwards: {large.memory()}")


def scale(bench: Bench) -> None:
    for name, shows in SIZES.items():
        build(bench, bench.scratch / name, shows)
    measure(bench, [bench.scratch / name for name in SIZES])
