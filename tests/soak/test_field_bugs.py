"""A sample of the soak's tests: each passes the sound firmware, and fails one with a bug of its kind."""

from contextlib import closing

import pytest

from rig.bench import open_bench
from rig.harness.product import load_product
from tests.support.bugs import Bug, bugs, seed_bug
from tests.support.consoles import play

NO_ROLLOVER = Bug(
    "no-rollover",
    "While placing, a key that is down hides the later keys of its word.",
    "PLACE-4",
    [
        {
            "file": "oceanbattle/ob_console.c",
            "old": "    else\n        ob_placing_press(console, cell);",
            "new": "    else if (!(hal_keys()->words[cell / 32] & ((1u << cell % 32) - 1)))\n"
            "        ob_placing_press(console, cell);",
        }
    ],
)


@pytest.mark.parametrize(
    ("name", "test", "bug"),
    [
        ("oceanbattle", "back-to-solo", "host-misses-restart-into-solo"),
        ("oceanbattle", "one-long-outage", "frame-clock-compared-in-16-bits"),
        ("oceanbattle", "two-fingers", "no-rollover"),
        ("advanced-mission", "dogfights", "carrier-sinking-revives-gun"),
        ("advanced-mission", "layouts", "random-fleet-never-on-j14"),
    ],
)
def test_it_tells_the_faulty_firmware_from_the_sound_one(tmp_path, name, test, bug):
    product = load_product(name)
    bug = next(each for each in (NO_ROLLOVER, *bugs(f"field-{name}")) if each.id == bug)
    case = next(each for each in product.soak() if each.id == test).as_case()
    outcomes = []
    for firmware in (None, seed_bug(bug, tmp_path)):
        with closing(open_bench("emulated", name, product.face, product.units, firmware=firmware)) as bench:
            stand, end = play(product, bench, case)
            outcomes.append(end.outcome)
    assert outcomes == ["passed", "failed"]
    assert bug.requirement in [each.requirement.id for each in (stand.finding, *stand.differences)]
