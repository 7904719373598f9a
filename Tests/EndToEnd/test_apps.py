"""gPodder's own libraries as clients, with the tokens that Connect an app gives."""

import urllib.request

import podcastparser
import pytest
from driver import wait_for
from mygpoclient import api, http
from outside import Reply
from playwright.sync_api import expect
from samples import AUDIO, FEED, MEDIA, episode, feed


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def connect(visitor, card, name, tag=None):
    visitor.go("Connect an app")
    form = visitor.page.get_by_role("region", name=card)
    form.get_by_label("Name of the device").fill(name)
    if tag:
        form.get_by_label("Episodes").select_option(tag)
    visitor.press("Connect", form)
    expect(visitor.page.locator("h1")).to_have_text(f"Connect {name}")
    visitor.assert_fits()
    return [field.input_value() for field in visitor.page.locator("input.secret").all()]


def test_gpodder_syncs_both_ways_until_it_is_revoked(visitor, satchel, server, outside):
    origin, name, password = connect(visitor, "AntennaPod", "Laptop")
    client = api.MygPodderClient(name, password, origin)
    outside[FEED] = feed(episode(1), episode(2))
    assert client.update_device_settings("laptop", "Laptop", "laptop")
    played = api.EpisodeAction(FEED, MEDIA, "play", "laptop", "2024-04-01T10:00:00", 0, 12, 1800)
    since = client.upload_episode_actions([played, api.EpisodeAction(FEED, MEDIA, "download")])
    assert client.put_subscriptions("laptop", [FEED])
    first = wait_for(lambda: [it for it in satchel.json("list") if it.get("positionSeconds") == 12])[0]
    assert [(device.device_id, device.subscriptions) for device in client.get_devices()] == [("laptop", 1)]

    server.change(type="position", item=first["id"], seconds=99)
    actions = client.download_episode_actions(since).actions
    assert [(action.action, action.position) for action in actions] == [("download", None), ("play", 99)]
    since = client.pull_subscriptions("laptop").since
    satchel.run("remove", first["parent"])
    assert client.pull_subscriptions("laptop", since).remove == [FEED]

    visitor.page.get_by_role("link", name="Done").click()
    expect(visitor.page.get_by_role("region", name="Connected")).to_contain_text("Last synced Today")
    visitor.page.on("dialog", lambda dialog: dialog.accept())
    visitor.press("Revoke")
    expect(visitor.button("Revoke")).to_have_count(0)
    with pytest.raises(http.Unauthorized):
        client.get_devices()


def test_a_podcast_app_reads_a_private_feed(visitor, satchel, outside):
    outside[MEDIA] = Reply(AUDIO)
    item = satchel.subscribe(episode(1, title="Moths & <lamps>"), episode(2))[1]["id"]
    satchel.run("tag", item, "car")
    satchel.run("download", item)
    (url,) = connect(visitor, "Any podcast app", "The car", tag="Car")
    podcast = podcastparser.parse(url, urllib.request.urlopen(url))
    (entry,) = podcast["episodes"]
    (media,) = entry["enclosures"]
    assert (podcast["title"], entry["title"], media["file_size"]) == ("Car (Satchel)", "Moths & <lamps>", len(AUDIO))
    head = urllib.request.urlopen(urllib.request.Request(media["url"], method="HEAD"))
    assert (head.headers["Content-Length"], head.read()) == (str(len(AUDIO)), b"")
    assert (
        urllib.request.urlopen(urllib.request.Request(media["url"], headers={"Range": "bytes=9-"})).read() == AUDIO[9:]
    )
