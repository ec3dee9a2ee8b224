"""The picture that `rig audio --plot` draws: the recording's level, with each play marked on it."""

from pathlib import Path

import numpy as np

from rig.core.errors import InputError, require_extra
from rig.files import wav
from rig.sensors.audio.analysis.signals import Samples
from rig.sensors.audio.report import ClipReport

_POINTS = 2000
_LOOKS = {  # by Occurrence.complete: the label, the colour and the hatching
    True: ("played whole", "#2e7d32", ""),
    False: ("played, then cut", "#b26a00", "\\\\"),
    None: ("partly recorded", "#616161", ".."),
}


def draw(file: Path, report: ClipReport, clip_name: str) -> None:
    figure = require_extra("matplotlib.figure", "audio").Figure(figsize=(10, 4), layout="constrained")
    axes = figure.subplots()
    found = report.format
    axes.plot(*_levels(report.path, found, report.channel), color="#1a3a5c", linewidth=0.9, label="recording")
    for play in report.plays:
        label, colour, hatch = _LOOKS[play.complete]
        axes.axvspan(play.start, play.end, color=colour, alpha=0.2, hatch=hatch, label=label)
        if play.complete is False:
            end = play.start + play.clip.seconds
            axes.axvspan(play.end, end, color="#c62828", alpha=0.2, hatch="xx", label="missing")
    axes.set(xlabel="seconds", ylabel="level (dBFS)", xlim=(0, found.seconds))
    outcome = report.sentence(report.deciding) if report.deciding else "not found"
    axes.set_title(f"{clip_name} in {report.path.name}\n{outcome}", loc="left", parse_math=False)
    handles, labels = axes.get_legend_handles_labels()
    legend = dict(zip(labels, handles, strict=True))
    figure.legend(legend.values(), legend.keys(), loc="outside lower center", ncols=len(legend), frameon=False)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(file, dpi=120)
    except OSError as error:
        raise InputError(error.strerror or str(error), file) from error


def _levels(recording: Path, found: wav.Format, channel: int) -> tuple[Samples, Samples]:
    step = max(found.frames // _POINTS, found.rate // 200)
    size = found.frames // step + 1
    energy, counts, done = np.zeros(size), np.zeros(size), 0
    for block in wav.read_blocks(recording):
        points = (done + np.arange(len(block))) // step
        energy += np.bincount(points, block[:, channel] ** 2, size)
        counts += np.bincount(points, minlength=size)
        done += len(block)
    filled = np.flatnonzero(counts)
    return (filled + 0.5) * step / found.rate, 10 * np.log10(energy[filled] / counts[filled] + 1e-12)
