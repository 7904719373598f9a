"""Upgrading a library of a million items from the last release, a build of which `RELEASED_SATCHEL` names."""

import os
import time
from dataclasses import replace
from pathlib import Path

import scale
from harness import Bench, expect, query


def upgrade(bench: Bench) -> None:
    released = os.environ.get("RELEASED_SATCHEL")
    if not released:
        print("The upgrade is not measured, because RELEASED_SATCHEL is not set")
        return
    home = bench.scratch / "upgrade"
    scale.build(replace(bench, satchel=Path(released).resolve()), home, scale.SIZES["large"])
    format_before = query(home, "PRAGMA user_version")

    os.sync()
    start = time.perf_counter()
    listed = bench.output(home, "list", "--limit", "20")
    seconds = time.perf_counter() - start
    expect(listed.count("\n") == 20, "20 lines")
    expect(query(home, "PRAGMA user_version") > format_before, "a newer format")
    print(f"Upgrading them, with the backup, until the first list: {seconds:.0f} s")
