"""Asking the plant's system whether a unit may be tested: over HTTP, or by running a hook. Both speak the same JSON."""

import json
import threading
from concurrent.futures import Future
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from rig.core.errors import BenchError, require_extra
from rig.factory.records.record import Setup
from rig.factory.station.programs import LONGEST_ANSWER, Program
from rig.files.words import printable
from rig.files.yaml import Node

FORMAT = 1
_LONGEST_WAIT_S = 8  # the page gives up on a scan soon after
_LONGEST_REASON = 300


@dataclass(frozen=True)
class Gate:
    """`asked` is a URL or a program. If it is `optional`, a unit is tested although the gate is down."""

    asked: str | Program
    timeout_s: float = 3
    optional: bool = False

    @classmethod
    def read(cls, node: Node, folder: Path) -> Self:
        found = node.fields(optional=("url", "command", "timeout", "when_down")) if node.is_mapping else {"url": node}
        if ("url" in found) == ("command" in found):
            raise node.error('give the gate either a "url" or a "command"')
        timeout_s = found["timeout"].duration() / 1000 if "timeout" in found else cls.timeout_s
        if not 0 < timeout_s <= _LONGEST_WAIT_S:
            raise found["timeout"].error(f"the operator is waiting, so it is above 0 and at most {_LONGEST_WAIT_S} s")
        return cls(
            asked=found["url"].parse(_checked) if "url" in found else Program.read(found["command"], folder),
            timeout_s=timeout_s,
            optional="when_down" in found and found["when_down"].choice(("refuse", "test")) == "test",
        )

    def objection(self, setup: Setup, verdicts: int) -> str | None:
        """Why the unit may not be tested, or None if it may. A gate that says neither is down: a BenchError."""
        question = json.dumps({"format": FORMAT, **asdict(setup), "verdicts": verdicts}).encode()
        if isinstance(self.asked, Program):
            return _objection(self.asked.run(question, self.timeout_s))
        # The client's own timeout starts afresh with each byte, and does not cover looking up the name.
        answer: Future[bytes] = Future()
        threading.Thread(target=self._post, args=(self.asked, question, answer), name="gate", daemon=True).start()
        try:
            return _objection(answer.result(self.timeout_s))
        except TimeoutError:
            raise BenchError(f"no answer within {self.timeout_s:g} s") from None

    def _post(self, url: str, question: bytes, answer: Future[bytes]) -> None:
        import httpx

        from rig.web.client import web_client

        body, headers = b"", {"Content-Type": "application/json"}
        try:
            with (
                web_client(self.timeout_s + 1) as web,
                web.stream("POST", url, content=question, headers=headers) as got,
            ):
                for chunk in got.iter_bytes():
                    if len(body := body + chunk) > LONGEST_ANSWER:
                        break
        except (httpx.HTTPError, OSError, UnicodeError) as error:
            answer.set_exception(BenchError(str(error) or type(error).__name__))
            return
        if got.is_success or (got.is_client_error and _parsed(body).get("allow") is False):
            answer.set_result(body)
        else:
            answer.set_exception(BenchError(f"it answered {got.status_code}"))


def _checked(url: str) -> str:
    require_extra("httpx", "factory")
    from rig.web.client import web_address, web_client

    web_address(url, "a gate")
    web_client(1).close()  # the first is slow to make, which no scan should wait for
    return url


def _objection(answer: bytes) -> str | None:
    said = _parsed(answer)
    if not isinstance(said.get("allow"), bool):
        raise BenchError('its answer is not JSON with "allow": true or false')
    reason = " ".join(str(said.get("reason") or "no reason was given").split())
    return None if said["allow"] else printable(reason[:_LONGEST_REASON])


def _parsed(answer: bytes) -> dict[str, object]:
    try:
        said = json.loads(answer)
    except (ValueError, RecursionError):
        return {}
    return said if isinstance(said, dict) else {}
