"""kill -9 at random moments. The moments are seeded; what the process has reached by then is not."""

import random
import shutil
import signal
import subprocess
import time
from contextlib import suppress


class Killer:
    """Kills a command somewhere within the time that it takes, and counts the kills that came before its end."""

    def __init__(self, satchel, *arguments):
        self.satchel, self.arguments, self.dice, self.hits = satchel, arguments, random.Random(9), 0
        start = time.monotonic()
        satchel.run(*arguments)
        self.seconds = time.monotonic() - start

    def kill_one(self):
        process = self.satchel.start(*self.arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        with suppress(subprocess.TimeoutExpired):
            process.wait(self.dice.uniform(0, self.seconds))
        process.kill()
        self.hits += process.wait() == -signal.SIGKILL


class Snapshot:
    """A copy of a library that no process has open, so that each kill can start from the same state."""

    def __init__(self, satchel):
        self.home = satchel.home
        self.copy = satchel.home.with_name("snapshot")
        shutil.copytree(self.home, self.copy)

    def restore(self):
        shutil.rmtree(self.home)
        shutil.copytree(self.copy, self.home)


def assert_sound(satchel, allowing=None):
    """`doctor` has nothing to say about the library, but for a warning from the check that is named."""
    findings = satchel.json("doctor")
    assert [
        it for it in findings if it["status"] != "ok" and it["check"] not in ("tools", "free space", allowing)
    ] == []
