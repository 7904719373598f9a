"""Files as people and their programs really save them give the clean file's result."""

import json
import re

import pytest
from samples import episode, feed
from services import CHANNEL

POINT = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [2, 1]}, "properties": {"name": "Café"}}
CHECKIN = {"type": "checkin", "createdAt": 1700000000, "lat": 1, "lng": 2, "venue": {"name": "Café"}}
CHANNEL_URL = f"https://www.youtube.com/channel/{CHANNEL}"
FILES = {
    "feed": feed(episode(1, title="Café")).body.decode().replace("><", ">\n<"),
    "opml": '<opml>\n<body>\n<outline text="Café" xmlUrl="https://feeds.example/a.xml"/>\n</body>\n</opml>',
    "catalog": json.dumps([{"title": "Café", "pdf_url": "https://cdn.example/a.pdf"}], indent=1, ensure_ascii=False),
    "geojson": json.dumps({"type": "FeatureCollection", "features": [POINT]}, indent=1, ensure_ascii=False),
    "gpx": '<gpx>\n<wpt lat="1" lon="2">\n<name>Café</name>\n</wpt>\n</gpx>',
    "csv": "name,lat,lon\nCafé,1,2\n",
    "kml": "<kml>\n<Placemark>\n<name>Café</name>\n<Point><coordinates>2,1</coordinates></Point>\n</Placemark>\n</kml>",
    "swarm": json.dumps({"items": [CHECKIN]}, indent=1, ensure_ascii=False),
    "takeout": f"Channel Id,Channel Url,Channel Title\n{CHANNEL},{CHANNEL_URL},Café\n",
    "newpipe": json.dumps({"subscriptions": [{"url": CHANNEL_URL, "name": "Café"}]}, indent=1, ensure_ascii=False),
}


def forms(text):
    yield from (text.encode(encoding) for encoding in ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
    yield from (text.replace("\n", ending).encode() for ending in ["\r\n", "\r", "\n\n"])
    yield f"\n\n{text}\n\n".encode()
    yield re.sub(r"</?\w+|\w+(?==)|^name,lat,lon", lambda name: name[0].upper(), text).encode()


@pytest.mark.parametrize("kind", FILES)
def test_every_form_reads_like_the_clean_one(satchel, tmp_path, kind):
    path = tmp_path / "file"
    path.write_text(FILES[kind])
    clean = satchel.json("inspect", path)
    assert [item["title"] for item in clean["items"]] == ["Café"]
    for content in forms(FILES[kind]):
        path.write_bytes(content)
        assert satchel.json("inspect", path) == clean, content
