"""What 100,000 check-ins cost: lists by distance, views of the map, the protocol's whole list, and their towns."""

import json
import random
import sqlite3
import time
import uuid
from contextlib import closing
from pathlib import Path

from harness import Bench, expect, query
from server import REQUESTS, Server, serving

PLACES, VENUES, BATCH = 100_000, 20_000, 5000
# Long enough for the server to give back what it has freed.
IDLE_SECONDS = 12
CATEGORIES = ["bar", "restaurant", "shop", "cafe", "park", "museum"]
# A third are in the home town. Two of the others straddle the antimeridian and the pole.
TOWNS = [(28.47, -16.25)] * 10 + [(-16.8, 180.0), (89.9, 0.0)] + [(n * 6.0 - 50, n * 19.0 - 170) for n in range(18)]


def somewhere(dice: random.Random) -> tuple[float, float]:
    (latitude, longitude), spread = dice.choice(TOWNS), dice.choice([0.01, 0.05, 2])
    return min(dice.gauss(latitude, spread), 90), (dice.gauss(longitude, spread) + 180) % 360 - 180


def check_in(server: Server, dice: random.Random) -> None:
    venues = [(f"Place {number}", *somewhere(dice), dice.choice(CATEGORIES)) for number in range(VENUES)]
    visits = dice.choices(venues, [1 / (rank + 20) for rank in range(VENUES)], k=PLACES)
    changes = [
        {"id": str(uuid.uuid4()), "at": time.strftime("%FT%TZ", time.gmtime(1.5e9 + number * 999)), "type": "checkin"}
        | dict(zip(["title", "latitude", "longitude", "category"], visit, strict=True), rating=dice.randint(1, 10))
        for number, visit in enumerate(visits)
    ]
    for start in range(0, PLACES, BATCH):
        receipts = server.post("/api/v1/changes", changes[start : start + BATCH])
        expect(receipts.count(b"applied") == BATCH, "every check-in to be applied")


def view(dice: random.Random) -> str:
    """A map of 1,280 by 512 pixels, at any zoom."""
    (latitude, longitude), zoom = somewhere(dice), dice.randint(1, 19)
    across, up = 900 / 2**zoom, 360 / 2**zoom
    return f"/api/v1/map?zoom={zoom}&box={longitude - across},{latitude - up},{longitude + across},{latitude + up}"


def places(bench: Bench) -> None:
    home, dice = bench.scratch / "places", random.Random(3)
    with serving(bench, home) as server:
        check_in(server, dice)
        server.get("/api/v1/items?q=place")
    with serving(bench, home) as server:
        world = json.loads(server.text("/api/v1/map?zoom=1&box=-180,-90,180,90"))["pins"]
        expect(sum(pin["count"] for pin in world) == PLACES, "the world's pins to hold every check-in")
        before, start = server.megabytes("VmHWM"), time.perf_counter()
        body = server.get("/api/checkins")
        seconds = time.perf_counter() - start
        expect(len(json.loads(body)) == PLACES, "the whole list")
        print(f"With {PLACES:,} check-ins\n  GET /api/checkins: {len(body) / 1e6:.0f} MB in {seconds:.1f} s")
        print(f"  peak memory: {before:.0f} MB before it, {server.megabytes('VmHWM'):.0f} MB after")

        anywhere = [(dice.uniform(-90, 90), dice.uniform(-180, 180)) for _ in range(REQUESTS // 5)]
        points = [
            f"{north:f},{east:f}" for north, east in anywhere + [somewhere(dice) for _ in range(REQUESTS * 4 // 5)]
        ]
        expect(len(json.loads(server.text(f"/api/v1/items?near={points[0]}"))["items"]) == 50, "the 50 nearest")
        narrow = "&category=bar&minRating=8"
        works = {
            "near me, API": [f"/api/v1/items?near={point}" for point in points],
            "near me, page": [f"/places?within=any&near={point}" for point in points],
            "near me, filtered": [f"/api/v1/items?near={point}{narrow}" for point in points],
            "names to suggest": [f"/api/v1/suggestions?near={point}" for point in points],
            "a map view": [view(dice) for _ in range(REQUESTS)],
            "a map view, filtered": [view(dice) + narrow for _ in range(REQUESTS)],
        }
        for work, paths in works.items():
            server.report(work, paths)
    name_towns(bench, home)
    hold_towns(bench)


def execute(home: Path, script: str) -> None:
    with closing(sqlite3.connect(home / "satchel.db")) as connection:
        connection.executescript(script)


def name_towns(bench: Bench, home: Path) -> None:
    """Takes the library back to before there were towns, with its index up to date."""
    execute(
        home,
        """
        UPDATE item SET details = json_remove(details, '$.town', '$.region', '$.country', '$.nearTown');
        UPDATE place SET town = NULL, region = NULL, country = NULL, needs_town = 0;
        INSERT INTO title_search (title_search) VALUES ('delete-all');
        INSERT INTO text_search (text_search) VALUES ('delete-all');
        INSERT OR IGNORE INTO search_backlog SELECT id FROM item;
        """,
    )
    bench.output(home, "search", "place", "--in", "library")
    execute(home, "UPDATE place SET needs_town = 1")
    naming = bench.measure([bench.satchel, "checkins", "--limit", "1"], home)
    indexing = bench.measure([bench.satchel, "search", "tenerife", "--in", "library"], home)
    expect(query(home, "SELECT count(town) FROM place")[0] > PLACES / 3, "the home town's places to be named")
    print(f"  naming their towns: {naming.seconds:.1f} s, and {indexing.seconds:.1f} s more until they are searchable")


def hold_towns(bench: Bench) -> None:
    """The towns are read at the first check-in that has a position."""
    with serving(bench, bench.scratch / "towns") as server:
        sizes = []
        for position in [{}, {"latitude": 38.71, "longitude": -9.14}]:
            change = {"id": str(uuid.uuid4()), "at": "2026-01-31T08:15:00Z", "type": "checkin", "title": "Cafe"}
            server.post("/api/v1/changes", [change | position])
            time.sleep(IDLE_SECONDS)
            sizes.append(server.megabytes("VmRSS"))
        expect("Lisbon" in server.text("/api/v1/towns"), "the town to be named")
    print(f"An idle server: {sizes[0]:.1f} MB without the towns, {sizes[1]:.1f} MB with them")
