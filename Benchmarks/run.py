"""usage: run.py SATCHEL [NAME...]

Runs the benchmarks, or the named ones, on loopback. docs/performance.md explains the method.
"""

import os
import sys
import tempfile
from pathlib import Path

import apps
import books
import browser
import busy
import listening
import moving
import offline
import parsing
import phone
import places
import podcasts
import reading
import scale
import server
import shelves
import soak
import speech
import upgrade
from harness import Bench, nginx

BENCHMARKS = {
    "parsing": parsing.parsing,
    "feeds": podcasts.feeds,
    "real-feeds": podcasts.real_feeds,
    "download": podcasts.download,
    "media": server.media,
    "languages": server.languages,
    "scale": scale.scale,
    "busy": busy.busy,
    "browser": browser.browser,
    "phone": phone.phone,
    "books": books.books,
    "reading": reading.reading,
    "shelves": shelves.shelves,
    "places": places.places,
    "offline": offline.offline,
    "listening": listening.listening,
    "moving": moving.moving,
    "speech": speech.speech,
    "sync": apps.sync,
    "soak": soak.soak,
    "upgrade": upgrade.upgrade,
}


def main(arguments: list[str]) -> None:
    if not arguments or not set(arguments[1:]) <= BENCHMARKS.keys():
        sys.exit(f"{__doc__}\nNames: {', '.join(BENCHMARKS)}")
    # Under .build rather than /tmp, which may be memory and would hide the cost of the disk.
    with tempfile.TemporaryDirectory(dir=Path(".build").resolve(), prefix="bench-") as folder:
        scratch, web = Path(folder), Path(folder, "web")
        web.mkdir()
        with nginx(scratch, web) as origin:
            bench = Bench(Path(arguments[0]).resolve(), scratch, web, origin, int(os.environ.get("ROUNDS", "3")))
            for name in arguments[1:] or BENCHMARKS:
                BENCHMARKS[name](bench)


if __name__ == "__main__":
    main(sys.argv[1:])
