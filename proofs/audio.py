"""Clips are found through a speaker and a room that the analysis knows nothing of, and sound files read truly.

python -m proofs.audio [--clips FOLDER] [--wav FOLDER] [--trials N]
"""

import argparse
import sys
from pathlib import Path

from tests.support.clip_trials import load, prove_clips, prove_files


def main(words: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clips", type=Path, help="a folder of WAV clips (default: the project's own)")
    parser.add_argument("--wav", type=Path, help="a folder of WAV files with an expected.csv")
    parser.add_argument("--trials", type=int, default=100, help="rooms for each clip")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args(words)
    held = prove_files(arguments.wav) if arguments.wav else True
    held &= prove_clips(load(arguments.clips), arguments.trials, arguments.seed)
    print("held" if held else "FAILED")
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
