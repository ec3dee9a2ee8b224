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
    ("name", "test", "bug", "broken"),
    [
        ("oceanbattle", "back-to-solo", "host-misses-restart-into-solo", "LINK-3"),
        ("oceanbattle", "one-long-outage", "frame-clock-compared-in-16-bits", "LINK-2"),
        ("oceanbattle", "two-fingers", "no-rollover", "PLACE-4"),
        ("oceanbattle", "computer-layouts-6", "search-avoids-own-fleet", "VIEW-5"),
        ("oceanbattle", "fair-winning-6-no-announce-sunk", "computer-knows-unannounced-wrecks", "SOLO-3"),
        ("advanced-mission", "abandoned", "abandoned-setup-keeps-ships", "SETUP-3"),
        ("advanced-mission", "last-keys", "shut-off-alarm-past-the-hour", "IDLE-1"),
        ("advanced-mission", "routs", "skill-1-fires-from-wreck", "WEAPON-5"),
        ("advanced-mission", "dogfights", "carrier-sinking-revives-gun", "SCAN-5"),
        ("advanced-mission", "layouts", "random-fleet-never-on-j14", "SETUP-4"),
    ],
)
def test_it_tells_the_faulty_firmware_from_the_sound_one(tmp_path, name, test, bug, broken):
    product = load_product(name)
    bug = next(each for each in (NO_ROLLOVER, *bugs(f"field-{name}")) if each.id == bug)
    case = next(each for each in product.soak() if each.id == test).as_case()
    outcomes = []
    for firmware in (None, seed_bug(bug, tmp_path)):
        with closing(open_bench("emulated", name, product.face, product.units, firmware=firmware)) as bench:
            stand, end = play(product, bench, case)
            outcomes.append(end.outcome)
    assert outcomes == ["passed", "failed"]
    assert broken in [each.requirement.id for each in (stand.finding, *stand.differences)]
