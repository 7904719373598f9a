"""Search in 5,000 hours of transcripts, and what Satchel adds to a speech engine's work."""

import json
import resource
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

import corpus
from harness import Bench, expect, query
from server import serving

SHOWS = 20
HOURS_A_SHOW = 250
CUES_AN_HOUR = 720
WORDS_A_CUE = 13
WAVE_BYTES_A_SECOND = 32_000


def speech(bench: Bench) -> None:
    own_work(bench)
    search(bench)


def search(bench: Bench) -> None:
    home = bench.scratch / "speech"
    prose = corpus.Prose(21)
    feeds = [publish(bench, prose, show) for show in range(SHOWS)]
    shows = [show["id"] for show in json.loads(bench.output(home, "add", "--json", *feeds))]
    indexing = bench.measure([bench.satchel, "transcribe", *shows], home)
    hours = SHOWS * HOURS_A_SHOW
    expect(query(home, "SELECT count(*) FROM transcript WHERE is_complete") == [hours], "every transcript to arrive")
    index = query(home, "SELECT sum(length(block)) / 1e6 FROM speech_search_data")[0]
    total = (home / "satchel.db").stat().st_size / 1e6
    print(f"{hours:,} hours of transcripts: fetched and indexed in {indexing.seconds:.0f} s")
    print(f"  index {index:.0f} MB, database {total:.0f} MB", flush=True)
    searches = {
        "a rare word": [prose.random.choice(prose.vocabulary[5000:]) for _ in range(200)],
        "a common word": prose.vocabulary[:200],
        "three words as they were said": [prose.words(3) for _ in range(200)],
        "two words at random": [" ".join(prose.draw(2)) for _ in range(200)],
    }
    with serving(bench, home) as server:
        expect("startSeconds" in server.text(f"/api/v1/search?in=library&q={prose.vocabulary[500]}"), "a timed hit")
        for work, texts in searches.items():
            server.report(work, [f"/api/v1/search?in=library&q={quote(text)}" for text in texts])


def publish(bench: Bench, prose: corpus.Prose, show: int) -> str:
    """A feed of episodes that each have an hour's transcript. Returns its address."""
    clocks = [f"{second // 60:02}:{second % 60:02}.000" for second in range(0, 3600, 3600 // CUES_AN_HOUR)]
    items = []
    for number in range(HOURS_A_SHOW):
        name = f"said-{show}-{number}"
        cues = (f"{clock} --> {clock}\n{prose.words(WORDS_A_CUE)}.\n\n" for clock in clocks)
        (bench.web / f"{name}.vtt").write_text("WEBVTT\n\n" + "".join(cues))
        items.append(
            f'<item><title>{number}</title><enclosure url="{bench.origin}/{name}.mp3" type="audio/mpeg"/>'
            f'<podcast:transcript url="{bench.origin}/{name}.vtt" type="text/vtt"/></item>'
        )
    (bench.web / f"said-{show}.xml").write_text(corpus.feed(f"Show {show}", "".join(items)))
    return f"{bench.origin}/said-{show}.xml"


class InstantEngine(BaseHTTPRequestHandler):
    """It takes no time, so all that is measured is Satchel's and its ffmpeg's."""

    def do_POST(self) -> None:
        seconds = len(self.rfile.read(int(self.headers["Content-Length"]))) // WAVE_BYTES_A_SECOND
        starts = range(0, seconds, 5)
        segments = [{"start": at, "end": at + 5, "text": f"Words {at} {time.time()}." * 3} for at in starts]
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"segments": segments}).encode())

    def log_message(self, *_: object) -> None:
        pass


def own_work(bench: Bench) -> None:
    home = bench.scratch / "transcribing"
    path = Path(bench.scratch, "hour.mp3")
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "anoisesrc=d=3600:r=44100", path], check=True)
    audiobook = json.loads(bench.output(home, "add", "--json", path))[0]["id"]
    with ThreadingHTTPServer(("127.0.0.1", 0), InstantEngine) as engine:
        threading.Thread(target=engine.serve_forever, daemon=True).start()
        setting = f"SATCHEL_SPEECH_URL=http://127.0.0.1:{engine.server_port}"
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        run = bench.measure(["env", setting, bench.satchel, "transcribe", audiobook], home)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        engine.shutdown()
    print(f"Transcribing an hour of MP3, without the engine: {seconds:.1f} CPU-s, {run.megabytes:.0f} MB", flush=True)
