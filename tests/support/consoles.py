"""OceanBattle consoles that were written from the manual alone, each with the bugs that its author listed."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from rig.bench import open_bench
from rig.core.bench import Bench
from rig.core.bundled import FIRMWARE
from rig.core.findings import Finding
from rig.harness.conclusion import ending
from rig.harness.product import Case, Product
from rig.harness.stand import Stand
from rig.products.oceanbattle import OceanBattle
from tests.support.bugs import apply_edits, turn_of

CONSOLES = [Path(__file__).parents[1] / "consoles" / name for name in ("naval", "playful", "polished", "retro")]


def bugs_of(console: Path) -> dict[str, dict]:
    listing = console / "bugs.json"
    return {bug["name"]: bug for bug in json.loads(listing.read_text(encoding="utf-8"))} if listing.exists() else {}


@contextmanager
def bench_of(
    console: Path, edits: Iterable[dict[str, str]] = (), product: type[Product] = OceanBattle
) -> Iterator[Bench]:
    with TemporaryDirectory() as scratch:
        sources = shutil.copytree(FIRMWARE, Path(scratch, "firmware")) / product.name
        shutil.rmtree(sources)
        apply_edits(edits, shutil.copytree(console, sources))
        with closing(
            open_bench("emulated", product.name, product.face, product.units, firmware=sources.parent)
        ) as bench:
            yield bench


def learn(bench: Bench) -> tuple[OceanBattle, Finding | None]:
    lesson = OceanBattle.learn(bench, lambda doing: None)
    assert not lesson.lost, lesson.lost
    return OceanBattle(lesson.profile, "learned.yaml"), lesson.finding


def play(product: Product, bench: Bench, case: Case, seed: int = 1):
    """The stand, and how the test ended."""
    stand, error = Stand(product, bench, seed, case.id), None
    try:
        stand.play(case)
    except Exception as caught:
        error = caught
    return stand, ending(stand, error, case.id)


def breaches(product: OceanBattle, bench: Bench) -> Iterator[str]:
    """The clause of the manual that each failing case names."""
    order = sorted(enumerate(product.cases()), key=lambda at: turn_of(at[0]) if at[1].configuration else at[0] - 180)
    for _, case in order:
        finding = play(product, bench, case)[1].finding
        if finding and finding.requirement.kind == "manual":
            yield finding.requirement.id
