"""The listed bugs of each firmware, how to seed one in a copy, and what the rig then finds."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import yaml

from rig.bench import open_bench
from rig.core.bundled import FIRMWARE
from rig.core.errors import UnsupportedError
from rig.core.findings import Finding, UnitFailure
from rig.harness.product import Product
from rig.harness.stand import Stand
from rig.scenarios.script import load_scripts

BUGS = Path(__file__).parents[2] / "proofs" / "bugs"
_MOST_FINDINGS = 10


class Bug(NamedTuple):
    id: str
    what: str
    requirement: str
    edits: list[dict[str, str]]
    kind: str = ""


def bugs(product: str) -> list[Bug]:
    return [Bug(**bug) for bug in yaml.safe_load((BUGS / f"{product}.yaml").read_text(encoding="utf-8"))["bugs"]]


def seed_bug(bug: Bug, folder: Path) -> Path:
    """A copy of the firmware in `folder`, with the bug in it."""
    shutil.copytree(FIRMWARE, folder, dirs_exist_ok=True)
    apply_edits(bug.edits, folder)
    return folder


def apply_edits(edits: Iterable[dict[str, str]], folder: Path) -> None:
    for edit in edits:
        path = folder / edit["file"]
        source = path.read_text(encoding="utf-8")
        if source.count(edit["old"]) != 1:
            raise ValueError(f"{edit['file']} does not have this exactly once: {edit['old']}")
        path.write_text(source.replace(edit["old"], edit["new"]), encoding="utf-8")


def turn_of(configuration: int) -> int:
    """Its place in an order that mixes boards and rules, so that a bug shows soon."""
    return configuration * 37 % 192


def findings(product: Product, bug: Bug, seed: int = 1) -> Iterator[tuple[str, Finding]]:
    """Each failing case with its finding. The checks that are no configuration come first, then all boards in turn."""
    cases = sorted(enumerate(product.cases()), key=lambda pair: (bool(pair[1].configuration), turn_of(pair[0])))
    tests = load_scripts(product) if bug.requirement.startswith("LINK") else [case for _, case in cases]
    with tempfile.TemporaryDirectory() as scratch:
        firmware = seed_bug(bug, Path(scratch))
        with closing(open_bench("emulated", product.name, product.face, product.units, firmware=firmware)) as bench:
            for case in tests:
                stand = Stand(product, bench, seed, case.id)
                with suppress(UnitFailure, UnsupportedError):
                    stand.play(case)
                if stand.finding:
                    yield case.id, stand.finding


def named(product: Product, bug: Bug, seed: int = 1) -> list[str]:
    """The requirements that the failures name, up to the first that names the bug's own."""
    names: list[str] = []
    for _, finding in findings(product, bug, seed):
        names.append(finding.requirement.id)
        if names[-1] == bug.requirement or len(names) == _MOST_FINDINGS:
            break
    return names
