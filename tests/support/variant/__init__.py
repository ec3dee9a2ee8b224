"""Another maker's firmware, as edits to ours, with a profile and a bench file of its own."""

from pathlib import Path

import yaml

from tests.support.bugs import Bug, seed_bug

HERE = Path(__file__).parent
PROFILE, BENCH = HERE / "profile.yaml", HERE / "bench.yaml"


def make_variant(folder: Path, *more_edits: dict[str, str]) -> Path:
    edits = yaml.safe_load((HERE / "edits.yaml").read_text(encoding="utf-8"))["edits"]
    return seed_bug(Bug("variant", "", "", [*edits, *more_edits]), folder)
