"""The bodies of replies: a unit's greeting, and its events as observations."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from rig.core.errors import BenchError
from rig.core.events import DARK, Channel, Light, Lit, Pattern, Probe, Screen, Sound, Value

_GREETING = re.compile(rb"OK ([0-9]{1,4}) ([!-~]+) ([!-~]{1,16}) ([0-9]{1,3}) ([0-9]{1,3}) ([!-~]+)")
_LOOK = re.compile(rb"([0-9A-F]{6})(?:s|([bp])([0-9]{1,9}))")
_SOUND = re.compile(rb"([!-~]+) ([0-9]{1,3})(?: (.*))?")
_PATTERNS: dict[bytes | None, Pattern] = {None: "steady", b"b": "blink", b"p": "pulse"}
_LONGEST_FRAME = 96
_NUMBERS = bytes(range(256))


class ProtocolError(BenchError):
    """A reply passed its check but breaks the protocol, so nothing that the port says can be trusted."""

    def __init__(self, cause: str, sent: bytes) -> None:
        super().__init__(f"the test port {cause}: {ascii(sent[:80])[1:]}")


class Greeting(NamedTuple):
    version: int
    product: str
    build: str
    keys: int
    lights: int
    features: frozenset[str]


def parse_version(body: bytes) -> int:
    """Every version's greeting starts with its number, whatever follows."""
    if not (match := re.match(rb"OK ([0-9]{1,4})\b", body)):
        raise ProtocolError("gave a malformed answer to HELLO", body)
    return int(match[1])


def parse_greeting(body: bytes) -> Greeting:
    if not (match := _GREETING.fullmatch(body)):
        raise ProtocolError("gave a malformed answer to HELLO", body)
    version, product, build, keys, lights, features = (field.decode() for field in match.groups())
    return Greeting(int(version), product, build, int(keys), int(lights), frozenset(features.split(",")) - {"-"})


Change = tuple[int, Channel, Value]
LinkFrame = tuple[int, bytes]


class EventReader:
    """One unit's events since `BOOT`, in its own time. It holds full frames against the changes reported before."""

    def __init__(self, lights: int) -> None:
        self._count = lights
        self._time = 0
        self._lights = [DARK] * lights
        self._unfolded: list[Lit] = []
        self._screen = Screen(())

    def read(self, events: bytes, now: int) -> tuple[list[Change], list[LinkFrame]]:
        changes: list[Change] = []
        frames: list[LinkFrame] = []
        if events[:2] != b"|@":
            raise ProtocolError("sent events with no time", events)
        for part in events[1:].split(b"|"):
            kind = part[:1]
            try:
                if kind == b"L":
                    self._unfolded.append(lit := _lit(part, self._count))
                    changes.append((self._time, "lights", lit))
                elif kind == b"@":
                    if not self._time <= (time := int(part[1:])) <= now:
                        raise ProtocolError(f"dated an event outside {self._time} to {now} ms", part)
                    self._time = time
                elif kind == b"X" and 1 < len(part) <= 2 * _LONGEST_FRAME + 1:
                    frames.append((self._time, bytes.fromhex(part[1:].decode())))
                elif kind in (b"f", b"t"):
                    self._cross_check(kind, part[1:])
                else:
                    changes.append(self._change(kind, part[1:]))
            except ValueError:
                raise ProtocolError("sent a malformed event", part) from None
        if len(self._unfolded) > 10_000:
            self._fold()
        return changes, frames

    def _change(self, kind: bytes, rest: bytes) -> Change:
        match kind:
            case b"T":
                self._screen = _screen(rest)
                return self._time, "screen", self._screen
            case b"S":
                return self._time, "sound", _sound(rest)
            case b"Q" if not rest:
                return self._time, "sound", None
            case b"!":
                raise ProtocolError("lost events, as its queue overflowed", kind)
        return self._time, "probe", _probe(kind, rest)

    def _fold(self) -> None:
        known = b""
        for light, numbers in reversed(self._unfolded):  # Only the last change of each light counts.
            for number in (fresh := numbers.translate(None, known)):
                self._lights[number] = light
            known += fresh
        self._unfolded.clear()

    def _cross_check(self, kind: bytes, rest: bytes) -> None:
        if kind == b"t":
            agrees = _screen(rest) == self._screen
        else:
            self._fold()
            light, numbers = _lit(kind + rest, self._count)
            agrees = {*map(self._lights.__getitem__, numbers)} == {light}
        if not agrees:
            raise ProtocolError("left a change unreported, as its full frame shows", kind + rest)


@lru_cache(maxsize=4096)
def _lit(event: bytes, count: int) -> Lit:
    look, _, digits = event.partition(b" ")
    numbers = bytes.fromhex(digits.decode())
    if not numbers or numbers.translate(None, _NUMBERS[:count]):
        raise ValueError(event)
    return Lit(_light(look[1:]), numbers)


@lru_cache(maxsize=1024)
def _light(look: bytes) -> Light:
    if not (match := _LOOK.fullmatch(look)):
        raise ValueError(look)
    red, green, blue = bytes.fromhex(match[1].decode())
    return Light(red, green, blue, _PATTERNS[match[2]], int(match[3] or 0))


@lru_cache(maxsize=1024)
def _screen(rest: bytes) -> Screen:
    return Screen(tuple(map(_text, rest.split(b";"))) if rest else ())


@lru_cache(maxsize=1024)
def _sound(rest: bytes) -> Sound:
    if not (match := _SOUND.fullmatch(rest)):
        raise ValueError(rest)
    return Sound(_text(match[1]), int(match[2]), _text(match[3] or b""))


def _probe(kind: bytes, rest: bytes) -> Probe:
    match kind:
        case b"D" | b"U":
            return Probe("closed" if kind == b"D" else "opened", int(rest))
        case b"W" | b"G":
            return Probe("detent" if kind == b"W" else "pattern", int(rest))
        case b"R":
            return Probe("received", bytes.fromhex(rest.decode()))
    raise ValueError(kind)


def _text(escaped: bytes) -> str:
    return unquote_to_bytes(escaped).decode("utf-8", "replace")
