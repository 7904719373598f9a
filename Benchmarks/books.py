"""Adding a folder of books, beside Calibre."""

import json
import shutil
import statistics
import time
import zipfile
from pathlib import Path

import corpus
from harness import Bench, expect
from server import Server, serving

BOOKS, SAMPLE, CHAPTERS = 2000, 100, 12
CONTAINER = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" version="1.0"><rootfiles>
<rootfile full-path="book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>"""
COVER = (Path(__file__).parents[1] / "examples/sample-show/cover.png").read_bytes()


def write_book(path: Path, prose: corpus.Prose, paragraphs: list[str]) -> None:
    """About 200 kB of text, and a cover."""
    items = "".join(f'<item id="c{n}" href="{n}.html" media-type="application/xhtml+xml"/>' for n in range(CHAPTERS))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(CHAPTERS))
    package = f"""<package xmlns="http://www.idpf.org/2007/opf" version="3.0">
        <metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{prose.words(4).title()} {path.stem}</dc:title>
        <dc:creator>{prose.words(2).title()}</dc:creator><dc:subject>{prose.words(1)}</dc:subject></metadata>
        <manifest>{items}<item id="i" href="cover.png" media-type="image/png" properties="cover-image"/></manifest>
        <spine>{spine}</spine></package>"""
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        for name, content in [("META-INF/container.xml", CONTAINER), ("book.opf", package)]:
            archive.writestr(name, content)
        archive.writestr("cover.png", COVER)
        for number in range(CHAPTERS):
            text = "".join(prose.random.choices(paragraphs, k=28))
            archive.writestr(f"{number}.html", f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{text}</body></html>')


def seconds_until_browsable(server: Server, folder: Path, count: int) -> float:
    start = time.perf_counter()
    added = json.loads(server.post("/api/v1/folders", {"path": str(folder)}))["items"]
    page = server.text("/library?kind=book")
    seconds = time.perf_counter() - start
    expect(len(added) == count and f"{count} books" in page, "every book to be listed")
    return seconds


def books(bench: Bench) -> None:
    shelf, home, calibre = bench.scratch / "shelf", bench.scratch / "books", bench.scratch / "calibre"
    prose = corpus.Prose(seed=2)
    paragraphs = [f"<p>{prose.words(90).capitalize()}.</p>" for _ in range(20_000)]
    for number in range(BOOKS):
        write_book(shelf / f"part{number * 4 // BOOKS}/{number}.epub", prose, paragraphs)
    sample = sorted(shelf.glob("part0/*.epub"))[:SAMPLE]

    times: dict[str, list[float]] = {"quarter": [], "all": [], "calibre": []}
    for _ in range(bench.rounds):
        for name, folder, count in [("quarter", shelf / "part0", BOOKS // 4), ("all", shelf, BOOKS)]:
            shutil.rmtree(home, ignore_errors=True)
            with serving(bench, home) as server:
                times[name].append(seconds_until_browsable(server, folder, count))
        # Its start-up is timed with one book and taken off, so that it is not multiplied with the rest.
        runs = []
        for files in [sample[:1], sample]:
            shutil.rmtree(calibre, ignore_errors=True)
            runs.append(bench.measure(["calibredb", "add", "--with-library", calibre, *files], home).seconds)
        expect(len(list(calibre.rglob("*.epub"))) == SAMPLE, "every book of the sample in Calibre")
        times["calibre"].append(runs[0] + (runs[1] - runs[0]) / (SAMPLE - 1) * (BOOKS - 1))
    quarter, ours, theirs = (statistics.median(values) for values in times.values())
    print(f"{BOOKS} EPUBs browsable: {theirs / ours:.0f}x calibredb\n  satchel: {ours:.2f} s")
    print(f"  calibredb: {theirs:.0f} s, projected from {SAMPLE} books")
    print(f"  per book: {quarter / BOOKS * 4000:.2f} ms of {BOOKS // 4}, {ours / BOOKS * 1000:.2f} ms of {BOOKS}")

    shutil.rmtree(home)
    whole = bench.measure([bench.satchel, "add", shelf], home)
    phrase = " ".join(paragraphs[0].split()[3:9])
    expect('"match"' in bench.output(home, "search", phrase, "--in", "library", "--json"), "a passage to be found")
    rescan = bench.measure([bench.satchel, "refresh"], home)
    size = (home / "satchel.db").stat().st_size / 1e6
    print(f"  the command, with all text: {whole.seconds:.1f} s, {whole.megabytes:.0f} MB; database {size:.0f} MB")
    print(f"  an unchanged rescan: {rescan.seconds:.2f} s")
