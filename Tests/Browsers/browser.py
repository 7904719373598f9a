"""One browser window, driven alike in every engine."""

import re
import time
from contextlib import ExitStack

from engines import ENGINES
from webdriver import DriverError

ENTER = "\ue007"
ARROW_UP = "\ue013"
ELEMENT_ID = "element-6066-11e4-a52e-4f735466cecf"
HELPERS = "const args = arguments, $$ = (s) => [...document.querySelectorAll(s)], $ = (s) => $$(s)[0];"
# WebDriver gives these when it has sent no input, because the page was redrawn or something lay over the element.
NOT_READY = ["stale element reference", "element click intercepted", "element not interactable", "no such element"]
# An exception that nothing caught, or a breach of the page's policy, as each engine logs it.
UNCAUGHT = re.compile(
    r'CONSOLE.*"Uncaught|^JavaScript error: (http|,)|CONSOLE JS ERROR (Unhandled|\w*Error)|Content.Security.Policy'
)
HARMLESS = re.compile(
    # WebKit takes a page's locks away when it enters the back/forward cache, and says this when it returns.
    r"AbortError: Promise was rejected because the browsing context is going away"
    # This is how Firefox logs a failed or cancelled request that went through the service worker.
    r"|NetworkError: FetchEvent.respondWith"
)


class Browser:
    # For a test of what the content security policy stops.
    expects_refusals = False

    def __init__(self, engine, launch):
        self.engine = engine
        self.launch = launch
        self.stack = ExitStack()
        self.start()

    def start(self):
        self.session = self.stack.enter_context(ENGINES[self.engine](self.launch))

    def close(self):
        self.stack.close()

    def restart(self):
        """A fresh process on the same profile."""
        self.close()
        self.start()

    def goto(self, url):
        """Returns once the new page has loaded, whenever the driver takes the navigation to be over."""
        self.evaluate("window.isLeft = true")
        self.session.send("Navigate", url=url)
        self.until("!window.isLeft && document.readyState === 'complete'")

    def evaluate(self, expression, *args):
        """The value of an expression, awaited. It may use `args`, `$` and `$$`."""
        return self.session.send("ExecuteScript", script=f"{HELPERS} return ({expression})", args=args)

    def until(self, expression, *args, seconds=30):
        """The expression's first truthy value. It may throw meanwhile, as it does while a page is loading."""
        deadline = time.monotonic() + seconds
        while True:
            try:
                if result := self.evaluate(expression, *args):
                    return result
            except DriverError as error:
                if error.code == "invalid session id":
                    raise
                result = error
            assert time.monotonic() < deadline, f"{expression} with {args} is still {result!r}"
            time.sleep(0.05)

    def find(self, selector, name=""):
        """The first visible match, with this label or text if one is given, scrolled clear of fixed bars."""
        script = """((element) => (element?.scrollIntoView({ block: "center" }), element))($$(args[0]).find(
          (it) => it.checkVisibility() && (!args[1] || (it.ariaLabel ?? it.textContent).trim() === args[1])))"""
        return self.until(script, selector, name)

    def sees(self, selector, text, seconds=30):
        script = "$$(args[0]).some((it) => it.checkVisibility() && it.textContent.includes(args[1]))"
        self.until(script, selector, text, seconds=seconds)

    def click(self, selector, name=""):
        self.send_when_ready("ElementClick", selector, name)

    def type(self, selector, text):
        self.send_when_ready("ElementSendKeys", selector, "", text=text)

    def choose(self, selector, value):
        """For sliders and menus, whose parts WebDriver cannot reach alike in every engine."""
        script = """($(args[0]).value = args[1],
          ["input", "change"].map((type) => $(args[0]).dispatchEvent(new Event(type, { bubbles: true }))))"""
        self.evaluate(script, selector, str(value))

    def drag_up(self, element, pixels):
        start = {"type": "pointerMove", "origin": element, "x": 0, "y": 0}
        step = {"type": "pointerMove", "origin": "pointer", "x": 0, "y": -pixels // 3, "duration": 50}
        actions = [start, {"type": "pointerDown", "button": 0}, step, step, step, {"type": "pointerUp", "button": 0}]
        self.session.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def uncaught_errors(self):
        lines = self.launch.log.read_text(errors="replace").splitlines()
        if self.expects_refusals:
            lines = [line for line in lines if "Content Security Policy" not in line.replace("-", " ")]
        return [line for line in lines if UNCAUGHT.search(line) and not HARMLESS.search(line)]

    def send_when_ready(self, command, selector, name, **parameters):
        """The input is sent once, as soon as the element can take it."""
        deadline = time.monotonic() + 30
        while True:
            try:
                return self.session.send(command, id=self.find(selector, name)[ELEMENT_ID], **parameters)
            except DriverError as error:
                if error.code not in NOT_READY or time.monotonic() > deadline:
                    raise
