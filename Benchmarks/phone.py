"""What a person waits for in a phone-sized Chromium that is slowed four times, with round trips of 100 ms."""

import json
import statistics
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import corpus
from browser import USABLE, launch, set_password, sign_in
from harness import Bench, expect
from network import SlowLink
from playwright.sync_api import BrowserContext, BrowserType, Page, sync_playwright
from server import Server, change, serving

SHOWS, EPISODES, QUEUED, ROUND_TRIP = 30, 100, 20, 0.1
# What is pressed, or nothing for Back; what must then be on the screen; what only the server's own page has.
STEPS = [
    ("Tab: Up next", "#nav [href='/shelves/queue']", "main li .handle", ""),
    ("A row of Up next", "main li .title", "main article h1", "main article .notes p"),
    ("Back to Up next", None, "main li .handle", ""),
    ("Tab: Library", "#nav [href='/library']", "main .tiles[data-list] > li", ""),
    ("A show", "main .tiles a", "main .hero h1", "main .rows > li"),
    ("Back to Library", None, "main .tiles[data-list] > li", ""),
    ("Tab: Search", "#nav [href='/search']", "#search input", ""),
    ("Tab: Home", "#nav a[href='/']", "main [data-key=started] li", ""),
]
# Milliseconds from the press until each has been painted.
STEP = """async ([pressed, first, complete]) => {
    const frame = () => new Promise(requestAnimationFrame);
    const painted = async (isThere) => {
        do await frame(); while (!isThere());
        await new Promise((resolve) => setTimeout(resolve));
        return performance.now() - start;
    };
    const left = document.getElementById("view");
    const start = performance.now();
    if (pressed) document.querySelector(pressed).click();
    else history.back();
    const shown = await painted(() => !left.isConnected && document.querySelector(first));
    const isComplete = () => !document.body.matches(".loading") && document.querySelector(complete || first);
    return [shown, await painted(isComplete)];
}"""
# The scripts have run, and a play button has been painted.
PLAYABLE = """addEventListener("DOMContentLoaded", async () => {
    do await new Promise(requestAnimationFrame); while (!document.querySelector("main .play"));
    setTimeout(() => (window.playable = performance.now()));
});"""
SCRIPTS = """() => performance.getEntriesByType("resource")
    .filter(({ name, startTime }) => /\\.(js|css)$/.test(name) && startTime < usable)
    .map(({ name, startTime, encodedBodySize }) => ({ name, startTime, encodedBodySize }))"""


def slowed_page(context: BrowserContext) -> Page:
    page = context.pages[0]
    page.set_viewport_size({"width": 390, "height": 844})
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page


def stock(bench: Bench, home: Path, server: Server) -> None:
    """A library in use, of which one episode has been begun and can be packed."""
    large, _ = corpus.write_large_episode(bench.web, bench.origin, mebibytes=1)
    show = bench.output(home, "add", large).split("\t")[0]
    begun = json.loads(bench.output(home, "download", show, "--json"))[0]["id"]
    feeds = corpus.write_feeds(bench.web, bench.origin, corpus.Prose(seed=7), range(3000, 3000 + SHOWS), EPISODES)
    bench.output(home, "add", *feeds)
    newest = json.loads(server.text(f"/api/v1/items?kind=episode&limit={QUEUED + 1}"))["items"]
    queued = [change(item["id"], {"type": "queue"}) for item in newest if item["id"] != begun]
    server.post("/api/v1/changes", [*queued, change(begun, {"type": "position", "seconds": 60})])


def first_visit(context: BrowserContext, link: SlowLink) -> Page:
    page = slowed_page(context)
    page.add_init_script(USABLE)
    sign_in(page, link.origin)
    usable = page.wait_for_function("() => window.usable").json_value()
    files = page.evaluate(SCRIPTS)
    # What the page itself names is asked for at once. What starts after the first answer was found in a script.
    first = min(file["startTime"] for file in files if file["name"].endswith(".js"))
    late = [file for file in files if file["startTime"] > first + ROUND_TRIP * 1000]
    painted = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
    start = page.evaluate("performance.getEntriesByType('navigation')[0].responseStart")
    print(
        f"First visit: {len(files)} scripts and styles, {len(late)} of them asked for late, "
        f"{sum(file['encodedBodySize'] for file in files) / 1000:.0f} kB\n"
        f"  from the page's first byte: painted in {painted - start:.0f} ms, scripts run in {usable - start:.0f} ms"
    )
    return page


def pack_begun_episode(page: Page) -> None:
    page.click("main [data-key=started] [data-stored]")
    page.evaluate("document.querySelector('#nav [href=\"/device\"]').click()")
    page.wait_for_selector(".verdict.ready", timeout=120_000)


def walk(page: Page, rounds: int) -> None:
    times = defaultdict(list)
    for _ in range(rounds):
        for name, *selectors in STEPS:
            times[name].append(page.evaluate(STEP, selectors))
            # A person looks at a screen before pressing again.
            page.wait_for_timeout(500)
    for name, pairs in times.items():
        shown, complete = zip(*pairs, strict=True)
        print(
            f"  {name}: shown in {statistics.median(shown):.0f} ms (at most {max(shown):.0f}), "
            f"complete in {statistics.median(complete):.0f} ms"
        )


def open_app(browser: BrowserType, profile: Path, origin: str) -> float:
    """Milliseconds from the navigation's start, in a new browser process."""
    with launch(browser, profile) as context:
        page = slowed_page(context)
        page.add_init_script(PLAYABLE)
        page.goto(origin, wait_until="commit")
        return float(page.wait_for_function("() => window.playable", polling=200).json_value())


def phone(bench: Bench) -> None:
    home, profile = bench.scratch / "phone-library", bench.scratch / "phone-profile"
    set_password(bench, home)
    with (
        serving(bench, home) as server,
        closing(SlowLink(server.port, ROUND_TRIP)) as link,
        sync_playwright() as playwright,
    ):
        stock(bench, home, server)
        with launch(playwright.chromium, profile) as context:
            page = first_visit(context, link)
            pack_begun_episode(page)
            page.goto(link.origin)
            page.wait_for_timeout(3000)
            expect(page.evaluate("navigator.serviceWorker.controller !== null"), "the app to be installed")
            print("Changing screens")
            walk(page, bench.rounds * 2)
        print("Opening the app, until an episode can be played")
        for state in ["up", "silent", "gone"]:
            link.is_silent = state == "silent"
            if state == "gone":
                link.close()
            times = [open_app(playwright.chromium, profile, link.origin) for _ in range(bench.rounds)]
            print(f"  server {state}: {statistics.median(times):.0f} ms ({min(times):.0f} to {max(times):.0f})")
