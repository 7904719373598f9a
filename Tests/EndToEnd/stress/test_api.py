"""Generated requests for every operation of the OpenAPI document."""

import json
import os
import re
import subprocess
import sys
import uuid
from pathlib import Path

import pytest
import services
from books import epub, pdf
from narrator import Narrator
from outside import Reply
from samples import APPLE, FEED, MEDIA, directory, episode, speech
from scale import IS_FULL
from server import PASSWORD

EXAMPLES = os.environ.get("STRESS_EXAMPLES", "60")
# Its answer never ends. It takes no input, and test_load.py holds it open.
EVENTS = "/api/v1/events"


def stock(satchel, server, outside, shelf):
    """Gives the owner something of every kind, and returns what api_hooks.py needs to know of it."""
    services.publish(outside)
    outside[services.UNSPLASH + "photos/photo000000"] = services.as_json(services.photo(0, "moth"))
    outside[APPLE] = directory(("Night Garden", FEED))
    outside[MEDIA] = Reply(speech(2, 2, 2))
    outside["https://cdn.example/1.vtt"] = Reply(b"WEBVTT\n\n00:01.000 --> 00:02.000\nMoths.")
    transcript = '<podcast:transcript url="https://cdn.example/1.vtt" type="text/vtt"/>'
    first = satchel.subscribe(episode(1, more=transcript))[0]
    satchel.run("download", first["id"])
    satchel.run("tag", first["id"], "favorite")
    satchel.run("user", "add", "ada", stdin=PASSWORD)
    satchel.run("token", "create")

    shelf.mkdir()
    (shelf / "moths.epub").write_bytes(epub("On the shelf"))
    satchel.run("add", shelf)
    files = {"book": ("a.epub", epub()), "pdf": ("a.pdf", pdf()), "audiobook": ("a.wav", speech(5))}
    ids = {}
    for kind, (name, content) in files.items():
        (shelf.parent / name).write_bytes(content)
        ids[kind] = satchel.json("add", shelf.parent / name)[0]["id"]
    server.change(type="pair", item=ids["book"], audiobook=ids["audiobook"])
    playlist = str(uuid.uuid4())
    server.change(id=playlist, type="playlist", name="Commute")
    satchel.run("share", first["id"], "ada")
    satchel.run("share", satchel.json("add", FEED, "--user", "ada")[0]["id"], "owner", "--user", "ada")
    image = services.image(0)["id"]
    return ids | {
        "show": first["parent"],
        "episode": first["id"],
        "uploads": [str(shelf.parent / name) for name, _ in files.values()],
        "place": satchel.json("checkin", "Hut", "--at", "1,2")["id"],
        "video": satchel.json("add", "https://youtu.be/video000000")[0]["id"],
        "photo": satchel.json("add", f"https://openverse.org/image/{image}")[0]["id"],
        "playlist": playlist,
        "shelf": str(shelf),
        "urls": [FEED, MEDIA, "https://host.example/picture", "https://youtu.be/video000001"],
        "in_paths": {
            "pictures": [json.load(server.send("POST", "pictures", services.PICTURE.body))["id"]],
            "videos": ["video000000"],
            "photos": ["photo000000"],
            "openverse": [image],
            "books": ["2701"],
            "tags": ["favorite"],
            "users": ["ada", "owner"],
        }
        | {name: ["1", "2", "3"] for name in ["folders", "tokens", "devices", "invitations", "shares"]},
    }


def statuses_by_operation(server):
    """From the server's log, for each operation of the document."""
    requests = re.findall(r" ([A-Z]+ /\S*) (\d+) \d+ms", server.output.read_text())
    statuses = {}
    for path, operations in server.json("openapi.json")["paths"].items():
        for method in operations.keys() - {"parameters"}:
            pattern = re.compile(re.sub(r"\{\w+\}", "[^/]+", f"{method.upper()} {path}"))
            statuses[f"{method.upper()} {path}"] = [int(status) for line, status in requests if pattern.fullmatch(line)]
    return statuses


@pytest.mark.skipif(not IS_FULL, reason="it takes minutes")
def test_nothing_answers_5xx(satchel, server, outside, tmp_path):
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "--no-color",
        "run",
        f"{server.origin}/api/v1/openapi.json",
    ]
    command += ["--header", f"Authorization: Bearer {server.token}", "--checks", "not_a_server_error"]
    command += ["--seed", "9", "--max-examples", EXAMPLES, "--phases", "examples,coverage,fuzzing"]
    command += ["--exclude-path", EVENTS]

    with Narrator(lambda _: "Moths at the lamp.") as narrator:
        satchel.environment |= {"SATCHEL_SPEECH_URL": narrator.address, "no_proxy": "127.0.0.1"}
        satchel.environment |= {"SATCHEL_YOUTUBE_KEY": services.KEY, "SATCHEL_UNSPLASH_KEY": services.KEY}
        server.stop()
        server.start()
        environment = {
            "no_proxy": "*",
            "PYTHONDONTWRITEBYTECODE": "1",
            "SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("api_hooks.py")),
            "STOCK": json.dumps(stock(satchel, server, outside, tmp_path / "shelf")),
        }
        done = subprocess.run(command, cwd=tmp_path, env=environment, text=True, capture_output=True, timeout=1800)
    assert server.process.poll() is None, server.output.read_text()[-4000:]
    assert done.returncode == 0, done.stdout[-8000:]

    statuses = statuses_by_operation(server)
    assert [operation for operation, seen in statuses.items() if not seen] == [f"GET {EVENTS}"]
    every = [status for seen in statuses.values() for status in seen]
    assert max(every) < 500
    assert 401 not in every
    satchel.run("doctor")
    refused = sorted(operation for operation, seen in statuses.items() if seen and min(seen) >= 400)
    print(f"\nschemathesis: {len(every)} requests to {len(statuses) - 1} operations; these never succeeded: {refused}")
