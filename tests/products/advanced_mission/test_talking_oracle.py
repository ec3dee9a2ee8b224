"""The oracle against timelines of the sound console, as they are and with one thing changed."""

from random import Random

import pytest

from rig.core.events import Observation, Power, Press, Release, Sound, Stimulus
from rig.core.findings import UnitFailure
from rig.products.advanced_mission.face import KEYS, POWER
from rig.products.advanced_mission.speech import Phase


def judged(product, events, virtual=True, until=None):
    oracle = product.oracle(virtual=virtual)
    events = sorted(events, key=lambda event: event.time)
    for event in events:
        oracle.see(event)
    oracle.advance(until or events[-1].time + 20_000)
    return oracle


def finding(product, events, **options):
    """The breach of the manual, or else the first broken ruling."""
    try:
        return next(iter(judged(product, events, **options).differences.values()))
    except UnitFailure as failure:
        return failure.finding


def passes(product, events, **options):
    return not judged(product, events, **options).differences


def is_sound(event):
    return isinstance(event, Observation) and event.value is not None


def last(events, words):
    return max(n for n, each in enumerate(events) if is_sound(each) and words in (each.value.text or each.value.clip))


def reworded(events, old, new):
    n = last(events, old)
    sound = events[n].value
    return [*events[:n], events[n]._replace(value=sound._replace(text=sound.text.replace(old, new))), *events[n + 1 :]]


def delayed(events, first, ms):
    return [*events[:first], *(event._replace(time=event.time + ms) for event in events[first:])]


@pytest.fixture
def one_hit(duel_of):
    table = duel_of()
    table.one.fire("D3")
    return list(table.session.events)


def test_a_failure_reads_as_a_transcript(talker, one_hit):
    found = finding(talker, reworded(one_hit, "DELTA 3", "DELTA 4"))
    assert (found.requirement.id, found.after) == ("SHOT-1", "after player 1 pressed [fire]")
    assert (found.requirement.kind, found.section) == ("manual", "Playing the Game")
    assert found.expected == '"RADAR CONFIRMS HIT AT DELTA 3"'
    assert '"RADAR CONFIRMS HIT AT DELTA 4"' in found.saw
    assert [line.split(" s  ", 1)[1] for line in found.transcript[-4:]] == [
        "player 1  [D] [3] [fire]",
        "unit      (launch)",
        "unit      (explosion)",
        "unit      RADAR CONFIRMS HIT AT DELTA 4",
    ]


def test_any_one_sound_left_out_or_changed_is_found(talker, duel_of):
    table = duel_of("advanced")
    table.one.launch("apache", "G4", 1)
    table.two.sonar("B2")
    events = table.session.events
    for n in (n for n, event in enumerate(events) if is_sound(event) and (n % 5 == 0 or n > len(events) - 40)):
        sound = events[n].value
        assert finding(talker, events[:n] + events[n + 1 :])
        for other in (sound._replace(volume=4), sound._replace(clip="jet"), sound._replace(text=f"{sound.text}S")):
            assert finding(talker, [*events[:n], events[n]._replace(value=other), *events[n + 1 :]])


def test_an_answer_may_be_as_late_as_the_profile_says_and_no_later(talker, one_hit):
    first = last(one_hit, "launch")
    assert passes(talker, delayed(one_hit, first, 50))
    assert finding(talker, delayed(one_hit, first, 51)).requirement.kind == "ruling"
    assert passes(talker, delayed(one_hit, first, 100), virtual=False)
    assert finding(talker, delayed(one_hit, first, 101), virtual=False).saw == "101 ms"
    assert finding(talker, delayed(one_hit, first, 16_000)).requirement.kind == "manual"


def test_an_observation_is_excused_by_its_own_uncertainty(talker, one_hit):
    first = last(one_hit, "launch")
    late = delayed(one_hit, first, 190)
    late[first] = late[first]._replace(uncertainty=90)
    oracle = talker.oracle(virtual=False)
    for event in late:
        oracle.advance(event.time - 1)
        oracle.see(event)
    oracle.advance(late[-1].time + 1000)
    assert (oracle.shots, oracle.differences) == (1, {})


def test_a_line_that_is_cut_short_or_never_ends_is_found(talker, one_hit):
    assert finding(talker, delayed(one_hit, last(one_hit, "AWAITING"), -1500)).requirement.kind == "ruling"
    assert finding(talker, delayed(one_hit, last(one_hit, "AWAITING"), -1700)).requirement.kind == "manual"
    assert finding(talker, one_hit[:-1], until=400_000).saw == "it go on"


def test_an_announcement_without_end_is_found(talker, one_hit):
    prompt = one_hit[-2]
    babble = [prompt._replace(time=prompt.time + 2000 * n) for n in range(1, 200)]
    assert finding(talker, one_hit[:-1] + babble, until=babble[-1].time).requirement.kind == "manual"


def test_a_key_that_interrupts_the_prompt_is_found(talker, duel_of):
    table = duel_of()
    table.one.press("cancel")
    table.one.press("cancel")
    events = list(table.session.events)
    *before, silence, press, prompt, end = events
    assert silence.value is None
    assert passes(
        talker, [*before, *delayed([press, prompt, end], 0, silence.time - press.time)]
    )  # it ended in that very instant
    assert finding(talker, [*before, *delayed([press, prompt, end], 0, silence.time - press.time - 500)])


def test_a_sound_with_no_cause_is_found(talker, one_hit):
    start = Observation(one_hit[-1].time + 25_000, 0, 0, "sound", Sound("beep", 5))
    beep = [start, start._replace(time=start.time + 200, value=None)]
    assert finding(talker, one_hit + beep).requirement[:2] == ("IDLE-1", "ruling")
    assert finding(talker, [Stimulus(0, 0, 0, Power(True)), *beep]).requirement.id == "IDLE-2"
    assert finding(talker, one_hit + delayed(one_hit[-2:], 0, 25_000)).requirement[:2] == ("IDLE-1", "manual")


def test_a_missing_reminder_is_found(talker, one_hit):
    assert finding(talker, one_hit, until=one_hit[-1].time + 60_000).requirement[:2] == ("IDLE-1", "ruling")
    assert finding(talker, one_hit, until=one_hit[-1].time + 64_000).requirement[:2] == ("IDLE-1", "manual")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("RADAR CONFIRMS HIT AT DELTA 3", "Radar confirms hit at... Delta three!"),
        ("AWAITING ORDERS", "YOUR MOVE, CAPTAIN. AWAITING ORDERS"),
        ("SATELLITE LINK ESTABLISHED -", "SATALITE LINK ESTABLISHED,"),
    ],
)
def test_other_phrasing_breaks_only_a_ruling_and_the_game_goes_on(talker, by_the_manual, one_hit, old, new):
    events = reworded(one_hit, old, new)
    oracle = judged(talker, events)
    assert ([each.requirement.kind for each in oracle.differences.values()], oracle.shots) == (["ruling"], 1)
    assert passes(by_the_manual, events)


def test_the_manual_alone_still_wants_its_words_and_its_explosion(by_the_manual, one_hit):
    n = last(one_hit, "explosion")
    assert finding(by_the_manual, reworded(one_hit, "CONFIRMS", "REPORTS")).requirement[:2] == ("SHOT-1", "manual")
    assert "explosion" in finding(by_the_manual, one_hit[:n] + one_hit[n + 1 :]).expected


def test_the_computers_fleet_must_be_one_that_could_exist(talker, desk):
    table = talker.game(desk, 1, mission="bonus", placing="auto")
    table.play_to_the_end(table.one)
    events = table.session.events
    assert table.winner == 1
    found = finding(talker, reworded(events, "AIRCRAFT CARRIER SUNK", "PATROL BOAT SUNK"))
    assert found.requirement.id == "SHOT-3"


def mash(table, random):
    """Keys at the ends of sounds and on the stroke of timers, held, doubled and bouncing."""
    session = table.session
    for _ in range(150):
        keys = KEYS[table.on_turn.number if random.random() < 0.9 else 1]
        name = random.choice([*keys, *"BBB222111", "fire", "fire", "fire", "fire", "cancel", "repeat"])
        key = POWER if table.phase is Phase.OFF and random.random() < 0.3 else keys[name]
        session.act(0, Press(key, random.choice([1, 7, 30, 30, 30, 200])))
        if random.random() < 0.1:
            session.act(0, random.choice([Release(key), Press(key, 30), Press(key, 30, switch=True)]))
        session.wait(random.choice([0, 1, 8, 35, 60, 900]))
        while (timers := session.oracle.timers) and random.random() < 0.6:
            session.wait(max(0, timers[0] - session.now + random.choice([-51, -50, -10, -1, 0, 0, 1, 50])))
    session.finish()


@pytest.mark.parametrize("seed", range(4))
def test_no_input_is_too_wild_and_the_verdict_depends_on_the_events_alone(talker, desk, seed):
    random = Random(seed)
    table = talker.game(desk, 1 + seed % 2, mission="advanced", placing="auto")
    mash(table, random)
    session = table.session
    assert not session.oracle.differences
    assert judged(talker, session.events, until=session.now).checks == session.oracle.checks


def test_switching_off_may_forestall_an_answer_that_was_slow_to_come(talker, one_hit):
    now = one_hit[-1].time + 1000
    presses = [Stimulus(now, 0, 0, Press(KEYS[0]["repeat"], 30)), Stimulus(now + 40, 0, 0, Press(POWER, 30))]
    sounds = [Observation(now + 85 + 200 * n, 0, 0, "sound", Sound("beep", 5) if n < 3 else None) for n in range(4)]
    assert passes(talker, one_hit + presses + sounds)


def test_a_weapons_key_that_begins_a_scan_is_a_finding(talker, duel_of):
    table = duel_of("advanced")
    table.one.press("scan", "submarine")
    events = list(table.session.events)
    n = max(n for n, event in enumerate(events) if isinstance(event, Stimulus))
    events[n] = events[n]._replace(action=Press(KEYS[0]["destroyer"], events[n].action.duration))
    assert finding(talker, events).after == "after player 1 pressed [destroyer]"
