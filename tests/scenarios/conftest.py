from contextlib import closing
from textwrap import dedent

import pytest

from rig.harness.product import load_product
from rig.harness.stand import Stand
from rig.harness.target import Target
from rig.scenarios.script import parse_scripts
from tests.support.bugs import bugs, seed_bug


@pytest.fixture(scope="session")
def ocean():
    return load_product()


@pytest.fixture(scope="session")
def sound_bench(ocean):
    with closing(Target().open_bench(ocean)) as bench:
        yield bench


@pytest.fixture
def play(ocean, sound_bench):
    """Plays a scenario's text, and gives its stand."""

    def play(text, bench=sound_bench):
        (script,) = parse_scripts(ocean, dedent(text), "s.yaml")
        stand = Stand(ocean, bench, 0)
        stand.play(script)
        return stand

    return play


@pytest.fixture
def buggy(tmp_path):
    """A copy of the firmware with the seeded bug of this id."""
    return lambda name: str(seed_bug(next(bug for bug in bugs("oceanbattle") if bug.id == name), tmp_path / name))
