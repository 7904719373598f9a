"""Past a limit Satchel refuses under a memory cap, and below it the cost grows in step with the size."""

import gzip
import io
import json
import shutil
import time
import zipfile

import pytest
from outside import Reply
from samples import FEED, episode, feed
from scale import IS_FULL

CAP = 768 << 20


def bomb(entries):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("mimetype", "application/epub+zip")
        for name, content in entries:
            archive.writestr(name, content)
    return data.getvalue()


def rows(count):
    return "name,lat,lon\n" + "".join(f"Place {n},{n % 170 - 85},{n % 359 - 179}.5\n" for n in range(count))


def features(count):
    point = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [1, 2]}}
    return json.dumps({"type": "FeatureCollection", "features": [point] * count})


def opml(count):
    return "<opml>" + "".join(f'<outline xmlUrl="https://feeds.example/{n}"/>' for n in range(count)) + "</opml>"


def catalog(count):
    return json.dumps([{"title": f"Book {n}", "pdf_url": f"https://cdn.example/{n}.pdf"} for n in range(count)])


CONTAINER = "META-INF/container.xml"
TOO_MUCH = {
    "feed size": lambda: "<rss>" + " " * (65 << 20),
    "nesting": lambda: "<rss>" + "<a>" * 300 + "</a>" * 300 + "</rss>",
    "feeds in a list": lambda: opml(10_001),
    "one file in an EPUB": lambda: bomb([(CONTAINER, bytes(33 << 20))]),
}
if IS_FULL:
    TOO_MUCH |= {
        "elements": lambda: "<rss>" + "<a/>" * 1_000_001 + "</rss>",
        "names": lambda: "<rss>" + "".join(f"<a{n}/>" for n in range(10_100)) + "</rss>",
        "rows of places": lambda: rows(200_001),
        "64 MiB of rows": lambda: "name,lat,lon\n" + "a,1,2\n" * 11_000_000,
        "features": lambda: features(200_001),
        "books in a catalog": lambda: catalog(50_001),
        "an EPUB, expanded": lambda: bomb((str(n), bytes(30 << 20)) for n in range(36)),
        "files in an EPUB": lambda: bomb((str(n), b"") for n in range(50_001)),
    }


def assert_refused(satchel, what, *arguments):
    satchel.prefix, start = ["prlimit", f"--data={CAP}"], time.monotonic()
    assert "limit" in satchel.run(*arguments, status=1).stderr
    print(f"\n{what}: refused in {time.monotonic() - start:.2f} s", end="")


@pytest.mark.parametrize("what", TOO_MUCH)
def test_a_file_past_a_limit_is_refused(satchel, tmp_path, what):
    content = TOO_MUCH[what]()
    (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
    assert_refused(satchel, what, "add", tmp_path / "file")
    assert satchel.json("list") == []


def test_a_server_or_a_search_past_a_limit_is_refused(satchel, outside):
    outside[FEED] = Reply(gzip.compress(b" " * (200 << 20), 1), headers={"Content-Encoding": "gzip"})
    assert_refused(satchel, "a compressed feed", "add", FEED)
    outside[FEED] = Reply(status=302, headers={"Location": FEED})
    assert_refused(satchel, "redirects", "add", FEED)
    assert_refused(satchel, "words of a search", "search", "--in", "library", "word " * 129)


@pytest.mark.skipif(not IS_FULL, reason="it reports times")
@pytest.mark.parametrize(
    ("what", "usual", "make"),
    [
        ("episodes", 3000, lambda count: feed(*map(episode, range(count))).body.decode()),
        ("places", 5000, rows),
        ("books in a catalog", 3000, catalog),
    ],
)
def test_ten_times_the_size_costs_about_ten_times_as_much(satchel, tmp_path, what, usual, make):
    costs = []
    for count in [usual, usual * 10]:
        shutil.rmtree(satchel.home, ignore_errors=True)
        (tmp_path / "file").write_text(make(count))
        satchel.prefix = ["/usr/bin/time", "--format=%U %S %M", "prlimit", f"--data={CAP}"]
        user, system, kilobytes = map(float, satchel.run("add", tmp_path / "file").stderr.split()[-3:])
        costs.append((user + system, kilobytes / 1000))
    (seconds, megabytes), (more_seconds, more_megabytes) = costs
    print(f"\n{usual} {what}: {seconds:.2f} s of processor time, {megabytes:.0f} MB", end="; ")
    print(f"ten times as many: {more_seconds:.2f} s, {more_megabytes:.0f} MB", end="")
    assert more_megabytes <= megabytes * 10
