"""The outside world, played by a proxy on loopback that answers for any host over real TLS and forwards nothing."""

import contextlib
import shlex
import ssl
import subprocess
import threading
import time
import zlib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

HOSTS = ["feeds.example", "cdn.example", "paid.example", "site.example", "itunes.apple.com"]
HOSTS += ["youtube.googleapis.com", "www.youtube.com", "api.unsplash.com", "images.unsplash.com", "gutendex.com"]
HOSTS += ["tile.openstreetmap.org", "api.openverse.org", "host.example"]


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    stall_after: int | None = None  # send this many bytes, then nothing until `release` is set
    release: threading.Event = field(default_factory=threading.Event)
    delay: float = 0


@dataclass
class Request:
    url: str
    headers: object
    status: int = 0

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.url).query))


def make_certificate(folder):
    """One self-signed certificate for all the hosts."""
    names = ",".join(f"DNS:{host}" for host in HOSTS)
    command = shlex.split("openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=tests")
    command += ["-addext", f"subjectAltName={names}", "-keyout", folder / "key.pem", "-out", folder / "cert.pem"]
    subprocess.run(command, check=True, capture_output=True)
    return folder


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    origin = ""

    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        self.origin = "https://" + self.path.removesuffix(":443")
        self.request = self.server.tls.wrap_socket(self.connection, server_side=True)
        self.setup()
        self.close_connection = False

    def do_GET(self):
        request = Request(self.origin + self.path, self.headers)
        patterns = [request.url, request.url.partition("?")[0], f"{self.origin}/*"]
        reply = next(filter(None, map(self.server.pages.get, patterns)), None)
        reply = reply(request) if callable(reply) else reply or Reply(b"Not found", 404)
        request.status, headers, body = self.negotiate(reply)
        self.server.log.append(request)
        time.sleep(reply.delay)
        self.send_response(request.status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: reply.stall_after])
        if reply.stall_after is not None:
            reply.release.wait(60)
            self.wfile.write(body[reply.stall_after :])

    def negotiate(self, reply):
        if reply.status != 200:
            return reply.status, reply.headers, reply.body
        etag = f'"{zlib.crc32(reply.body)}"'
        headers = reply.headers | {"ETag": etag, "Accept-Ranges": "bytes"}
        if self.headers["If-None-Match"] == etag:
            return 304, headers, b""
        if self.headers["Range"] and self.headers["If-Range"] in (etag, None):
            start, size = int(self.headers["Range"].removeprefix("bytes=").partition("-")[0]), len(reply.body)
            return 206, headers | {"Content-Range": f"bytes {start}-{size - 1}/{size}"}, reply.body[start:]
        return 200, headers, reply.body

    def handle(self):
        with contextlib.suppress(OSError):  # clients hang up on purpose
            super().handle()

    def log_message(self, *_):
        pass


class Outside(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, certificates):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.log = {}, []
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(certificates / "cert.pem", certificates / "key.pem")
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.environment = {
            "http_proxy": self.address,
            "https_proxy": self.address,
            "SSL_CERT_FILE": str(certificates / "cert.pem"),
        }
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()

    def __setitem__(self, url, reply):
        """A reply, or a function from request to reply. A URL with no query matches any query, and /* any path."""
        self.pages[url] = reply

    def requests(self, part):
        return [request for request in self.log if part in request.url]
