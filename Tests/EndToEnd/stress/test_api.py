"""Generated requests for every operation of the OpenAPI document."""

import subprocess
import sys
from pathlib import Path

import pytest
from samples import episode
from scale import IS_FULL

# The first never ends, the second would read this computer's folders, and the third would revoke the test's own token.
LEFT_OUT = ["/api/v1/events", "/api/v1/folders", "/api/v1/tokens/{id}"]


@pytest.mark.skipif(not IS_FULL, reason="it takes minutes")
def test_nothing_answers_5xx(satchel, server, tmp_path):
    satchel.subscribe(episode(1), episode(2))
    satchel.run("checkin", "Hut", "--at", "1,2")
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.origin}/api/v1/openapi.json"]
    command += ["--header", f"Authorization: Bearer {server.token}", "--checks", "not_a_server_error"]
    command += ["--seed", "9", "--max-examples", "60", "--phases", "examples,coverage,fuzzing"]
    command += [word for path in LEFT_OUT for word in ("--exclude-path", path)]
    done = subprocess.run(command, cwd=tmp_path, env={"no_proxy": "*"}, text=True, capture_output=True, timeout=900)
    statuses = [line.split()[-2] for line in server.output.read_text().splitlines() if line.endswith("ms")]
    print(f"\nschemathesis: {len(statuses)} requests")
    assert done.returncode == 0 and server.process.poll() is None, done.stdout[-4000:]
    assert len(statuses) > 1000 and not [status for status in statuses if status.startswith("5")]
