"""A podcast app's first sync."""

import json
import random
import time

from harness import Bench, expect
from podcasts import publish_feeds
from server import serving

ACTIONS, BATCH = 20_000, 30


def sync(bench: Bench) -> None:
    home, path = bench.scratch / "sync", "/api/2/episodes/owner.json"
    feeds = {show["id"]: show["url"] for show in json.loads(bench.output(home, "add", publish_feeds(bench), "--json"))}
    episodes = random.Random(4).sample(json.loads(bench.output(home, "list", "--kind", "episode", "--json")), ACTIONS)
    actions = [
        {"podcast": feeds[item["parent"]], "episode": item["mediaURL"], "guid": item["guid"], "action": "play"}
        | {"timestamp": "2026-01-31T08:15:00", "started": 0, "position": 1800, "total": 1800}
        for item in episodes
    ]
    with serving(bench, home) as server:
        start = time.perf_counter()
        for first in range(0, ACTIONS, BATCH):
            server.post(path, actions[first : first + BATCH])
        pushed = time.perf_counter()
        expect(len(json.loads(server.text(path))["actions"]) == ACTIONS, "every action to come back")
        print(
            f"A first sync of {ACTIONS:,} actions: up {pushed - start:.1f} s, down {time.perf_counter() - pushed:.1f} s"
        )
    expect(bench.output(home, "list").count("played") >= ACTIONS, "every episode to be played")
