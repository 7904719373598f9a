"""A library's folder can be moved, and a backup restored on another computer."""

import shutil

import pytest
from driver import Satchel


@pytest.mark.parametrize("how", ["moved", "restored"])
def test_the_samples_go_along(how, satchel, server, outside, tmp_path):
    assert server.send("POST", "samples").status == 200
    server.stop()
    elsewhere = Satchel(tmp_path / "new home", outside)
    if how == "moved":
        satchel.home.rename(elsewhere.home)
    else:
        satchel.run("backup", tmp_path / "backup.zip")
        shutil.rmtree(satchel.home)
        elsewhere.run("restore", tmp_path / "backup.zip")
    episodes = elsewhere.json("list", "--kind", "episode")
    assert elsewhere.json("download", episodes[0]["id"])[0]["file"].startswith(str(elsewhere.home))
    elsewhere.run("refresh", "--force")
    assert [item["id"] for item in elsewhere.json("list", "--kind", "episode")] == [item["id"] for item in episodes]
