"""A microphone on a sound card, through sounddevice. It needs the extra `audio`."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from rig.core.errors import BenchError, InputError, require_extra

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_BLOCKS_A_SECOND = 50
_MARGIN = 100  # ms of blocks on each side of a stretch that help to place it in time
_SLIP = 30  # ms by which the count of samples may fall behind the clock before some must have been lost


class _Block(NamedTuple):
    time: float  # of its first sample. A slow callback makes this late, and never early.
    samples: NDArray[np.float32]
    follows_loss: bool


class SoundCardMicrophone:
    """Records from the moment that it is made, and keeps the last `keep` seconds.

    `clock` gives the bench's time in ms, and is called from another thread. `device` is PortAudio's number for the
    input, or a part of its name. `channel` counts from 1. After `patience` seconds with no samples the device is gone.
    """

    def __init__(
        self,
        clock: Callable[[], float],
        device: int | str | None = None,
        *,
        rate: int = 48_000,
        channel: int = 1,
        keep: int = 120,
        patience: float = 2,
    ) -> None:
        if channel < 1 or rate < 16_000:
            raise InputError("a microphone's channel counts from 1, and its rate is at least 16000")
        self.rate = rate
        self._clock, self._channel, self._patience = clock, channel, patience
        self._name = "the default microphone" if device is None else f'the microphone "{device}"'
        self._blocks: deque[_Block] = deque(maxlen=keep * _BLOCKS_A_SECOND)
        self._arrival = threading.Condition()
        self._stopped = False
        try:
            sounddevice = require_extra("sounddevice", "audio")
        except OSError as error:
            raise BenchError(f"{error}; on Debian or Ubuntu, run: sudo apt install libportaudio2") from error
        self._stream: Any = None
        try:
            self._stream = sounddevice.InputStream(
                device=device,
                samplerate=rate,
                channels=channel,
                dtype="float32",
                blocksize=rate // _BLOCKS_A_SECOND,
                callback=self._receive,
                finished_callback=self._finish,
            )
            self._stream.start()
        except (sounddevice.PortAudioError, ValueError) as error:
            self.close()
            raise BenchError(f"cannot open {self._name} ({error}); list them with: python -m sounddevice") from error

    def samples(self, start: int, end: int) -> NDArray[np.float64]:
        import numpy as np

        blocks = self._blocks_around(start, end)
        if any(block.follows_loss for block in blocks):
            raise BenchError(f"{self._name} overflowed and lost samples; close other programs on this computer")
        counts = np.cumsum([0] + [len(block.samples) for block in blocks])
        origins = np.array([block.time for block in blocks]) - counts[:-1] * 1000 / self.rate
        promptest = np.minimum.accumulate(origins[::-1])[::-1][: max(len(origins) - 4, 1)]
        if np.diff(promptest).max(initial=0) > _SLIP:
            raise BenchError(f"{self._name} fell behind the clock, so it lost samples; check its cable")
        first = round((start - origins.min()) * self.rate / 1000)
        last = first + round((end - start) * self.rate / 1000)
        if first < 0 or last > counts[-1]:
            raise BenchError(f"{self._name} has no recording of {start} to {end} ms")
        return np.concatenate([block.samples for block in blocks])[first:last].astype(np.float64)

    def close(self) -> None:
        if self._stream is not None:
            self._stream.close(ignore_errors=True)
        self._stream = None
        self._finish()

    def _blocks_around(self, start: int, end: int) -> list[_Block]:
        with self._arrival:
            # Blocks that were held up arrive in a burst, each stamped late. So wait for several.
            while len(self._blocks) < 5 or self._blocks[-5].time < end + _MARGIN:
                if self._stopped or not self._arrival.wait(self._patience):
                    raise BenchError(f"{self._name} has stopped sending; is it unplugged?")
            blocks = list(self._blocks)
        earlier = sum(block.time < start - _MARGIN for block in blocks)
        return blocks[max(earlier - 1, 0) : sum(block.time < end + _MARGIN for block in blocks) + 5]

    def _receive(self, samples: NDArray[np.float32], frames: int, times: Any, status: Any) -> None:
        age = times.currentTime - times.inputBufferAdcTime
        if not (times.inputBufferAdcTime and 0 < age < 1):  # Some host APIs give no times.
            age = frames / self.rate
        lost = bool(status.input_overflow or status.input_underflow)
        block = _Block(self._clock() - 1000 * age, samples[:, self._channel - 1].copy(), lost)
        with self._arrival:
            self._blocks.append(block)
            self._arrival.notify_all()

    def _finish(self) -> None:
        with self._arrival:
            self._stopped = True
            self._arrival.notify_all()
