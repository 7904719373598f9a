"""A running Satchel to send requests to, and how it serves media beside nginx."""

import gzip
import http.client
import json
import re
import statistics
import subprocess
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import corpus
from harness import Bench, Command, expect, free_port, listening, nginx

REQUESTS = 1000


def percentiles(values: Iterable[float]) -> tuple[float, float]:
    """The median and the 99th."""
    cuts = statistics.quantiles(values, n=100, method="inclusive")
    return cuts[49], cuts[98]


def change(item: str, action: Mapping[str, object]) -> dict[str, object]:
    return {"id": str(uuid.uuid4()), "at": datetime.now(UTC).isoformat(), "item": item, **action}


class Server:
    """A running Satchel, and one kept-alive connection to it."""

    def __init__(self, process_id: int, port: int, token: str) -> None:
        self.process_id, self.port, self.authorization = process_id, port, f"Bearer {token}"
        self.connection = http.client.HTTPConnection("127.0.0.1", port)

    def reconnected(self) -> "Server":
        return Server(self.process_id, self.port, self.authorization.split()[1])

    def get(self, path: str, language: str = "en") -> bytes:
        """The body as it travels, which is compressed where Satchel does that."""
        headers = {"Authorization": self.authorization, "Accept-Encoding": "gzip", "Accept-Language": language}
        self.connection.request("GET", path, headers=headers)
        response = self.connection.getresponse()
        expect(response.status == 200, f"{path} to answer 200, not {response.status}")
        return response.read()

    def post(self, path: str, value: object) -> bytes:
        body = value if isinstance(value, bytes) else json.dumps(value)
        self.connection.request("POST", path, body, {"Authorization": self.authorization})
        response = self.connection.getresponse()
        expect(response.status < 300, f"{path} to succeed, not answer {response.status}")
        return response.read()

    def text(self, path: str) -> str:
        body = self.get(path)
        return (gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body).decode()

    def milliseconds(self, path: str, language: str = "en") -> float:
        start = time.perf_counter()
        self.get(path, language)
        return (time.perf_counter() - start) * 1000

    def report(self, work: str, paths: list[str]) -> None:
        median, p99 = percentiles(map(self.milliseconds, paths))
        print(f"  {work}: median {median:.1f} ms, p99 {p99:.1f} ms", flush=True)

    def megabytes(self, field: str) -> float:
        return (
            int(Path(f"/proc/{self.process_id}/status").read_text().partition(field + ":")[2].split()[0]) * 1024 / 1e6
        )

    def memory(self) -> str:
        """All that is resident, and the part of it that is not code which the system can drop or share."""
        return f"{self.megabytes('VmRSS'):.0f} MB, {self.megabytes('RssAnon'):.0f} MB of it private"


@contextmanager
def serving(bench: Bench, home: Path, *options: str) -> Iterator[Server]:
    port, token = free_port(), bench.output(home, "token", "create").strip()
    command: Command = [bench.satchel, "serve", "--listen", f"127.0.0.1:{port}", *options]
    with listening(command, port, bench.environment(home)) as process_id:
        yield Server(process_id, port, token)


def throughput(url: str, headers: list[str]) -> float:
    """Megabytes a second over four connections."""
    options = [word for header in headers for word in ("--header", header)]
    # wrk drains one socket at a time, so a large file can outlast its default time-out of two seconds.
    command = ["wrk", "--threads=1", "--connections=4", "--duration=5s", "--timeout=5s", *options, url]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    expect("Non-2xx" not in output and "Socket errors" not in output, f"no errors in:\n{output}")
    number, unit = re.findall(r"Transfer/sec: +([\d.]+)([KMG])B", output)[0]
    return float(number) * (1 << 10 * (" KMG".index(unit))) / 1e6


def languages(bench: Bench) -> None:
    home = bench.scratch / "languages"
    feeds = corpus.write_feeds(bench.web, bench.origin, corpus.Prose(seed=5), range(2000, 2001), 200)
    show = bench.output(home, "add", *feeds).split("\t")[0]
    tags = ["en", "es", "pt-BR"]
    with serving(bench, home) as server:
        for name, path in [("A show's page", f"/items/{show}"), ("Settings", "/settings")]:
            # In turns, so that a busy moment slows every language alike.
            rounds = [[server.milliseconds(path, tag) for tag in tags] for _ in range(REQUESTS)]
            english, *others = map(statistics.median, zip(*rounds, strict=True))
            ratios = ", ".join(f"{time / english:.2f}x in {tag}" for tag, time in zip(tags[1:], others, strict=True))
            print(f"{name}: {english:.2f} ms in English, {ratios}", flush=True)


def media(bench: Bench) -> None:
    feed, original = corpus.write_large_episode(bench.web, bench.origin, mebibytes=64)
    home = bench.scratch / "media"
    show = bench.output(home, "add", feed).split("\t")[0]
    item = json.loads(bench.output(home, "download", show, "--json"))[0]["id"]
    secure = f"127.0.0.1:{free_port()}"
    (bench.scratch / "tls").mkdir()
    with (
        serving(bench, home, "--https", secure) as server,
        # wrk checks no certificate, so the root itself will do, and its key is of the same kind.
        nginx(bench.scratch / "tls", bench.web, home / "tls/authority.pem") as secure_peer,
    ):
        path = f"/api/v1/items/{item}/file"
        expect(server.get(path) == (bench.web / "large.mp3").read_bytes(), "the same bytes")
        plain = [f"http://127.0.0.1:{server.port}{path}", original]
        over_tls = [f"https://{secure}{path}", f"{secure_peer}/large.mp3"]
        ranged = ["Range: bytes=1048576-2097151"]
        for work, urls, extra in [
            ("Serve 64 MiB files", plain, []),
            ("Serve 1 MiB ranges", plain, ranged),
            ("Serve 64 MiB files over TLS", over_tls, []),
            ("Serve 1 MiB ranges over TLS", over_tls, ranged),
        ]:
            headers = [f"Authorization: {server.authorization}", *extra]
            rounds = [[throughput(url, headers) for url in urls] for _ in range(bench.rounds)]
            ours, theirs = map(statistics.median, zip(*rounds, strict=True))
            print(f"{work}: {ours / theirs:.2f}x nginx\n  satchel: {ours:.0f} MB/s\n  nginx: {theirs:.0f} MB/s")
            print(f"  peak memory so far: {server.megabytes('VmHWM'):.0f} MB")
