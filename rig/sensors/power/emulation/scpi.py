"""The instrument's side of SCPI: headers in long or short form, joined commands, and the error queue."""

import re
from collections import deque
from collections.abc import Callable, Mapping
from functools import cache

from rig.files.words import finite_number

Handler = Callable[..., str | None]

_QUEUE_LENGTH = 20
_ERRORS = {
    0: "No error",
    -104: "Data type error",
    -109: "Missing parameter",
    -113: "Undefined header",
    -222: "Data out of range",
    -224: "Illegal parameter value",
    -300: "Device-specific error",
    -350: "Queue overflow",
}


class ScpiError(Exception):
    def __init__(self, code: int) -> None:
        self.code = code


def number(text: str, lowest: float, highest: float) -> float:
    if (value := finite_number(text)) is None:
        raise ScpiError(-104 if text else -109)
    if not lowest <= value <= highest:
        raise ScpiError(-222)
    return value


@cache
def _pattern(header: str) -> re.Pattern[str]:
    """From a header as the guides print it: capitals are the short form, [] is optional, and # is a digit."""
    pattern = re.sub(r"[a-z]+", lambda tail: f"[{tail[0].upper()}]", header)
    symbols = {"[": "(?:", "]": ")?", "?": r"\?", "*": r"\*", "#": "([0-9]?)"}
    return re.compile("".join(symbols.get(char, char) for char in pattern))


class Interpreter:
    """A handler is given its header's digits and then the parameters, all as text. It returns the reply, if any."""

    def __init__(self, handlers: Mapping[str, Handler], *, joins_commands: bool) -> None:
        self._errors: deque[str] = deque()
        self._joins_commands = joins_commands
        common: dict[str, Handler] = {
            "*CLS": self._errors.clear,
            "*OPC?": lambda: "1",
            ":SYSTem:ERRor[:NEXT]?": lambda: self._errors.popleft() if self._errors else _entry(0),
        }
        self._handlers = [(_pattern(header), handler) for header, handler in {**common, **handlers}.items()]

    def run(self, message: str) -> str | None:
        replies, path = [], ":"
        for command in message.split(";") if self._joins_commands else [message]:
            header, _, parameters = command.strip().upper().partition(" ")
            if not header.startswith("*"):
                # With no leading colon, a header goes on from the branch of the one before it.
                header = header if header.startswith(":") else path + header
                path = header[: header.rindex(":") + 1]
            try:
                reply = self._call(header, [each.strip() for each in parameters.split(",")] if parameters else [])
            except ScpiError as error:
                self._queue(_entry(error.code))
            except Exception as error:  # Such as a load that raises. The driver shows it, and the server lives on.
                self._queue(_entry(-300, f";{error!a}"))
            else:
                if reply is not None:
                    replies.append(reply)
        return ";".join(replies) if replies else None

    def _call(self, header: str, parameters: list[str]) -> str | None:
        for pattern, handler in self._handlers:
            if match := pattern.fullmatch(header):
                return handler(*match.groups(""), *parameters)
        raise ScpiError(-113)

    def _queue(self, entry: str) -> None:
        if len(self._errors) < _QUEUE_LENGTH:
            self._errors.append(entry)
        else:
            self._errors[-1] = _entry(-350)


def _entry(code: int, detail: str = "") -> str:
    return f'{code:+d},"{_ERRORS[code]}{detail}"'
