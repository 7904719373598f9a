"""kill -9 during background work. The server that starts next must finish it as an undisturbed one does."""

import hashlib
import os
import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing

from driver import wait_for
from killing import Snapshot, assert_sound
from narrator import Narrator, recording
from outside import Reply
from samples import MEDIA, episode, speech
from scale import kill_count, pick

KILLS = kill_count(1, 25)


def has_job(satchel, kind):
    with closing(sqlite3.connect(satchel.home / "satchel.db")) as database:
        return database.execute("SELECT 1 FROM job WHERE kind = ?", [kind]).fetchone() is not None


def kill_and_restart(server, kind, request, read_result):
    """Asks for a job with a PUT, again and again until `KILLS` kills have found it unfinished. Returns its result."""
    satchel, dice, hits = server.satchel, random.Random(9), 0

    def begin():
        snapshot.restore()
        server.start()
        assert server.send("PUT", request).status == 200
        return time.monotonic()

    def finish():
        wait_for(lambda: not has_job(satchel, kind), seconds=120)
        result = read_result()
        server.stop()
        return result

    server.stop()
    snapshot = Snapshot(satchel)
    start = begin()
    expected = finish()
    seconds = time.monotonic() - start
    while hits < KILLS:
        begin()
        time.sleep(dice.uniform(0, seconds))
        server.stop(signal.SIGKILL)
        hits += has_job(satchel, kind)
        server.start()
        assert finish() == expected
        assert_sound(satchel)
    return expected


def downloaded(satchel, outside, audio):
    outside[MEDIA] = Reply(audio)
    return satchel.json("download", satchel.subscribe(episode(1))[0]["id"])[0]["id"]


def test_a_transcript_has_each_sentence_once(satchel, server, outside):
    seconds = pick(400, 1000)
    item = downloaded(satchel, outside, recording(seconds))

    def read_transcript():
        hits = server.json(f"search?in=library&q=Second{seconds - 1}")
        return [cue["text"] for cue in server.json(f"items/{item}/transcript")], len(hits)

    with Narrator(lambda second: f"Second{second}.") as narrator:
        satchel.environment |= {"SATCHEL_SPEECH_URL": narrator.address, "no_proxy": "127.0.0.1"}
        result = kill_and_restart(server, "transcribe", f"items/{item}/transcription", read_transcript)
    assert result == ([f"Second{second}." for second in range(seconds)], 1)
    print(f"\ntranscripts: {KILLS} kills")


def test_a_rendition_has_the_same_bytes(satchel, server, outside):
    pauses = pick(10, 60)
    item = downloaded(satchel, outside, speech(*[3, 2] * pauses))

    def read_rendition():
        content = server.send("GET", f"items/{item}/trimmed/file").read()
        return server.json(f"items/{item}/trimmed"), hashlib.sha256(content).hexdigest()

    rendition, _ = kill_and_restart(server, "render", f"items/{item}/trimmed", read_rendition)
    assert len(rendition["cuts"]) == pauses
    print(f"\nrenditions: {KILLS} kills")


def test_an_ffmpeg_that_outlives_its_server_cannot_spoil_the_next_rendition(satchel, server, outside, tmp_path):
    opened, resume, done = tmp_path / "opened", tmp_path / "resume", tmp_path / "done"
    os.mkfifo(resume)
    # The first one to write a rendition opens its file, and writes to it only when it is told to.
    (tmp_path / "ffmpeg").write_text(f"""#!/bin/sh
        for output; do :; done
        case $output in file:*) ;; *) exec {shutil.which("ffmpeg")} "$@" ;; esac
        [ -e {opened} ] && exec {shutil.which("ffmpeg")} "$@"
        exec 3>"${{output#file:}}" 4<>{resume}
        : >{opened}
        timeout 120 head -n 1 <&4 >&3
        : >{done}
        """)
    (tmp_path / "ffmpeg").chmod(0o755)
    satchel.environment["PATH"] = f"{tmp_path}:{satchel.environment['PATH']}"
    rendition = f"items/{downloaded(satchel, outside, speech(3, 2, 3))}/trimmed"
    server.stop()
    server.start()
    server.send("PUT", rendition)
    wait_for(opened.exists)
    server.stop(signal.SIGKILL)
    server.start()
    wait_for(lambda: server.json(rendition)["state"] == "ready")

    whole = server.send("GET", f"{rendition}/file").read()
    resume.write_text("late bytes\n")
    wait_for(done.exists)
    assert server.send("GET", f"{rendition}/file").read()[:100] == whole[:100]
