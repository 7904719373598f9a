"""A loopback nginx, and ways to time whole processes and report their medians."""

import os
import socket
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Command = list[str | Path]


@dataclass
class Measurement:
    seconds: float
    megabytes: float


@dataclass
class Bench:
    """What every benchmark is given."""

    satchel: Path
    scratch: Path
    web: Path  # what nginx serves
    origin: str
    rounds: int

    def environment(self, home: Path) -> dict[str, str]:
        """No proxy, so that everything stays on loopback."""
        settings = {"HOME": str(self.scratch), "SATCHEL_HOME": str(home), "SATCHEL_ALLOW_HOSTS": "127.0.0.1"}
        return {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **settings}

    def output(self, home: Path, *arguments: str | Path) -> str:
        return subprocess.run(
            [self.satchel, *arguments], env=self.environment(home), text=True, check=True, capture_output=True
        ).stdout

    def measure(self, command: Command, home: Path) -> Measurement:
        """Wall time and peak resident memory. Earlier writes are flushed first, so that no run pays for another's."""
        os.sync()
        with tempfile.NamedTemporaryFile("r") as report:
            timed: Command = ["/usr/bin/time", "--format=%M", f"--output={report.name}", *command]
            start = time.perf_counter()
            subprocess.run(timed, env=self.environment(home), check=True, capture_output=True)
            return Measurement(time.perf_counter() - start, int(report.read()) * 1024 / 1e6)

    def statuses(self) -> list[str]:
        """The statuses that nginx has answered since the last call."""
        log = self.scratch / "access.log"
        statuses = log.read_text().split()
        log.write_text("")
        return statuses


def expect(condition: bool, what: str) -> None:
    if not condition:
        raise SystemExit(f"the benchmark is void: expected {what}")


def query(database: Path, sql: str) -> list[Any]:
    """The first column, from a database or the library in a folder."""
    path = database / "satchel.db" if database.is_dir() else database
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as connection:
        return [row[0] for row in connection.execute(sql)]


def report(work: str, ours: list[Measurement], peer: str, theirs: list[Measurement]) -> None:
    def describe(runs: list[Measurement]) -> str:
        times = [run.seconds for run in runs]
        memory = max(run.megabytes for run in runs)
        return f"{statistics.median(times):.3f} s ({min(times):.3f} to {max(times):.3f}), {memory:.0f} MB"

    ratio = statistics.median(run.seconds for run in theirs) / statistics.median(run.seconds for run in ours)
    print(f"{work}: {ratio:.2f}x {peer}\n  satchel: {describe(ours)}\n  {peer}: {describe(theirs)}", flush=True)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return int(spare.getsockname()[1])


@contextmanager
def listening(command: Command, port: int, environment: dict[str, str] | None = None) -> Iterator[int]:
    """Runs a server until the block ends, and yields its process id once it accepts connections."""
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(200):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            expect(server.poll() is None, f"{command[0]} to start")
            yield server.pid
        finally:
            server.terminate()


@contextmanager
def nginx(scratch: Path, web: Path, identity: Path | None = None) -> Iterator[str]:
    """Serves `web` and yields the origin. With a file that holds a certificate and its key, it speaks TLS."""
    tls = f"ssl; ssl_protocols TLSv1.3; ssl_certificate {identity}; ssl_certificate_key {identity}" if identity else ""
    port = free_port()
    temporary = "".join(f"{kind}_temp_path {scratch};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (scratch / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {scratch}/nginx.pid; events {{}}
        http {{
            {temporary} sendfile on; log_format status '$status'; access_log {scratch}/access.log status;
            types {{ application/rss+xml xml; audio/mpeg mp3; }}
            server {{ listen 127.0.0.1:{port} {tls}; root {web}; }}
        }}""")
    with listening(["/usr/sbin/nginx", "-e", "stderr", "-c", scratch / "nginx.conf"], port):
        yield f"{'https' if identity else 'http'}://127.0.0.1:{port}"
