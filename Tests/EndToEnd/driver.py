"""Runs the built binary as a person or a script would."""

import fcntl
import json
import os
import pty
import select
import socket
import struct
import subprocess
import termios
import time
from pathlib import Path

from samples import FEED, feed

BINARY = Path(os.environ.get("SATCHEL", ".build/debug/satchel")).resolve()


def wait_for(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Satchel:
    def __init__(self, home, outside):
        self.home, self.outside, self.processes = home, outside, []
        self.binary = BINARY
        self.prefix = []  # a command that runs the binary
        self.environment = {"PATH": os.environ["PATH"], "SATCHEL_HOME": str(home), "TERM": "xterm"}
        self.environment |= outside.environment

    def run(self, *arguments, status=0, stdin=""):
        command = [*self.prefix, self.binary, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, input=stdin, text=True, capture_output=True, timeout=60)
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def start(self, *arguments, **streams):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        command = [*self.prefix, self.binary, *map(str, arguments)]
        self.processes.append(subprocess.Popen(command, env=self.environment, **streams))
        return self.processes[-1]

    def in_terminal(self, *arguments, columns=80):
        return Terminal(self, arguments, columns)

    def subscribe(self, *elements, **options):
        """Publishes a feed, adds it and returns its episodes, newest first."""
        self.outside[FEED] = feed(*elements, **options)
        return self.json("list", "--parent", self.json("add", FEED)[0]["id"])

    def stop(self):
        for process in self.processes:
            process.kill()
            process.communicate()


class Terminal:
    """A command on a pseudo-terminal."""

    def __init__(self, satchel, arguments, columns):
        self.device, other_end = pty.openpty()
        fcntl.ioctl(other_end, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        self.process = satchel.start(*arguments, stdin=other_end, stdout=other_end, stderr=other_end)
        os.close(other_end)
        self.received, self.has_ended = b"", False

    def text(self):
        """Everything shown so far."""
        try:
            while select.select([self.device], [], [], 0)[0]:
                self.received += os.read(self.device, 65536)
        except OSError:  # how Linux reports that the other end has closed
            self.has_ended = True
        return self.received.decode(errors="replace").replace("\r\n", "\n")

    def finish(self):
        wait_for(lambda: self.text() is not None and self.has_ended)
        self.process.wait(20)
        text = self.text()
        os.close(self.device)
        return text
