"""A port in front of a server that delays traffic as a mobile connection does."""

import queue
import socket
import threading
import time
from contextlib import suppress


class SlowLink:
    """Chromium's own throttling would not reach its service worker. Bandwidth is not limited."""

    def __init__(self, server_port: int, round_trip: float) -> None:
        self.server_port = server_port
        self.round_trip = round_trip
        self.is_silent = False
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self.accept, daemon=True).start()

    def close(self) -> None:
        """From then on, connections are refused."""
        with suppress(OSError):
            self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def accept(self) -> None:
        with suppress(OSError):
            while True:
                threading.Thread(target=self.connect, args=[self.listener.accept()[0]], daemon=True).start()

    def connect(self, client: socket.socket) -> None:
        # The handshake takes a round trip.
        time.sleep(self.round_trip)
        with suppress(OSError), client, socket.create_connection(("127.0.0.1", self.server_port)) as server:
            threading.Thread(target=self.relay, args=[server, client], daemon=True).start()
            self.relay(client, server)

    def relay(self, source: socket.socket, target: socket.socket) -> None:
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        on_the_way: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()
        deliverer = threading.Thread(target=deliver, args=[on_the_way, target], daemon=True)
        deliverer.start()
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if not self.is_silent:
                    on_the_way.put((time.monotonic() + self.round_trip / 2, data))
        on_the_way.put((0, b""))
        deliverer.join()


def deliver(on_the_way: "queue.SimpleQueue[tuple[float, bytes]]", target: socket.socket) -> None:
    """Sends each piece when it is due, and hangs up at an empty one."""
    with suppress(OSError):
        while (piece := on_the_way.get())[1]:
            time.sleep(max(piece[0] - time.monotonic(), 0))
            target.sendall(piece[1])
        target.shutdown(socket.SHUT_RDWR)
