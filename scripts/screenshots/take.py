"""Takes the README's screenshots. `make screenshots` runs it, with Benchmarks on the module path for its helpers.

usage: take.py SATCHEL FOLDER

It opens neither Search nor the map, since those ask outside services.
"""

import sys
from pathlib import Path

from camera import DESKTOP, PHONE, chromium, save_picture, signed_in
from library import PLAYING, READING, Library, filled_library
from playwright.sync_api import Browser, Page, expect


def start_playing(page: Page, library: Library) -> None:
    page.goto(f"/items/{library.ids[PLAYING]}")
    page.locator("main .play").first.click()
    page.wait_for_function("() => document.querySelector('#player audio').played.length > 0")


def go_to(page: Page, section: str) -> None:
    """By the app's own link, so that the sound goes on."""
    page.locator("#nav").get_by_role("link", name=section).click()
    expect(page.locator("h1")).to_have_text(section)


def take_desktop(browser: Browser, library: Library, folder: Path) -> None:
    with signed_in(browser, library.origin, DESKTOP) as page:
        start_playing(page, library)
        go_to(page, "Library")
        save_picture(browser, page, DESKTOP, folder / "library.webp")


def take_phone(browser: Browser, library: Library, folder: Path) -> None:
    with signed_in(browser, library.origin, PHONE) as page:
        page.goto(f"/items/{library.ids[READING]}/read")
        expect(page.locator(".sheet")).to_be_focused()
        # A tap between the margins puts the bars away. One on the highlight would open its note.
        page.touchscreen.tap(PHONE.width / 2, PHONE.height / 4)
        expect(page.locator("#reader.immersed")).to_be_visible()
        save_picture(browser, page, PHONE, folder / "reader.webp")

        start_playing(page, library)
        go_to(page, "Home")
        save_picture(browser, page, PHONE, folder / "home.webp")

        page.emulate_media(color_scheme="dark")
        page.get_by_role("button", name="Open the player").click()
        save_picture(browser, page, PHONE, folder / "player.webp")


def main() -> None:
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    satchel, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    with filled_library(satchel) as library, chromium() as browser:
        take_desktop(browser, library, folder)
        take_phone(browser, library, folder)


if __name__ == "__main__":
    main()
