"""A timeline as the moments at which a unit changed, and the parts in which two moments differ."""

import re
from collections.abc import Hashable, Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Literal, NamedTuple

from rig.core.events import DARK, Death, Event, Light, Lit, Observation, Power, Screen, Sound
from rig.core.findings import Picture

Aspect = Literal["lights", "text", "sound", "timing", "life"]

QUIET = Sound("", 0)
_FIGURES = re.compile(r"\b[A-Z]?[0-9]+\b")  # a number or a cell


class Moment(NamedTuple):
    """What a unit shows from `time` on. `sound` is the last that began, and `changed` has the channels that moved."""

    time: int
    lights: tuple[Light, ...]
    screen: tuple[str, ...] = ()
    sound: Sound = QUIET
    death: str = ""
    changed: frozenset[str] = frozenset()

    @property
    def picture(self) -> Picture:
        return Picture(self.lights, self.screen)


class Facet(NamedTuple):
    """One part that differs. Facets with one `key` are of one kind. `marks` are what each build showed of it."""

    aspect: Aspect
    key: Hashable
    marks: tuple[tuple[Hashable, ...], tuple[Hashable, ...]] = ((), ())


def moments(events: Iterable[Event], unit: int, lights: int) -> list[Moment]:
    found = [Moment(-1, (DARK,) * lights)]
    for event in events:
        if event.unit != unit:
            continue
        if isinstance(event, Observation):
            last = found.pop() if found[-1].time == event.time else found[-1]._replace(changed=frozenset())
            found.append(_after(last, event))
        elif isinstance(event.action, Power):
            found.append(Moment(event.time, found[0].lights))
    return found


def _after(moment: Moment, event: Observation) -> Moment:
    _, lights, screen, sound, death, changed = moment
    match event.value:
        case Lit(light, numbers):
            lit = list(lights)
            for number in numbers:
                lit[number] = light
            lights = tuple(lit)
        case Screen(lines):
            screen = lines
        case Death(cause):
            death = cause
        case value if event.channel == "sound":
            sound = value if isinstance(value, Sound) else QUIET
    return Moment(event.time, lights, screen, sound, death, changed | {event.channel})


def marks_in(events: Iterable[Event]) -> set[Hashable]:
    """The colours, pairs of words, clips and volumes that a build showed, wherever and whenever."""
    marks: set[Hashable] = {DARK}
    for value in {event.value for event in events if isinstance(event, Observation)}:
        match value:
            case Lit(light, _):
                marks.add(light)
            case Screen(lines):
                marks.update(*map(_word_pairs, lines))
            case Sound():
                marks.update(_sound_marks(value))
    return marks


def facets(old: Moment, new: Moment, channels: frozenset[str]) -> Iterator[Facet]:
    if old.death != new.death and "death" in channels:
        yield Facet("life", (bool(old.death), bool(new.death)))
    if "screen" in channels and old.screen != new.screen:
        yield from _text_facets(old.screen, new.screen)
    if "sound" in channels and old.sound != new.sound:
        yield _sound_facet(old.sound, new.sound)
    if "lights" in channels and old.lights != new.lights:
        for was, now in dict.fromkeys(zip(old.lights, new.lights, strict=True)):
            if was != now:
                yield Facet("lights", (was, now), ((was,), (now,)))


@lru_cache(4096)
def _text_facets(old: tuple[str, ...], new: tuple[str, ...]) -> list[Facet]:
    gone, come = (
        [line for line in one if line.strip() and line not in other] for one, other in ((old, new), (new, old))
    )
    if not gone and not come:
        return [Facet("text", "the order of the lines")]
    pairs = zip(gone, come, strict=True) if len(gone) == len(come) else [(" / ".join(gone), " / ".join(come))]
    return [Facet("text", _edit(was, now), (_word_pairs(was), _word_pairs(now))) for was, now in pairs]


def _sound_facet(old: Sound, new: Sound) -> Facet:
    marks = _sound_marks(old), _sound_marks(new)
    if old.text != new.text:
        return Facet("sound", _edit(old.text, new.text), marks)
    if old.clip != new.clip:
        return Facet("sound", (old.clip, new.clip), marks)
    return Facet("sound", "louder" if new.volume > old.volume else "softer", marks)


def _sound_marks(sound: Sound) -> tuple[Hashable, ...]:
    return () if sound == QUIET else (*_word_pairs(sound.text), f"the clip {sound.clip}", f"volume {sound.volume}")


@lru_cache(4096)
def _word_pairs(text: str) -> tuple[str, ...]:
    """A whole line may be too rare to be seen on both builds, and a single word may be in use elsewhere."""
    lines = [_FIGURES.sub("#", line).split() for line in text.split(" / ")]
    return tuple(f'"{" ".join(words[at : at + 2])}"' for words in lines if words for at in range(len(words) - 1 or 1))


@lru_cache(4096)
def _edit(old: str, new: str) -> Hashable:
    """The words that went and came, so that "SANK" for "SUNK" is one kind whatever the ship."""
    was, now = _FIGURES.sub("#", old).split(), _FIGURES.sub("#", new).split()
    edits = SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
    words = tuple((*was[a:b], "→", *now[c:d]) for tag, a, b, c, d in edits if tag != "equal")
    return words or ("the spacing" if old.split() == new.split() else tuple(was))
