"""A W3C WebDriver session over HTTP, which is how Chromium and WebKit are driven."""

import http.client
import json
from contextlib import closing

ROUTES = {
    "Navigate": "POST /url",
    "ExecuteScript": "POST /execute/sync",
    "ElementClick": "POST /element/{id}/click",
    "ElementSendKeys": "POST /element/{id}/value",
    "PerformActions": "POST /actions",
    "DevTools": "POST /goog/cdp/execute",
}


class DriverError(Exception):
    """`code` is one of WebDriver's error codes, such as "stale element reference"."""

    def __init__(self, error):
        super().__init__(f"{error['error']}: {error['message']}")
        self.code = error["error"]


class WebDriver:
    def __init__(self, port, capabilities):
        self.port = port
        wanted = {"alwaysMatch": capabilities | {"acceptInsecureCerts": True}}
        self.session = "/session/" + self.request("POST", "/session", {"capabilities": wanted})["sessionId"]

    def send(self, command, **parameters):
        """Commands have the names that Marionette gives them."""
        method, path = ROUTES[command].format(**parameters).split()
        return self.request(method, self.session + path, parameters if method == "POST" else None)

    def quit(self):
        self.request("DELETE", self.session, None)

    def request(self, method, path, body):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            payload = None if body is None else json.dumps(body)
            connection.request(method, path, payload, {"Content-Type": "application/json"})
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise DriverError(value)
        return value
