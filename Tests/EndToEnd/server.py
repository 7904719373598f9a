"""A running `satchel serve`, and plain HTTP to it."""

import http.client
import json
import re
import signal
import uuid
from datetime import UTC, datetime

from driver import wait_for

PASSWORD = "correct horse"


class Server:
    def __init__(self, satchel):
        self.satchel, self.port = satchel, 0
        self.options = []
        self.output = satchel.home.with_name("server.log")
        self.token = satchel.run("token", "create").stdout.strip()
        self.start()

    def start(self):
        """Starts it, or starts it again on the same port."""
        with self.output.open("w") as output:
            address = f"127.0.0.1:{self.port}"
            self.process = self.satchel.start("serve", "--listen", address, *self.options, stdout=output, stderr=output)
        self.origin = self.printed("Satchel is running at ")
        self.port = int(self.origin.rpartition(":")[2])

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(30)

    def printed(self, start):
        """The last word of the line that starts so."""
        return wait_for(lambda: re.search(rf"^{start}.*?(\S+)\n", self.output.read_text(), re.MULTILINE))[1]

    def send(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request(method, f"/api/v1/{path}", body, {"Authorization": f"Bearer {self.token}"} | headers)
        return connection.getresponse()

    def json(self, path):
        return json.load(self.send("GET", path))

    def change(self, **fields):
        """Does something now, as another device would."""
        change = {"id": str(uuid.uuid4()), "at": datetime.now(UTC).isoformat()} | fields
        assert json.load(self.send("POST", "changes", json.dumps([change])))[0]["status"] == "applied"
