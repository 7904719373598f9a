"""Programs that run beside a test, and end with all that they started."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from driver import wait_for


@contextmanager
def running(command, environment, log, **options):
    with log.open("a") as output:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        process = subprocess.Popen(command, env=environment, start_new_session=True, **streams, **options)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)
        # A browser's helpers hold its profile for a moment longer, and the next browser may need it.
        wait_for(lambda: not is_group_running(process.pid))


def is_group_running(group):
    """Zombies do not count, because a container may have nothing that reaps them."""
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, its_group, *_ = file.read_text().rpartition(")")[2].split()
            if int(its_group) == group and state != "Z":
                return True
    return False
