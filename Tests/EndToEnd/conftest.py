import pytest
from driver import Satchel
from outside import Outside, make_certificate
from phone import CHROMIUM
from playwright.sync_api import expect, sync_playwright
from server import Server
from visitor import Visitor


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


@pytest.fixture(params=[390, 1280])
def visitor(request, browser, server):
    """The owner, who has just set a password, on a phone and then at a desk."""
    visitor = Visitor(browser, server, width=request.param)
    visitor.set_up()
    yield visitor
    visitor.page.context.close()
    assert visitor.errors == []
