"""Feeds, media and directory answers made for the tests."""

import io
import json
import math
import random
import subprocess
import wave

from outside import Reply

FEED = "https://feeds.example/show.xml"
MEDIA = "https://cdn.example/1.mp3"
APPLE = "https://itunes.apple.com/search"
AUDIO = b"\xff\xfb\x90\x00" + random.Random(1).randbytes(600_000)


def episode(number, title=None, notes="Notes on moths", more="", url=None):
    return f"""<item><title><![CDATA[{title or f"Episode {number}"}]]></title><guid>g{number}</guid>
        <pubDate>{number % 28 + 1} Mar {2000 + number // 28} 10:00 GMT</pubDate>
        <description><![CDATA[{notes}]]></description>{more}
        <enclosure url="{url or f"https://cdn.example/{number}.mp3"}" type="audio/mpeg"/></item>"""


def feed(*elements, title="Night Garden"):
    return Reply(f"<rss><channel><title><![CDATA[{title}]]></title>{''.join(elements)}</channel></rss>".encode())


def directory(*shows):
    """Apple's answer. Each show is a title and a feed URL, or None."""
    results = [
        {"collectionId": number, "collectionName": title, "artistName": "Garden Radio", "feedUrl": url}
        for number, (title, url) in enumerate(shows)
    ]
    return Reply(json.dumps({"results": results}).encode(), headers={"Content-Type": "text/javascript"})


def speech(*spans):
    """A tone and silence by turns, each for so many seconds."""
    second = bytes(128 + round(60 * math.sin(index * math.tau * 440 / 8000)) for index in range(8000))
    return wave_file(b"".join((b"\x80" * 8000 if turn % 2 else second) * span for turn, span in enumerate(spans)))


def silence(seconds):
    """Audio that a browser can play."""
    return wave_file(b"\x80" * 8000 * seconds)


def made_by_ffmpeg(source, path, *options):
    """A picture or a video of one of ffmpeg's test sources, in the format that the path's extension names."""
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, *options, path], check=True)
    return path.read_bytes()


def wave_file(samples):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(samples)
    return file.getvalue()
