from dataclasses import replace

import numpy as np
import pytest
from scipy import signal

from rig.sensors.audio.analysis import Clip, find_plays
from tests.support import clip_trials as proof
from tests.support.rooms import RATE, Room

SPLASH = proof.own_clip("splash", 900)
CLIP = Clip(SPLASH, RATE)


@pytest.fixture
def random():
    return np.random.default_rng(1)


def noisy(samples, random):
    return samples + 0.005 * random.normal(size=len(samples))


def silence(seconds):
    return np.zeros(round(seconds * RATE))


def outline(recording, clip=CLIP):
    return [(round(p.start, 3), round(p.end, 1), p.complete) for p in find_plays([recording], RATE, [clip])]


def test_a_sample_of_the_proof_holds():
    assert proof.prove_clips(proof.load(None), trials=1, seed=0)


def test_the_proof_rejects_a_file_that_reads_otherwise(tmp_path):
    (tmp_path / "a.wav").write_bytes(proof.own.wav_bytes("beep", 100))
    (tmp_path / "expected.csv").write_text("file,rate,channels,frames,peak,rms\na.wav,32000,1,3200,0.5,0.1\n")
    assert not proof.prove_files(tmp_path)


def test_plays_on_the_edges_of_windows_are_found_once_however_the_blocks_fall(random):
    starts = [0, 19.6, 21.5, 39.99, 43]
    recording = noisy(silence(45), random)
    for start in starts:
        recording[round(start * RATE) :][: len(SPLASH)] += SPLASH
    plays = find_plays(np.array_split(recording, 37), RATE, [CLIP])
    assert [play.start for play in plays] == pytest.approx(starts, abs=0.001)
    assert all(play.complete for play in plays)


def test_a_clip_that_drops_out_is_cut_at_the_gap(random):
    gapped = SPLASH.copy()
    gapped[RATE * 3 // 10 : RATE // 2] = 0
    assert outline(noisy(np.r_[silence(0.5), gapped, silence(0.5)], random)) == [(0.5, 0.8, False)]


def test_a_clip_that_restarts_is_cut_and_then_whole(random):
    recording = noisy(np.r_[silence(0.5), SPLASH[: RATE * 4 // 10], SPLASH, silence(0.5)], random)
    assert outline(recording) == [(0.5, 0.9, False), (0.9, 1.8, True)]


@pytest.mark.parametrize("part", [slice(None, RATE // 2), slice(RATE // 4, None)])
def test_a_clip_that_is_only_partly_recorded_is_neither_whole_nor_cut(part, random):
    (play,) = find_plays([noisy(SPLASH[part], random)], RATE, [CLIP])
    assert play.complete is None


def test_an_overdriven_speaker_still_plays_the_whole_clip(random):
    room = Room.draw(random)
    (play,) = find_plays([room.record(np.clip(SPLASH, -0.1, 0.1), 0.5, 30, random)], room.rate, [CLIP])
    assert play.complete


@pytest.mark.parametrize(("cut", "end"), [(1e9, 10.5), (8.7, 9.2)])
def test_a_long_clip_is_followed_though_the_clocks_drift(cut, end, random):
    room, launch = replace(Room.draw(random), stretch=1.0003), proof.own_clip("launch", 10_000)
    (play,) = find_plays([room.record(launch, 0.5, 20, random, cut)], room.rate, [Clip(launch, RATE)])
    assert (play.start, play.complete) == (pytest.approx(0.5, abs=0.002), cut > 10)
    assert play.end == pytest.approx(end, abs=0.02)


@pytest.mark.parametrize("stretch", [0.99, 0.998, 1.0053, 1.01])
@pytest.mark.parametrize(("name", "length"), [("splash", 900), ("sinking", 2500), ("sweep", 1000)])
def test_a_clip_is_whole_though_the_units_clock_is_off(name, length, stretch, random):
    room, sound = replace(Room.draw(random), stretch=stretch), proof.own_clip(name, length)
    clip = Clip(sound, RATE)
    (whole,) = find_plays([room.record(sound, 0.5, 20, random)], room.rate, [clip])
    (cut,) = find_plays([room.record(sound, 0.5, 20, random, 0.6)], room.rate, [clip])
    assert (whole.start, whole.complete) == (pytest.approx(0.5, abs=0.003), True)
    assert (cut.end, cut.complete) == (pytest.approx(1.1, abs=0.05), False)


def test_a_cut_chirp_is_not_put_down_to_the_speaker(random):
    chirp = signal.chirp(np.arange(RATE) / RATE, 500, 1, 3000)
    recording = noisy(np.r_[silence(0.5), chirp[: RATE * 6 // 10], silence(1)], random)
    assert outline(recording, Clip(chirp, RATE)) == [(0.5, 1.1, False)]


def test_a_clip_with_an_echo_of_its_own_is_found_once(random):
    echoing = np.r_[SPLASH, silence(0.13)] + 0.7 * np.r_[silence(0.13), SPLASH]
    recording = noisy(np.r_[silence(0.5), echoing, silence(0.5)], random)
    assert outline(recording, Clip(echoing, RATE)) == [(0.5, 1.5, True)]


@pytest.mark.parametrize(
    "recording",
    [
        silence(2),
        silence(2) + 0.3,
        np.r_[silence(1), 1, silence(1)],
        np.sin(2 * np.pi * 1000 * np.arange(2 * RATE) / RATE),
        np.r_[silence(1), SPLASH[::-1], silence(1)],
        np.array([0.5]),
    ],
    ids=["silence", "offset", "click", "tone", "backwards", "one sample"],
)
def test_nothing_is_found_in(recording):
    assert outline(recording) == []
