"""Two consoles' clocks are known only so well, so a change on one may be dated before its cause on the other."""

from contextlib import suppress

import pytest

from rig.core.errors import UnsupportedError
from rig.core.events import LinkCondition, Stimulus
from rig.core.findings import UnitFailure
from rig.harness.session import judge
from rig.harness.stand import Stand
from rig.scenarios.script import load_scripts, parse_scripts

UNCERTAINTY = 5
WON = """
given:
  volume: 0
  rules: {fire_again: on}
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: fire B2 B3 B4 D5 D6 F3 F4
  - wait: 7 s
"""
NEW_GAME = WON + "  - guest: push dial\n  - host: push dial\n"
BACK_TO_TITLE = WON + "  - host: turn dial 1\n  - guest: push dial\n  - host: push dial\n"
GOES_SOLO = "given: {until: mode}\nsteps: [{host: choose solo}]\n"


def timeline(ocean, consoles, script):
    (stand := Stand(ocean, consoles, 1)).play(script)
    return stand.sessions[0].events


def finding(ocean, events, skew, since=0):
    """With the second console's events dated so much later, from that time on."""

    def dated(event):
        is_the_links = isinstance(event, Stimulus) and isinstance(event.action, LinkCondition)
        off = skew if event.unit and event.time >= since and not is_the_links else 0
        return event._replace(time=event.time + 100 + off, uncertainty=UNCERTAINTY)

    oracle = ocean.oracle(virtual=False)
    try:
        judge(oracle, sorted(map(dated, events), key=lambda event: event.time))
        oracle.advance(events[-1].time + 400)
    except UnitFailure as failure:
        return failure.finding
    return next(iter(oracle.differences.values()), None)


def test_no_skew_within_the_uncertainty_fails_a_scenario_of_the_library(ocean, consoles):
    judged = 0
    for script in load_scripts(ocean):
        if script.path.parent.name in ("1-start", "6-end", "9-link") and script.units == 2:
            with suppress(UnsupportedError):
                events = timeline(ocean, consoles, script)
                assert [finding(ocean, events, skew) for skew in (-8, 8)] == [None, None], script.id
                judged += 1
    assert judged > 30


@pytest.mark.parametrize(("text", "broken"), [(NEW_GAME, "END-4"), (BACK_TO_TITLE, "END-5"), (GOES_SOLO, "LINK-3")])
def test_a_guest_may_seem_to_leave_just_before_its_host_but_no_sooner(ocean, consoles, text, broken):
    [script] = parse_scripts(ocean, text)
    events = timeline(ocean, consoles, script)
    last_push = max(event.time for event in events if isinstance(event, Stimulus))
    assert finding(ocean, events, -8) is None
    assert finding(ocean, events, -40, since=last_push).requirement.id == broken
