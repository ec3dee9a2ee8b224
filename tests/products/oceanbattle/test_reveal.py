"""The time that the rig's own clips take is not counted against the reveal, which must still come."""

import pytest

from rig.core.findings import UnitFailure
from rig.harness.stand import Stand
from rig.scenarios.script import parse_scripts
from tests.support.ocean_edits import consoles_of, edited_firmware

LAST_SHOT = """
given:
  rules: {{fire_again: on}}
  fleets:
    host:  {{Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}}
    guest: {{Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}}
steps:
  - host: [fire B2 B3 B4 D5 D6 F3, install sinking {seconds} s]
  - guest: install sinking {seconds} s
  - host: fire F4
  - wait: 40 s
"""


def play_the_last_shot(ocean, bench, seconds):
    [script] = parse_scripts(ocean, LAST_SHOT.format(seconds=seconds))
    (stand := Stand(ocean, bench, 1)).play(script)
    return stand


@pytest.mark.parametrize("seconds", [27, 29, 31, 59])
def test_a_long_last_clip_puts_the_reveal_off(ocean, consoles, seconds):
    assert play_the_last_shot(ocean, consoles, seconds).checks["END-3"]


def test_ships_that_stay_hidden_after_a_long_clip_are_caught(ocean, tmp_path):
    hidden = ("ob_lights.c", "OB_LOOK_SHIP : OB_LOOK_UNFOUND", "OB_LOOK_SHIP : OB_LOOK_WATER")
    with consoles_of(ocean, edited_firmware(tmp_path, hidden)) as bench, pytest.raises(UnitFailure) as caught:
        play_the_last_shot(ocean, bench, 59)
    assert (caught.value.finding.requirement.id, caught.value.finding.requirement.kind) == ("END-3", "manual")
