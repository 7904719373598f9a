"""A device with a browser profile of its own, whose browser can be ended and started again."""

import json
import time
from pathlib import Path

from driver import wait_for
from playwright.sync_api import expect
from server import PASSWORD
from visitor import Visitor

WEEK = 7 * 86400
DEBIAN_CHROMIUM = Path("/usr/bin/chromium")
CHROMIUM = DEBIAN_CHROMIUM if DEBIAN_CHROMIUM.exists() else None


class Phone(Visitor):
    def __init__(self, browser, origin, profile, arguments=(), environment=None):
        self.environment = environment
        self.kind, self.origin, self.profile, self.arguments = browser.browser_type, origin, profile, list(arguments)
        self.errors, self.is_on_phone, self.context = [], True, None
        self.restart()

    def restart(self, clock_error=0):
        """A fresh process on the same profile. `clock_error` is how many seconds its clock is ahead."""
        self.close()
        self.context = self.kind.launch_persistent_context(
            self.profile,
            executable_path=CHROMIUM,
            args=["--no-proxy-server", *self.arguments],
            env=self.environment,
            base_url=self.origin,
            viewport={"width": 390, "height": 800},
            permissions=["geolocation"],
            geolocation={"latitude": 46.5, "longitude": 8},
        )
        self.context.add_init_script(f"""
            globalThis.Date = class extends Date {{
              constructor(...parts) {{ super(...(parts.length ? parts : [Date.now()])); }}
              static now() {{ return super.now() + {json.dumps(clock_error * 1000)}; }}
            }}""")
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.page = self.context.pages[0]

    def close(self):
        if self.context:
            self.context.close()

    def enter(self, name="owner"):
        """Signs in, in whatever language the browser asks for."""
        self.page.goto("/")
        self.page.locator("[name=name]").fill(name)
        self.page.locator("[name=password]").fill(PASSWORD)
        self.page.keyboard.press("Enter")
        expect(self.page.locator("#nav")).to_be_visible()
        self.page.wait_for_load_state()

    def keep(self, path):
        self.page.goto(path)
        self.press("Keep on this device")
        expect(self.button("Keep on this device")).to_have_attribute("aria-pressed", "true")

    def verdict(self, text, timeout=None):
        if not self.page.url.endswith("/device"):
            self.go("On this device")
        expect(self.page.locator(".verdict")).to_contain_text(text, timeout=timeout)

    def let_new_worker_take_over(self):
        """Chromium may keep an idle old worker running, and then lose the navigation that sets off the change."""
        wait_for(lambda: self.worker_states()["coming"] in (None, "installed"))
        if self.worker_states()["coming"] == "installed":
            tools = self.context.new_cdp_session(self.page)
            tools.send("ServiceWorker.enable")
            tools.send("ServiceWorker.stopAllWorkers")
            tools.detach()
        wait_for(lambda: self.worker_states() == {"coming": None, "active": "activated"})

    def worker_states(self):
        return self.page.evaluate("""navigator.serviceWorker.ready.then(({ installing, waiting, active }) =>
          ({ coming: (installing ?? waiting)?.state ?? null, active: active.state }))""")

    def status(self, text):
        link = self.page.locator("#status")
        expect(link).to_have_text(text) if text else expect(link).to_be_hidden()

    def tag(self, name):
        self.page.get_by_label("Add a tag").fill(name)
        self.page.keyboard.press("Enter")
        expect(self.button(f"Remove the tag {name}")).to_be_visible()

    def check_in(self, name, photo=None):
        """Returns the times between which it was made."""
        self.go("Places")
        self.page.get_by_role("link", name="Check in").click()
        expect(self.page.get_by_role("textbox", name="Position")).to_have_value("46.5, 8")
        self.page.get_by_label("Name").fill(name)
        if photo:
            self.page.get_by_label("Photo").set_input_files(photo)
        before = time.time()
        self.press("Check in")
        expect(self.row(name)).to_be_visible()
        return before, time.time()

    def clear_storage(self):
        """As Safari does to a site that is not used: only the cookies that scripts cannot reach are left."""
        self.page.goto("/healthz")
        self.page.evaluate("""() => {
          for (const pair of document.cookie.split("; ")) document.cookie = `${pair}; Path=/; Max-Age=0`;
        }""")
        everything = "local_storage,indexeddb,cache_storage,service_workers"
        tools = self.context.new_cdp_session(self.page)
        tools.send("Storage.clearDataForOrigin", {"origin": self.origin, "storageTypes": everything})

    def call(self, module, function, *arguments):
        """Calls a function that one of the app's modules exports."""
        script = """([module, name, ...values]) => {
          const url = `/assets/${document.documentElement.dataset.version}/${module}.js`;
          return import(url).then((it) => it[name](...values));
        }"""
        return self.page.evaluate(script, [module, function, *arguments])

    def known_items(self):
        return self.call("offline/answers", "localLibrary")["items"]

    def wait_for_position(self, item, seconds):
        """Until the device has stored it, and has fetched the lists that it may have moved between."""
        wait_for(lambda: (item, seconds) in [(it["id"], it.get("positionSeconds")) for it in self.known_items()])
        wait_for(lambda: self.call("offline/packer", "isChecked"))
