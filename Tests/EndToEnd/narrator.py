"""A recording whose samples say where they are, and a speech server that reads them back as words."""

import array
import io
import json
import threading
import wave
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

RATE = 16_000
BASE = 1000


def recording(seconds):
    """Each second has one level, which is `BASE` plus its number."""
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        for second in range(seconds):
            sound.writeframes(array.array("h", [BASE + second]) * RATE)
    return file.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        with wave.open(io.BytesIO(body[body.index(b"RIFF") :])) as sound:
            samples = array.array("h", sound.readframes(sound.getnframes()))
        seconds = [level - BASE for level in samples[RATE // 2 :: RATE]]
        self.server.clips.append(seconds)
        self.server.turns.acquire()
        segments = [{"start": at, "end": at + 1, "text": self.server.say(second)} for at, second in enumerate(seconds)]
        answer = json.dumps({"segments": segments}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *_):
        pass


class Narrator(ThreadingHTTPServer):
    """`say` gives the words of each second. It answers `turns` requests, and further ones as turns are released."""

    def __init__(self, say, turns=1000):
        super().__init__(("127.0.0.1", 0), Handler)
        self.say, self.clips, self.turns = say, [], threading.Semaphore(turns)
        self.address = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()

    def handle_error(self, *_):
        """Satchel hangs up when it is cancelled or killed."""

    def __exit__(self, *_):
        self.turns.release(1000)
        self.shutdown()
        self.server_close()
