"""The web app in a browser, in the words of someone who uses it."""

from browser import ENTER, Browser
from server import PASSWORD

AUDIO = "$('#player audio')"
BOOK = "$('.sheet .shown iframe').contentWindow"


class App(Browser):
    def __init__(self, engine, launch, server):
        super().__init__(engine, launch)
        self.server = server

    def set_up(self):
        self.goto(self.server.printed("To begin"))
        self.type("[type=password]", PASSWORD + ENTER)
        self.until("$('#nav') && document.readyState === 'complete'")

    def open(self, path):
        """Loads a page afresh, as the address bar does."""
        self.goto(self.server.origin + path)

    def go(self, path):
        self.click(f"#nav a[href='{path}']")
        self.until("$(`#nav a[href='${args[0]}']`).ariaCurrent === 'page'", path)
        self.assert_fits()

    def press(self, name, within=""):
        self.click(f"{within} :is(button, a)", name)

    def assert_fits(self):
        assert self.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def audio(self, name):
        return self.evaluate(f"{AUDIO}.{name}")

    def plays_from(self, seconds):
        """The media's clock comes near this time, and then moves on."""
        script = f"((time) => time > args[0] && time < args[0] + 25 && time)({AUDIO}.currentTime)"
        now = self.until(script, seconds)
        self.until(f"!{AUDIO}.paused && {AUDIO}.currentTime > args[0] + 0.3", now)

    def seek(self, seconds):
        self.until("Number($('#player [name=position]').max) > args[0]", seconds)
        self.choose("#player [name=position]", seconds)

    def turn_page(self):
        place = f"{BOOK}.scrollX + {BOOK}.location.href"
        before = self.evaluate(place)
        self.press("Next page")
        self.until(f"{place} !== args[0]", before)

    def read(self, book):
        self.open(f"/items/{book}/read")
        self.until("document.activeElement.matches('.sheet')")

    def tag(self, name):
        self.type("[aria-label='Add a tag']", name + ENTER)
        self.sees("main .tags", name)

    def keep(self, *items):
        for item in items:
            self.open(f"/items/{item}")
            self.click(".keep")
            self.until("$('.keep').ariaPressed === 'true'")
        self.open("/device")
        self.sees(".verdict", f"{len(items)} item", seconds=60)
        self.sees(".verdict", "Ready to leave", seconds=60)

    def check_in(self, name, photo):
        self.open("/places")
        self.press("Check in", "main")
        self.type("form.checkin [name=title]", name)
        self.until("$('form.checkin [name=position]').value === '46.5, 8'")
        self.type("[data-photo]", str(photo))
        self.click(".submit button")
        self.sees(".rows .title", name)
