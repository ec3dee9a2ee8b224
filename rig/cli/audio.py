"""`rig audio`: find a clip in a recording."""

import argparse
import json
import sys
from pathlib import Path

from rig.core.errors import BenchError, ExitStatus, InputError, require_extra
from rig.files import wav

_SWEEP = "sweep"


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
    from rig.sensors.audio.analysis import Sweep
    from rig.sensors.audio.report import SHORTEST_CLIP, find_in_file, sound_format

    _check_options(arguments, sound_format(arguments.recording))
    calibration = Sweep.read(arguments.calibration) if arguments.calibration else None
    channel = arguments.channel - 1 if arguments.channel else None
    report = find_in_file(arguments.recording, arguments.clip, channel, calibration)
    play, result, speaker = report.deciding, report.as_json(), None
    lines = [*map(report.sentence, report.plays)] or [f"{arguments.clip} is not in {arguments.recording}"]
    if not play and report.clip.seconds < SHORTEST_CLIP:
        print(f"rig: a clip shorter than {SHORTEST_CLIP} s may be missed", file=sys.stderr)
    if play and arguments.clip == _SWEEP:
        if play.complete:
            speaker = report.speaker(play, arguments.ordered_at, calibration, is_reference=bool(arguments.calibrate))
            lines += speaker.lines()
        else:
            report.check_gain(play)
        result["speaker"] = speaker.as_json() if speaker else {}
    if arguments.calibrate and speaker and speaker.sweep and result["complete"]:
        speaker.sweep.save(arguments.calibrate)
        lines[-1] = f"saved the calibration to {arguments.calibrate}"
    elif arguments.calibrate:
        lines.append("no calibration was saved")
    if arguments.plot:
        from rig.sensors.audio.plot import draw

        draw(arguments.plot, report, Path(arguments.clip).name)
    print(json.dumps({"format": 1, **result}) if arguments.json else "\n".join(lines))
    if play and play.covered and not (speaker and speaker.faults):
        raise BenchError("the clip's end could not be heard; move the microphone closer, or quieten the room")
    return ExitStatus.PASSED if result["complete"] and not (speaker and speaker.faults) else ExitStatus.FAILED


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
