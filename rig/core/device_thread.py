"""A deadline of our own on calls into a library or a driver, whose own timeouts cannot be trusted."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")
_Jobs = SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]


class DeviceThread:
    """Runs calls one at a time, all in one thread, as many vendors' libraries need.

    A call that overruns cannot be stopped. It is left behind with its thread, and the next call gets a new one.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._lock = threading.RLock()
        self._jobs: _Jobs | None = None

    def call(self, job: Callable[[], T], timeout: float, if_late: Callable[[], object] | None = None) -> T:
        """Raises `TimeoutError` after `timeout` seconds. `if_late` runs if the job ends after it was given up."""
        outcome: Future[T] = Future()
        with self._lock:
            if self._jobs is None:
                self._jobs = SimpleQueue()
                threading.Thread(target=_work, args=(self._jobs,), name=self._name, daemon=True).start()
            try:
                self._jobs.put((job, outcome))
                outcome.exception(timeout)
            except BaseException:  # Ctrl-C too
                if if_late:
                    self._jobs.put((if_late, Future()))
                self.close()
                raise
        return outcome.result()

    def close(self) -> None:
        with self._lock:
            if self._jobs is not None:
                self._jobs.put(None)
            self._jobs = None


def _work(jobs: _Jobs) -> None:
    for job, outcome in iter(jobs.get, None):
        try:
            outcome.set_result(job())
        except BaseException as error:
            outcome.set_exception(error)
