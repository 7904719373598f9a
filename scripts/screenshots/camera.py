"""A signed-in Chromium the size of a desk's screen or a phone's, and how its pictures are saved."""

import base64
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from browser import CHROMIUM, sign_in
from playwright.sync_api import Browser, Page, sync_playwright

FONTS = Path(__file__).with_name("fonts.conf").resolve()
IS_SETTLED = """() => document.getAnimations().every((animation) => animation.playState !== "running")
    && [...document.images].every((image) => image.complete || !image.checkVisibility()
        || image.getBoundingClientRect().top > innerHeight || image.getBoundingClientRect().left > innerWidth)"""


@dataclass(frozen=True)
class Device:
    width: int
    height: int
    scale: float
    corner_radius: int
    is_phone: bool


DESKTOP = Device(width=1200, height=740, scale=2, corner_radius=16, is_phone=False)
PHONE = Device(width=390, height=844, scale=2, corner_radius=32, is_phone=True)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM if CHROMIUM.exists() else None,
            args=["--no-proxy-server"],
            env={**os.environ, "FONTCONFIG_FILE": str(FONTS)},
        )


@contextmanager
def signed_in(browser: Browser, origin: str, device: Device) -> Iterator[Page]:
    with browser.new_context(
        base_url=origin,
        viewport={"width": device.width, "height": device.height},
        device_scale_factor=device.scale,
        is_mobile=device.is_phone,
        has_touch=device.is_phone,
        locale="en-US",
        reduced_motion="reduce",
    ) as context:
        page = context.new_page()
        sign_in(page, origin)
        yield page


def save_picture(browser: Browser, page: Page, device: Device, path: Path) -> None:
    """It gets round corners and a thin border, which part it from a page of its own colour."""
    page.mouse.move(0, 0)
    page.wait_for_function(IS_SETTLED)
    picture = base64.b64encode(page.screenshot()).decode()
    style = f"width: 100vw; border-radius: {device.corner_radius}px; outline: 2px solid #8885; outline-offset: -2px"
    with browser.new_page(viewport=page.viewport_size, device_scale_factor=device.scale) as frame:
        frame.set_content(f'<img style="position: fixed; inset: 0; {style}" src="data:image/png;base64,{picture}">')
        framed = frame.screenshot(omit_background=True)
    subprocess.run(["vips", "copy", "stdin", f"{path}[Q=90,smart-subsample,strip]"], input=framed, check=True)
    print(f"{path}: {path.stat().st_size / 1000:.0f} kB")
