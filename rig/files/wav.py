"""Sound files. The length of plain PCM needs only the standard library; all else needs the extra `audio`."""

from __future__ import annotations

import os
import wave
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

from rig.core.errors import InputError, require_extra

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FilePath = str | os.PathLike[str]
_MOST_CHANNELS = 64
_HIGHEST_RATE = 768_000


class Format(NamedTuple):
    rate: int
    channels: int
    frames: int

    @property
    def seconds(self) -> float:
        return self.frames / self.rate


def clip_length(path: FilePath) -> int:
    """How long the file plays, in milliseconds. It is at least 1."""
    return max(1, round(1000 * (_plain_format(path) or read_format(path)).seconds))


def read_format(path: FilePath) -> Format:
    with _decoder(path) as sound:
        return _checked(Format(sound.samplerate, sound.channels, sound.frames), path)


def read_blocks(path: FilePath, start: int = 0, stop: int | None = None) -> Iterator[NDArray[np.float64]]:
    """The frames from `start` to `stop`, in blocks of one row a frame and one column a channel. Full scale is 1."""
    with _decoder(path) as sound:
        frames = _checked(Format(sound.samplerate, sound.channels, sound.frames), path).frames
        left = (frames if stop is None else min(stop, frames)) - start
        if start and left > 0:
            _skip(sound, start)
        while left > 0 and len(block := sound.read(min(left, 1 << 16), dtype="float64", always_2d=True)):
            if not abs(block).max() < 1e12:
                raise InputError("it holds samples that are infinite or not a number", path)
            left -= len(block)
            yield block


def _skip(sound: Any, frames: int) -> None:
    if sound.seekable():
        sound.seek(frames)
        return
    while frames > 0 and (skipped := len(sound.read(min(frames, 1 << 16)))):
        frames -= skipped


def _plain_format(path: FilePath) -> Format | None:
    with _open(path) as file:
        try:
            with wave.open(file) as sound:
                # A recorder that was stopped, or wrote to a pipe, leaves a header that promises too much.
                present = os.fstat(file.fileno()).st_size - file.tell()
                frames = min(sound.getnframes(), present // (sound.getnchannels() * sound.getsampwidth()))
                found = Format(sound.getframerate(), sound.getnchannels(), frames)
        except (wave.Error, EOFError, RuntimeError):
            file.seek(0)
            if not file.read(4).startswith((b"RIFF", b"RIFX", b"RF64", b"fLaC", b"OggS", b"FORM", b"ID3", b"\xff")):
                raise InputError("this is not a sound file; save it as WAV", path) from None
            return None
    return _checked(found, path)


def _checked(found: Format, path: FilePath) -> Format:
    if not 0 < found.rate <= _HIGHEST_RATE:
        raise InputError(f"its sample rate, {found.rate} Hz, is not from 1 to {_HIGHEST_RATE}", path)
    if found.channels > _MOST_CHANNELS:
        raise InputError(f"it has {found.channels} channels, and the most is {_MOST_CHANNELS}", path)
    if found.frames <= 0:
        raise InputError("it holds no samples", path)
    return found


def _open(path: FilePath) -> BinaryIO:
    file = Path(path)
    try:
        if file.exists() and not file.is_file():
            raise InputError("this is a folder, pipe or device, not a sound file", path)
        if not file.stat().st_size:
            raise InputError("the file is empty", path)
        return file.open("rb")
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from error


@contextmanager
def _decoder(path: FilePath) -> Iterator[Any]:
    with _open(path) as file:
        soundfile = require_extra("soundfile", "audio")
        try:
            with soundfile.SoundFile(file) as sound:
                yield sound
        except soundfile.LibsndfileError as error:
            cause = error.error_string.rstrip(".")
            raise InputError(f"cannot read it as sound ({cause}); save it as 16-bit PCM WAV", path) from error
