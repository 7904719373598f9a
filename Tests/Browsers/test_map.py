"""Check-ins and the map."""

from driver import wait_for

TILES = "https://tile.openstreetmap.org/"


def test_a_pin_opens_its_place(app, photo):
    app.check_in("Airport", photo)
    app.open("/places")
    app.click(".map .marker[role=button]")
    # A popup that was closed at once is still there while it fades, but never becomes opaque.
    app.until("getComputedStyle($('.leaflet-popup')).opacity === '1' && $('.leaflet-popup').style.opacity === '1'")
    app.click(".leaflet-popup a")
    app.sees("h1", "Airport")


def test_tiles_are_asked_for_with_a_referer(app, satchel, server, outside):
    satchel.run("checkin", "Airport", "--at", "46.5,8")
    app.open("/places")
    requests = wait_for(lambda: outside.requests(TILES))
    app.until("$('.leaflet-tile-loaded').naturalWidth > 0")
    assert {request.headers["Referer"] for request in requests} == {server.origin + "/"}
