import json
import signal

import pytest
from driver import wait_for
from outside import Reply
from samples import AUDIO, MEDIA, episode
from server import PASSWORD


def events(stream):
    for line in stream:
        if line.startswith(b"event: "):
            yield line.split()[1].decode(), json.loads(stream.readline().removeprefix(b"data: "))


def test_a_change_from_the_command_line_is_announced(satchel, server):
    item = satchel.subscribe(episode(1))[0]["id"]
    announced = events(server.send("GET", "events"))
    assert next(announced) == ("downloads", {})
    satchel.run("tag", item, "art")
    name, change = next(announced)
    assert (name, change["type"], change["item"]) == ("change", "tag", item)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_download_goes_on_after_a_restart(satchel, server, outside, how):
    item = satchel.subscribe(episode(1))[0]["id"]
    outside[MEDIA] = Reply(AUDIO, stall_after=300_000)
    announced = events(server.send("GET", "events"))
    server.send("PUT", f"items/{item}/download")
    next(data for name, data in announced if name == "downloads" and data.get(item, {}).get("receivedBytes"))
    assert server.stop(how) == (0 if how == signal.SIGTERM else -how)

    outside[MEDIA] = Reply(AUDIO)
    server.start()
    wait_for(lambda: "fileBytes" in server.json(f"items/{item}"))
    assert server.send("GET", f"items/{item}/file").read() == AUDIO
    assert [request.status for request in outside.requests(MEDIA)] == [200, 206]


def test_a_large_body_is_refused_whether_or_not_its_length_is_stated(server):
    assert server.send("POST", "changes", b" " * (5 << 20)).status == 413
    assert server.send("POST", "changes", **{"Content-Length": 1 << 40}).status == 413
    assert server.send("POST", "tokens", iter([b"x" * 10_000] * 7)).status == 413
    assert server.send("POST", "changes", iter([b"[", b"]"])).read() == b"[]"


def test_each_request_is_one_line_of_the_log(server):
    server.send("GET", "search?in=library&q=private+matter")
    server.send("GET", "items/a%0Ab")
    server.stop()
    lines = [line for line in server.output.read_text().splitlines() if "/api/" in line]
    assert [line.split()[-5:-1] for line in lines] == [
        ["owner", "GET", "/api/v1/search", "200"],
        ["owner", "GET", "/api/v1/items/a%0Ab", "404"],
    ]
    assert server.token not in server.output.read_text()


def test_users_and_tokens_from_the_command_line(satchel, server):
    satchel.run("user", "add", "ada", stdin=PASSWORD + "\n")
    assert "8" in satchel.run("user", "password", "ada", stdin="short\n", status=1).stderr
    server.token = satchel.run("token", "create", "--user", "ada", "--scope", "read").stdout.strip()
    assert server.json("me") == {"name": "ada", "scope": "read"}
    satchel.run("token", "revoke", satchel.json("token", "list", "--user", "ada")[0]["id"], "--user", "ada")
    assert server.send("GET", "me").status == 401


def test_a_taken_port_is_named(satchel, server):
    assert f":{server.port}: Address already" in satchel.run("serve", "--listen", server.origin[7:], status=1).stderr
