"""A disk that is really full or read-only: a small tmpfs in a mount namespace of the test's own."""

import json
import subprocess
import uuid

import pytest
from outside import Reply
from samples import AUDIO, MEDIA, episode
from server import Server


@pytest.fixture
def shell(satchel):
    """Moves the library onto the small disk, and runs shell commands there, with the disk as $0."""
    satchel.home.mkdir()
    script = 'mount -t tmpfs -o size=24m none "$0" && echo ready && exec cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, satchel.home]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this system does not let a user make a mount namespace")
        satchel.prefix = ["nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials"]
        satchel.environment["SATCHEL_DISK_RESERVE_MB"] = "0"
        yield lambda script: subprocess.run([*satchel.prefix, "sh", "-c", script, satchel.home], check=True)
        holder.stdin.close()


def test_a_full_disk(shell, satchel, outside):
    outside[MEDIA] = Reply(AUDIO)
    item = satchel.subscribe(episode(1))[0]["id"]
    server, acknowledged = Server(satchel), []
    shell('cat /dev/zero > "$0/filler" 2>/dev/null; true')
    for number in range(2000):
        change = {
            "id": str(uuid.uuid4()),
            "at": "2026-01-31T08:15:00Z",
            "type": "tag",
            "item": item,
            "tag": str(number),
        }
        response = server.send("POST", "changes", json.dumps([change]))
        if response.status != 200:
            break
        acknowledged.append(change["tag"])
    assert response.status == 507 and "disk is full" in json.load(response)["detail"]
    assert sorted(server.json(f"items/{item}").get("tags", [])) == sorted(acknowledged)
    for command in [("tag", item, "late"), ("download", item), ("backup", satchel.home / "copy.zip")]:
        message = satchel.run(*command, status=1).stderr
        assert "full" in message or "space" in message, message

    shell('rm "$0/filler"')
    assert json.load(server.send("POST", "changes", json.dumps([change])))[0]["status"] == "applied"
    assert satchel.json("download", item)[0]["fileBytes"] == len(AUDIO)
    assert len(satchel.json("tags")) == len(acknowledged) + 1
    satchel.run("doctor")


def test_a_read_only_folder(shell, satchel):
    item = satchel.subscribe(episode(1))[0]["id"]
    satchel.run("tag", item, "before")
    shell('mount -o remount,bind,ro "$0"')
    for command in [("tag", item, "during"), ("checkin", "Hut")]:
        assert "read-only" in satchel.run(*command, status=1).stderr
    shell('mount -o remount,bind,rw "$0"')
    assert satchel.json("tag", item, "after")["tags"] == ["After", "Before"]
    satchel.run("doctor")
