"""A run as it goes, on standard error: a bar on a terminal, and a line now and then in a log."""

import sys
from collections.abc import Iterable
from time import monotonic

from rig.core.results import Result
from rig.report.terminal import harmless

_MOST_SPELT_OUT = 8
_LOG_EVERY = 10  # seconds


class Progress:
    """One bug breaks many tests, so only the first failure or error of each kind is spelt out."""

    def __init__(self) -> None:
        self._bar = None
        if sys.stderr and sys.stderr.isatty():
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # Its thread would outlive the bar, and a process with threads cannot be forked.
            self._bar = tqdm(unit=" tests", leave=False, file=sys.stderr, dynamic_ncols=True)
        self._started = self._logged = monotonic()
        self._done = self._failing = 0
        self._kinds: set[object] = set()

    def show(self, results: Iterable[Result], total: int) -> None:
        for result in results:
            self._done += 1
            if result.outcome in ("failed", "error"):
                self._failing += 1
                self._spell_out(result)
        failing = f"{self._failing} failing" if self._failing else ""
        if self._bar is not None:
            self._bar.total, self._bar.n = total or None, self._done
            self._bar.set_postfix_str(failing)
        elif total and (now := monotonic()) - self._logged > _LOG_EVERY:
            self._logged = now
            done = f"{self._done} of {total} tests in {now - self._started:.0f} s"
            print(", ".join(filter(None, (done, failing))), file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _spell_out(self, result: Result) -> None:
        kind = result.broke or result.reason
        if kind not in self._kinds and len(self._kinds) < _MOST_SPELT_OUT:
            self._kinds.add(kind)
            prefix = f"ERROR in {result.title}: " if result.outcome == "error" else ""
            if self._bar is not None:
                self._bar.clear()
            print(f"{harmless(prefix + result.text)}\n", file=sys.stderr, flush=True)
