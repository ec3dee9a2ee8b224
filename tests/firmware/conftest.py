import pytest

from tests.firmware.toolchain import PORTABLE, SANITIZERS, WARNINGS, gcc, sources
from tests.firmware.wire import Port


@pytest.fixture(scope="session")
def program(tmp_path_factory):
    """The console on the host board. Every test of it also runs ASan and UBSan."""
    path = tmp_path_factory.mktemp("firmware") / "console"
    gcc("-Og", *WARNINGS, *SANITIZERS, '-DRIG_BUILD_ID="test"', *sources(*PORTABLE, "boards/host"), "-o", path)
    return path


@pytest.fixture
def ports(program):
    pair = [Port(program), Port(program)]
    yield pair
    for port in pair:
        port.close()
