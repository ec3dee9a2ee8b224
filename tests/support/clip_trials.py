"""Plays clips through random speakers and rooms, and counts how often the finder is right."""

import csv
from collections import Counter
from pathlib import Path

import numpy as np
from scipy import signal

from rig.core.errors import InputError
from rig.files import wav
from rig.sensors.audio import clips as own
from rig.sensors.audio.analysis import SWEEP_BEFORE, Clip, Sweep, find_plays, measure_sweep
from tests.support.rooms import RATE, Room, Samples

SHARES = {"start": 0.98, "whole": 1, "cut": 0.9, "absent": 1}  # of the trials, that must come out right
OWN_CLIPS = {"launch": 2000, "splash": 900, "explosion": 1500, "sinking": 2500}


def load(folder: Path | None) -> dict[str, Samples]:
    if folder is None:
        return {name: own_clip(name, length) for name, length in OWN_CLIPS.items()}
    return {
        path.name: signal.resample_poly(np.vstack([*wav.read_blocks(path)]).mean(1), RATE, wav.read_format(path).rate)
        for path in sorted(folder.glob("*.wav"))
    }


def own_clip(name: str, length: int) -> Samples:
    return signal.resample_poly(own.synthesise(name, length), RATE, own.RATE)


def is_bass(samples: Samples) -> bool:
    """Whether under 1% of it is in a small speaker's band."""
    band = signal.sosfilt(signal.butter(4, (400, 5000), "bandpass", fs=RATE, output="sos"), samples)
    return bool(np.sum(band**2) < 0.01 * np.sum(samples**2))


def calibrated(room: Room, random: np.random.Generator) -> Sweep | None:
    return measure_sweep(room.record(own_clip("sweep", 1000), SWEEP_BEFORE / 1000, 35, random), room.rate)


def trial(name: str, sounds: dict[str, Samples], random: np.random.Generator, errors: list[float]) -> dict[str, bool]:
    room, start, samples = Room.draw(random), random.uniform(0.1, 1), sounds[name]
    clip = Clip(samples, RATE, calibrated(room, random) if is_bass(samples) else None)

    def plays(recording: Samples) -> list:
        return find_plays([recording], room.rate, [clip])

    noisy, clean = (plays(room.record(samples, start, snr, random)) for snr in (10, 40))
    errors += [abs(play.start - start) for play in noisy]
    # A cut falls anywhere from 50 ms into the sound until 98% of what the speaker gives of it has been played.
    energy = np.cumsum(signal.fftconvolve(samples, room.impulse[: RATE // 500]) ** 2)
    first, last = np.searchsorted(energy, energy[-1] * np.array([0.01, 0.98])) / RATE
    cut = random.uniform(first + 0.05, max(min(last, clip.seconds - 0.05), first + 0.05))
    short = plays(room.record(samples, start, 20, random, cut))
    others = [sounds[other] for other in sounds if other != name]
    wrong = plays(room.noise(3 * room.rate, random))
    if others:
        wrong += plays(room.record(others[random.integers(len(others))], start, random.uniform(10, 40), random))
    return {
        "start": len(noisy) == 1 and abs(noisy[0].start - start) <= 0.003,
        "whole": all(play.complete and not play.covered for play in noisy + clean),
        "cut": len(short) == 1 and short[0].complete is False and abs(short[0].end - start - cut) <= 0.05,
        "absent": not wrong,
    }


def prove_clips(sounds: dict[str, Samples], trials: int, seed: int) -> bool:
    print(f"right, of {trials:<14}", *(f"{claim:>7}" for claim in SHARES), " worst start")
    held = bool(sounds) and trials > 0
    for number, name in enumerate(sounds):
        random, right, errors = np.random.default_rng([seed, number]), Counter(), []
        for _ in range(trials):
            right.update(claim for claim, ok in trial(name, sounds, random, errors).items() if ok)
        bass = is_bass(sounds[name])
        claims = [claim for claim in SHARES if not (bass and claim == "cut")]
        held &= all(right[claim] >= SHARES[claim] * trials for claim in claims)
        note = "  (bass: calibrated, and no claim for cuts)" if bass else ""
        print(f"{name:24}", *(f"{right[c]:7}" for c in SHARES), f"{1000 * max(errors, default=np.nan):8.2f} ms{note}")
    return held


def prove_files(folder: Path) -> bool:
    """`expected.csv` has the columns file, rate, channels, frames, peak and rms."""
    outcomes = Counter()
    for row in csv.DictReader((folder / "expected.csv").read_text().splitlines()):
        path = folder / row["file"]
        try:
            found, samples = wav.read_format(path), np.vstack([*wav.read_blocks(path)])
        except InputError as error:
            print(error)
            header = path.read_bytes()[:36]
            wide = header[20:22] == b"\1\0" and header[34] > 32  # integer samples of over 32 bits
            outcomes["refused" if wide else "wrong"] += 1
            continue
        read = [*found, np.abs(samples).max(), np.sqrt(np.mean(samples**2))]
        expected = [float(row[key] or "nan") for key in ("rate", "channels", "frames", "peak", "rms")]
        right = all(np.isnan(b) or abs(a - b) < 1e-6 for a, b in zip(read, expected, strict=True))
        outcomes["right" if right else "wrong"] += 1
        if not right:
            print(f"{path.name}: read {read}, expected {expected}")
    print("sound files:", dict(outcomes))
    return bool(outcomes["right"]) and not outcomes["wrong"]
