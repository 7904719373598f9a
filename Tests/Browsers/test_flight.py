"""The main job, and then the same with the server gone."""

import pytest
from driver import wait_for
from outside import Reply


def leave(app, server):
    """The server goes, and the browser is opened afresh."""
    server.stop()
    app.restart()
    app.open("/")
    app.sees("#status", "Offline")


def come_back(app, server):
    app.sees("#status", "waiting")
    server.start()
    app.until("$('#status').hidden")


@pytest.mark.engines("webkit", "firefox", "chromium")
def test_search_subscribe_download_and_play_and_the_same_offline(app, server, outside):
    app.go("/search")
    app.type("#search input[type=search]", "garden")
    app.click("[data-key=podcasts] a.title")
    app.click(".toolbar button[aria-label^=Subscribe]")
    app.press("Play Episode 3", "[data-item]")
    app.plays_from(0)
    assert app.audio("currentSrc").endswith("/stream")

    episode = next(item["id"] for item in server.json("items?kind=episode")["items"] if item["title"] == "Episode 1")
    app.press("Download", f"[data-item='{episode}']")
    app.find(f"[data-item='{episode}'] button", "On this device. Remove the download")
    outside["https://cdn.example/*"] = Reply(status=404)
    app.press("Play Episode 1")
    app.plays_from(0)
    assert app.audio("currentSrc").endswith(f"/{episode}/file")
    app.press("Pause", "#mini")
    app.open("/device")
    app.sees(".verdict", "Ready to leave", seconds=60)

    leave(app, server)
    app.go("/search")
    app.type("#offline-search input", "episode 1")
    app.until("$$('main .title').map((it) => it.textContent).join() === 'Episode 1'")
    app.press("Play Episode 1")
    app.plays_from(0)
    assert app.audio("currentSrc").endswith(f"/packed/{episode}/file")
    app.press("Open the player")
    for seconds in [550, 100, 400]:
        app.seek(seconds)
        app.plays_from(seconds)
    app.press("Pause", "#player")
    app.press("Close the player")
    app.open(f"/items/{episode}")
    app.tag("Aloft")

    come_back(app, server)
    wait_for(lambda: server.json(f"items/{episode}").get("tags") == ["Aloft"])
    assert 400 <= server.json(f"items/{episode}")["positionSeconds"] < 440


def test_reading_and_checking_in_offline(app, satchel, server, book, paper, photo):
    app.keep(book, paper)

    leave(app, server)
    app.read(paper)
    app.sees(".leaf", "Moths at dusk")
    app.press("Next page")
    app.sees("footer output", "2 / 3")
    app.read(book)
    app.turn_page()
    app.press("Write a note")
    app.type("dialog[open] textarea", "Above the clouds")
    app.press("Save", "dialog[open]")
    app.sees("[data-panel=notes]", "Above the clouds")
    app.check_in("Hut", photo)

    app.restart()
    app.open("/places")
    come_back(app, server)
    [place] = wait_for(lambda: satchel.json("checkins"))
    assert place["title"] == "Hut"
    assert server.send("GET", f"items/{place['id']}/artwork").headers["Content-Type"] == "image/jpeg"
    assert [note["text"] for note in server.json("notes")] == ["Above the clouds"]
    assert server.json(f"items/{paper}")["location"]["section"] == 1
