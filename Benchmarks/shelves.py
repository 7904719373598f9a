"""A large folder of audiobooks, and a large Calibre library beside Calibre-Web."""

import http.client
import json
import os
import shutil
import sqlite3
import statistics
import subprocess
import time
import uuid
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import corpus
from books import CONTAINER, COVER
from harness import Bench, Command, expect, free_port, listening, query
from server import Server, serving

AUDIOBOOKS, PARTS = 2000, 10
BOOKS, AUTHORS, SERIES, TAGS = 20_000, 5000, 2000, 300
REQUESTS = 20
CALIBRE_WEB = Path(".build/calibre-web/bin/cps")


def write_audiobooks(shelf: Path, prose: corpus.Prose) -> None:
    shelf.mkdir()
    tone = shelf.parent / "tone.mp3"
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=1", "-b:a", "32k", tone], check=True)
    sound = tone.read_bytes()
    for number in range(AUDIOBOOKS):
        folder = shelf / f"Author {number // 8}/Series {number // 4}/Book {number % 4 + 1} - {prose.words(3).title()}"
        folder.mkdir(parents=True)
        (folder / "cover.png").write_bytes(COVER[:1000])
        for part in range(PARTS):
            (folder / f"Part {part + 1}.mp3").write_bytes(sound + bytes(number))


def write_book(folder: Path, text: str) -> None:
    folder.mkdir(parents=True)
    (folder / "cover.jpg").write_bytes(COVER[:1000])
    with zipfile.ZipFile(folder / "book.epub", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("META-INF/container.xml", CONTAINER)
        items = "".join(f'<item id="c{n}" href="{n}.html"/><itemref idref="c{n}"/>' for n in range(12))
        archive.writestr("book.opf", f"<package>{items}</package>")
        for number in range(12):
            archive.writestr(f"{number}.html", f"<p>{text}</p>")


def write_calibre(bench: Bench, library: Path, prose: corpus.Prose, count: int = BOOKS) -> None:
    """Calibre makes the tables. Adding the books with it would take a quarter of an hour."""
    bench.measure(["calibredb", "list", "--with-library", library], bench.scratch)
    pick = prose.random.randrange
    with closing(sqlite3.connect(library / "metadata.db")) as db, db:
        db.create_function("title_sort", 1, str)
        db.create_function("uuid4", 0, lambda: str(uuid.uuid4()))
        for table, size in [("authors", AUTHORS), ("series", SERIES), ("tags", TAGS)]:
            names = [(number, f"{prose.words(1).title()} {table[:3].title()}{number}") for number in range(size)]
            db.executemany(f"INSERT INTO {table} (id, name) VALUES (?, ?)", names)
        db.execute("UPDATE authors SET sort = name")
        db.execute("INSERT INTO languages VALUES (1, 'eng')")
        db.executemany("INSERT INTO ratings VALUES (?, ?)", [(stars, stars * 2) for stars in range(1, 6)])
        for book in range(1, count + 1):
            author, title = pick(AUTHORS), prose.words(4).title()
            path = f"Author {author}/{title} ({book})"
            write_book(library / path, prose.words(5))
            (name,) = db.execute("SELECT name FROM authors WHERE id = ?", [author]).fetchone()
            columns = "id, title, path, author_sort, has_cover, series_index"
            db.execute(f"INSERT INTO books ({columns}) VALUES (?, ?, ?, ?, 1, ?)", [book, title, path, name, pick(9)])
            db.execute("INSERT INTO data VALUES (NULL, ?, 'EPUB', 1000, 'book')", [book])
            db.execute("INSERT INTO comments VALUES (NULL, ?, ?)", [book, f"<p>{prose.words(120)}</p>"])
            db.execute("INSERT INTO books_languages_link VALUES (NULL, ?, 1, 0)", [book])
            links = [("authors", author), *(("tags", tag) for tag in {pick(TAGS) for _ in range(3)})]
            links += [("series", pick(SERIES)), ("ratings", 1 + pick(5))] if book % 2 else []
            for table, value in links:
                db.execute(f"INSERT INTO books_{table}_link VALUES (NULL, ?, ?)", [book, value])


@contextmanager
def calibre_web(bench: Bench, library: Path) -> Iterator[http.client.HTTPConnection]:
    """It is open to guests, so it checks no password, where Satchel checks a token."""
    settings, port = bench.scratch / "calibre-web", free_port()
    settings.mkdir()
    environment = bench.environment(settings) | {"CALIBRE_DBPATH": str(settings), "CALIBRE_PORT": str(port)}
    subprocess.run([CALIBRE_WEB, "-s", "admin:Unused-1234"], env=environment, capture_output=True, check=True)
    with closing(sqlite3.connect(settings / "app.db")) as db, db:
        db.execute("UPDATE settings SET config_calibre_dir = ?, config_anonbrowse = 1", [str(library)])
        db.execute("UPDATE settings SET config_port = ?, config_ratelimiter = 0", [port])
        db.execute("UPDATE user SET sidebar_view = (SELECT max(sidebar_view) FROM user)")
    command: Command = [CALIBRE_WEB, "-i", "127.0.0.1"]
    with listening(command, port, environment):
        yield http.client.HTTPConnection("127.0.0.1", port)


def peer_milliseconds(peer: http.client.HTTPConnection, path: str) -> float:
    start = time.perf_counter()
    peer.request("GET", path)
    response = peer.getresponse()
    body = response.read()
    expect(response.status == 200 and len(body) > 2000, f"Calibre-Web to answer {path}, not {response.status}")
    return (time.perf_counter() - start) * 1000


def add_folder(bench: Bench, home: Path, folder: Path, kind: str, count: int) -> tuple[float, float]:
    """Seconds until a new library's page shows them all, and the server's peak memory in megabytes."""
    shutil.rmtree(home, ignore_errors=True)
    os.sync()
    with serving(bench, home) as server, ThreadPoolExecutor() as pool:
        start = time.perf_counter()
        adding = pool.submit(server.reconnected().post, "/api/v1/folders", {"path": str(folder)})
        while f"{count} {kind}s" not in server.text(f"/library?kind={kind}"):
            expect(not adding.done() or len(json.loads(adding.result())["items"]) == count, "every one to be added")
            time.sleep(0.25)
        seconds = time.perf_counter() - start
        adding.result()
        return seconds, server.megabytes("VmHWM")


def report_adding(bench: Bench, home: Path, folder: Path, kind: str, count: int) -> None:
    runs = [add_folder(bench, home, folder, kind, count) for _ in range(bench.rounds)]
    seconds, megabytes = statistics.median(run[0] for run in runs), max(run[1] for run in runs)
    print(f"{count} {kind}s browsable: {seconds:.1f} s, {megabytes:.0f} MB", flush=True)


def compare(server: Server, peer: http.client.HTTPConnection, word: str) -> None:
    pages = [
        ("Newest books", "/library?kind=book&order=newest", "/"),
        ("Books by title", "/library?kind=book", "/newest/abc"),
        ("A search", f"/library?kind=book&q={word}", f"/search/stored?query={word}"),
        ("OPDS, newest", "/opds/new", "/opds/new"),
        ("OPDS, authors", "/opds/authors", "/opds/author/letter/00"),
        ("OPDS, a search", f"/opds/search?q={word}", f"/opds/search/{word}"),
    ]
    for work, own, other in pages:
        times = [(server.milliseconds(own), peer_milliseconds(peer, other)) for _ in range(REQUESTS)]
        ours, theirs = map(statistics.median, zip(*times, strict=True))
        print(f"{work}: {theirs / ours:.0f}x Calibre-Web ({ours:.1f} ms, {theirs:.0f} ms)", flush=True)


def shelves(bench: Bench) -> None:
    prose, home = corpus.Prose(seed=6), bench.scratch / "shelves"
    write_audiobooks(bench.scratch / "audio", prose)
    report_adding(bench, home, bench.scratch / "audio", "audiobook", AUDIOBOOKS)

    library = bench.scratch / "Calibre"
    write_calibre(bench, library, prose)
    report_adding(bench, home, library, "book", BOOKS)
    bench.output(home, "refresh")  # It indexes the text, which the server had only begun.
    print(f"  an unchanged rescan: {bench.measure([bench.satchel, 'refresh'], home).seconds:.1f} s")
    # Calibre-Web searches titles, authors, series and tags, so the word is one that a few dozen books have there.
    (word,) = query(
        library / "metadata.db", "SELECT lower(substr(name, instr(name, ' ') + 1)) FROM series WHERE id = 123"
    )
    with serving(bench, home) as server, calibre_web(bench, library) as peer:
        expect(server.text(f"/opds/search?q={word}").count("<entry>") > 10, "the search to find books")
        compare(server, peer, word)
