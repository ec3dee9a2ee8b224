"""How fast a clip is found in a long recording, and whether memory grows with its length."""

import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import soundfile
from scipy import signal

from rig.files import wav
from rig.sensors.audio import clips
from rig.sensors.audio.analysis import SWEEP_AFTER, SWEEP_BEFORE, Clip, find_plays, measure_sweep
from rig.sensors.audio.emulation import EmulatedMicrophone

RATE = 48_000
SPEED = 30
GROWTH = 1.2
LONG = 600  # seconds


def write_recording(path: Path, seconds: int) -> None:
    """An explosion every ten seconds, from a unit whose clock is 0.8% fast."""
    microphone = EmulatedMicrophone(pace=1.008)
    with soundfile.SoundFile(path, "w", RATE, 1) as file:
        for start in range(0, 1000 * seconds, 10_000):
            microphone.play(start + 3000, "explosion", 1500, volume=5)
            file.write(signal.resample_poly(microphone.samples(start, start + 10_000), RATE, microphone.rate))


def search(path: Path, clip: Clip) -> None:
    plays = find_plays((block[:, 0] for block in wav.read_blocks(path)), RATE, [clip])
    assert [play.complete for play in plays] == [True] * round(wav.read_format(path).seconds / 10)


def peak_megabytes(path: Path, clip: Clip) -> float:
    tracemalloc.start()
    search(path, clip)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def sweep_unit(seed: int) -> None:
    microphone = EmulatedMicrophone(seed)
    microphone.play(0, "sweep", 1000, volume=5)
    assert measure_sweep(microphone.samples(-SWEEP_BEFORE, SWEEP_AFTER), microphone.rate)


def cpu_seconds(work) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def main() -> int:
    samples = signal.resample_poly(clips.synthesise("explosion", 1500), RATE, clips.RATE)
    clip = Clip(samples, RATE)
    with tempfile.TemporaryDirectory() as folder:
        short, long = Path(folder, "short.wav"), Path(folder, "long.wav")
        write_recording(short, 60)
        write_recording(long, LONG)
        ours = cpu_seconds(lambda: search(long, clip))
        peer = cpu_seconds(lambda: np.argmax(signal.oaconvolve(soundfile.read(long)[0], samples[::-1])))
        small, large = peak_megabytes(short, clip), peak_megabytes(long, clip)
    print(f"search: {LONG / ours:.0f}× real time (target {SPEED}×); {ours / peer:.1f}× the CPU of a bare correlation")
    print(f"memory: {small:.0f} MB for 1 minute, {large:.0f} MB for 10 (target: at most {GROWTH}× as much)")
    print(f"emulate and measure a sweep: {10 * cpu_seconds(lambda: [sweep_unit(n) for n in range(100)]):.0f} ms")
    return 0 if LONG / ours >= SPEED and large <= GROWTH * small else 1


if __name__ == "__main__":
    sys.exit(main())
