from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from rig.core.bundled import FIRMWARE
from rig.core.errors import BenchError, InputError, UnsupportedError
from rig.core.events import InstallClip, LinkCondition, Observation, Press, Release, Stimulus, Turn
from rig.core.findings import UnitFailure
from rig.harness.product import load_product
from rig.harness.stand import Stand
from rig.harness.target import Target
from rig.scenarios.script import library, load_scripts, parse_scripts
from rig.scenarios.transcript import transcribe

DUEL = """\
given:
  board: 6
  mode: duel
  rules: {salvo: off}
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
"""
STRAY_PRESS = f"""\
name: A stray press only cancels the aim
covers: [FIRE-4]
{DUEL}\
  - host: press B2
  - expect: {{host: {{B2: flashing yellow}}}}
  - host: press B3
  - expect: {{host: {{B2: water, B3: water, screen: YOUR SHOTS}}}}
  - host: fire B2        # two presses, then wait until the shot has played out
  - expect: {{guest: {{screen: YOUR SHOTS}}}}
  - guest: push dial     # also: turn dial 2, turn dial -1
  - wait: 5 s
"""


def stimuli(stand):
    return [event for event in stand.sessions[-1].events if isinstance(event, Stimulus)]


def test_any_letter_case_plays_the_same(play):
    typed = play(STRAY_PRESS)
    assert typed.checks["FIRE-4"]
    for changed in (STRAY_PRESS.upper(), STRAY_PRESS.lower()):
        assert play(changed).sessions[0].events == typed.sessions[0].events


def test_a_wait_of_hours_and_a_clip_of_minutes(play):
    stand = play("given: {mode: solo}\nsteps: [wait: 2 h, host: install launch 5 min, host: [press B2, press B2]]")
    assert stand.sessions[0].now > 2 * 3_600_000
    assert InstallClip("launch", 300_000) in [event.action for event in stimuli(stand)]


def test_a_scenario_of_our_own_conventions_is_not_run_elsewhere(play, sound_bench):
    assert play(f"conventions: true\n{STRAY_PRESS}").checks
    product = load_product(manual_only=True)
    (script,) = parse_scripts(product, "conventions: true\nsteps: [host: a verb that only we have]")
    with pytest.raises(UnsupportedError, match="pins the conventions"):
        Stand(product, sound_bench, 0).play(script)


def test_the_library_covers_every_requirement(ocean, sound_bench):
    covered = set()
    for script in load_scripts(ocean):
        stand = Stand(ocean, sound_bench, 0, script.id)
        stand.play(script)
        assert script.covers, script.id
        assert not script.uncovered(stand), script.id
        covered.update(script.covers)
    assert covered == set(ocean.requirements)


@pytest.mark.parametrize(
    ("bug", "scenario", "requirement"),
    [
        ("aim-blinks-faster-over-a-ship", "3-reading/enemy-ships-stay-hidden", "VIEW-5"),
        ("secret-sinking-takes-longer", "7-rules/unannounced-sinking", "RULE-7"),
        ("computer-peeks", "8-solo/computer-does-not-peek", "SOLO-3"),
        ("crossed-presses-give-no-host", "1-start/pushes-cross-on-a-slow-link", "START-3"),
        ("link-has-no-check", "9-link/corrupted-frames", "LINK-1"),
        ("repeated-frame-counts-twice", "9-link/repeated-frames", "LINK-1"),
        ("link-lost-stays-on-screen", "9-link/cable-pulled", "LINK-2"),
        ("restart-goes-unnoticed", "9-link/peer-restarts", "LINK-3"),
    ],
)
def test_the_library_rejects_a_faulty_unit(ocean, play, buggy, bug, scenario, requirement):
    with closing(Target(firmware=buggy(bug)).open_bench(ocean)) as bench, pytest.raises(UnitFailure) as caught:
        play((library(ocean) / f"{scenario}.yaml").read_text("utf-8"), bench)
    assert caught.value.finding.requirement.id == requirement


@pytest.mark.parametrize(
    ("step", "expected", "saw"),
    [
        ("expect: {host: {A1: miss}}", "A1 miss", "A1 ship"),
        ("expect: {guest: {A1-A2: hit}}", "A1 hit, A2 hit", "A1 water, A2 water"),
        ("expect: {host: {screen: YOUR SHOTS}}", '"YOUR SHOTS" on the screen', 'the screen "YOUR FLEET"'),
        ("expect: {guest: {screen: YOUR SHOT}}", '"YOUR SHOT" on the screen', 'the screen "YOUR SHOTS"'),
        ("expect: {host: {not on screen: fleet}}", 'no "fleet" on the screen', 'the screen "YOUR FLEET"'),
        ("expect: {host: {message: link lost}}", '"LINK LOST" on the screen', 'the screen "YOUR FLEET"'),
        ("expect: {host: {no message: your fleet}}", 'no "YOUR FLEET" on the screen', 'the screen "YOUR FLEET"'),
        ("expect: {host: {sound: launch}}", "the sound: launch", "silence"),
        ("expect: {host: {heard: [launch, splash]}}", "to hear launch, splash", "launch, explosion"),
        ("expect: {host: {heard: none}}", "to hear nothing", "launch, explosion"),
        ("expect: {host: {said: hit}}", 'to hear "hit"', "no speech"),
        ("wait until: {host: {F6: hit}}", "F6 hit, within 60 s", "F6 water"),
    ],
)
def test_each_expectation_can_fail(play, step, expected, saw):
    with pytest.raises(UnitFailure) as caught:
        play(f"{DUEL}  - host: fire B2\n  - {step}")
    finding = caught.value.finding
    assert (finding.requirement.id, finding.expected, finding.saw) == ("EXPECT", expected, saw)
    assert finding.after.endswith("s.yaml:10")


def test_a_miss_has_pictures(ocean, play):
    with pytest.raises(UnitFailure) as caught:
        play(f"{DUEL}  - expect: {{guest: {{A2: hit}}}}")
    finding = caught.value.finding
    assert (finding.who, finding.wrong_lights) == ("guest", (1,))
    assert [ocean.look(each.lights[1]) for each in (finding.expected_picture, finding.seen_picture)] == ["hit", "water"]


AIM_FADES = f"""{DUEL}\
  - host: press B2
  - wait until: {{host: {{B2: armed}}}}
  - wait until: {{host: {{B2: water}}}}
    takes: 4.9 s to 5.1 s
"""


def test_a_missed_time_names_the_requirement_that_the_scenario_covers(play):
    with pytest.raises(UnitFailure, match=r"^FIRE-5 \(rig\)"):
        play("covers: FIRE-5\n" + AIM_FADES.replace("4.9 s to 5.1 s", "1 s to 2 s"))
    with pytest.raises(UnitFailure, match="covers FIRE-2, FIRE-5"):
        play("covers: [FIRE-2, FIRE-5]\n" + AIM_FADES.replace("4.9 s to 5.1 s", "6 s to 7 s"))


@pytest.mark.parametrize("aim", [2000, 9000])
def test_a_missed_time_is_left_to_the_oracle_if_it_breaks_a_requirement(ocean, play, copy_of, aim):
    style = (firmware := copy_of(FIRMWARE)) / "oceanbattle/ob_style.h"
    style.write_text(style.read_text().replace("OB_AIM_MS = 5000", f"OB_AIM_MS = {aim}"))
    with closing(Target(firmware=str(firmware)).open_bench(ocean)) as bench, pytest.raises(UnitFailure) as failure:
        play(AIM_FADES, bench)
    assert failure.value.finding.requirement[:2] == ("FIRE-5", "manual")


@pytest.mark.parametrize(("span", "saw"), [("5.1 s to 6 s", "5 s"), ("4 s ± 0.9 s", "B2 armed"), ("5 s ± 0 s", None)])
def test_takes(play, span, saw):
    text = f"""{DUEL}\
  - host: press B2
  - wait until: {{host: {{B2: armed}}}}
  - wait until: {{host: {{B2: water}}}}
    takes: {span}
"""
    if saw is None:
        assert play(text).checks["FIRE-5"]
    else:
        with pytest.raises(UnitFailure, match=f"saw       {saw}"):
            play(text)


def test_a_wait_is_exact_whatever_is_expected_meanwhile(play):
    steps = "[host: press B2, expect: {host: {B2: armed}}, wait: 1234 ms, host: press B3, wait: 0 s, guest: push dial]"
    first, second, third = stimuli(play(DUEL.replace("steps:", f"steps: {steps}")))[-3:]
    assert (second.time - first.time, third.time - second.time) == (1234, 0)


def test_a_verb_that_makes_no_sense_does_not_blame_the_unit(play):
    with pytest.raises(InputError, match=r"s.yaml:9: there is no menu"):
        play(f"{DUEL}  - host: choose solo")


@pytest.mark.parametrize(
    ("twin", "step", "cause"),
    [
        ("{guest: {Submarine: A4-A6}}", "host: fire B2", "another answer"),
        ("{guest: {Submarine: B2-B4}}", "host: fire B2", "must change a fleet"),
        ("{guest: {Submarine: A4-A6}, host: {Submarine: A4-A6}}", "wait: 1 s", "one fleet on its cells"),
        ("{guest: {Submarine: A4-A6}}", "host: play to the end", "within one battle"),
    ],
)
def test_twins_that_prove_nothing_do_not_pass(play, twin, step, cause):
    with pytest.raises(InputError, match=f"s.yaml:1: .*{cause}"):
        play(f"twin: {{fleets: {twin}}}\n{DUEL}  - {step}")


class Altered:
    """A bench that is the same but for what is given."""

    def __init__(self, bench, **changes):
        self.__dict__.update(changes, _bench=bench)

    def __getattr__(self, name):
        return getattr(self._bench, name)


def test_what_the_bench_lacks_is_not_run(play, sound_bench):
    bench = Altered(sound_bench, info=replace(sound_bench.info, capabilities=frozenset({"virtual"})))
    with pytest.raises(UnsupportedError, match="a link that the rig can disturb"):
        play("steps: [link: unplug]", bench)


def test_a_miss_on_a_busy_computer_is_no_verdict(play, sound_bench):
    def oversleep(until):
        return sound_bench.run(until + 3000 * (until > sound_bench.now + 3500))

    text = f"{DUEL}  - host: press B2\n  - wait: 4 s\n  - expect: {{host: {{B2: armed}}}}"
    assert play(text).checks["FIRE-2"]
    with pytest.raises(BenchError, match="too slow"):
        play(text, Altered(sound_bench, run=oversleep))


@pytest.mark.parametrize(
    "steps",
    [
        "host: press B2, expect: {host: {B2: armed}}, wait: 1 s, expect: {host: {B2: hit}}",
        "host: press B2, wait: 4 s, expect: {host: {B2: armed}}",
        # The checks outlast the aim, so the second press only aims again.
        f"host: press B2, {'expect: {host: {C3: water}}, ' * 3}host: press B2, expect: {{host: {{B2: firing}}}}",
    ],
)
def test_a_miss_on_a_lagging_bench_is_no_verdict(play, sound_bench, steps):
    class Lagging(Altered):
        horizon = property(lambda self: self.now - 1800)

        def run(self, until):
            return sound_bench.run(min(until, self.now + 300))

    with pytest.raises(BenchError, match="too slow"):
        play(f"given: {{mode: solo}}\nsteps: [{steps}]", Lagging(sound_bench))


def test_a_bench_that_reports_in_batches_hides_no_moment(play, sound_bench):
    def in_batches(until):
        end, events = sound_bench.now + 4000 * (sound_bench.now >= pressed), sound_bench.run(until)
        while sound_bench.now < end:
            events += sound_bench.run(end)
        return events

    text = f"""{DUEL}\
  - host: [press B2, press B2]
  - wait until: {{host: {{B2: firing}}}}
  - wait until: {{host: {{B2: exploding}}}}
    takes: 2 s ± 0 s
"""
    pressed = stimuli(play(text))[-1].time + 1
    assert play(text, Altered(sound_bench, run=in_batches)).checks["FIRE-9"]


@pytest.mark.parametrize("seed", range(3))
def test_a_transcript_repeats_its_session(ocean, sound_bench, play, seed):
    random = Random(seed)
    session = Stand(ocean, sound_bench, seed).session()
    session.wait(7)
    session.power(0)
    session.power(1)
    actions = [
        Turn(-1),
        Press(143, None),
        Release(143),
        Press(3, 75),
        InstallClip("splash", 1234),
        LinkCondition(delay=3),
    ]
    for _ in range(60):
        session.wait(random.randrange(150, 900))
        session.act(random.randrange(2), Press(144, 30) if random.random() < 0.6 else random.choice(actions[:-1]))
    session.act(0, actions[-1])
    session.wait(500)
    again = play(transcribe(ocean, session.events, seed=session.seed, name="a: b", until=session.now)).sessions[0]
    assert sum(isinstance(event, Observation) for event in session.events) > 10
    assert again.events[: len(session.events)] == session.events
