import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
from scipy import signal

from rig.cli import main
from rig.sensors.audio.clips import RATE, synthesise, wav_bytes
from rig.sensors.audio.emulation import EmulatedMicrophone


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("splash.wav").write_bytes(wav_bytes("splash", 900))


def record(clip="splash", length=900, stop=None, faults=None, rate=RATE, gains=(1,), until=2500):
    microphone = EmulatedMicrophone(1, faults)
    microphone.play(500, clip, length, 5)
    if stop:
        microphone.stop(stop)
    soundfile.write("take.wav", np.outer(signal.resample_poly(microphone.samples(0, until), rate, RATE), gains), rate)


@pytest.fixture
def audio(capsys):
    def run(*words, clip="splash.wav"):
        status = main(["audio", "take.wav", "--clip", clip, "--json", *words])
        output = capsys.readouterr()
        return status, json.loads(output.out) if output.out else output.err

    return run


@pytest.mark.parametrize(("rate", "gains"), [(8000, [1]), (11_025, [1, 1]), (44_100, [1, -1]), (96_000, [0, 1])])
def test_any_rate_and_channels_give_the_same_answer(audio, rate, gains):
    record(rate=rate, gains=gains)
    status, result = audio()
    assert (status, result["found"], result["complete"]) == (0, True, True)
    assert (result["start_s"], result["end_s"]) == pytest.approx((0.504, 1.404), abs=0.002)


def test_a_cut_fails_and_is_drawn(audio):
    record(stop=1000)
    status, result = audio("--plot", "plots/cut.svg")
    assert (status, result["found"], result["complete"]) == (1, True, False)
    assert result["end_s"] == pytest.approx(1.004, abs=0.015)
    assert "missing" in Path("plots/cut.svg").read_text()


def test_a_recording_that_stops_too_soon_does_not_pass(audio):
    record(until=1000)
    status, result = audio()
    assert (status, result["complete"], result["partly_recorded"], result["end_s"]) == (1, False, True, 1)


def test_another_clip_is_not_found(audio):
    record("explosion")
    status, result = audio()
    assert (status, result["found"], result["start_s"]) == (1, False, None)


def test_a_calibration_passes_a_good_speaker_and_fails_a_bad_one(audio):
    record("sweep", 1000)
    assert audio("--calibrate", "fixture.json", "--ordered-at", "0.5", clip="sweep")[0] == 0
    assert audio("--calibration", "fixture.json", clip="sweep")[0] == 0
    record("sweep", 1000, faults={"quiet-speaker": 0.5, "late-speaker": 0.1})
    status, result = audio("--calibration", "fixture.json", "--ordered-at", "0.5", clip="sweep")
    assert status == 1
    assert result["speaker"]["faults"] == [
        "speaker: 10.0 dB too quiet (limit 4 dB)",
        "speaker: 50 ms late (limit 20 ms)",
    ]
    record()
    assert audio("--calibration", "fixture.json")[0] == 0


def sweep_under(gain_db, faults=None):
    """`gain_db` maps seconds to the microphone's gain. The sweep plays from 0.5 to 1.5."""
    record("sweep", 1000, faults=faults)
    samples, rate = soundfile.read("take.wav")
    gain = np.interp(np.arange(len(samples)) / rate, list(gain_db), list(gain_db.values()))
    soundfile.write("take.wav", samples * 10 ** (gain / 20), rate)


@pytest.mark.parametrize(
    "gain_db",
    [
        {0.8: 0, 0.9: 8},
        {0.8: 0, 1.5: 4},
        {0.8: 0, 0.9: 6, 1.5: 6, 1.6: 0},
        {0: 0, 0.4: 8},
        {0.8: 0, 0.85: -4, 1.5: -4, 1.7: 0},
        {1.1: 0, 1.12: -25},
    ],
    ids=["gated", "slow", "gate shuts again", "just switched on", "limiter", "ducks as if cut"],
)
def test_a_gain_that_moves_gives_no_verdict_on_a_plain_sweep(audio, gain_db):
    record("sweep", 1000)
    assert audio("--calibrate", "fixture.json", clip="sweep")[0] == 0
    for faults, words in [(None, []), ({"quiet-speaker": 0.4}, ["--calibration", "fixture.json"])]:
        sweep_under(gain_db, faults)
        status, message = audio(*words, clip="sweep")
        assert status == 3
        assert "automatic gain" in message


def test_a_sweep_that_is_cut_under_a_steady_gain_fails(audio):
    record("sweep", 1000, stop=1100)
    status, result = audio(clip="sweep")
    assert (status, result["found"], result["complete"]) == (1, True, False)


def in_a_hall(clip, seed):
    """With far more echo than direct sound."""
    random = np.random.default_rng(seed)
    echo = random.normal(size=RATE) * np.geomspace(1, 1e-3, RATE)
    echo *= 3 / np.linalg.norm(echo)
    echo[0] = 1
    sound = np.pad(signal.fftconvolve(clip, echo), RATE // 2)
    soundfile.write("take.wav", 0.03 * sound + 0.001 * random.normal(size=len(sound)), RATE)


def test_a_sweep_is_found_in_a_hall(audio):
    in_a_hall(synthesise("sweep", 1000), 0)
    result = audio(clip="sweep")[1]
    assert result["found"]
    assert result["start_s"] == pytest.approx(0.5, abs=0.003)


def test_an_end_that_the_echo_covers_is_not_called_whole(audio):
    clip = np.random.default_rng(9).normal(size=RATE // 2) * np.geomspace(0.3, 0.001, RATE // 2)
    soundfile.write("fading.wav", clip, RATE)
    in_a_hall(clip[: RATE // 12], 0)
    status, result = audio(clip="fading.wav")
    assert (status, result["found"], result["complete"], result["end_covered"]) == (3, True, False, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--clip", "absent.wav"], "absent.wav: No such file"),
        (["--clip", "silent.wav"], "silent.wav: the clip is silent"),
        (["--channel", "2"], "--channel must be from 1 to 1"),
        (["--calibrate", "fixture.json"], "need --clip sweep"),
        (["--calibration", "splash.wav"], "not a calibration file"),
        (["--plot", "take.wav"], "must end in .png"),
    ],
)
def test_bad_input_is_explained(audio, words, cause):
    record()
    soundfile.write("silent.wav", np.zeros(100), 8000)
    status, message = audio(*words)
    assert status == 2
    assert cause in message


def test_a_missing_extra_gives_the_command_that_installs_it():
    code = "import sys; sys.modules['numpy'] = sys.modules['scipy'] = None"
    code += "; from rig.cli import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-c", code, "audio", "a", "--clip", "b"], capture_output=True, text=True)
    assert done.returncode == 3
    assert 'pip install ".[audio]"' in done.stderr
