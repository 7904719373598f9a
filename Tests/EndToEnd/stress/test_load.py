"""Many connections, slow and vanishing clients, and commands, all at once."""

import collections
import json
import os
import random
import resource
import socket
import struct
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from outside import Reply
from samples import AUDIO, MEDIA, episode
from scale import IS_FULL, pick

SECONDS = int(os.environ.get("STRESS_LOAD_SECONDS", pick(6, 600)))
CONNECTIONS = pick(100, 1000)


def usage(process):
    """Megabytes of its own memory, and open files."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("RssAnon:")[2].split()[0]) // 1000, len(list(Path(f"/proc/{process.pid}/fd").iterdir()))


def test_the_server_stays_flat(satchel, server, outside):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    outside[MEDIA] = Reply(AUDIO)
    items = [item["id"] for item in satchel.subscribe(*map(episode, range(1, 300)))]
    first = satchel.json("search", "Episode 1", "--in", "library")[0]["id"]
    satchel.run("download", first)
    paths = ["/", "/library?kind=episode", "/api/v1/items?q=moths", "/places", f"/api/v1/items/{first}/file"]
    statuses, samples, end = collections.Counter(), [], time.monotonic() + SECONDS
    idle_files = usage(server.process)[1]

    def head(path, method="GET", more=""):
        return f"{method} {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {server.token}\r\n{more}\r\n".encode()

    def connect():
        return socket.create_connection(("127.0.0.1", server.port), timeout=60)

    def crowd(dice):
        """Every connection asks at once, and they all stay open."""
        connections = [connect() for _ in range(CONNECTIONS)]
        while time.monotonic() < end:
            for connection in connections:
                connection.sendall(head(f"/api/v1/items/{dice.choice(items)}", "HEAD"))
            for connection in connections:
                statuses[int(connection.recv(4096).split()[1])] += 1
            samples.append(usage(server.process))
            time.sleep(pick(0.5, 3))
        for connection in connections:
            connection.close()

    def vanish(dice):
        while time.monotonic() < end:
            with connect() as connection:
                upload = head("/api/v1/changes", "POST", "Content-Length: 9999\r\n") + b"[{"
                connection.sendall(dice.choice([head(dice.choice(paths)), head("/api/v1/events"), upload, b"GET /"]))
                time.sleep(dice.uniform(0, 0.05))
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", dice.randint(0, 1), 0))

    def crawl(dice):
        while time.monotonic() < end:
            with connect() as connection, suppress(ConnectionError):
                for byte in head(dice.choice(paths)):
                    connection.send(bytes([byte]))
                    time.sleep(0.01)
                statuses[int(connection.recv(12).split()[1])] += 1
                time.sleep(1)

    def change(dice):
        while time.monotonic() < end:
            change = {"id": str(uuid.uuid4()), "at": "2026-01-31T08:15:00Z", "type": "position", "seconds": 1}
            statuses[server.send("POST", "changes", json.dumps([change | {"item": dice.choice(items)}])).status] += 1
            time.sleep(0.05)

    def command(dice):
        while time.monotonic() < end:
            satchel.run(*dice.choice([("tag", dice.choice(items), "x"), ("refresh", "--force"), ("checkin", "Hut")]))
            statuses["commands"] += 1
            time.sleep(0.2)

    clients = [crowd, vanish, vanish, crawl, crawl, change, command, command]
    with ThreadPoolExecutor(len(clients)) as pool:
        list(pool.map(lambda pair: pair[1](random.Random(pair[0])), enumerate(clients)))
    assert statuses.keys() == {200, "commands"}
    log = server.output.read_text()
    assert "locked" not in log and not any(line.split()[5].startswith("5") for line in log.splitlines()[2:])
    satchel.run("doctor")
    if IS_FULL:
        quarter = len(samples) // 4
        early, late = (
            tuple(map(max, zip(*part, strict=True))) for part in (samples[quarter : 2 * quarter], samples[-quarter:])
        )
        time.sleep(45)  # An event stream learns that its client has gone at its second heartbeat.
        after = usage(server.process)
        print(f"\nload: {dict(statuses)}\nMB and files: second quarter {early}, last {late}, afterwards {after}")
        assert late[0] <= early[0] * 1.2 and late[1] <= early[1] * 1.2 and after[1] <= idle_files + 20
