import io
import itertools
import json
import wave
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import signal

from rig.core.errors import BenchError, InputError
from rig.core.events import Sound
from rig.sensors.audio.analysis import UNKNOWN_VOLUME, Clip, Sweep, calibrate, hear, measure_sweep, speaker_faults
from rig.sensors.audio.clips import RATE, synthesise, wav_bytes
from rig.sensors.audio.emulation import MICROPHONE_FAULTS, EmulatedMicrophone
from tests.support.speaker_trials import record

LENGTHS = {"launch": 2000, "splash": 900, "explosion": 1500, "sinking": 2500}
CLIPS = {name: Clip(synthesise(name, length), RATE) for name, length in LENGTHS.items()}
CALIBRATION = calibrate(*record(0))


def test_clips_are_repeatable_and_unlike_each_other():
    names = [(name, "") for name in [*LENGTHS, "sweep", "ping", "beep"]] + [("speech", "HIT"), ("speech", "MISS")]
    sounds = [synthesise(name, 500, text) for name, text in names]
    assert np.array_equal(sounds[-1], synthesise("speech", 500, "MISS"))
    for one, other in itertools.combinations(sounds, 2):
        assert np.abs(signal.correlate(one, other)).max() < 0.4 * np.linalg.norm(one) * np.linalg.norm(other)


@pytest.mark.parametrize("length", [1, 900])
def test_a_clip_as_a_file_has_its_length(length):
    with wave.open(io.BytesIO(wav_bytes("splash", length))) as file:
        assert file.getnframes() * 1000 == length * file.getframerate()


def test_a_moment_sounds_the_same_in_any_stretch():
    microphone = EmulatedMicrophone(3)
    microphone.play(100, "launch", 2000, 5)
    pieces = np.r_[microphone.samples(-50, 777), microphone.samples(777, 2500)]
    assert np.allclose(pieces, microphone.samples(-50, 2500), atol=1e-4)


@pytest.mark.parametrize("faults", [{"ded-speaker": 1}, {"dead-speaker": 2}])
def test_a_mistyped_fault_is_refused(faults):
    with pytest.raises(InputError, match="dead-speaker"):
        EmulatedMicrophone(faults=faults)


def test_a_sweep_measures_what_theory_says():
    played = synthesise("sweep", 1000) / 0.8
    bent = 0.1 * (played + 0.2 * played**2)  # The second harmonic is a tenth of the fundamental.
    recording = np.r_[np.zeros(325 * RATE // 1000), bent, np.zeros(RATE)]
    sweep = measure_sweep(recording + 1e-4 * np.random.default_rng(0).normal(size=len(recording)), RATE)
    assert sweep.level_db == pytest.approx(20 * np.log10(0.1 / 2**0.5), abs=0.1)
    assert sweep.response_db == pytest.approx([0] * 4, abs=0.2)
    assert sweep.distortion == pytest.approx(0.1, abs=0.005)
    assert sweep.delay_ms == pytest.approx(25, abs=0.1)


@pytest.mark.parametrize(("faults", "seconds"), [({}, 1), ({"late-speaker": 1}, 1.5), ({"dead-speaker": 1}, 1.5)])
def test_a_recording_that_stops_too_soon_gives_no_verdict(faults, seconds):
    samples, rate = record(1, faults)
    with pytest.raises(BenchError, match="too soon"):
        measure_sweep(samples[: round(seconds * rate)], rate, CALIBRATION)


def test_a_passing_noise_is_not_distortion():
    samples, rate = record(1)
    samples[rate : rate + rate // 10] += 0.03 * np.random.default_rng(0).normal(size=rate // 10)
    assert speaker_faults(measure_sweep(samples, rate, CALIBRATION), CALIBRATION) == {}


def test_a_reading_that_is_not_a_number_never_passes():
    assert speaker_faults(replace(CALIBRATION, level_db=float("nan")), CALIBRATION)


@pytest.mark.parametrize(
    "fault", ["dead-speaker", "distorted-speaker", *sorted(MICROPHONE_FAULTS.keys() - {"quiet-microphone"})]
)
def test_a_bad_reference_or_fixture_gives_no_calibration(fault):
    with pytest.raises(BenchError):
        calibrate(*record(0, {fault: 1}))


def test_a_calibration_survives_its_file():
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert Sweep.from_json(CALIBRATION.to_json().encode(encoding), "fixture.json") == CALIBRATION


@pytest.mark.parametrize("change", [{"format": 2}, {"level_db": float("nan")}, {"impulse": [1]}, {"delay_ms": "4"}])
def test_a_damaged_calibration_is_refused(change):
    with pytest.raises(InputError, match=r"fixture\.json"):
        Sweep.from_json(json.dumps(json.loads(CALIBRATION.to_json()) | change), "fixture.json")


def shots(faults=None):
    microphone = EmulatedMicrophone(7, faults)
    microphone.play(10_500, "launch", 2000, 5)
    microphone.play(12_500, "splash", 900, 5)
    microphone.play(14_000, "launch", 2000, 1)
    microphone.play(14_700, "sinking", 2500, 1)
    microphone.stop(16_000)
    microphone.play(17_000, "explosion", 1500, 10)
    return hear(microphone.samples(10_000, 18_000), RATE, CLIPS, 10_000, unit=1, calibration=CALIBRATION)


def test_shots_are_heard_as_the_test_port_would_report_them():
    truth = {10_500: "launch", 12_500: "splash", 13_400: None, 14_000: "launch", 14_700: "sinking", 16_000: None}
    for seen, (time, clip) in zip(shots(), [*truth.items(), (17_000, "explosion")], strict=True):
        assert abs(seen.time - time) <= seen.uncertainty <= 50
        assert seen[2:] == (1, "sound", clip and Sound(clip, UNKNOWN_VOLUME), "sensed")


@pytest.mark.parametrize("decibels", [-20, -30])
@pytest.mark.parametrize("name", LENGTHS)
def test_the_next_fixtures_sound_is_not_heard_as_the_units(name, decibels):
    own, other = EmulatedMicrophone(7), EmulatedMicrophone(8, fixture=1)
    other.play(500, name, LENGTHS[name], 5)
    samples = own.samples(0, 3500) + 10 ** (decibels / 20) * other.samples(0, 3500)
    assert hear(samples, RATE, CLIPS, 0), "it is there to be found"
    assert hear(samples, RATE, CLIPS, 0, calibration=CALIBRATION) == []


def test_a_calibration_from_before_signatures_still_judges():
    old = Sweep.read(Path(__file__).parents[2] / "stored" / "format-1" / "calibration.json")
    assert speaker_faults(measure_sweep(*record(1), old), old) == {}
    assert list(speaker_faults(measure_sweep(*record(1, {"quiet-speaker": 0.4}), old), old)) == ["quiet"]


def test_a_dead_speaker_is_heard_as_nothing():
    assert shots({"dead-speaker": 1}) == []


@pytest.mark.parametrize("fault", ["dead", "unplugged", "clipped", "stuttering"])
def test_a_bad_microphone_is_the_fault_of_the_bench(fault):
    with pytest.raises(BenchError, match="microphone"):
        shots({f"{fault}-microphone": 1})
