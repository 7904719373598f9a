"""The real whisper.cpp, as a program and as a server. Both must be on the PATH, and WHISPER_MODEL must name a model."""

import os
import subprocess
from pathlib import Path

import pytest
from driver import free_port, is_listening, wait_for

MODEL = os.environ.get("WHISPER_MODEL")
# Spoken by Piper's voice LJSpeech, which is in the public domain: three seconds of silence, and then
# "The harbour was quiet that evening. A yellow lantern hung above the garden door."
CLIP = Path(__file__).with_name("spoken.opus")

pytestmark = pytest.mark.skipif(not MODEL, reason="it needs whisper.cpp and a model")


def assert_is_heard(satchel):
    audiobook = satchel.json("add", CLIP)[0]["id"]
    assert satchel.start("transcribe", audiobook).wait(900) == 0
    [hit] = satchel.json("search", "yellow lantern", "--in", "library")
    assert hit["transcriptOrigin"] == "machine"
    assert hit["match"]["startSeconds"] < 7


def test_the_program(satchel):
    satchel.environment["SATCHEL_SPEECH_MODEL"] = MODEL
    assert_is_heard(satchel)


def test_the_server(satchel, tmp_path):
    port = free_port()
    command = ["whisper-server", "-m", MODEL, "-t", "2", "--host", "127.0.0.1", "--port", str(port)]
    command += ["--public", tmp_path, "--inference-path", "/v1/audio/transcriptions"]
    satchel.processes.append(subprocess.Popen(command))
    wait_for(lambda: is_listening(port))
    satchel.environment |= {"SATCHEL_SPEECH_URL": f"http://127.0.0.1:{port}/v1", "no_proxy": "127.0.0.1"}
    assert_is_heard(satchel)
