"""An evidence file: a zip of PNG frames and WAV recordings, which any viewer opens, and an index of what they are."""

import io
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from rig.core.errors import InputError, require_extra
from rig.core.events import Light, Lit
from rig.factory.evidence.folder import MEGABYTE, PHOTO
from rig.factory.records.results import Outcome
from rig.sensors.camera.interface import Card, Panel, ScreenPattern
from rig.sensors.captures import Captures, SweepTakes

FORMAT = 1
_INDEX = "evidence.json"
_MOST_ENTRY, _MOST_UNPACKED = 250 * MEGABYTE, 4000 * MEGABYTE
_MOST_INDEX = 4 * MEGABYTE
_LONGEST_SOUND = 30  # seconds
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, RuntimeError, OverflowError)

_Byte = Annotated[int, Meta(ge=0, le=255)]
_Milliseconds = Annotated[int, Meta(ge=0, le=10_000)]


class StepResult(Struct):
    name: str
    outcome: Outcome
    reasons: list[str] = []


class Heading(Struct):
    """Whose test it was, by what limits it was judged, and how each planned step ended."""

    record: str
    serial: str
    product: str
    variant: str
    limits: dict[str, tuple[float | None, float | None]]
    steps: list[StepResult]
    trouble: str = ""


@dataclass
class Evidence:
    heading: Heading
    captures: Captures


class _Shot(Struct):
    file: str
    colour: tuple[_Byte, _Byte, _Byte]
    lights: list[_Byte]
    screen: ScreenPattern


class _FilmIndex(Struct):
    panel: tuple[_Byte, _Byte, _Byte, _Byte]
    gamma: Annotated[float, Meta(ge=1, le=3)]
    shots: list[_Shot]


class _Take(Struct):
    file: str
    signature: tuple[_Milliseconds, _Milliseconds]
    doubt: _Milliseconds


class _SweepIndex(Struct):
    calibration: str
    takes: list[_Take]


class _Version(Struct):
    format: int


class _Index(_Version):
    test: Heading
    films: list[_FilmIndex]
    sweeps: list[_SweepIndex]


def pack(evidence: Evidence) -> bytes:
    content, captures = io.BytesIO(), evidence.captures
    with zipfile.ZipFile(content, "w") as archive:
        index = _Index(FORMAT, evidence.heading, _pack_films(archive, captures), _pack_sweeps(archive, captures))
        archive.writestr(_INDEX, msgspec.json.encode(index), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def read_evidence(path: Path) -> Evidence:
    try:
        with zipfile.ZipFile(path) as archive:
            index = _read_index(archive)
            sizes = [archive.getinfo(shot.file).file_size for film in index.films for shot in film.shots]
            sizes += [archive.getinfo(take.file).file_size for sweep in index.sweeps for take in sweep.takes]
            sizes += [archive.getinfo(sweep.calibration).file_size for sweep in index.sweeps]
            if max(sizes, default=0) > _MOST_ENTRY or sum(sizes) > _MOST_UNPACKED:
                raise InputError(f"it unpacks to more than {_MOST_ENTRY // MEGABYTE} MB a part, or too much in all")
            captures = Captures()
            _read_films(archive, index, captures)
            _read_sweeps(archive, index, captures)
            return Evidence(index.test, captures)
    except InputError as error:
        raise InputError(error.cause, path) from None
    except (*_DAMAGE, ValueError) as error:
        raise InputError(f"this evidence is cut short or damaged, or is not evidence ({error})", path) from None
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror or error}", path) from None


def _read_index(archive: zipfile.ZipFile) -> _Index:
    if _INDEX not in archive.namelist() or archive.getinfo(_INDEX).file_size > _MOST_INDEX:
        raise InputError(f"this is a zip file, but not the rig's evidence, which has an {_INDEX}")
    text = archive.read(_INDEX)
    try:
        if (version := msgspec.json.decode(text, type=_Version).format) != FORMAT:
            raise InputError(f"this evidence is of format {version}, and this rig reads {FORMAT}; update the rig")
        return msgspec.json.decode(text, type=_Index)
    except msgspec.DecodeError as error:
        raise InputError(f"its {_INDEX} is not the rig's: {error}") from None


def _pack_films(archive: zipfile.ZipFile, captures: Captures) -> list[_FilmIndex]:
    indexes = []
    for number, film in enumerate(captures.films, 1):
        from rig.sensors.camera.film import packed
        from rig.sensors.camera.photo import photograph

        shots, panel = [], film.panel
        for count, ((lit, screen), picture) in enumerate(film.shots, 1):
            archive.writestr(name := f"camera-{number}/{count:03}.png", packed(picture))
            shots.append(_Shot(name, (lit.light.red, lit.light.green, lit.light.blue), list(lit.numbers), screen))
        shape = (panel.rows, panel.columns, panel.screen_lines, panel.screen_characters)
        indexes.append(_FilmIndex(shape, film.gamma, shots))
        if film is captures.films[-1] and film.shots:
            archive.writestr(PHOTO, photograph(film))
    return indexes


def _read_films(archive: zipfile.ZipFile, index: _Index, captures: Captures) -> None:
    for each in index.films:
        from rig.sensors.camera.film import Film

        captures.films.append(film := Film(Panel(*each.panel), each.gamma))
        for shot in each.shots:
            film.shots.append(
                (Card(Lit(Light(*shot.colour), bytes(shot.lights)), shot.screen), archive.read(shot.file))
            )


def _pack_sweeps(archive: zipfile.ZipFile, captures: Captures) -> list[_SweepIndex]:
    indexes = []
    for number, sweep in enumerate(captures.sweeps, 1):
        archive.writestr(calibration := f"microphone-{number}/calibration.json", sweep.calibration.to_json())
        takes = []
        for count, (samples, rate, signature, doubt) in enumerate(sweep.recordings, 1):
            sound = io.BytesIO()
            require_extra("soundfile", "audio").write(sound, samples, rate, "FLOAT", format="WAV")
            archive.writestr(name := f"microphone-{number}/{count}.wav", sound.getvalue())
            takes.append(_Take(name, signature, doubt))
        indexes.append(_SweepIndex(calibration, takes))
    return indexes


def _read_sweeps(archive: zipfile.ZipFile, index: _Index, captures: Captures) -> None:
    for each in index.sweeps:
        soundfile, numpy = require_extra("soundfile", "audio"), require_extra("numpy", "audio")
        from rig.sensors.audio.analysis import Sweep
        from rig.sensors.audio.interface import Signature
        from rig.sensors.audio.signed_sweep import SweepRecording

        captures.sweeps.append(sweep := SweepTakes(Sweep.from_json(archive.read(each.calibration), each.calibration)))
        for take in each.takes:
            with soundfile.SoundFile(io.BytesIO(archive.read(take.file))) as sound:
                usual = sound.channels == 1 and 8000 <= sound.samplerate <= 384_000
                if not usual or not 1 <= sound.frames / sound.samplerate <= _LONGEST_SOUND:
                    raise InputError(f"{take.file} is not a recording of a sweep")
                if not numpy.isfinite(samples := sound.read()).all():
                    raise InputError(f"{take.file} has samples that are not numbers")
                sweep.recordings.append(
                    SweepRecording(samples, sound.samplerate, Signature(*take.signature), take.doubt)
                )
