"""A speaker is judged among echoes, machines, other fixtures and an automatic gain."""

from contextlib import closing
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from rig.bench import open_bench
from rig.core.errors import BenchError
from rig.core.events import Observation, Sound
from rig.factory.inspection import Inspector
from rig.products.oceanbattle.face import FACE
from rig.sensors.audio.analysis import calibrate, measure_sweep, speaker_faults
from rig.sensors.audio.conditions import Acoustics
from rig.sensors.audio.emulation import EmulatedMicrophone
from rig.sensors.audio.interface import MARK_VOLUME, DisturbedError, Signature
from rig.sensors.audio.sound_reader import SoundReader
from rig.sensors.board.physical import PhysicalSide
from rig.sensors.emulated import emulated_hearing
from tests.support.speaker_trials import outcome, record

HALL = Acoustics(echo_db=8, echo_seconds=0.7, noise_db=-45, rumble=0.8)
SIGNATURE = Signature(800)


def signed(seed, faults=None, gap=SIGNATURE.gap, mark=MARK_VOLUME, **options):
    microphone = EmulatedMicrophone(seed, faults, **options)
    microphone.play(-gap, "sweep", 1000, mark)
    microphone.play(0, "sweep", 1000, 5)
    return microphone.samples(-SIGNATURE.gap - 300, 1700), microphone.rate


def faults_of(recording, calibration, signature=None):
    return set(speaker_faults(measure_sweep(*recording, calibration, signature=signature), calibration))


@pytest.fixture(scope="module")
def calibration():
    return calibrate(*signed(19), SIGNATURE)


@pytest.mark.parametrize("seed", range(5))
def test_good_units_pass_in_conditions_drawn_at_random(seed):
    assert outcome(seed) == "PASS"


def test_a_room_that_wavers_does_not_excuse_a_muffled_speaker():
    assert "uneven" in outcome(10_011, "muffled-speaker@0.6", checks=["speaker"])


@pytest.mark.parametrize("pace", [0.99, 0.998, 1, 1.01])
def test_a_far_microphone_is_calibrated_and_then_reads_the_clock(pace):
    calibration = calibrate(*record(19, acoustics=HALL))
    sweep = measure_sweep(*record(1, pace=pace, acoustics=HALL), calibration)
    assert speaker_faults(sweep, calibration) == {}
    assert sweep.clock_error == pytest.approx(pace - 1, abs=150e-6)
    assert "distorted" in faults_of(record(1, {"distorted-speaker": 0.4}, pace=pace, acoustics=HALL), calibration)


def test_a_microphone_that_is_too_far_is_told_where_to_go():
    with pytest.raises(BenchError, match="move the microphone"):
        calibrate(*record(19, acoustics=replace(HALL, noise_db=-33)))


def test_a_speaker_with_no_bass_is_judged_by_the_octaves_that_it_has():
    def thin(recording):
        samples, rate = recording
        spectrum = np.fft.rfft(samples) * np.interp(np.fft.rfftfreq(len(samples), 1 / rate), [720, 900], [0.01, 1])
        return np.fft.irfft(spectrum), rate

    calibration = calibrate(*thin(record(19)))
    assert list(calibration.judged_octaves) == [1000, 2000, 4000]
    assert faults_of(thin(record(1)), calibration) == set()
    assert "uneven" in faults_of(thin(record(1, {"muffled-speaker": 1})), calibration)


def test_a_sweep_as_loud_and_as_prompt_is_not_the_units_without_its_signature(calibration):
    assert faults_of(signed(1), calibration, SIGNATURE) == set()
    for other in (signed(1, gap=740), signed(1, gap=860), signed(1, mark=0)):
        with pytest.raises(DisturbedError, match="without the softer one"):
            faults_of(other, calibration, SIGNATURE)


@pytest.mark.parametrize("start", range(-1100, 900, 79))
def test_the_next_fixtures_sweep_neither_fails_a_good_unit_nor_passes_a_silent_one(calibration, start):
    def judged(faults):
        acoustics = Acoustics(neighbour_db=-20, neighbour_start=start)
        try:
            return faults_of(signed(1, faults, acoustics=acoustics), calibration, SIGNATURE)
        except DisturbedError:
            return None

    assert not judged({})
    assert judged({"dead-speaker": 1}) in ({"dead"}, None)


def test_a_faint_sweep_is_the_units_own_only_with_its_signature_and_on_time(calibration):
    faint = {"quiet-speaker": 1}
    assert faults_of(signed(1, faint), calibration, SIGNATURE) == {"quiet"}
    with pytest.raises(DisturbedError, match="automatic gain"):
        faults_of(signed(1, faint, mark=4), calibration, SIGNATURE)
    assert faults_of(signed(1, faint | {"late-speaker": 0.2}), calibration, SIGNATURE) == {"dead"}


@pytest.mark.parametrize("seed", range(6))
def test_automatic_gain_is_the_benchs_trouble(calibration, seed):
    with pytest.raises(BenchError, match=r"automatic gain|clipping"):
        calibrate(*signed(seed, {"auto-gain-microphone": 1}), SIGNATURE)
    with pytest.raises(BenchError, match=r"gain|noise"):
        faults_of(signed(seed, {"auto-gain-microphone": 1, "quiet-speaker": 0.4}), calibration, SIGNATURE)


def test_a_gain_that_evens_out_the_volumes_shows_even_if_the_noise_does_not(calibration):
    with pytest.raises(BenchError, match="automatic gain"):
        faults_of(signed(1, mark=3), calibration, SIGNATURE)
    with pytest.raises(BenchError, match="automatic gain"):
        calibrate(*signed(1, mark=5), SIGNATURE)


def inspect_with(changes, *faults):
    """The speaker's check, with each of its first recordings changed in turn."""
    with closing(open_bench("sensed", "oceanbattle", FACE, 1, faults=faults, inspecting=True)) as bench:
        microphone, changes = bench.kits[0].hearing.microphone, iter(changes)
        samples = microphone.samples
        change_from = cache(lambda start: next(changes, lambda _, same: same))
        microphone.samples = lambda start, end: change_from(start)(microphone, samples(start, end))
        return Inspector(bench, FACE, linked=False).run("speaker")


def clatter(_, samples):
    return samples + 0.1 * np.random.default_rng(0).normal(size=len(samples))


def test_a_disturbed_sweep_is_played_again_but_not_for_ever():
    assert inspect_with([clatter] * 2).defects == []
    with pytest.raises(BenchError, match="noise"):
        inspect_with([clatter] * 4)


def test_a_fault_that_shows_only_once_is_no_pass():
    def sound_after_the_first(microphone, samples):
        microphone._impulse = microphone._impulse * 3
        return samples

    with pytest.raises(BenchError, match="test the unit again"):
        inspect_with([sound_after_the_first], "quiet-speaker@0.5")


@pytest.mark.parametrize(
    ("volume", "decibels", "heard"), [(5, 0, True), (1, -14, True), (10, -14, False), (5, -20, False)]
)
@pytest.mark.parametrize("clip", ["splash", "speech"])
def test_a_game_counts_only_a_sound_that_is_as_loud_as_its_volume(clip, volume, decibels, heard):
    hearing = emulated_hearing(PhysicalSide(0, FACE, 0, (), {}))
    reader = SoundReader(0, hearing, {"splash": 900}, 0)
    hearing.microphone.play(500, clip, 900, 5 * 10 ** (decibels / 20), "HIT" * (clip == "speech"))
    events = reader.interpret([Observation(500, 0, 0, "sound", Sound(clip, volume))], 2500)
    assert any(event.value for event in events) == heard
