import os

import pytest
from driver import Satchel
from gateway import Gateway
from outside import Outside, Reply, make_certificate
from phone import CHROMIUM, Phone
from playwright.sync_api import expect, sync_playwright
from samples import episode, silence
from server import PASSWORD, Server
from visitor import PHONE_WIDTH, Visitor


def pytest_configure():
    """Satchel runs ffmpeg at niceness 10. All else must run there too, or the tests beside it would starve it."""
    os.nice(max(10 - os.nice(0), 0))


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("certificates"))


@pytest.fixture
def outside(certificates):
    with Outside(certificates) as server:
        yield server
        server.shutdown()


@pytest.fixture
def satchel(tmp_path, outside):
    driver = Satchel(tmp_path / "home", outside)
    yield driver
    driver.stop()


@pytest.fixture
def server(satchel):
    return Server(satchel)


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visitor(request, browser, server):
    """The owner, who has just set a password, on a phone unless the test is marked `at_both_widths` or `at_a_desk`."""
    visitor = Visitor(browser, server, width=getattr(request, "param", PHONE_WIDTH))
    visitor.set_up()
    yield visitor
    visitor.page.context.close()
    assert visitor.errors == []


@pytest.fixture
def gateway(server):
    gateway = Gateway(server)
    yield gateway
    gateway.close()


@pytest.fixture
def phones(browser, gateway, satchel, tmp_path):
    satchel.run("user", "password", "owner", stdin=PASSWORD)
    made = []

    def make(origin=gateway.origin, arguments=()):
        made.append(Phone(browser, origin, tmp_path / f"profile{len(made)}", arguments))
        made[-1].enter()
        return made[-1]

    yield make
    for phone in made:
        phone.close()
        assert phone.errors == []


@pytest.fixture
def phone(phones):
    return phones()


@pytest.fixture
def episodes(satchel, outside):
    """Ids, from Episode 1 to Episode 3. The first is packed in more than two parts."""
    for number, audio in enumerate([silence(1200), silence(60), silence(60)], start=1):
        outside[f"https://cdn.example/{number}.mp3"] = Reply(audio)
    return [item["id"] for item in reversed(satchel.subscribe(episode(1), episode(2), episode(3)))]


@pytest.fixture
def add(satchel, tmp_path):
    """Adds a book, given its bytes, and returns its id."""

    def add(content):
        (tmp_path / "book").write_bytes(content)
        return satchel.json("add", tmp_path / "book")[0]["id"]

    return add


@pytest.fixture
def second(visitor, browser, server):
    """The same person in another browser, at another width."""
    other = Visitor(browser, server, width=800)
    other.page.goto("/")
    other.sign_in()
    yield other
    other.page.context.close()
    assert other.errors == []
