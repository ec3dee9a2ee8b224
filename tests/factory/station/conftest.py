from contextlib import ExitStack
from functools import partial
from textwrap import dedent
from types import SimpleNamespace

import argon2
import httpx
import pytest

from rig.factory.plan import read_plan
from rig.factory.station.app import create_app
from rig.factory.station.serve import open_station
from rig.factory.station.settings import read_settings
from rig.factory.station.users import Role, add_user
from rig.harness.target import Target
from rig.web.server import serving
from tests.support.station import PATIENCE_MS


@pytest.fixture
def line_url(store):
    with serving(create_app(store, faces={"oceanbattle": Target().load_product().face})) as url:
        yield url


@pytest.fixture
def client(line_url):
    with httpx.Client(base_url=line_url, trust_env=False, timeout=60) as opened:
        yield opened


# Files beside the plan stand for the state of the bench.
STEPS = """
from rig.core.errors import BenchError

def test_all(unit, measure, operator):
    here = pathlib.Path(__file__).parent
    unit.instruments.append(("meter", "Keysight,34461A,MY1,1.0"))
    measure("gap", 5, "mm", low=4, high=6)
    if "STRAY" in unit.serial:
        unit.refuse("it has not been to <b>station 3</b>")
    if (here / "broken").exists():
        raise BenchError("no meter")
    if "BAD" in unit.serial and not (here / "blind").exists():
        measure.fault("LED", "dead", "C7")
    if (here / "noisy").exists():
        measure.fault("speaker", "unheard")
    if "ASK" in unit.serial or (here / "asking").exists():
        assert operator.ask("Is the case whole?")
"""


@pytest.fixture
def plan_file(write_plan, monkeypatch):
    monkeypatch.setattr("rig.factory.station.dispatcher.DOUBLE_READ_S", 0)
    monkeypatch.setattr("rig.factory.station.edits.LOOK_EVERY_S", 0)
    return write_plan(STEPS)


@pytest.fixture
def station_file(tmp_path, plan_file):
    def write(rules="", slots="{1: emulated}"):
        (tmp_path / "station.yaml").write_text(f"name: line\nplan: plan.yaml\nslots: {slots}\n{dedent(rules)}", "utf-8")
        return str(tmp_path / "station.yaml")

    return write


@pytest.fixture
def start(station_file, store):
    """Starts a whole station in this process, in the place of any that it started before."""
    with ExitStack() as stack:

        def start_(*rules, **more):
            stack.close()
            settings, face = read_settings(station_file(*rules, **more)), Target().load_product().face
            app, desk = stack.enter_context(open_station(settings, read_plan(settings.plan), Target(), face, store))
            return SimpleNamespace(url=stack.enter_context(serving(app)), desk=desk)

        yield start_


@pytest.fixture
def expect():
    expect = pytest.importorskip("playwright.sync_api").expect
    expect.set_options(timeout=PATIENCE_MS // 5)
    return expect


@pytest.fixture
def users(tmp_path, monkeypatch):
    """Each one's secret is their name and "-secret". The hashes are weak, to be quick."""
    monkeypatch.setattr("argon2.PasswordHasher", partial(argon2.PasswordHasher, 1, 8, 1))
    for name, role in {"OLGA": "operator", "RAJ": "repairer", "EVE": "engineer"}.items():
        add_user(tmp_path / "users.yaml", name, Role(role), f"{name}-secret")
    return "users: users.yaml\n"
