"""Generated feeds: the same on every run, with a large vocabulary in which a few words are very common."""

import itertools
import random
import re
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path
from xml.sax.saxutils import escape

VOCABULARY_SIZE = 50_000
SYLLABLES = [start + vowel + end for start in "bcdfghklmnprstvw" for vowel in "aeiou" for end in ("", "n", "r")]

# The syllables of other scripts, and what stands between their words.
SCRIPTS = [
    ([start + vowel for start in "bcdjlmnprstvz" for vowel in "aeiouaeiou\u00e1\u00e9\u00f6\u00fc"], " "),
    ([chr(start) + chr(vowel) for start in range(0x431, 0x448) for vowel in (0x430, 0x435, 0x43E)], " "),  # Cyrillic
    ([chr(letter) for letter in [*range(0x3042, 0x3094), *range(0x4E00, 0x5100)]], ""),  # Japanese
    ([chr(start) + chr(vowel) for start in range(0xE01, 0xE2F) for vowel in (0xE32, 0xE35)], ""),  # Thai
]


class Prose:
    """Words drawn with Zipf's law, as in natural text."""

    def __init__(self, seed: int, syllables: list[str] = SYLLABLES, space: str = " ") -> None:
        self.random = random.Random(seed)
        self.space = space
        lengths = (1 if rank < 100 else self.random.randint(2, 3) for rank in range(VOCABULARY_SIZE))
        self.vocabulary = ["".join(self.random.choices(syllables, k=length)) for length in lengths]
        self.weights = list(itertools.accumulate(1 / rank for rank in range(1, VOCABULARY_SIZE + 1)))
        # Text is cut from one long stream, because drawing each word of a million episodes would take too long.
        self.stream = self.draw(2_000_000)

    def draw(self, count: int) -> list[str]:
        return self.random.choices(self.vocabulary, cum_weights=self.weights, k=count)

    def words(self, count: int, separator: str | None = None) -> str:
        start = int(self.random.random() * (len(self.stream) - count))
        return (separator or self.space).join(self.stream[start : start + count])

    def notes(self) -> str:
        """About 3 kB of paragraphs and links, like the notes of a talk show."""
        paragraphs = (f"<p>{self.words(50).capitalize()}\u2019s {self.words(10)}.</p>" for _ in range(4))
        links = (
            f'<li><a href="https://{self.words(1)}.example/{self.words(4, "-")}?a=1&amp;b=2">{self.words(5)}</a></li>'
            for _ in range(12)
        )
        return f"{''.join(paragraphs)}<ul>{''.join(links)}</ul>"


def episode(prose: Prose, show: int, number: int, origin: str, is_brief: bool = False) -> str:
    """Even shows put their notes in CDATA, odd ones escape them."""
    markup = f"<p>{prose.words(prose.random.randint(10, 80))}.</p>" if is_brief else prose.notes()
    notes = f"<![CDATA[{markup}]]>" if show % 2 == 0 else escape(markup)
    published = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=7 * number, minutes=37 * show)
    return f"""<item>
  <title>{number}: {prose.words(6).capitalize()}</title>
  <guid isPermaLink="false">{prose.random.getrandbits(128):032x}</guid>
  <link>https://show{show}.example/{number}</link>
  <pubDate>{format_datetime(published)}</pubDate>
  <description>{notes}</description>
  <enclosure url="{origin}/media/{show}/{number}.mp3" length="50000000" type="audio/mpeg"/>
  <itunes:author>Show {show}</itunes:author>
  <itunes:subtitle>{prose.words(20)}</itunes:subtitle>
  <itunes:duration>01:{number % 60:02}:00</itunes:duration>
  <itunes:episode>{number}</itunes:episode>
</item>
"""


def feed(title: str, items: str) -> str:
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"><channel>
<title>{title}</title><link>https://shows.example/</link><description>A generated show.</description>
{items}</channel></rss>
"""


def write_feeds(folder: Path, origin: str, prose: Prose, shows: range, episodes: int) -> list[str]:
    """Returns the feeds' URLs."""
    for show in shows:
        items = "".join(episode(prose, show, number, origin) for number in range(episodes, 0, -1))
        (folder / f"{show}.xml").write_text(feed(prose.words(3).title(), items), encoding="utf-8")
    return [f"{origin}/{show}.xml" for show in shows]


def write_varied_feeds(folder: Path, origin: str, shows: range, episodes: int) -> list[str]:
    """As real feeds are: two in three have short entries, and two in five are not in plain Latin letters."""
    proses = [Prose(1)] * 6 + [Prose(seed, *script) for seed, script in enumerate(SCRIPTS, start=101)]
    for show in shows:
        prose = proses[show % len(proses)]
        items = (episode(prose, show, number, origin, is_brief=show % 3 > 0) for number in range(episodes, 0, -1))
        (folder / f"{show}.xml").write_text(feed(prose.words(3).title(), "".join(items)), encoding="utf-8")
    return [f"{origin}/{show}.xml" for show in shows]


def copy_feeds(source: Path, folder: Path, origin: str, copies: int) -> list[str]:
    """Each copy has ids of its own, and none of the links that would send a reader to the feed's real host."""
    elsewhere = (
        rb"<(itunes:new-feed-url|podcast:guid)\b.*?</\1>|<[\w:]*link\b[^>]*rel=.(next|self)[^>]*?(/>|></[\w:]+>)"
    )
    urls = []
    for path in sorted(source.glob("*.xml")):
        original = re.sub(elsewhere, b"", path.read_bytes(), flags=re.DOTALL)
        for copy in range(copies):
            name = f"{copy}-{path.name}"
            (folder / name).write_bytes(re.sub(rb"(</(guid|id)>)", rb"-%d\1" % copy, original))
            urls.append(f"{origin}/{name}")
    return urls


def add_episode(folder: Path, origin: str, prose: Prose, show: int, number: int) -> None:
    path = folder / f"{show}.xml"
    path.write_bytes(path.read_bytes().replace(b"<item>", episode(prose, show, number, origin).encode() + b"<item>", 1))


def write_large_episode(folder: Path, origin: str, mebibytes: int) -> tuple[str, str]:
    """Returns the URLs of a one-episode feed and of its media."""
    block = b"\xff\xfb\x90\x00" + random.Random(1).randbytes((1 << 20) - 4)
    with (folder / "large.mp3").open("wb") as media:
        media.writelines(itertools.repeat(block, mebibytes))
    item = f'<item><title>Large</title><enclosure url="{origin}/large.mp3" type="audio/mpeg"/></item>'
    (folder / "large.xml").write_text(feed("Large", item), encoding="utf-8")
    return f"{origin}/large.xml", f"{origin}/large.mp3"
