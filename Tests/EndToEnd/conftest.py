import pytest
from driver import Satchel
from outside import Outside, make_certificate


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
