"""A show of 3,000 episodes in a phone-sized Chromium whose processor is slowed four times."""

import shutil
import statistics
import subprocess
from pathlib import Path

import corpus
from harness import Bench, expect
from playwright.sync_api import BrowserContext, BrowserType, Page, sync_playwright
from server import percentiles, serving

EPISODES, PASSWORD, CHROMIUM = 3000, "for the benchmark", Path("/usr/bin/chromium")
WATCH = """window.shift = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value)))
        .observe({ type: "layout-shift", buffered: true });"""
# The module scripts have run by DOMContentLoaded, and the frame after it has been painted by the second callback.
USABLE = """addEventListener("DOMContentLoaded", () =>
    requestAnimationFrame(() => requestAnimationFrame(() => (window.usable = performance.now()))));"""
# A row a frame, which is a hard flick that never slows down. It waits at the end of the list when it outruns it.
SCROLL = """async () => {
    const frames = [];
    let [last, waits] = [await new Promise(requestAnimationFrame), 0];
    while (true) {
        const before = scrollY;
        scrollBy({ top: 100, behavior: "instant" });
        const isStuck = scrollY === before;
        if (isStuck && !document.querySelector("a.more")) return { frames, waits };
        waits += isStuck;
        const now = await new Promise(requestAnimationFrame);
        frames.push(now - last);
        last = now;
    }
}"""


def launch(browser: BrowserType, profile: Path) -> BrowserContext:
    program = CHROMIUM if CHROMIUM.exists() else None
    return browser.launch_persistent_context(profile, executable_path=program, args=["--no-proxy-server"])


def set_password(bench: Bench, home: Path) -> None:
    command = [str(bench.satchel), "user", "password", "owner"]
    subprocess.run(command, env=bench.environment(home), input=PASSWORD.encode(), check=True, capture_output=True)


def sign_in(page: Page, url: str) -> None:
    page.goto(url)
    page.fill("[name=name]", "owner")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_selector("#nav")


def scroll_through(context: BrowserContext, url: str) -> list[float]:
    page = context.pages[0]
    page.set_viewport_size({"width": 390, "height": 844})
    sign_in(page, url)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.add_init_script(WATCH + USABLE)
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(url)
    usable = page.wait_for_function("() => window.usable").json_value()
    scrolled = page.evaluate(SCROLL)
    expect(page.locator(".rows > li").count() == EPISODES, "every episode to be listed")
    frames = scrolled["frames"]
    late = 100 * sum(frame > 50 for frame in frames) / len(frames)
    return [
        usable,
        page.evaluate("shift"),
        *percentiles(frames),
        statistics.mean(frames[-300:]),
        late,
        scrolled["waits"],
    ]


def browser(bench: Bench) -> None:
    home, profile = bench.scratch / "browser", bench.scratch / "phone"
    feed = corpus.write_feeds(bench.web, bench.origin, corpus.Prose(seed=3), range(1000, 1001), EPISODES)
    show, rounds = bench.output(home, "add", *feed).split("\t")[0], []
    set_password(bench, home)
    with serving(bench, home) as server, sync_playwright() as playwright:
        for _ in range(bench.rounds):
            shutil.rmtree(profile, ignore_errors=True)
            with launch(playwright.chromium, profile) as context:
                rounds.append(scroll_through(context, f"http://127.0.0.1:{server.port}/items/{show}"))
    print(
        "A show of {:,} episodes: usable in {:.0f} ms, layout shift {:.3f}\n  frames: median {:.0f} ms, p99 {:.0f} ms, "
        "mean of the last 300 {:.0f} ms, {:.1f}% over 50 ms, {:.0f} spent waiting for rows".format(
            EPISODES, *map(statistics.median, zip(*rounds, strict=True))
        )
    )
