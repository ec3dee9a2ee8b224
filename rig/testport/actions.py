"""Actions as words of a `DO` request."""

import re
from collections.abc import Sequence

from rig.core.events import Drive, FillScreen, Illuminate, Input, Light, Play, Press, Release, Transmit, Turn

# With the longest look and times, these keep a request within its limit.
_LIGHTS_A_WORD = 90
_BYTES_A_WORD = 96
_KEYS_TYPED = 8

NOTHING = Transmit(b"")  # It has no words, so a bench only dates it.
APPLIED = re.compile(rb"\|A([0-9]{1,10})")  # an event: an input that was sent ahead came at this time


def words(action: Input | Drive) -> list[bytes]:
    match action:
        case Press() if action.duration is not None:
            return [(b"p%d,%d" if action.switch else b"P%d,%d") % (action.key, action.duration)]
        case Press(key, _, switch):
            return [b"%s%d" % (b"d" if switch else b"D", key)]
        case Release(key, switch):
            return [b"%s%d" % (b"u" if switch else b"U", key)]
        case Turn(direction, switch):
            return [b"%s%d" % (b"t" if switch else b"T", direction)]
        case Illuminate(light, numbers):
            if numbers is None:
                return [b"A" + look(light)]
            return _in_hex(b"L%s," % look(light), numbers, _LIGHTS_A_WORD)
        case FillScreen(pattern):
            return [b"G%d" % pattern]
        case Play(clip, volume):
            return [b"Q" if clip is None else b"S%s,%d" % (clip.encode(), volume)]
        case Transmit(data):
            return _in_hex(b"X", data, _BYTES_A_WORD)


def typed(presses: Sequence[Press], gap: int, at: int, until: int) -> bytes:
    """A `TYPE` request, for as many of these as it can hold."""
    keys = [press.key for press in presses[:_KEYS_TYPED]]
    return (b"TYPE %d %d %d %d" + b" %d" * len(keys)) % (at, until, gap, presses[0].duration, *keys)


def arrival(frame: bytes) -> bytes:
    """The word that delivers one write of the other unit on the tunnelled link."""
    return b"R" + frame.hex().upper().encode()


def look(light: Light) -> bytes:
    pattern = "s" if light.pattern == "steady" else f"{light.pattern[0]}{light.period}"
    return f"{light.colour[1:]}{pattern}".encode()


def _in_hex(head: bytes, data: bytes, most: int) -> list[bytes]:
    return [head + data[start : start + most].hex().upper().encode() for start in range(0, len(data), most)]
