"""Clean-ups that run however the program is told to stop.

By default SIGTERM and SIGHUP end Python with no `finally`, and a second Ctrl-C cuts a `finally` short.
"""

import signal
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Interrupted(KeyboardInterrupt):
    """A signal told the program to stop. Like Ctrl-C, it passes `except Exception` and ends a pytest run."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.signal = signal.Signals(number)

    def __str__(self) -> str:
        return f"stopped by {self.signal.name}"


class _Guard:
    """The handler of the stop signals for as long as any `always` block is open in the main thread."""

    def __init__(self) -> None:
        self.blocks: set[object] = set()
        self.cleaning_up: set[object] = set()
        self._replaced: dict[int, Any] = {}
        self._held: int | None = None
        # Weak, so that a program that swallowed one stop and carried on can be stopped again.
        self._under_way: weakref.WeakSet[Interrupted] = weakref.WeakSet()

    def enter(self, block: object) -> None:
        if not self.blocks:
            self._held = None
            self._under_way.clear()
        self.blocks.add(block)
        for number in _STOP_SIGNALS:
            # What is ignored stays ignored, as under nohup. None is a handler that Python could not put back.
            if number not in self._replaced and (handler := signal.getsignal(number)) not in (signal.SIG_IGN, None):
                self._replaced[number] = handler
                signal.signal(number, self._handle)

    def leave(self, block: object) -> None:
        self.blocks.discard(block)
        while self._replaced and not self.blocks and _in_main_thread():
            signal.signal(*self._replaced.popitem())
        self.cleaning_up.discard(block)

    def raise_held(self) -> None:
        if self._held is not None and not self.cleaning_up:
            number, self._held = self._held, None
            raise self._stop(number)

    def _handle(self, number: int, _frame: FrameType | None) -> None:
        if self._under_way:
            return
        if not self.cleaning_up:
            raise self._stop(number)
        self._held = self._held or number

    def _stop(self, number: int) -> Interrupted:
        stop = Interrupted(number)
        self._under_way.add(stop)
        return stop


_guard = _Guard()


def _in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


@contextmanager
def always(clean_up: Callable[[], object]) -> Iterator[None]:
    """Call `clean_up` on every way out of the block, and let no signal cut it short.

    In the block, Ctrl-C, SIGTERM and SIGHUP raise `Interrupted`, once. One that comes during the clean-up is raised
    after it. Blocks nest, and the innermost cleans up first: `with always(record), always(power_off):`.

    Python gives signals only to the main thread, so in any other this is a plain `finally`.
    """
    guard = _guard if _in_main_thread() else None
    block = object()
    try:
        try:
            if guard:
                guard.enter(block)
            yield
        finally:
            # A signal can still land on this line, but no second one can land on the outer `finally`.
            if guard:
                guard.cleaning_up.add(block)
    finally:
        try:
            clean_up()
        finally:
            if guard:
                guard.leave(block)
        if guard:
            guard.raise_held()
