import httpx
import pytest

from rig.factory.records.store import Store
from rig.factory.station.app import create_app
from rig.web.server import serving


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "records.db") as opened:
        yield opened


@pytest.fixture
def line_url(store):
    with serving(create_app(store, grids={"oceanbattle": (12, 12)})) as url:
        yield url


@pytest.fixture
def client(line_url):
    with httpx.Client(base_url=line_url, trust_env=False, timeout=60) as opened:
        yield opened
