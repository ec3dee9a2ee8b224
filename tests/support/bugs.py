"""The listed bugs of each firmware, and how to seed one in a copy."""

import shutil
from pathlib import Path
from typing import NamedTuple

import yaml

from rig.core.bundled import FIRMWARE

BUGS = Path(__file__).parents[2] / "proofs" / "bugs"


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
    for edit in bug.edits:
        path = folder / edit["file"]
        source = path.read_text(encoding="utf-8")
        if source.count(edit["old"]) != 1:
            raise ValueError(f"{bug.id}: its edit of {edit['file']} no longer applies")
        path.write_text(source.replace(edit["old"], edit["new"]), encoding="utf-8")
    return folder
