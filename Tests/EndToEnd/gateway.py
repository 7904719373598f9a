"""A port in front of the server that passes traffic on, or fails in the ways that a bad connection does."""

import socket
import threading
from contextlib import suppress


class Gateway:
    def __init__(self, server):
        self.server, self.connections = server, []
        self.is_silent = False
        self.loses = lambda request: False  # whether the server's reply to a request is dropped
        self.renames = {}  # bytes as the server has them, to as many bytes as the client is to see
        self.requests = []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self.accept, daemon=True).start()

    def close(self):
        for connection in [self.listener, *self.connections]:
            hang_up(connection)

    def accept(self):
        with suppress(OSError):
            while True:
                self.connections.append(self.listener.accept()[0])
                threading.Thread(target=self.pass_requests, args=[self.connections[-1]], daemon=True).start()

    def pass_requests(self, client):
        latest = [b""]
        with suppress(OSError), client, socket.create_connection(("127.0.0.1", self.server.port)) as upstream:
            threading.Thread(target=self.pass_replies, args=[upstream, client, latest], daemon=True).start()
            while data := client.recv(1 << 16):
                if data.startswith((b"GET /", b"POST /", b"HEAD /", b"PUT /")):
                    latest[0] = data
                    self.requests.append(data)
                for real, shown in self.renames.items():
                    data = data.replace(shown, real).replace(b"Accept-Encoding", b"Accept-Anything")
                if not self.is_silent:
                    upstream.sendall(data)
            hang_up(upstream)

    def pass_replies(self, upstream, client, latest):
        with suppress(OSError):
            while (data := upstream.recv(1 << 20)) and not self.loses(latest[0]):
                for real, shown in self.renames.items():
                    data = data.replace(real, shown)
                if not self.is_silent:
                    client.sendall(data)
        hang_up(client)


def is_sending(request):
    """Whether the request carries changes."""
    return request.startswith(b"POST /api/v1/changes")


def hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
