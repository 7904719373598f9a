import pytest
from app import App
from books import epub, pdf
from desktop import virtual_desktop
from driver import Satchel
from engines import Launch
from outside import Outside, Reply, make_certificate
from samples import APPLE, FEED, directory, episode, feed, silence
from server import Server
from services import PICTURE


def pytest_generate_tests(metafunc):
    marker = metafunc.definition.get_closest_marker("engines")
    metafunc.parametrize("engine", marker.args if marker else ["webkit", "firefox"])


@pytest.fixture(scope="session")
def desktop(tmp_path_factory):
    with virtual_desktop(tmp_path_factory.mktemp("desktop")) as environment:
        yield environment


@pytest.fixture
def outside(tmp_path):
    """It has a show of three episodes, each ten minutes long and packed in two parts, and the map's tiles."""
    with Outside(make_certificate(tmp_path)) as outside:
        outside[APPLE] = directory(("Night Garden", FEED))
        outside[FEED] = feed(episode(1), episode(2), episode(3))
        outside["https://cdn.example/*"] = Reply(silence(600))
        outside["https://tile.openstreetmap.org/*"] = PICTURE
        yield outside
        outside.shutdown()


@pytest.fixture
def satchel(tmp_path, outside):
    satchel = Satchel(tmp_path / "home", outside)
    yield satchel
    satchel.stop()


@pytest.fixture
def server(satchel):
    return Server(satchel)


@pytest.fixture
def app(engine, server, outside, desktop, tmp_path):
    """The owner, who has just set a password. The browser's console is logged in the test's folder."""
    launch = Launch(tmp_path / "profile", tmp_path / "browser.log", outside.address, desktop)
    app = App(engine, launch, server)
    try:
        app.set_up()
        yield app
    finally:
        app.close()
    assert app.uncaught_errors() == []


@pytest.fixture
def episodes(satchel):
    """Ids, from Episode 1 to Episode 3."""
    show = satchel.json("add", FEED)[0]["id"]
    return [item["id"] for item in reversed(satchel.json("list", "--parent", show))]


@pytest.fixture
def book(satchel, tmp_path):
    (tmp_path / "moths.epub").write_bytes(epub())
    return satchel.json("add", tmp_path / "moths.epub")[0]["id"]


@pytest.fixture
def paper(satchel, tmp_path):
    (tmp_path / "guide.pdf").write_bytes(pdf())
    return satchel.json("add", tmp_path / "guide.pdf")[0]["id"]


@pytest.fixture
def photo(tmp_path):
    (tmp_path / "photo.png").write_bytes(PICTURE.body)
    return tmp_path / "photo.png"
