"""What an author can pin: the looks of keys, the screen, what is heard, and what is sent on the link."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple, NoReturn

from rig.core.errors import InputError, UnsupportedError, suggest
from rig.core.events import DARK, Light, Sound
from rig.core.findings import EXPECT, Picture, Requirement
from rig.files.node import Node
from rig.files.words import as_unicode, fold, printable, quoted
from rig.scenarios.dialect import Dialect
from rig.scenarios.phrases import read_frames
from rig.scenarios.script.performance import Performance
from rig.scenarios.script.reading import Context

_SILENCE = ("none", "nothing", "silence")


class Miss(NamedTuple):
    """`light` is a number and what it should show. `text` is what the screen lacks."""

    expected: str
    saw: str
    light: tuple[int, Light] | None = None
    text: str = ""


Check = Callable[[Performance, int], Miss | None]


class Aspect(NamedTuple):
    help: str
    read: Callable[[Context, Node], Iterator[Check]]


def _phrase(node: Node, text: str) -> re.Pattern[str]:
    """Whole words in any letter case, so that "VOLUME 1" is not found in "VOLUME 10"."""
    if not text.strip():
        raise node.error("the text is empty, so it would be found anywhere")
    words = r"\s+".join(map(re.escape, text.split()))
    return re.compile(rf"(?:(?<!\w)|(?!\w)){words}(?:(?!\w)|(?<!\w))", re.IGNORECASE)


def _on_screen(node: Node, text: str, wanted: bool, *, wraps: bool = False) -> Check:
    """A text that `wraps` may run on from one line to the next."""
    phrase = _phrase(node, text)

    def check(performance: Performance, unit: int) -> Miss | None:
        lines = performance.panels[unit].screen
        if any(map(phrase.search, [" ".join(lines)] if wraps else lines)) == wanted:
            return None
        shown = " / ".join(printable(line.strip()) for line in lines if line.strip())
        expected = f"{'' if wanted else 'no '}{quoted(text)} on the screen"
        return Miss(expected, f'the screen "{shown}"' if shown else "a blank screen", text=text if wanted else "")

    return check


def _screen(wanted: bool) -> Callable[[Context, Node], Iterator[Check]]:
    return lambda _, node: (_on_screen(each, each.text(), wanted) for each in node.one_or_more())


def _message(wanted: bool) -> Callable[[Context, Node], Iterator[Check]]:
    def read(reading: Context, node: Node) -> Iterator[Check]:
        messages = reading.dialect.messages
        for each in node.one_or_more():
            if not (text := messages[name := each.choice(messages)]):
                raise UnsupportedError(f"this profile has no text for the message {quoted(name)}")
            yield _on_screen(each, text, wanted, wraps=True)

    return read


def _is_silence(node: Node) -> bool:
    return node.is_scalar and fold(node.text()) in _SILENCE


def _sound(reading: Context, node: Node) -> Iterator[Check]:
    clip = "silence" if _is_silence(node) else node.parse(reading.clip)

    def check(performance: Performance, unit: int) -> Miss | None:
        sound = performance.panels[unit].sound
        playing = printable(sound.clip) if sound else "silence"
        return None if playing == clip else Miss(f"the sound: {clip}", playing)

    yield check


def _since_the_action(performance: Performance, unit: int) -> list[Sound]:
    latest = takewhile(lambda start: start[0] >= performance.acted_at, reversed(performance.panels[unit].sounds))
    return [sound for _, sound in latest if sound][::-1]


def _heard(reading: Context, node: Node) -> Iterator[Check]:
    clips = [] if _is_silence(node) else [each.parse(reading.clip) for each in node.one_or_more()]

    def check(performance: Performance, unit: int) -> Miss | None:
        heard = [printable(sound.clip) for sound in _since_the_action(performance, unit) if not (clips and sound.text)]
        if heard == clips:
            return None
        return Miss(f"to hear {', '.join(clips) or 'nothing'}", ", ".join(heard) or "nothing")

    yield check


def _said(_: Context, node: Node) -> Iterator[Check]:
    texts = [] if _is_silence(node) else [each.text() for each in node.one_or_more()]
    phrases = [_phrase(node, text) for text in texts]

    def check(performance: Performance, unit: int) -> Miss | None:
        speech = " ".join(sound.text for sound in _since_the_action(performance, unit) if sound.text)
        said, position = f'"{printable(speech)}"' if speech else "no speech", 0
        for text, phrase in zip(texts, phrases, strict=True):
            if not (found := phrase.search(speech, position)):
                return Miss(f"to hear {quoted(text)}{' next' if position else ''}", said)
            position = found.end()
        return Miss("no speech", said) if speech and not texts else None

    yield check


def _told(reading: Context, node: Node) -> Iterator[Check]:
    with node.blamed():
        lacks = reading.dialect.read_told([each.text() for each in node.one_or_more()])

    def check(performance: Performance, unit: int) -> Miss | None:
        sounds = _since_the_action(performance, unit)
        if not (line := lacks(sounds)):
            return None
        speech = printable(" ".join(sound.text for sound in sounds if sound.text))
        return Miss(f"to be told {quoted(line)}", f'"{speech}"' if speech else "no speech")

    yield check


def _sent(reading: Context, node: Node) -> Iterator[Check]:
    least, most = node.parse(read_frames)
    reading.needs.update(("virtual", "link-faults"))

    def check(performance: Performance, unit: int) -> Miss | None:
        sent = performance.frames_sent(unit)
        return None if least <= sent <= most else Miss(f"frames sent: {node.text()}", f"{sent:,}")

    yield check


def _looks(reading: Context, number: int, node: Node) -> Check:
    typed = node.choice(reading.dialect.looks)
    light, name = reading.dialect.looks[typed], reading.face.keys[number].name
    product = reading.dialect.product
    wanted = product.look(light)

    def check(performance: Performance, unit: int) -> Miss | None:
        look = product.look(performance.panels[unit].lights[number])
        return None if look == wanted else Miss(f"{name} {typed}", f"{name} {look}", (number, light))

    return check


_WITH_A_SPEAKER = {
    "sound": Aspect("The clip that is playing now, or none.", _sound),
    "heard": Aspect("All the clips that started since the last action, in order, or none.", _heard),
    "said": Aspect("Words spoken since the last action, in this order, or none.", _said),
}
_WITH_A_LINK = {"sent": Aspect("How many frames it has sent since the last link step.", _sent)}
_WITH_A_VOICE = {"told": Aspect("Lines spoken since the last action, by their names, in this order.", _told)}
_WITH_A_SCREEN = {
    "screen": Aspect("Text on one of the screen's lines.", _screen(True)),
    "not on screen": Aspect("Text on none of the screen's lines.", _screen(False)),
}
_WITH_MESSAGES = {
    "message": Aspect("A text on the screen, by its name in the profile.", _message(True)),
    "no message": Aspect("A text that is not on the screen, by its name in the profile.", _message(False)),
}


def aspects(dialect: Dialect[Any]) -> dict[str, Aspect]:
    screen = _WITH_A_SCREEN if dialect.product.face.screen_lines else {}
    voice = {} if type(dialect).read_told is Dialect.read_told else _WITH_A_VOICE
    link = _WITH_A_LINK if dialect.product.units > 1 else {}
    return {**screen, **(_WITH_MESSAGES if dialect.messages else {}), **_WITH_A_SPEAKER, **voice, **link}


def _lights(reading: Context, actor: str, look: Node, typed: str) -> list[int]:
    """One key, or the block between two corners. Keys that are out of play can only be dark."""
    if not reading.face.lights or not re.search("[0-9]", typed):
        raise InputError(f"unknown key {quoted(typed)}; {suggest(typed[:100], aspects(reading.dialect))}")
    dark = reading.dialect.looks[look.choice(reading.dialect.looks)] == DARK
    corners = [reading.key(actor, end.strip(), anywhere=dark) for end in re.split("[-–]", typed, maxsplit=1)]
    rows, columns = zip(*(divmod(corner, reading.face.columns) for corner in corners), strict=True)
    if max(rows) >= reading.face.rows:
        raise InputError(f"{quoted(typed)} has no light")
    return [
        row * reading.face.columns + column
        for row in range(min(rows), max(rows) + 1)
        for column in range(min(columns), max(columns) + 1)
    ]


class Expectation:
    """The value of `expect` or `wait until`. It is `timed` if it comes with `takes`."""

    def __init__(self, reading: Context, node: Node, *, timed: bool = False) -> None:
        self.place = f"{as_unicode(node.file)}:{node.line}"
        self._covers, self._timed, reading.expects = reading.covers, timed, True
        self.checks: list[tuple[int, Check]] = []
        self.counts = False
        known = {fold(name): aspect for name, aspect in aspects(reading.dialect).items()}
        for actor, wishes in node.fields(optional=reading.dialect.actors).items():
            unit = reading.unit(actor, wishes)
            if not wishes.entries():
                raise wishes.error(f"this expects nothing of {actor}")
            for key, value in wishes.entries():
                if aspect := known.get(fold(key.text())):
                    self.counts |= aspect.read is _sent
                    self.checks += ((unit, check) for check in aspect.read(reading, value))
                else:
                    numbers = key.parse(partial(_lights, reading, actor, value))
                    self.checks += ((unit, _looks(reading, number, value)) for number in numbers)
        if not self.checks:
            raise node.error("this expects nothing")

    def holds(self, performance: Performance) -> bool:
        return not any(check(performance, unit) for unit, check in self.checks)

    def fail(self, performance: Performance, when: str = "") -> NoReturn:
        """Report the first unit that is not as expected."""
        found = [(unit, miss) for unit, check in self.checks if (miss := check(performance, unit))]
        unit = found[0][0]
        misses = [miss for each, miss in found if each == unit]
        seen = performance.panels[unit].picture
        wrong = dict(miss.light for miss in misses if miss.light)
        lights = tuple(wrong.get(number, light) for number, light in enumerate(seen.lights))
        self.report(
            performance,
            unit,
            _listed([miss.expected for miss in misses]) + when,
            _listed([miss.saw for miss in misses]),
            expected_picture=Picture(lights, tuple(miss.text for miss in misses if miss.text) or seen.screen),
            wrong_lights=tuple(wrong),
        )

    def report(self, performance: Performance, unit: int, expected: str, saw: str, **details: Any) -> NoReturn:
        performance.check_punctual()
        session = performance.session
        covers = "covers " + ", ".join(each.id for each in self._covers) if self._covers else ""
        after = f"after {quoted(session.steps[-1].text)}" if session.steps else ""
        details |= {"who": session.oracle.who(unit), "seen_picture": performance.panels[unit].picture}
        details |= {"time": session.now, "unit": unit, "after": " · ".join(filter(None, (after, self.place, covers)))}
        if self._timed:
            performance.hear_the_oracle(self.holds)
        performance.stand.fail(self._broken(), expected, saw, **details)

    def _broken(self) -> Requirement:
        """The one requirement that the expectation pins, if that is clear. A product's is held to the author's word."""
        own = [each for each in self._covers if each.kind == "project"]
        if len(own) == 1:
            return own[0]
        if self._timed and len(self._covers) == 1:
            return self._covers[0]._replace(
                kind="rig", text=f"{self._covers[0].text}, in the time that the scenario gives"
            )
        return EXPECT


def _listed(texts: list[str]) -> str:
    distinct = list(dict.fromkeys(texts))
    return ", ".join(distinct[:8]) + (f" and {len(distinct) - 8} more" if len(distinct) > 8 else "")
