import http.client
import json
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from driver import wait_for

MIB = 1 << 20
SPACES = b" " * MIB


def incoming(satchel):
    return list(satchel.home.glob("Uploads/.incoming/*"))


def begin_upload(satchel, server):
    """Sends the start of a large PDF, and returns the connection once some of it is on disk."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    headers = {"Authorization": f"Bearer {server.token}", "Content-Length": 100 * MIB}
    connection.request("POST", "/api/v1/imports", b"%PDF-1.4\n" + SPACES, headers)
    wait_for(lambda: any(path.stat().st_size for path in incoming(satchel)))
    return connection


def test_large_uploads_at_once_take_little_memory(satchel, server):
    def upload(_):
        return server.send("POST", "imports", iter([b"%PDF-1.4\n", *[SPACES] * 140]))

    with ThreadPoolExecutor(6) as pool:
        for answer in pool.map(upload, range(6)):
            assert "the end of the file is missing" in json.load(answer)["detail"]
    peak = re.findall(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{server.process.pid}/status").read_text())[0]
    assert int(peak) < 150_000
    assert not incoming(satchel)


def test_an_upload_past_its_limit_is_told_the_limit(satchel, server):
    book = server.send("POST", "imports", **{"Content-Length": (4 << 30) + 1})
    assert book.status == 413
    assert "4 GiB" in json.load(book)["detail"]
    places = server.send("POST", "imports", iter([b"name,lat,lon\n", *[SPACES] * 140]))
    assert places.status == 413
    assert "128 MiB" in json.load(places)["detail"]
    assert not incoming(satchel)


def test_an_upload_whose_client_leaves_is_deleted(satchel, server):
    connection = begin_upload(satchel, server)
    # The last bytes and the hang-up arrive in one packet, so the server is woken only once.
    connection.sock.send(b" ", socket.MSG_MORE)
    connection.close()
    wait_for(lambda: not incoming(satchel))


def test_the_server_stops_in_the_middle_of_an_upload(satchel, server):
    connection = begin_upload(satchel, server)
    assert server.stop() == 0
    connection.close()


def test_an_upload_that_a_crash_left_is_deleted_at_the_next_start(satchel, server):
    connection = begin_upload(satchel, server)
    server.stop(signal.SIGKILL)
    connection.close()
    assert incoming(satchel)
    server.start()
    wait_for(lambda: not incoming(satchel))
