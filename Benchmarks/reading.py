"""A long novel and a long PDF in a phone-sized Chromium whose processor is slowed four times."""

import statistics
import zipfile
from pathlib import Path

import corpus
from books import CONTAINER
from browser import launch, set_password, sign_in
from harness import Bench, expect
from playwright.sync_api import Page, sync_playwright
from server import percentiles, serving

# At 300 words a printed page, that is 1,000 pages.
CHAPTERS, PARAGRAPHS, WORDS = 50, 100, 60
PDF_PAGES, TURNS = 500, 200
OPENED = """addEventListener("focusin", ({ target }) => target.matches?.(".sheet") &&
    requestAnimationFrame(() => setTimeout(() => (window.opened ??= performance.now()))));"""
# From the key until the frame that shows the next page has been painted. A quick reader's pause follows each.
TURN = """async (count) => {
    const book = () => document.querySelector(".shown iframe").contentWindow;
    const state = () => book().location.href + book().scrollX;
    const times = [];
    while (times.length < count) {
        const [before, start] = [state(), performance.now()];
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
        do await new Promise(requestAnimationFrame); while (state() === before);
        await new Promise((resolve) => setTimeout(resolve));
        times.push(performance.now() - start);
        await new Promise((resolve) => setTimeout(resolve, 150));
    }
    return times;
}"""
# It waits for each page to be drawn, so that none is skipped. It returns the most bytes that canvases held.
SCROLL = """async ([first, end]) => {
    let most = 0;
    for (const leaf of [...document.querySelectorAll(".leaf")].slice(first, end)) {
        leaf.scrollIntoView();
        while (!leaf.querySelector("canvas")) await new Promise(requestAnimationFrame);
        const canvases = [...document.querySelectorAll("canvas")];
        most = Math.max(most, canvases.reduce((sum, { width, height }) => sum + 4 * width * height, 0));
    }
    return most;
}"""


def write_novel(path: Path, prose: corpus.Prose) -> None:
    items = "".join(f'<item id="c{n}" href="{n}.html" media-type="application/xhtml+xml"/>' for n in range(CHAPTERS))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(CHAPTERS))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("META-INF/container.xml", CONTAINER)
        archive.writestr("book.opf", f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>")
        archive.writestr("a.css", "p { margin: 0; text-indent: 1.2em; text-align: justify }")
        for number in range(CHAPTERS):
            text = "".join(f"<p>{prose.words(WORDS)}</p>" for _ in range(PARAGRAPHS))
            head = '<head><link rel="stylesheet" href="a.css"/></head>'
            archive.writestr(f"{number}.html", f"<html>{head}<body><h1>{number}</h1>{text}</body></html>")


def write_pdf(path: Path, prose: corpus.Prose) -> None:
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(PDF_PAGES))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {PDF_PAGES}/Kids[{kids}]>>"]
    objects.append("<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>")
    for number in range(PDF_PAGES):
        content = "BT /F 11 Tf 15 TL 60 760 Td " + " ".join(f"({prose.words(10)}) '" for _ in range(40)) + " ET"
        page = "/Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
        objects += [
            f"<<{page}/Contents {5 + 2 * number} 0 R>>",
            f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        ]
    file, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF\n"
    path.write_bytes((file + table + trailer).encode("latin-1", "replace"))


def milliseconds_to_open(page: Page, book_url: str) -> float:
    """From a tap on the book's page."""
    page.goto(book_url, wait_until="load")
    page.wait_for_timeout(3000)  # The app brings its copy of the library up to date.
    start = page.evaluate("(document.querySelector('main .toolbar .primary').click(), performance.now())")
    return float(page.wait_for_function("() => window.opened").json_value() - start)


def reading(bench: Bench) -> None:
    home, prose = bench.scratch / "reading", corpus.Prose(seed=5)
    write_novel(bench.scratch / "novel.epub", prose)
    write_pdf(bench.scratch / "long.pdf", prose)
    novel, pdf = (bench.output(home, "add", bench.scratch / name).split("\t")[0] for name in ("novel.epub", "long.pdf"))
    set_password(bench, home)
    with (
        serving(bench, home) as server,
        sync_playwright() as playwright,
        launch(playwright.chromium, bench.scratch / "reader") as context,
    ):
        page, items = context.pages[0], f"http://127.0.0.1:{server.port}/items"
        page.set_viewport_size({"width": 390, "height": 844})
        page.add_init_script(OPENED)
        sign_in(page, f"{items}/{novel}")
        page.goto(f"{items}/{novel}/read")
        page.wait_for_function("() => window.opened && navigator.serviceWorker.controller")
        page.get_by_label("Place in the book").fill("610")
        page.wait_for_timeout(3000)  # It saves the place.
        tools = context.new_cdp_session(page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        opening = statistics.median(milliseconds_to_open(page, f"{items}/{novel}") for _ in range(bench.rounds))
        expect(page.locator("footer output").inner_text() == "61%", "the novel to open at its saved place")
        median, p99 = percentiles(page.evaluate(TURN, TURNS))
        print(f"A novel of 1,000 pages opens in {opening:.0f} ms; a turn takes {median:.0f} ms, p99 {p99:.0f} ms")

        page.goto(f"{items}/{pdf}/read")
        page.wait_for_function("() => window.opened")
        for first, end in [(0, 50), (50, PDF_PAGES)]:
            canvases = page.evaluate(SCROLL, [first, end])
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")["usedSize"]
            print(f"A PDF after {end} pages: {heap / 1e6:.1f} MB of script memory, {canvases / 1e6:.1f} MB of canvases")
