"""A backup from the browser, and the files that a package installs."""

import subprocess
from pathlib import Path

from books import epub
from driver import BINARY, Satchel


def test_the_owners_download_restores_elsewhere(visitor, satchel, outside, tmp_path):
    (tmp_path / "a.epub").write_bytes(epub())
    satchel.run("add", tmp_path / "a.epub")
    visitor.open_settings("Storage and backup")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("link", name="Download a backup").click()
    assert "stop it first" in satchel.run("restore", download.value.path(), "--force", status=1).stderr
    elsewhere = Satchel(tmp_path / "elsewhere", outside)
    elsewhere.run("restore", download.value.path())
    assert Path(elsewhere.json("list")[0]["file"]).read_bytes() == (tmp_path / "a.epub").read_bytes()
    elsewhere.run("doctor")


def test_an_installation_has_a_manual_and_completions(tmp_path):
    subprocess.run([Path(__file__).parents[2] / "scripts/install-files", BINARY, tmp_path], check=True)
    assert r"\-\-min\-rating" in (tmp_path / "share/man/man1/satchel.1").read_text()
    script = 'source "$0"; COMP_WORDS=(satchel "$@"); COMP_CWORD=$#; _satchel; echo "${COMPREPLY[@]}"'
    for words, offered in [
        (["check"], "checkin checkins"),
        (["export", "g"], "geojson gpx"),
        (["doctor", "--f"], "--fix"),
    ]:
        command = ["bash", "-c", script, tmp_path / "share/bash-completion/completions/satchel", *words]
        assert subprocess.check_output(command, text=True).strip() == offered
