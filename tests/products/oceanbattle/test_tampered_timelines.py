"""The oracle alone: a sound game's timeline, changed in one way, must be refused or accepted as the spec says."""

from random import Random

import pytest

from rig.core.events import Light, Lit, Observation, Screen, Sound
from rig.core.findings import UnitFailure
from rig.harness.session import judge
from rig.harness.stand import Stand
from rig.products.oceanbattle.judge.scene import LostError

FLEETS = [["A1-A3", "C1-C2", "E1-F1"], ["B2-B4", "D5-D6", "F3-F4"]]


@pytest.fixture(scope="module")
def timeline(ocean, consoles):
    stand = Stand(ocean, consoles, 1)
    table = ocean.game(stand, 2, fleets=FLEETS)
    for host, guest in (("D5", "F6"), ("D6", "A1")):
        table.host.fire(host)
        table.guest.fire(guest)
    table.host.press("A1")
    table.wait(6)
    stand.finish()
    return stand.sessions[0].events


def verdict(ocean, events, *, virtual=True):
    oracle = ocean.oracle(virtual=virtual)
    try:
        judge(oracle, sorted(events, key=lambda event: event.time))
        oracle.advance(max(event.time for event in events) + 30_000)
    except UnitFailure as failure:
        return failure.finding
    except LostError as lost:
        return lost
    assert oracle.settled
    return next(iter(oracle.differences.values()), None)


def observed(events, channel=None):
    return [n for n, e in enumerate(events) if isinstance(e, Observation) and channel in (None, e.channel)]


def last_launch(events):
    """On the shooter's console, which is just ahead of the other."""
    return [n for n in observed(events, "sound") if events[n].value == Sound("launch", 5)][-2]


def changed(events, number, **fields):
    return [event._replace(**fields) if place == number else event for place, event in enumerate(events)]


def test_the_timeline_itself_is_sound(ocean, timeline):
    assert verdict(ocean, timeline) is None


def test_no_observation_can_be_left_out(ocean, timeline):
    unnoticed = [timeline[n] for n in observed(timeline) if not verdict(ocean, timeline[:n] + timeline[n + 1 :])]
    # A screen need not show at all if the next input is taken within the time allowed for it.
    assert [event.value.lines[-1] for event in unnoticed] == ["> MANUAL", "> MANUAL"]


def test_no_observation_of_the_battle_can_come_late(ocean, timeline):
    start = next(e.time for e in timeline if isinstance(e, Observation) and e.channel == "sound")
    battle = [n for n in observed(timeline) if start <= timeline[n].time < timeline[-1].time - 1000]
    unnoticed = [timeline[n] for n in battle if not verdict(ocean, changed(timeline, n, time=timeline[n].time + 90))]
    assert len(battle) > 50
    assert unnoticed == []


@pytest.mark.parametrize("key", range(0, 144, 13))
def test_any_key_that_flickers_for_5_ms_is_found(ocean, timeline, key):
    time, dark = timeline[-1].time + 1000, Light(0, 0, 0)
    before = next(
        (e.value.light for e in reversed(timeline) if e[2:4] == (1, "lights") and key in e.value.numbers), dark
    )
    flicker = [
        Observation(time + delay, 0, 1, "lights", Lit(light, bytes([key])))
        for delay, light in ((0, Light(255, 0, 255)), (5, before))
    ]
    finding = verdict(ocean, timeline + flicker)
    assert (finding.unit, finding.time) == (1, time)
    assert "for a moment" in finding.saw


def test_a_change_may_be_spread_over_a_frame(ocean, timeline):
    lagging = [
        e._replace(time=e.time + 12) if isinstance(e, Observation) and e.channel == "screen" else e for e in timeline
    ]
    assert verdict(ocean, lagging) is None


def test_a_slow_firmware_passes_until_it_is_too_slow(ocean, timeline):
    def slower(delay):
        return [e._replace(time=e.time + delay) if isinstance(e, Observation) else e for e in timeline]

    assert verdict(ocean, slower(25)) is None
    assert verdict(ocean, slower(60)) is not None


@pytest.mark.parametrize("seed", range(5))
def test_jitter_within_the_stated_uncertainty_is_no_failure(ocean, timeline, seed):
    random, shaken, latest = Random(seed), [], [0, 0]
    for event in timeline:
        latest[event.unit] = max(latest[event.unit], event.time + random.randint(0, 20))  # one unit's order holds
        shaken.append(event._replace(time=latest[event.unit], uncertainty=20))
    assert verdict(ocean, shaken, virtual=False) is None


def test_a_blink_that_is_dated_late_excuses_only_itself(ocean, timeline):
    result = next(n for n in observed(timeline, "lights") if timeline[n].value.light.period == 240)
    late = changed(timeline, result, time=timeline[result].time + 110, uncertainty=120)
    assert verdict(ocean, late) is None
    sound = last_launch(late)
    assert verdict(ocean, changed(late, sound, time=late[sound].time + 90)) is not None


@pytest.mark.parametrize(
    ("sound", "requirement"), [(Sound("splash", 5), "SOUND-2"), (Sound("launch", 4), "START-8")], ids=["clip", "volume"]
)
def test_a_wrong_sound(ocean, timeline, sound, requirement):
    assert verdict(ocean, changed(timeline, observed(timeline, "sound")[0], value=sound)).requirement.id == requirement


def test_a_finding_says_it_all_and_stays_text(ocean, timeline):
    told = [n for n in observed(timeline, "screen") if "YOU SANK THEIR PATROL BOAT" in timeline[n].value.lines]
    garbled = timeline
    for number in told:
        garbled = changed(garbled, number, value=Screen((timeline[number].value.lines[0], "YOU SANK THEIR \x1b[2J")))
    finding = verdict(ocean, garbled)
    assert finding.describe().splitlines()[:1] + finding.describe().splitlines()[2:] == [
        "END-1 (manual): a ship sinks when all its cells are hit, and the screen names it",
        '  expected  "YOU SANK THEIR PATROL BOAT"',
        '  saw       "YOUR FLEET / YOU SANK THEIR \\x1b[2J"',
        '  manual:   see "Sinking & winning"',
    ]
    assert (finding.who, finding.time) == ("host", timeline[told[0]].time)


def test_one_hiccup_does_not_blunt_later_checks(ocean, timeline):
    late = changed(timeline, sound := last_launch(timeline), time=timeline[sound].time + 90)
    assert verdict(ocean, changed(late, sound, uncertainty=45), virtual=False) is None
    assert verdict(ocean, changed(late, 0, uncertainty=45), virtual=False) is not None
