"""Writes the catalog out as feeds, EPUB files and folders of recordings. All the sound is silence."""

import json
import zipfile
import zlib
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path
from xml.sax.saxutils import escape

import artwork
import prose
from books import CONTAINER
from catalog import AUDIOBOOKS, BOOKS, SHOWS, Book, Show

# One frame of MP3 at 8 kbit/s, which lasts 24 ms.
SILENT_FRAME = bytes.fromhex("fff314c0") + bytes(20)
NAMESPACES = """xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:psc="http://podlove.org/simple-chapters"
    xmlns:podcast="https://podcastindex.org/namespace/1.0" """
BOOK_STYLE = "h1 { font-size: 1.5em; text-align: center; margin: 1em 0 } p { margin: 0 } p + p { text-indent: 1.3em }"


def seconds_of(title: str) -> int:
    """From 24 to 56 minutes, and the same on every run."""
    return 24 * 60 + zlib.crc32(title.encode()) % (32 * 60)


def write_silence(path: Path, seconds: int) -> None:
    path.write_bytes(SILENT_FRAME * round(seconds / 0.024))


def clock(seconds: int) -> str:
    return f"00:{seconds // 60:02}:{seconds % 60:02}.000"


def write_transcript(path: Path, start: int) -> None:
    cues = [
        f"{clock(start + index * 6)} --> {clock(start + index * 6 + 6)}\n{text}\n"
        for index, text in enumerate(prose.TRANSCRIPT)
    ]
    path.write_text("\n".join(["WEBVTT\n", *cues]))


def write_episode(path: Path, url: str, title: str, notes: str, published: datetime) -> str:
    """Writes its media beside `path`, and returns its entry for the feed."""
    seconds = seconds_of(title)
    write_silence(path.with_suffix(".mp3"), seconds)
    companions = ""
    if title == next(iter(SHOWS[0].episodes)):
        write_transcript(path.with_suffix(".vtt"), start=seconds * 2 // 5)
        starts = [int(seconds * part) for part in (0, 0.08, 0.33, 0.6, 0.86)]
        chapters = "".join(
            f'<psc:chapter start="{clock(start)}" title="{name}"/>'
            for start, name in zip(starts, prose.EPISODE_CHAPTERS, strict=True)
        )
        companions = f'<psc:chapters>{chapters}</psc:chapters><podcast:transcript url="{url}.vtt" type="text/vtt"/>'
    return f"""<item><title>{escape(title)}</title><guid>{url}</guid><description>{escape(notes)}</description>
        <pubDate>{format_datetime(published)}</pubDate><itunes:duration>{seconds}</itunes:duration>
        <enclosure url="{url}.mp3" type="audio/mpeg"/>{companions}</item>"""


def write_show(folder: Path, url: str, show: Show, latest: datetime) -> None:
    folder.mkdir(parents=True)
    artwork.draw_square(folder / "artwork.png", show.title, show.design)
    entries = [
        write_episode(folder / str(age), f"{url}/{age}", title, notes, latest - timedelta(weeks=age))
        for age, (title, notes) in enumerate(show.episodes.items())
    ]
    (folder / "feed.xml").write_text(f"""<rss version="2.0" {NAMESPACES}><channel><title>{escape(show.title)}</title>
        <description>A weekly show from {show.studio}.</description><language>en</language>
        <itunes:author>{show.studio}</itunes:author><itunes:image href="{url}/artwork.png"/>
        {"".join(entries)}</channel></rss>""")


def write_shows(web: Path, origin: str) -> list[str]:
    """Returns the addresses of the feeds."""
    for number, show in enumerate(SHOWS):
        latest = datetime.now(UTC) - timedelta(hours=1 + 14 * number)
        write_show(web / str(number), f"{origin}/{number}", show, latest)
    return [f"{origin}/{number}/feed.xml" for number in range(len(SHOWS))]


def xhtml(title: str, body: str) -> str:
    return f"""<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="en">
        <head><title>{title}</title><style>{BOOK_STYLE}</style></head><body>{body}</body></html>"""


def package_of(book: Book) -> str:
    numbers = range(len(prose.CHAPTERS))
    items = "".join(f'<item id="c{n}" href="{n}.xhtml" media-type="application/xhtml+xml"/>' for n in numbers)
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    series = ""
    if book.series:
        name, index = book.series
        series = f'<meta name="calibre:series" content="{name}"/><meta name="calibre:series_index" content="{index}"/>'
    return f"""<package xmlns="http://www.idpf.org/2007/opf" version="3.0">
        <metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{book.title}</dc:title>
        <dc:creator>{book.press}</dc:creator><dc:subject>{book.subject}</dc:subject><dc:language>en</dc:language>
        {series}</metadata><manifest>{items}
        <item id="contents" href="contents.xhtml" media-type="application/xhtml+xml" properties="nav"/>
        <item id="cover" href="cover.png" media-type="image/png" properties="cover-image"/></manifest>
        <spine>{spine}</spine></package>"""


def write_book(folder: Path, book: Book) -> None:
    cover = folder / "cover.png"
    artwork.draw_cover(cover, book.title, book.press, book.design)
    links = "".join(f'<li><a href="{n}.xhtml">{title}</a></li>' for n, title in enumerate(prose.CHAPTERS))
    text = "".join(f"<p>{paragraph}</p>" for paragraph in prose.PARAGRAPHS * 6)
    with zipfile.ZipFile(folder / f"{book.title}.epub", "w") as archive:
        archive.writestr("mimetype", "application/epub+zip")
        archive.writestr("META-INF/container.xml", CONTAINER)
        archive.writestr("book.opf", package_of(book))
        archive.writestr("contents.xhtml", xhtml("Contents", f'<nav epub:type="toc"><ol>{links}</ol></nav>'))
        archive.write(cover, "cover.png")
        for number, title in enumerate(prose.CHAPTERS):
            archive.writestr(f"{number}.xhtml", xhtml(title, f"<h1>{title}</h1>{text}"))
    cover.unlink()


def write_audiobook(folder: Path, book: Book) -> None:
    folder.mkdir()
    artwork.draw_cover(folder / "cover.png", book.title, book.press, book.design, height=artwork.SIDE)
    series = ["{} #{}".format(*book.series)] if book.series else []
    details = {"title": book.title, "authors": [book.press], "genres": [book.subject], "series": series}
    (folder / "metadata.json").write_text(json.dumps(details))
    for number in range(1, 7):
        write_silence(folder / f"Chapter {number}.mp3", seconds_of(f"{book.title} {number}"))


def write_shelf(folder: Path) -> None:
    folder.mkdir()
    for book in BOOKS:
        write_book(folder, book)
    for book in AUDIOBOOKS:
        write_audiobook(folder / book.title, book)
