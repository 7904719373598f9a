"""A WebDriver session over Firefox's own protocol, because Debian has no geckodriver to translate from HTTP.

Each message is its length, a colon, and JSON.
"""

import json
import socket

from webdriver import DriverError


class Marionette:
    def __init__(self, port):
        with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
            self.stream = connection.makefile("rwb")
        self.last_id = 0
        self.receive()  # Firefox speaks first.
        self.send("NewSession", acceptInsecureCerts=True)

    def send(self, command, **parameters):
        return self.request(f"WebDriver:{command}", parameters).get("value")

    def quit(self):
        with self.stream:
            self.request("Marionette:Quit", {})

    def request(self, name, parameters):
        self.last_id += 1
        message = json.dumps([0, self.last_id, name, parameters]).encode()
        self.stream.write(b"%d:%b" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise DriverError(error)
        return result

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)) != b":":
            if not byte:
                raise ConnectionError("Firefox has closed the connection")
            length += byte
        return json.loads(self.stream.read(int(length)))
