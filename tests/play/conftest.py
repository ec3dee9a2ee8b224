import shutil
from contextlib import ExitStack, closing

import pytest

from rig.core.bundled import FIRMWARE
from rig.harness.target import Target
from rig.play.app import create_app
from rig.play.live import LivePlay
from rig.web.server import serving


@pytest.fixture(scope="session")
def faulty(tmp_path_factory):
    """Its aim fades two seconds early."""
    folder = shutil.copytree(FIRMWARE, tmp_path_factory.mktemp("faulty") / "firmware")
    style = folder / "oceanbattle/ob_style.h"
    style.write_text(style.read_text().replace("OB_AIM_MS = 5000", "OB_AIM_MS = 3000"))
    return str(folder)


@pytest.fixture
def serve(tmp_path):
    """The wall clock stands still unless a test moves `serve.now`."""
    with ExitStack() as stack:

        def start(**options):
            start.play = stack.enter_context(closing(LivePlay(Target(**options), lambda: start.now)))
            return stack.enter_context(serving(create_app(start.play, tmp_path / "saved")))

        start.now = 0.0
        yield start
