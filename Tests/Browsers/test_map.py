"""Check-ins and the map."""

TILES = "https://tile.openstreetmap.org/"


def test_a_checkin_has_a_pin_that_opens_it_on_tiles_asked_for_with_a_referer(app, server, outside, photo):
    app.check_in("Airport", photo)
    app.open("/places")
    app.until("$('.leaflet-tile-loaded').naturalWidth > 0")
    assert {request.headers["Referer"] for request in outside.requests(TILES)} == {server.origin + "/"}

    app.click(".map .marker[role=button]")
    # A popup that was closed at once is still there while it fades, but never becomes opaque.
    app.until("getComputedStyle($('.leaflet-popup')).opacity === '1' && $('.leaflet-popup').style.opacity === '1'")
    app.click(".leaflet-popup a")
    app.sees("h1", "Airport")
