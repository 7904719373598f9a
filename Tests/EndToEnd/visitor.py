"""Someone using the web app in a real browser."""

import pytest
from driver import wait_for
from playwright.sync_api import expect
from server import PASSWORD

PHONE_WIDTH = 390
DESK_WIDTH = 1280
# For the tests in which the layout matters.
at_both_widths = pytest.mark.parametrize("visitor", [PHONE_WIDTH, DESK_WIDTH], indirect=True)
at_a_desk = pytest.mark.parametrize("visitor", [DESK_WIDTH], indirect=True)


def in_book(page, selector="body"):
    """In the document of an EPUB that is on the screen."""
    return page.frame_locator(".sheet .shown iframe").locator(selector)


class Visitor:
    def __init__(self, browser, server, width):
        self.server, self.errors, self.is_on_phone = server, [], width < 600
        context = browser.new_context(
            base_url=server.origin,
            viewport={"width": width, "height": 800},
            has_touch=self.is_on_phone,
            proxy={"server": server.satchel.outside.address, "bypass": "127.0.0.1"},
            ignore_https_errors=True,
        )
        self.page = context.new_page()
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def set_up(self):
        self.page.goto(self.server.printed("To begin"))
        self.page.get_by_label("Password").fill(PASSWORD)
        self.press("Set password")
        expect(self.page.locator("h1")).to_have_text("Welcome to Satchel")
        self.page.wait_for_load_state()

    def sign_in(self, name="owner"):
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.press("Sign in")
        expect(self.page.locator("#nav")).to_be_visible()
        self.page.wait_for_load_state()

    def sign_out(self):
        """A request that is on its way when the session ends is rightly refused, and the browser logs that."""
        earlier = len(self.errors)
        self.press("Sign out")
        self.page.wait_for_url("/sign-in")
        self.errors[earlier:] = [error for error in self.errors[earlier:] if "status of 401" not in error]

    def restart_server(self, **variables):
        """The app is left first, so that it does not report the server as gone."""
        self.page.goto("about:blank")
        self.server.stop()
        self.server.satchel.environment |= variables
        self.server.start()

    def go(self, section):
        if self.is_on_phone and section in ("On this device", "Downloads", "Connect an app", "Settings"):
            self.go("More")
            self.page.locator("main").get_by_role("link", name=section, exact=True).click()
            return expect(self.page.locator("h1")).to_have_text(section)
        link = self.page.locator("#nav").get_by_role("link", name=section)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")

    def open_settings(self, topic):
        self.go("Settings")
        self.page.get_by_role("link", name=topic).click()
        expect(self.page.locator("h1")).to_have_text(topic)

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def press(self, name, within=None):
        self.button(name, within).first.click()

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).first.click()

    def row(self, title):
        return self.page.locator(".rows > li", has=self.page.get_by_text(title, exact=True))

    def shelf(self, name):
        return self.page.get_by_role("region", name=name).locator(".title")

    def play(self, item):
        self.page.goto(f"/items/{item}")
        self.page.locator("main .play").first.click()
        wait_for(lambda: self.audio("currentTime") > 0)

    def read(self, book, query=""):
        self.page.goto(f"/items/{book}/read{query}")
        expect(self.page.locator(".sheet")).to_be_focused()

    def in_book(self, selector="body"):
        return in_book(self.page, selector)

    def audio(self, name):
        return self.page.locator("#player audio").evaluate(f"audio => audio.{name}")

    def wait_for(self, condition):
        """For what depends on a route's handler, which Playwright runs only during a call to it."""
        return wait_for(lambda: self.page.evaluate("true") and condition())

    def expect_abort(self, part):
        """Waits, at the end of the block, until the page has given up a request, whose answer can then never arrive."""
        return self.page.expect_event("requestfailed", lambda request: part in request.url)

    def assert_fits(self):
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), self.page.url
