"""Forked workers, which inherit the product and its checks instead of loading them again."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from typing import Any, NoReturn, TypeVar

from rig.core.errors import BenchError

Job = TypeVar("Job")
Answer = TypeVar("Answer")

_work: Callable[[Any], Any]


def in_parallel(
    work: Callable[[Job], Answer], draw: Callable[[], Job | None], jobs: int
) -> Iterator[tuple[Job, Answer]]:
    """Answers as they come. A job is drawn only when a worker is free, so it may depend on the answers so far."""
    others = set(multiprocessing.active_children())
    running: dict[Future[Answer], Job] = {}
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _start, (work,)) as pool:
        try:
            while True:
                while len(running) < jobs and (job := draw()) is not None:
                    running[pool.submit(_do, job)] = job
                if not running:
                    return
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    yield running.pop(future), future.result()
        except BrokenProcessPool:
            raise BenchError("a worker was ended from outside; run the same command again to resume") from None
        finally:
            if running:
                for worker in set(multiprocessing.active_children()) - others:
                    worker.terminate()


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    os.setsid()  # so that a Ctrl-C cannot reach a compiler or a unit, and be taken for the mutant's doing
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> NoReturn:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _do(job: object) -> Any:
    return _work(job)
