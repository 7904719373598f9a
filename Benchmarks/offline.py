"""How soon a fresh browser shows a packed episode, with the server there, stopped and silent."""

import socket
import statistics
import time
from contextlib import ExitStack
from pathlib import Path

import corpus
from browser import launch, set_password, sign_in
from harness import Bench
from playwright.sync_api import BrowserType, sync_playwright
from server import serving

MEBIBYTES = 512


def cold_start(browser: BrowserType, profile: Path, url: str) -> float:
    with launch(browser, profile) as context:
        start = time.perf_counter()
        context.pages[0].goto(url, wait_until="commit")
        context.pages[0].wait_for_function("() => document.querySelector('main .play')")
        return time.perf_counter() - start


def offline(bench: Bench) -> None:
    feed, _ = corpus.write_large_episode(bench.web, bench.origin, mebibytes=MEBIBYTES)
    home, profile = bench.scratch / "offline", bench.scratch / "profile"
    show = bench.output(home, "add", feed).split("\t")[0]
    bench.output(home, "download", show)
    episode = bench.output(home, "list", "--parent", show).split("\t")[0]
    set_password(bench, home)
    with sync_playwright() as playwright, ExitStack() as stack:
        port = stack.enter_context(serving(bench, home)).port
        url = f"http://127.0.0.1:{port}/items/{episode}"
        with launch(playwright.chromium, profile) as context:
            page = context.pages[0]
            sign_in(page, url)
            page.click(".keep[aria-pressed]")
            start = time.perf_counter()
            page.click("#nav [href='/device']")
            page.wait_for_selector(".verdict.ready", timeout=300_000)
            print(
                f"Packing {MEBIBYTES} MiB: {time.perf_counter() - start:.1f} s\nFrom a fresh browser to its play button"
            )
        for state in ["running", "stopped", "silent"]:
            if state == "stopped":
                stack.close()
            if state == "silent":
                stack.enter_context(socket.create_server(("127.0.0.1", port)))
            times = [cold_start(playwright.chromium, profile, url) for _ in range(bench.rounds)]
            print(f"  server {state}: {statistics.median(times):.2f} s ({min(times):.2f} to {max(times):.2f})")
