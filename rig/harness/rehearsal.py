"""Tells how long tests will take in real time, by playing them first on the virtual clock."""

from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from rig.bench import open_bench
from rig.core.errors import UnsupportedError
from rig.core.findings import UnitFailure
from rig.harness.product import Case, Product
from rig.harness.stand import Stand


def rehearse(product: Product, cases: Iterable[Case], seed: int, firmware: Path | None = None) -> int:
    """The ms that these cases last when played briefly. It is no verdict on any unit.

    Unless `firmware` is given, the rig's own stands in, with the profile that fits it.
    """
    if firmware is None:
        profile = product.default_profile()
        product = type(product)(profile.read_text(encoding="utf-8"), str(profile))
    total = 0
    with closing(open_bench("emulated", product.name, product.face, product.units, firmware=firmware)) as bench:
        for case in cases:
            stand = Stand(product, bench, seed, case.id, brief=True)
            with suppress(UnitFailure, UnsupportedError):
                stand.play(case)
            total += sum(session.judged_until for session in stand.sessions)
    return total
