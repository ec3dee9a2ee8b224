"""The worker's end of its pipes to the station: a JSON object a line. rig.factory.worker.process lists the messages."""

import json
import os
import queue
import select
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rig.core.children import take_standard_input
from rig.factory.messages import Message
from rig.files.typed import quick_json

_MOMENT_S, _GRACE_S = 2, 30


class Pipe:
    """It takes over standard input and output, so that a step's `print` cannot be taken for a result."""

    def __init__(self) -> None:
        self._input, self._output = os.fdopen(take_standard_input(), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        self._answers: queue.SimpleQueue[bool] = queue.SimpleQueue()

    def send(self, kind: str, **content: object) -> None:
        self.queue(kind, **content)
        self.flush()

    def queue(self, kind: str, **content: object) -> None:
        """It goes with the next message, which saves waking the station twice."""
        message = {"kind": kind, **content}
        with suppress(OSError):  # the station has died, and the unit must still be switched off
            self._output.write((quick_json(message) or json.dumps(message).encode()) + b"\n")

    def flush(self) -> None:
        with suppress(OSError):
            self._output.flush()

    def receive(self, *kinds: str) -> dict[str, Any] | None:
        """The next message of these kinds, or None once the station has gone. Others were for an earlier unit."""
        for line in self._input:
            if line.endswith(b"\n") and (message := json.loads(line))["kind"] in kinds:
                return dict(message)
        return None

    def has_input(self, within_s: float = 0) -> bool:
        return bool(select.select([self._input], [], [], within_s)[0])

    def listen(self, overdue: Callable[[], object]) -> None:
        """From now on, a `stop` or the station's death interrupts the main thread as Ctrl-C does.

        `overdue` is called if the process is still there a moment later, and again before it is ended.
        """
        threading.Thread(target=self._listen, args=(overdue,), daemon=True).start()

    def tell(self, text: str, keys: list[str], question: bool) -> bool:
        made_of = [text.kind, text.values] if isinstance(text, Message) else []
        self.send("prompt", text=text, keys=keys, question=question, made_of=made_of)
        while question:
            with suppress(queue.Empty):  # on Windows, no signal ends an endless wait
                return self._answers.get(timeout=0.5)
        return False

    def _listen(self, overdue: Callable[[], object]) -> None:
        while (message := self.receive("answer", "stop")) and message["kind"] == "answer":
            self._answers.put(message["yes"])
        if hasattr(signal, "pthread_kill"):
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        else:
            signal.raise_signal(signal.SIGINT)
        try:
            for seconds in (_MOMENT_S, _GRACE_S):
                time.sleep(seconds)
                overdue()
        finally:
            os._exit(3)
