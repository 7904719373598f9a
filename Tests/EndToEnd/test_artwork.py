"""Artwork, as the server shrinks it."""

import subprocess

import pytest
from outside import Reply
from samples import made_by_ffmpeg


@pytest.mark.parametrize(
    ("colour", "pixels", "name"),
    [("0000ff", "rgb24", "a.png"), ("2060c0", "yuvj444p", "a.jpg"), ("808080", "gray", "a.png")],
)
def test_an_image_with_no_profile_keeps_its_colour(server, outside, tmp_path, colour, pixels, name):
    source = f"color=0x{colour}:s=400x400:d=1:r=1"
    outside[f"https://cdn.example/{name}"] = Reply(made_by_ffmpeg(source, tmp_path / name, "-pix_fmt", pixels))
    small = server.send("GET", f"artwork?url=https://cdn.example/{name}&size=160").read()
    decode = ["ffmpeg", "-v", "quiet", "-i", "-", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    decoded = subprocess.run(decode, input=small, capture_output=True, check=True).stdout
    assert len(decoded) == 160 * 160 * 3
    assert list(decoded[:3]) == pytest.approx(list(bytes.fromhex(colour)), abs=5)
    assert len(small) < 2000, "it should not carry a colour profile"
