"""Where the data folders are: in the project that `rig init` made here or above, or else those that ship.

Without the first, a user who edits their firmware and types `rig matrix` would get a verdict on ours.
"""

from pathlib import Path

PROJECT_MARK = ".rig-project"

_PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
_ROOT = next((folder for folder in (Path.cwd(), *Path.cwd().parents) if (folder / PROJECT_MARK).is_file()), SHIPPED)

FIXTURES = _ROOT / "fixtures"
SCENARIOS = _ROOT / "scenarios"
FIRMWARE = _ROOT / "firmware-under-test"
