"""Times and link conditions, to and from the words of a scenario."""

import re
from dataclasses import replace
from decimal import Decimal

from rig.core.errors import InputError, suggest
from rig.core.events import LinkCondition
from rig.files.node import Node
from rig.files.words import DECIMAL, fold, quoted

LONGEST_TIME = 1000 * 3_600_000  # as in any of the rig's files
_SHARES = ("lose", "repeat", "corrupt", "truncate", "noise")
_SENDERS = {"console 1": 0, "console 2": 1, "host": 0, "guest": 1}
_FRAMES = re.compile(r"(?:([0-9]{1,9}) to |(at most ))?([0-9]{1,9}) frames?")
_PERCENT = re.compile(rf"({DECIMAL}) ?%")


def read_time(words: str, shortest: int = 0, longest: int = LONGEST_TIME) -> int:
    try:
        time = Node.of(words).duration()
    except InputError as error:
        raise InputError(error.cause) from None
    if not shortest <= time <= longest:
        raise InputError(f"expected {write_time(shortest)} to {write_time(longest)}, but found {quoted(words)}")
    return time


def write_time(time: int) -> str:
    return f"{time} ms" if time < 1000 else f"{Decimal(time) / 1000} s"


def read_span(words: str) -> tuple[int, int]:
    """The least and the most of "4.5 s to 5.5 s" or "5 s ± 0.5 s"."""
    match re.split(r"(±|\+/?-|\bto\b)", words.lower()):
        case [first, "to", last]:
            least, most = read_time(first), read_time(last)
            if least > most:
                raise InputError(f"the shorter time comes first in {quoted(words)}")
            return least, most
        case [middle, _, margin]:
            return max(0, read_time(middle) - read_time(margin)), read_time(middle) + read_time(margin)
    raise InputError(f'expected a span such as "4.5 s to 5.5 s" or "5 s ± 0.5 s", but found {quoted(words)}')


def read_frames(words: str) -> tuple[int, int]:
    """The least and the most of "9 to 12 frames", "at most 12 frames", "1 frame" or "none"."""
    if fold(words) in ("none", "nothing"):
        return 0, 0
    if not (match := _FRAMES.fullmatch(" ".join(words.lower().split()))):
        raise InputError(f'expected "9 to 12 frames", "at most 12 frames" or "none", but found {quoted(words)}')
    least, most = 0 if match[2] else int(match[1] or match[3]), int(match[3])
    if least > most:
        raise InputError(f"the smaller number comes first in {quoted(words)}")
    return least, most


def read_link(words: str) -> LinkCondition:
    """The whole condition from now on: what is not named is sound."""
    condition, named = LinkCondition(), set()
    if fold(words) in ("sound", "plug in"):
        return condition
    for part in re.split(r",(?![0-9])", words):
        fault, _, amount = " ".join(part.lower().split()).partition(" ")
        if fault in named:
            raise InputError(f"{quoted(fault)} is given twice")
        named.add(fault)
        if fault == "unplug" and not amount:
            condition = replace(condition, connected=False)
        elif fault == "delay":
            condition = replace(condition, delay=read_time(amount, longest=60_000))
        elif fault == "from":
            if (sender := _SENDERS.get(fold(amount))) is None:
                raise InputError(f'expected "from console 1" or "from console 2", but found {quoted(part.strip())}')
            condition = replace(condition, sender=sender)
        elif fault in _SHARES:
            if not (percent := _PERCENT.fullmatch(amount)) or not 0 <= Decimal(percent[1]) <= 100:
                raise InputError(f'expected a share of the frames such as "{fault} 20%", but found {quoted(part)}')
            condition = replace(condition, **{fault: float(Decimal(percent[1]) / 100)})  # type: ignore[arg-type]
        else:
            hint = suggest(fault[:100], ("sound", "unplug", "plug in", *_SHARES, "delay", "from"))
            raise InputError(f"unknown link condition {quoted(part.strip())}; {hint}")
    if named == {"from"}:
        raise InputError(f"{quoted(words)} names no fault; put one before it, as in {quoted(f'unplug, {words}')}")
    return condition


def write_link(condition: LinkCondition) -> str:
    parts = [] if condition.connected else ["unplug"]
    for fault in _SHARES:
        if share := getattr(condition, fault):
            parts.append(f"{fault} {(Decimal(repr(share)) * 100).normalize():f}%")
    if condition.delay:
        parts.append(f"delay {write_time(condition.delay)}")
    if parts and condition.sender is not None:
        parts.append(f"from console {condition.sender + 1}")
    return ", ".join(parts) or "sound"
