"""Downloads against real signals, real locks and real TLS."""

import signal
from pathlib import Path

import pytest
from driver import wait_for
from outside import Reply
from samples import AUDIO, MEDIA, episode


@pytest.fixture
def stalled(satchel, outside):
    """An episode, the process that is half-way through downloading it, and the reply that has stalled."""
    item = satchel.subscribe(episode(1))[0]
    outside[MEDIA] = reply = Reply(AUDIO, stall_after=300_000)
    process = satchel.start("download", item["id"])
    wait_for(lambda: [part.stat().st_size for part in satchel.home.glob("partial/*.part")] == [300_000])
    outside[MEDIA] = Reply(AUDIO)
    return item, process, reply


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_the_stored_queue_resumes_after_a_signal(satchel, outside, stalled, sent, status):
    item, process, _ = stalled
    process.send_signal(sent)
    assert process.wait(10) == status
    assert "file" not in satchel.json("show", item["id"])
    assert Path(satchel.json("download")[0]["file"]).read_bytes() == AUDIO
    assert outside.log[-1].headers["Range"] == "bytes=300000-"


def test_a_second_process_waits_for_the_first(satchel, outside, stalled):
    item, first, reply = stalled
    second = satchel.in_terminal("download", item["id"])
    wait_for(lambda: "300 kB of 600 kB" in second.text())
    reply.release.set()
    assert first.communicate(timeout=20)[0].decode() in second.finish()
    assert (first.returncode, second.process.returncode, len(outside.requests(MEDIA))) == (0, 0, 1)
