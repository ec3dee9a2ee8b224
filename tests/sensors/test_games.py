"""One oracle: a scenario is judged from light and sound, and a fault in a switch reaches the firmware."""

from contextlib import closing

import pytest

from rig.bench import open_bench
from rig.core.errors import BenchError
from rig.core.events import Observation, Press, Stimulus
from rig.core.findings import UnitFailure
from rig.harness.product import load_product
from rig.harness.stand import Stand
from rig.scenarios.script import parse_scripts

SHOT = """
name: A shot
given: {board: 6, mode: solo}
steps:
  - host: press B2
  - wait: 1 s
  - host: press B2
  - wait until: {host: {screen: YOUR FLEET}}
"""
DUEL = "name: A duel starts\ngiven: {board: 8, mode: duel}\nsteps: [host: fire B2]"
GREETING = """
name: It speaks
product: advanced-mission
given: off
steps:
  - player 1: [power on, press power]
  - wait: 6 s
"""


def play(*faults, text=SHOT, bench="sensed", product="oceanbattle", clips=None):
    product = load_product(product)
    (script,) = parse_scripts(product, text, "scenario.yaml")
    clips = {**product.clips(), **(clips or {})}
    with closing(open_bench(bench, product.name, product.face, script.units, faults=faults, clips=clips)) as opened:
        stand = Stand(product, opened, 1)
        stand.play(script)
    return stand


def finding(*faults, **how):
    with pytest.raises(UnitFailure) as failure:
        play(*faults, **how)
    return failure.value.finding


def test_sound_1_is_judged_from_light_and_sound_alone():
    stand = play()
    seen = [event for event in stand.sessions[0].events if isinstance(event, Observation)]
    reported = [event for event in seen if event.source == "reported" and event.channel != "screen"]
    # Only the computer's aim is over too soon for a camera.
    assert {stand.product.look(event.value.light) for event in reported} <= {"armed"}
    assert {event.channel for event in seen if event.source == "sensed"} == {"lights", "sound"}
    assert all(event.uncertainty for event in seen if event.source == "sensed")
    assert stand.checks["SOUND-1"]


def test_a_clip_that_is_shorter_in_the_air_than_the_firmware_says():
    assert finding(clips={"launch": 1700}).requirement.id == "SOUND-1"


def test_a_dead_led_fails_a_scenario():
    with pytest.warns(RuntimeWarning, match="B2: the LED is dead"):
        found = finding("dead-led:B2")
    assert found.wrong_lights == (13,)


@pytest.mark.parametrize("fault", ["dead-speaker", "late-speaker@0.25"])
def test_a_dead_or_late_speaker_fails_a_scenario(fault):
    assert finding(fault).requirement.id == "SOUND-1"


@pytest.mark.parametrize("fault", ["covered-camera", "covered-camera:100", "moved-camera:100", "unplugged-microphone"])
def test_a_spoilt_sensor_gives_no_verdict(fault):
    with pytest.raises(BenchError, match=fault.split("-")[1].split(":")[0]):
        play(fault)


def test_speech_counts_only_if_it_is_heard():
    stand = play(text=GREETING, product="advanced-mission")
    assert stand.sessions[0].panel(0).sounds
    assert finding("dead-speaker", text=GREETING, product="advanced-mission")


@pytest.mark.parametrize(
    "fault", ["stuck-key:B2", "dead-key:B2", "bouncing-key:B2", "reversed-dial", "skipping-dial@1", "dead-link"]
)
def test_a_fault_in_a_switch_or_the_link_needs_no_sensor(fault):
    assert finding(fault, text=DUEL, bench="emulated")


def test_the_timeline_holds_what_was_meant_and_a_slight_bounce_is_debounced():
    events = play("bouncing-key:B2@0.2", "noisy-cable", text=DUEL, bench="emulated").sessions[0].events
    presses = [event.action for event in events if isinstance(event, Stimulus) and isinstance(event.action, Press)]
    assert [press for press in presses if press.key == 13] == [Press(13, 30)] * 2
