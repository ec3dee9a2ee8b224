"""Where the data folders are: inside the package in a wheel, and beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

FIXTURES = _ROOT / "fixtures"
SCENARIOS = _ROOT / "scenarios"
FIRMWARE = _ROOT / "firmware-under-test"
