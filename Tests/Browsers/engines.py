"""Starts each browser on a profile that outlasts it, with every host but 127.0.0.1 behind the proxy."""

import json
import socket
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from driver import wait_for
from marionette import Marionette
from processes import running
from webdriver import WebDriver

WIDTH = 390
HEIGHT = 800
POSITION = {"latitude": 46.5, "longitude": 8, "accuracy": 10}


@dataclass
class Launch:
    profile: Path
    log: Path  # The pages' consoles go here too.
    proxy: str
    environment: dict


@contextmanager
def chromium(launch):
    flags = ["--headless", "--no-sandbox", "--enable-logging=stderr"]
    flags += [f"--user-data-dir={launch.profile}", f"--proxy-server={launch.proxy}"]
    screen = {"deviceMetrics": {"width": WIDTH, "height": HEIGHT, "mobile": False, "touch": False}}
    capabilities = {"goog:chromeOptions": {"args": flags, "mobileEmulation": screen}}
    with driven_by(["chromedriver", "--enable-chrome-logs"], capabilities, launch) as session:
        yield session


@contextmanager
def webkit(launch):
    options = {"profile": str(launch.profile), "proxy": launch.proxy, "position": POSITION}
    options |= {"width": WIDTH, "height": HEIGHT}
    arguments = [str(Path(__file__).with_name("webkit_host.py")), json.dumps(options)]
    # Only Debian's own Python has the bindings.
    capabilities = {"webkitgtk:browserOptions": {"binary": "/usr/bin/python3", "args": arguments}}
    with driven_by(["WebKitWebDriver"], capabilities, launch) as session:
        yield session


@contextmanager
def firefox(launch):
    write_firefox_profile(launch)
    port_file = launch.profile / "MarionetteActivePort"
    port_file.unlink(missing_ok=True)
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", launch.profile]
    with running(command, launch.environment, launch.log) as process:
        session = Marionette(int(wait_for(lambda: port_file.exists() and port_file.read_text(), 60)))
        session.send("SetWindowRect", width=WIDTH, height=HEIGHT)
        yield session
        session.quit()
        process.wait(30)


def write_firefox_profile(launch):
    proxy = urlsplit(launch.proxy)
    location = {"location": {"lat": POSITION["latitude"], "lng": POSITION["longitude"]}, "accuracy": 10}
    preferences = {
        "marionette.port": 0,
        "network.proxy.type": 1,
        "network.proxy.http": proxy.hostname,
        "network.proxy.http_port": proxy.port,
        "network.proxy.ssl": proxy.hostname,
        "network.proxy.ssl_port": proxy.port,
        # Firefox's own services would otherwise go round the proxy.
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.connectivity-service.enabled": False,
        "network.dns.disablePrefetch": True,
        "network.trr.mode": 5,
        "devtools.console.stdout.content": True,
        "geo.prompt.testing": True,
        "geo.prompt.testing.allow": True,
        "geo.provider.network.url": f"data:application/json,{json.dumps(location)}",
        "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    }
    (launch.profile / "chrome").mkdir(parents=True, exist_ok=True)
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()]
    (launch.profile / "user.js").write_text("".join(lines))
    # The toolbar would hold the window at 500 px.
    style = ":root { min-width: 0 !important } #navigator-toolbox { display: none }"
    (launch.profile / "chrome/userChrome.css").write_text(style)


@contextmanager
def driven_by(command, capabilities, launch):
    # While this socket is bound, the system gives the port to nobody else. The driver may still listen on it.
    with socket.socket() as reservation:
        reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reservation.bind(("127.0.0.1", 0))
        port = reservation.getsockname()[1]
        with running([*command, f"--port={port}"], launch.environment, launch.log):
            wait_for(lambda: is_listening(port))
            session = WebDriver(port, capabilities)
            yield session
            session.quit()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


ENGINES = {"chromium": chromium, "firefox": firefox, "webkit": webkit}
