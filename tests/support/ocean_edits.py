"""Copies of our firmware and of its profile, with a few lines changed, and ways to play them."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from rig.core.bench import Bench
from rig.core.bundled import FIXTURES
from rig.core.errors import UnsupportedError
from rig.core.findings import Finding, UnitFailure
from rig.harness.product import Product
from rig.harness.stand import Stand
from rig.harness.target import Target
from rig.scenarios.script import load_scripts
from tests.support.bugs import Bug, seed_bug

PROFILE = (FIXTURES / "profiles" / "oceanbattle.yaml").read_text("utf-8")


def edited_firmware(folder: Path, *edits: tuple[str, str, str]) -> Path:
    """Each edit is a file of the game, a text that it has once, and what takes its place."""
    changes = [{"file": f"oceanbattle/{file}", "old": old, "new": new} for file, old, new in edits]
    return seed_bug(Bug("edited", "", "", changes), folder / "firmware")


def edited_profile(folder: Path, *edits: tuple[str, str], more: str = "") -> Path:
    text = PROFILE
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    (path := folder / "profile.yaml").write_text(text + more, "utf-8")
    return path


@contextmanager
def consoles_of(product: Product, firmware: Path | None) -> Iterator[Bench]:
    """Built without optimising, which is quicker for a few games."""
    with patch.dict(os.environ, CFLAGS="-O0"), closing(Target(firmware=firmware).open_bench(product)) as bench:
        yield bench


def findings(product: Product, bench: Bench, *names: str) -> list[list[Finding]]:
    """For each of these cases of the matrix: the rulings that were broken, and then what ended it."""
    cases, found = {case.id: case for case in product.cases()}, []
    for name in names:
        stand = Stand(product, bench, 1, name)
        try:
            stand.play(cases[name])
        except UnitFailure as failure:
            found.append([*stand.differences, failure.finding])
        else:
            found.append([])
    return found


def play_the_library(product: Product, bench: Bench) -> set[str]:
    """Each scenario passes or is not run. Gives the requirements that were both claimed and checked."""
    covered = set()
    for script in load_scripts(product):
        stand = Stand(product, bench, 1, script.id)
        with suppress(UnsupportedError):
            stand.play(script)
            covered |= {*script.covers} - {*script.uncovered(stand)}
    return covered
