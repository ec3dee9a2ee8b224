"""Where the data folders are: in the project that `rig init` made here or above, or else those that ship.

Without the first, a user who edits their firmware and types `rig matrix` would get a verdict on ours.
"""

from importlib.util import find_spec
from pathlib import Path

PROJECT_MARK = ".rig-project"
PRODUCTS = "rig.products"  # the group of entry points

_PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
_ROOT = next((folder for folder in (Path.cwd(), *Path.cwd().parents) if (folder / PROJECT_MARK).is_file()), SHIPPED)

FIXTURES = _ROOT / "fixtures"
SCENARIOS = _ROOT / "scenarios"
FIRMWARE = _ROOT / "firmware-under-test"


def product_file(product: str, usual: Path, name: str) -> Path:
    """The `usual` file or folder if it is there, or else what the product's plug-in keeps beside its module."""
    if not usual.exists():
        from importlib.metadata import entry_points

        for point in entry_points(group=PRODUCTS, name=product):
            module = find_spec(point.module)
            if module and module.origin and (own := Path(module.origin).parent / name).exists():
                return own
    return usual


def named_or_usual(named: str | None, kind: str, product: str) -> Path | None:
    """The file that an option names, or else `fixtures/KIND/PRODUCT.yaml` if there is one."""
    usual = FIXTURES / kind / f"{product}.yaml"
    return Path(named) if named else usual if usual.exists() else None


def firmware_of(product: str) -> Path:
    """The folder that holds the folder of the product's source."""
    return product_file(product, FIRMWARE / product, f"firmware/{product}").parent
