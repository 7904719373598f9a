"""What a rendition costs, and how soon a packed episode sounds."""

import json
import statistics
import subprocess
import time
from pathlib import Path

from browser import launch, set_password, sign_in
from harness import Bench, expect
from playwright.sync_api import sync_playwright
from server import Server, serving

# An hour of stereo noise at the level of speech, with a second and a half of silence in every six.
RECORDING = "anoisesrc=d=3600:c=pink:a=0.2:seed=1,volume='lt(mod(t,6),4.5)':eval=frame,pan=stereo|c0=c0|c1=c0"
FEED = """<rss><channel><title>Noise</title><item><title>An hour</title>
<enclosure url="{origin}/hour.mp3" type="audio/mpeg"/></item></channel></rss>"""
# From the tap until the media's clock has moved.
TAP = """() => new Promise((resolve) => {
  const audio = document.querySelector("#player audio");
  const start = performance.now();
  let first;
  const look = () => {
    if (!audio.paused && audio.readyState > 2 && !audio.seeking) first ??= audio.currentTime;
    if (audio.currentTime > first) resolve(performance.now() - start);
    else setTimeout(look, 2);
  };
  document.querySelector("main .play").click();
  look();
})"""


def seconds_used_by_children(process_id: int) -> float:
    """Of the programs that a process has waited for."""
    fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[13]) + int(fields[14])) / 100


def peak_megabytes_of_children(process_id: int) -> float:
    """Of those that are running."""
    listing = subprocess.run(["ps", "--ppid", str(process_id), "-o", "rss="], capture_output=True, text=True).stdout
    return max(map(int, listing.split()), default=0) * 1024 / 1e6


def render(server: Server, episode: str) -> None:
    path = f"/api/v1/items/{episode}/trimmed?boostVoice=true"
    before = seconds_used_by_children(server.process_id)
    server.post(f"{path}&method=PUT", b"")
    peak = 0.0
    while (rendition := json.loads(server.text(path)))["state"] == "waiting":
        peak = max(peak, peak_megabytes_of_children(server.process_id))
        time.sleep(0.2)
    expect(len(rendition.get("cuts", [])) > 500, "the silences to be cut")
    used = seconds_used_by_children(server.process_id) - before
    print(f"An hour with shorter silences and even voices: {used:.1f} CPU-seconds, {peak:.0f} MB")


def listening(bench: Bench) -> None:
    encode = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", RECORDING, "-ar", "44100", "-b:a", "128k"]
    subprocess.run([*encode, bench.web / "hour.mp3"], check=True)
    (bench.web / "hour.xml").write_text(FEED.format(origin=bench.origin))
    home = bench.scratch / "listening"
    show = bench.output(home, "add", f"{bench.origin}/hour.xml").split("\t")[0]
    episode = json.loads(bench.output(home, "download", show, "--json"))[0]["id"]
    set_password(bench, home)
    with (
        serving(bench, home) as server,
        sync_playwright() as playwright,
        launch(playwright.chromium, bench.scratch / "listener") as context,
    ):
        render(server, episode)
        url = f"http://127.0.0.1:{server.port}/items/{episode}"
        page = context.pages[0]
        sign_in(page, url)
        page.click(".keep[aria-pressed]")
        page.click("#nav [href='/device']")
        page.wait_for_selector(".verdict.ready", timeout=300_000)
        times = []
        for _ in range(bench.rounds * 3):
            page.goto(url)
            page.wait_for_selector(".keep[aria-pressed=true]")
            page.click("h1")
            times.append(page.evaluate(TAP))
            expect("/packed/" in page.evaluate("document.querySelector('audio').currentSrc"), "the copy to play")
    print(f"From a tap to the sound of a packed episode: {statistics.median(times):.0f} ms (at most {max(times):.0f})")
