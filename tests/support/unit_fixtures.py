"""The fixtures that the tests of benches, drivers and the test port share."""

import shutil
from contextlib import ExitStack, closing

import pytest

from rig.cli import main
from rig.firmware.build import build_for_host
from rig.harness.product import load_product
from tests.support.pty_console import PtyConsole


@pytest.fixture(scope="session")
def product():
    return load_product()


@pytest.fixture(scope="session")
def program():
    return build_for_host("oceanbattle").program


@pytest.fixture(scope="session")
def qemu():
    if not shutil.which("qemu-system-arm"):
        pytest.skip("qemu-system-arm is not on the PATH")


@pytest.fixture
def later():
    """Closes what it is given when the test is over."""
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def console(program, later):
    return later(PtyConsole(program))


@pytest.fixture
def bench_file(tmp_path):
    def write(text):
        path = tmp_path / "bench.yaml"
        path.write_text(text, encoding="utf-8")
        return str(path)

    return write


@pytest.fixture
def rig(capsys):
    def rig(*words):
        status = main([str(word) for word in words])
        return status, "".join(capsys.readouterr())

    return rig
