"""SatchelKit as an app maker sees it: from outside the package, where only what is public can be used."""

import re
import subprocess
from pathlib import Path

from driver import BINARY
from services import KEY, publish

ROOT = Path(__file__).parents[2]


def test_the_guides_samples_compile(tmp_path):
    samples = re.findall(r"```swift\n(.*?)```", (ROOT / "docs/satchelkit.md").read_text(), re.DOTALL)
    assert samples
    (tmp_path / "main.swift").write_text("\n".join(samples))
    options = ["-typecheck", "-swift-version", "6", "-warnings-as-errors", "-I", BINARY.parent / "Modules"]
    subprocess.run(["swiftc", *options, tmp_path / "main.swift"], check=True)


def test_the_example_app_builds_searches_and_pages(outside):
    build = ROOT / ".build/example"
    package = ["--package-path", ROOT / "examples/terminal-search", "--scratch-path", build]
    # A cached plan misses files that have been added to a dependency.
    subprocess.run(["swift", "build", "--disable-build-manifest-caching", *package], check=True)
    publish(outside)
    environment = outside.environment | {"API_KEY": KEY}
    command = [build / "debug/terminal-search", "videos"]
    lines = subprocess.check_output(command, env=environment, input="moths\n\n", text=True, timeout=60).splitlines()
    assert [line.split("  ")[0] for line in lines[1:]] == [f"Video {number}" for number in range(60)] + ["That is all."]
