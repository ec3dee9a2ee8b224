"""`rig audio`: find a clip in a recording."""

from __future__ import annotations

import argparse
import json
import math
import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rig.core.errors import ExitStatus, InputError, require_extra
from rig.files import wav

if TYPE_CHECKING:
    from rig.sensors.audio.analysis import Clip, Occurrence, Sweep
    from rig.sensors.audio.analysis.signals import Samples

_SWEEP = "sweep"
_LONGEST_CLIP = 120  # seconds
_SHORTEST_CLIP = 0.1
_CLEAR = 25  # a score at which no other channel need be tried
_LOWEST_RATE = 1000
_LARGEST_CALIBRATION = 1 << 20  # bytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("recording", type=Path, metavar="RECORDING", help="a sound file, such as WAV or FLAC")
    add("--clip", required=True, help=f'the sound file to find, or "{_SWEEP}" to measure a speaker by the test sweep')
    add("--channel", type=int, metavar="N", help="listen to this channel, from 1 (default: one that hears it well)")
    add("--calibration", type=Path, metavar="FILE", help="use this fixture calibration, and judge a sweep against it")
    add("--calibrate", type=Path, metavar="FILE", help="save a good unit's sweep as the fixture's calibration")
    add("--ordered-at", type=float, metavar="SECONDS", help="when the sweep was ordered, so as to measure its delay")
    add("--plot", type=Path, metavar="FILE", help="draw what was found, as PNG, SVG or PDF")
    add("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> ExitStatus:
    require_extra("rig.sensors.audio.analysis", "audio")
    recording = _format(arguments.recording)
    _check_options(arguments, recording)
    calibration = _load_calibration(arguments.calibration) if arguments.calibration else None
    clip = _load_clip(arguments.clip, calibration)
    channel, plays = _search(arguments, recording, clip)

    # One play that was cut is enough to fail.
    ranked = sorted(plays, key=lambda play: {False: 0, True: 1, None: 2}[play.complete])
    result: dict[str, Any] = {"found": bool(plays), "start_s": None, "end_s": None, "complete": False}
    if plays:
        result |= _describe(ranked[0], recording)
    result |= {"channel": channel + 1, "plays": [_describe(play, recording) for play in plays]}
    lines = [_sentence(play, recording) for play in plays] or [f"{arguments.clip} is not in {arguments.recording}"]
    if not plays and clip.seconds < _SHORTEST_CLIP:
        print(f"rig: a clip shorter than {_SHORTEST_CLIP} s may be missed", file=sys.stderr)
    if arguments.clip == _SWEEP and plays:
        result["speaker"] = _speaker(arguments, recording, channel, ranked[0], calibration, lines)
    passed = result["complete"] and not result.get("speaker", {}).get("faults")

    if arguments.plot:
        from rig.cli.audio_plot import draw

        title = f"{Path(arguments.clip).name} in {arguments.recording.name}\n"
        title += _sentence(ranked[0], recording) if plays else "not found"
        draw(arguments.plot, arguments.recording, channel, plays, title)
    if arguments.calibrate and not result["complete"]:
        lines.append("no calibration was saved")
    print(json.dumps({"format": 1, **result}) if arguments.json else "\n".join(lines))
    return ExitStatus.PASSED if passed else ExitStatus.FAILED


def _check_options(arguments: argparse.Namespace, recording: wav.Format) -> None:
    if arguments.clip != _SWEEP and (arguments.calibrate or arguments.ordered_at is not None):
        raise InputError(f"--calibrate and --ordered-at need --clip {_SWEEP}")
    if arguments.calibrate and arguments.calibration:
        raise InputError("give --calibrate to save a calibration, or --calibration to use one, but not both")
    if arguments.ordered_at is not None and not 0 <= arguments.ordered_at < recording.seconds:
        raise InputError(f"--ordered-at must be within the recording, which lasts {recording.seconds:.3f} s")
    if arguments.channel is not None and not 1 <= arguments.channel <= recording.channels:
        raise InputError(f"--channel must be from 1 to {recording.channels}", arguments.recording)
    if arguments.plot and arguments.plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError("a plot's name must end in .png, .svg or .pdf", arguments.plot)
    if arguments.calibrate and arguments.calibrate.resolve() == arguments.recording.resolve():
        raise InputError("the calibration would overwrite the recording", arguments.calibrate)


def _format(path: Path) -> wav.Format:
    found = wav.read_format(path)
    if found.rate < _LOWEST_RATE:
        raise InputError(f"its sample rate, {found.rate} Hz, is too low for sound", path)
    return found


def _load_calibration(path: Path) -> Sweep:
    from rig.sensors.audio.analysis import Sweep

    try:
        with path.open("rb") as file:
            return Sweep.from_json(file.read(_LARGEST_CALIBRATION), str(path))
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from error


def _load_clip(name: str, calibration: Sweep | None) -> Clip:
    from rig.sensors.audio import clips
    from rig.sensors.audio.analysis import Clip
    from rig.sensors.audio.clip_files import read_clip

    if name == _SWEEP:
        return Clip(clips.synthesise(_SWEEP, 1000), clips.RATE)
    found = _format(Path(name))
    if found.seconds > _LONGEST_CLIP:
        raise InputError(f"a clip lasts at most {_LONGEST_CLIP} s; are the clip and the recording swapped?", name)
    return read_clip(Path(name), calibration)


def _search(arguments: argparse.Namespace, recording: wav.Format, clip: Clip) -> tuple[int, list[Occurrence]]:
    """A channel that hears the clip well, and its plays. A mix of channels could cancel, or add a false echo."""
    from rig.sensors.audio.analysis import find_plays

    heard = {}
    for channel in [arguments.channel - 1] if arguments.channel else range(recording.channels):
        blocks = (block[:, channel] for block in wav.read_blocks(arguments.recording))
        heard[channel] = find_plays(blocks, recording.rate, [clip])
        if heard[channel] and all(play.score > _CLEAR for play in heard[channel]):
            break
    return max(heard.items(), key=lambda item: sum(play.support for play in item[1]))


def _describe(play: Occurrence, recording: wav.Format) -> dict[str, Any]:
    end = min(play.end, recording.seconds) if play.complete is None else play.end
    return {
        "start_s": round(play.start, 4) + 0.0,
        "end_s": round(end, 4),
        "complete": bool(play.complete),
        "partly_recorded": play.complete is None,
        "heard_until_s": round(play.heard_until, 4),
    }


def _sentence(play: Occurrence, recording: wav.Format) -> str:
    found = f"found at {play.start:.3f} s"
    if play.complete is None:
        return f"{found}, but the recording (0 to {recording.seconds:.3f} s) holds only part of it"
    if not play.complete:
        return f"{found}, cut short at {play.end:.3f} s ({play.end - play.start:.3f} s of {play.clip.seconds:.3f} s)"
    faded = f" (too faint to follow after {play.heard_until:.3f} s)" if play.end - play.heard_until > 0.05 else ""
    return f"{found}, complete at {play.end:.3f} s{faded}"


def _speaker(
    arguments: argparse.Namespace,
    recording: wav.Format,
    channel: int,
    play: Occurrence,
    calibration: Sweep | None,
    lines: list[str],
) -> dict[str, Any]:
    """Measure the sweep, and add what was found to `lines`."""
    from rig.sensors.audio.analysis import calibrate, measure_sweep, speaker_faults
    from rig.sensors.audio.analysis.calibration import OCTAVES

    if not play.complete:
        return {}
    samples = _around_sweep(arguments.recording, recording, channel, play.start)
    if arguments.calibrate:
        sweep: Sweep | None = calibrate(samples, recording.rate)
    else:
        sweep = measure_sweep(samples, recording.rate, calibration)
    if sweep is None:
        lines.append("speaker: the sweep is too faint to measure")
        return {"faults": lines[-1:]}
    delay = None if arguments.ordered_at is None else 1000 * (play.start - arguments.ordered_at) + (sweep.delay_ms or 0)
    sweep = replace(sweep, delay_ms=delay)
    faults = list(speaker_faults(sweep, calibration).values()) if calibration else None
    response = dict(zip(OCTAVES, sweep.response_db, strict=True))
    lines += [
        f"level       {sweep.level_db:.1f} dBFS, over noise of {sweep.noise_db:.1f} dBFS",
        f"response    {', '.join(f'{gain:+.1f} dB at {octave} Hz' for octave, gain in response.items())}",
        f"distortion  {sweep.distortion:.1%}",
        f"delay       {'not measured without --ordered-at' if delay is None else f'{delay:.1f} ms'}",
        *(faults or ["speaker: within limits" if calibration else "speaker: not judged without --calibration"]),
    ]
    if arguments.calibrate:
        try:
            arguments.calibrate.parent.mkdir(parents=True, exist_ok=True)
            arguments.calibrate.write_text(sweep.to_json(), encoding="utf-8")
        except OSError as error:
            raise InputError(error.strerror or str(error), arguments.calibrate) from error
        lines[-1] = f"saved the calibration to {arguments.calibrate}"
    figures = {name: value for name, value in asdict(sweep).items() if name != "impulse"}
    return figures | {"response_db": response, "faults": faults}


def _around_sweep(path: Path, recording: wav.Format, channel: int, start: float) -> Samples:
    import numpy as np

    from rig.sensors.audio.analysis import SWEEP_AFTER, SWEEP_BEFORE

    before, after = SWEEP_BEFORE / 1000, 1.2
    first, last = round((start - before) * recording.rate), math.ceil((start + SWEEP_AFTER / 1000) * recording.rate)
    if first < 0 or start + after > recording.seconds:
        raise InputError(f"to measure a sweep, record from {before} s before its start to {after} s after", path)
    return np.concatenate([block[:, channel] for block in wav.read_blocks(path, first, last)])
