import socket
from contextlib import contextmanager

import pytest

from rig.sensors.power.drivers import SUPPLIES, open_meter, open_supply
from rig.sensors.power.drivers.visa import Connection
from rig.sensors.power.emulation import EmulatedMeter, EmulatedSupply

PATIENCE = 30  # Never waited for, unless a test is failing.


@pytest.fixture(params=SUPPLIES)
def model(request):
    return request.param


@pytest.fixture
def server(model):
    with EmulatedSupply(model, load=lambda: 0.25) as server:
        yield server


@pytest.fixture
def supply(model, server):
    with open_supply(model, server.address, timeout=PATIENCE) as supply:
        yield supply
        server.mend()


@pytest.fixture
def meter_server():
    with EmulatedMeter("34461A", amps=lambda: 0.25, volts=lambda: 5) as server:
        yield server


@pytest.fixture
def meter(meter_server):
    with open_meter("34461A", meter_server.address, timeout=PATIENCE) as meter:
        yield meter


@pytest.fixture
def impatient(monkeypatch):
    """A block in which replies time out quickly. Only what is meant to time out goes in it."""
    query = Connection.query

    @contextmanager
    def block():
        with monkeypatch.context() as patch:
            patch.setattr(Connection, "query", lambda self, message, timeout: query(self, message, 0.05))
            yield

    return block


@pytest.fixture
def talk():
    """Send lines to a server with no driver in between, and return the reply to the last."""

    def talk(server, *lines):
        _, host, port, _ = server.address.split("::")
        with socket.create_connection((host, int(port)), PATIENCE) as connection, connection.makefile() as replies:
            connection.sendall("".join(f"{line}\n" for line in lines).encode())
            return replies.readline().strip()

    return talk
