"""A pytest plugin that brings out races: the page's requests, storage and timers, and the test's own steps, are
sometimes late. Load it with `-p jitter`."""

import functools
import random
import time
from pathlib import Path

from playwright.sync_api import Browser, BrowserType, Keyboard, Locator, Page
from server import Server

SCRIPT = Path(__file__).parents[1] / "Web/jitter.js"
LATE_SHARE = 0.1
LONGEST_DELAY = 0.7  # in seconds
STEPS = {Locator: ["click", "fill", "check"], Keyboard: ["press"], Page: ["goto", "reload"], Server: ["stop", "change"]}

# The tests that seed the shared generator must get the same numbers as ever.
chance = random.SystemRandom()


def with_script(make_context):
    @functools.wraps(make_context)
    def make(*arguments, **options):
        context = make_context(*arguments, **options)
        context.add_init_script(path=SCRIPT)
        return context

    return make


def sometimes_late(step):
    @functools.wraps(step)
    def take(*arguments, **options):
        if chance.random() < LATE_SHARE:
            time.sleep(chance.uniform(0, LONGEST_DELAY))
        return step(*arguments, **options)

    return take


def pytest_configure():
    Browser.new_context = with_script(Browser.new_context)
    BrowserType.launch_persistent_context = with_script(BrowserType.launch_persistent_context)
    for owner, names in STEPS.items():
        for name in names:
            setattr(owner, name, sometimes_late(getattr(owner, name)))
