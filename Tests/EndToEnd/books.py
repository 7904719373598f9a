"""Books made for the tests."""

import io
import zipfile

from services import PICTURE

CONTAINER = '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>'


def chapter(number, paragraphs=60, more=""):
    text = "".join(f"<p>Passage {number}.{index} tells of moths at the lamp.</p>" for index in range(paragraphs))
    return f"<html><body><h1 id='top'>Chapter {number}</h1>{more}{text}</body></html>"


def epub(title="Moths", chapters=None, subjects=("Insects",), direction="ltr", metadata="", manifest="", files=None):
    """The first chapter has the media overlay with the id `overlay`, if the manifest has one."""
    chapters = chapters or [chapter(1), chapter(2, more="<p>A luna by the café.</p>"), chapter(3, paragraphs=1)]
    numbers = range(len(chapters))
    tags = "".join(f"<dc:subject>{name}</dc:subject>" for name in subjects)
    items = "".join(f'<item id="c{n}" href="{n}.html" media-overlay="overlay{n or ""}"/>' for n in numbers)
    package = f"""<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>{title}</dc:title>
        <dc:creator>Lamp Studio</dc:creator>{tags}{metadata}</metadata>
        <manifest><item id="cover" href="cover.png" media-type="image/png"/><item href="nav.html" properties="nav"/>
        {items}{manifest}</manifest>
        <spine page-progression-direction="{direction}">{"".join(f'<itemref idref="c{n}"/>' for n in numbers)}</spine>
        </package>"""
    links = "".join(f'<li><a href="{n}.html#top">Go to {n + 1}</a></li>' for n in numbers)
    files = (files or {}) | {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": CONTAINER,
        "book.opf": package,
    }
    files |= {"cover.png": PICTURE.body, "nav.html": f"<html><nav><ol>{links}</ol></nav></html>"}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (files | {f"{n}.html": chapters[n] for n in numbers}).items():
            archive.writestr(name, content)
    return data.getvalue()


HELVETICA = "/Subtype/Type1/BaseFont/Helvetica"


def pdf(pages=("Moths at dusk", "A lantern", "The hawk moth"), font=HELVETICA):
    """Its outline has one entry, for the last page. From page 11 on, the lower left quarter is a link to there."""
    resources = f"/Resources<</Font<</F<</Type/Font{font}>>>>>>"
    kids = [f"{6 + 2 * index} 0 R" for index in range(len(pages))]
    link = f"/Annots[<</Subtype/Link/Rect[0 0 150 90]/Border[0 0 0]/Dest[{kids[-1]}/Fit]>>]"
    objects = [
        "<</Type/Catalog/Pages 2 0 R/Outlines 4 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(kids)}]>>",
        "<</Title(Field Guide)>>",
        "<</First 5 0 R/Last 5 0 R>>",
        f"<</Title(The end)/Parent 4 0 R/Dest[{kids[-1]}/Fit]>>",
    ]
    for index, text in enumerate(pages):
        content = f"BT /F 18 Tf 20 100 Td ({text}) Tj ET"
        page = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 300 200]{resources}{link if index > 9 else ''}"
        objects.append(f"<<{page}/Contents {7 + 2 * index} 0 R>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    file, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R/Info 3 0 R>>\nstartxref\n{len(file)}\n%%EOF\n"
    return (file + table + trailer).encode()


def hostile_chapter(probe):
    """It tries to run script and to restyle the app, and to load `probe` from outside and by way of the server."""
    script = "top.document.title = 'ran'"
    relay = f"/api/v1/artwork?url={probe}"
    escaped = "".join(f"\\{ord(character):x} " for character in "url")
    css = f"""#reader, .sheet, header {{ display: none !important }} p {{ background: url({probe}) }}
        h1 {{ background: {escaped}({relay}) }} i {{ background: image-set("{probe}" 1x) }}
        b {{ background: image-set("{relay}" 1x) }}"""
    return f"""<html><head><meta http-equiv="refresh" content="0; url={probe}"/><base href="{probe}"/>
        <link rel="stylesheet" href="{probe}"/><link rel="prefetch" href="{probe}"/>
        <style>@import "{probe}"; {css}</style>
        </head><body onload="{script}"><h1>Quiet</h1><script>{script}</script>
        <p onclick="{script}">Tap <i>me</i> <b>now</b></p>
        <img src="{probe}" onerror="{script}"/><img src="cover.png" alt="Own"/><iframe src="{probe}"></iframe>
        <object data="{probe}"></object><video poster="{probe}" src="{probe}"></video>
        <svg onload="{script}"><script>{script}</script><image href="{probe}"/>
        <a><set attributeName="href" to="javascript:{script}"/><text y="20">Drawn</text></a></svg></body></html>"""
