"""What an actor can do: the plain verbs of every product, and the product's own."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from rig.core.errors import InputError, suggest
from rig.core.events import InstallClip, Power, Press, Release, Turn
from rig.files.node import Node
from rig.files.words import fold, quoted
from rig.scenarios.dialect import Dialect, Verb
from rig.scenarios.document import LARGEST_SEED
from rig.scenarios.phrases import read_time, write_time
from rig.scenarios.script.performance import Performance
from rig.scenarios.script.reading import Context, Step

MOST_DETENTS = 100
LONGEST_PRESS = 60_000  # that the test port can time


class Order(NamedTuple):
    """One action as typed. `words` follow the verb."""

    actor: str
    unit: int
    words: str
    text: str


class PlainVerb(NamedTuple):
    example: str
    help: str
    read: Callable[[Context, Order], Step]


def _press(reading: Context, order: Order) -> Step:
    name, *time = re.split(" for ", order.words, maxsplit=1, flags=re.IGNORECASE)
    duration = read_time(time[0], 1) if time else reading.dialect.press
    if duration > LONGEST_PRESS:
        raise InputError(
            f'a press lasts up to {write_time(LONGEST_PRESS)}; use "hold", "wait" and "release" for longer'
        )
    press = Press(reading.key(order.actor, name), duration)
    return lambda performance: performance.act(order.unit, press, order.text, duration)


def _hold(reading: Context, order: Order) -> Step:
    hold = Press(reading.key(order.actor, order.words), None)
    return lambda performance: performance.act(order.unit, hold, order.text)


def _release(reading: Context, order: Order) -> Step:
    release = Release(reading.key(order.actor, order.words))
    return lambda performance: performance.act(order.unit, release, order.text)


def _push(reading: Context, order: Order) -> Step:
    if fold(order.words) not in ("dial", "the dial", ""):
        raise InputError(f"only the dial is pushed; did you mean {quoted(f'press {order.words}')}?")
    assert reading.face.dial is not None
    push = Press(reading.face.dial, reading.dialect.press)
    return lambda performance: performance.act(order.unit, push, order.text)


def _turn(reading: Context, order: Order) -> Step:
    match = re.fullmatch(r"(?:the )?dial ([+-]?[0-9]{1,9})", order.words.lower().replace("\N{MINUS SIGN}", "-"))
    if not match or not 1 <= abs(detents := int(match[1])) <= MOST_DETENTS:
        wanted = f'1 to {MOST_DETENTS} detents, as "turn dial 2" or "turn dial -1"'
        raise InputError(f"expected {wanted}, but found {quoted(order.text)}")

    def turn(performance: Performance) -> None:
        for _ in range(abs(detents)):
            performance.act(order.unit, Turn(1 if detents > 0 else -1), order.text)

    return turn


def _power(reading: Context, order: Order) -> Step:
    words = fold(order.words)
    if words == "off":
        return lambda performance: performance.act(order.unit, Power(False), "power off")
    match = re.fullmatch(r"on(?: with seed ([0-9]{1,10}))?", words)
    if not match or int(match[1] or 0) > LARGEST_SEED:
        raise InputError(f'expected "power on", "power on with seed 7" or "power off", but found {quoted(order.text)}')
    reading.powers_on = True
    if match[1] is None:
        return lambda performance: performance.power_on(order.unit)
    return lambda performance: performance.act(order.unit, Power(True, int(match[1])), "power on")


def _install(reading: Context, order: Order) -> Step:
    clip, _, length = order.words.partition(" ")
    install = InstallClip(reading.clip(clip), read_time(length, 1))
    reading.needs.add("clips")
    return lambda performance: performance.act(order.unit, install, order.text)


_EVERYWHERE = {
    "press": PlainVerb("press KEY", 'Press a key and let go. Add "for 2 s" for a long press.', _press),
    "hold": PlainVerb("hold KEY", "Put a key down, and leave it down.", _hold),
    "release": PlainVerb("release KEY", "Let a held key go.", _release),
    "power": PlainVerb("power on", 'Switch the supply "on" or "off". "power on with seed 7" fixes its luck.', _power),
    "install": PlainVerb("install CLIP 10 s", "Swap a clip for one of this length.", _install),
}
_WITH_A_DIAL = {
    "push": PlainVerb("push dial", "Press the dial.", _push),
    "turn": PlainVerb("turn dial 2", "Turn the dial by so many detents. Below 0 is anticlockwise.", _turn),
}


def verbs(dialect: Dialect[Any]) -> dict[str, PlainVerb | Verb]:
    return {**_EVERYWHERE, **(_WITH_A_DIAL if dialect.product.face.dial is not None else {}), **dialect.verbs}


def read_action(reading: Context, actor: str, unit: int, node: Node) -> Step:
    text = " ".join(node.text().split())
    known = verbs(reading.dialect)
    fitting = [name for name in known if f"{text.casefold()} ".startswith(f"{name} ")]
    if not fitting:
        first = text.partition(" ")[0]
        raise InputError(f"unknown verb {quoted(first)}; {suggest(first[:100], known)}")
    name = max(fitting, key=len)
    verb, words = known[name], text[len(name) :].strip()
    if isinstance(verb, PlainVerb):
        return verb.read(reading, Order(actor, unit, words, text))
    deed = verb.read(reading.opening, actor, words)

    def do(performance: Performance) -> None:
        with node.blamed():
            performance.do(deed)

    return do
