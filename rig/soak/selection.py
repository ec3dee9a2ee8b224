"""Which of a product's soak cases a run plays."""

from collections.abc import Sequence

from rig.core.errors import InputError, suggest
from rig.files.words import fold, quoted
from rig.harness.product import Product
from rig.soak.case import SoakCase


def chosen(product: Product, names: Sequence[str], *, long: bool) -> list[SoakCase]:
    """Those named, or else all but the long ones unless these are asked for."""
    cases = {fold(case.id): case for case in product.soak()}
    if not cases:
        raise InputError(f"{product.title} has no soak")
    for name in names:
        if fold(name) not in cases:
            hint = suggest(name[:100], [case.id for case in cases.values()])
            hint = hint if hint.endswith("?") else "rig soak --list shows them"
            raise InputError(f"no test has the id {quoted(name)}; {hint}")
    if names:
        return [case for name, case in cases.items() if name in map(fold, names)]
    return [case for case in cases.values() if long or not case.long]
