"""The oracle against timelines of the sound console, as they are and with one thing changed."""

from random import Random

import pytest

from rig.core.errors import UnsupportedError
from rig.core.events import Observation, Power, Press, Release, Sound, Stimulus
from rig.core.findings import UnitFailure
from rig.products.advanced_mission.face import KEYS, POWER
from rig.products.advanced_mission.model.state import Phase


def judged(product, events, virtual=True, until=None):
    oracle = product.oracle(virtual=virtual)
    events = sorted(events, key=lambda event: event.time)
    for event in events:
        oracle.see(event)
    oracle.advance(until or events[-1].time + 20_000)
    return oracle


def finding(product, events, **options):
    with pytest.raises(UnitFailure) as failure:
        judged(product, events, **options)
    return failure.value.finding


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
    assert (found.expected, found.saw) == ('"RADAR CONFIRMS HIT AT DELTA 3"', '"RADAR CONFIRMS HIT AT DELTA 4"')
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
    for n in (n for n, event in enumerate(events) if is_sound(event)):
        sound = events[n].value
        assert finding(talker, events[:n] + events[n + 1 :])
        for other in (sound._replace(volume=4), sound._replace(clip="jet"), sound._replace(text=f"{sound.text}S")):
            assert (
                finding(talker, [*events[:n], events[n]._replace(value=other), *events[n + 1 :]]).time == events[n].time
            )


def test_an_answer_may_be_as_late_as_the_profile_says_and_no_later(talker, one_hit):
    first = last(one_hit, "launch")
    assert judged(talker, delayed(one_hit, first, 50)).shots == 1
    assert finding(talker, delayed(one_hit, first, 51)).saw == "silence"
    assert judged(talker, delayed(one_hit, first, 100), virtual=False).shots == 1
    assert finding(talker, delayed(one_hit, first, 101), virtual=False).saw == "silence"


def test_an_observation_is_excused_by_its_own_uncertainty(talker, one_hit):
    first = last(one_hit, "launch")
    late = delayed(one_hit, first, 190)
    late[first] = late[first]._replace(uncertainty=90)
    oracle = talker.oracle(virtual=False)
    for event in late:
        oracle.advance(event.time - 1)
        oracle.see(event)
    oracle.advance(late[-1].time + 1000)
    assert oracle.shots == 1


def test_a_line_that_is_cut_short_or_never_ends_is_found(talker, one_hit):
    assert "at least" in finding(talker, delayed(one_hit, last(one_hit, "AWAITING"), -1500)).expected
    assert "to end within" in finding(talker, one_hit[:-1]).expected


def test_an_announcement_without_end_is_found(talker, one_hit):
    prompt = one_hit[-2]
    babble = [prompt._replace(time=prompt.time + 2000 * n) for n in range(1, 100)]
    assert finding(talker, one_hit[:-1] + babble, until=babble[-1].time).time == babble[0].time


def test_a_key_that_interrupts_the_prompt_is_found(talker, duel_of):
    table = duel_of()
    table.one.press("cancel")
    table.one.press("cancel")
    events = list(table.session.events)
    *before, silence, press, prompt, end = events
    assert silence.value is None
    assert judged(talker, [*before, press, prompt, end]).checks["KEY-1"] == 2  # it ended in that very instant
    assert finding(talker, [*before, *delayed([press, prompt, end], 0, -500)])


def test_a_sound_with_no_cause_is_found(talker, one_hit):
    beep = Observation(one_hit[-1].time + 5000, 0, 0, "sound", Sound("beep", 5))
    assert finding(talker, [*one_hit, beep]).requirement.id == "IDLE-1"
    assert finding(talker, [Stimulus(0, 0, 0, Power(True)), beep]).requirement.id == "IDLE-2"


def test_a_missing_reminder_is_found(talker, one_hit):
    assert finding(talker, one_hit, until=one_hit[-1].time + 60_000).requirement.id == "IDLE-1"


def test_a_microphone_follows_a_custom_duel_but_proves_no_words(talker, one_hit, desk):
    def sensed(events):
        deaf = {"uncertainty": 5, "source": "sensed"}
        return [
            each._replace(time=each.time - 2, value=each.value and Sound(each.value.clip, -1), **deaf)
            if isinstance(each, Observation)
            else each
            for each in events
        ]

    assert judged(talker, sensed(one_hit)).checks == {"SHOT-1": 2}
    with pytest.raises(UnsupportedError, match="cannot tell words"):
        judged(talker, sensed(talker.game(desk, 2, placing="auto").session.events))


def test_the_computers_fleet_must_be_one_that_could_exist(talker, desk):
    table = talker.game(desk, 1, mission="classic", placing="auto")
    table.play_to_the_end(table.one)
    events = table.session.events
    assert table.winner == 1
    found = finding(talker, reworded(events, "AIRCRAFT CARRIER SUNK", "PATROL BOAT SUNK"))
    assert found.requirement.id == "SHOT-3"


def mash(table, random):
    """Keys at the ends of sounds and on the stroke of timers, held, doubled and bouncing."""
    session = table.session
    for _ in range(300):
        keys = KEYS[table.state.keypad if random.random() < 0.9 else 1]
        name = random.choice([*keys, *"BBB222111", "fire", "fire", "fire", "fire", "cancel", "repeat"])
        key = POWER if table.state.phase is Phase.OFF and random.random() < 0.3 else keys[name]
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
    assert judged(talker, session.events, until=session.now).checks == session.oracle.checks
    assert judged(talker, session.events, virtual=False, until=session.now).checks["KEY-1"]


def test_switching_off_may_forestall_an_answer_that_was_slow_to_come(talker, one_hit):
    now = one_hit[-1].time + 1000
    presses = [Stimulus(now, 0, 0, Press(KEYS[0]["repeat"], 30)), Stimulus(now + 40, 0, 0, Press(POWER, 30))]
    sounds = [Observation(now + 85 + 200 * n, 0, 0, "sound", Sound("beep", 5) if n < 3 else None) for n in range(4)]
    assert judged(talker, one_hit + presses + sounds).checks["IDLE-2"] == 3
