"""Goes through one announcement as the rules call for each fact, and keeps the two layers of the verdict apart.

A breach of the manual is raised. A broken ruling is only noted, and the game goes on as it was heard.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple, NoReturn

from rig.core.events import Sound
from rig.judging.clauses import Clause
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.conventions import CONVENTIONS
from rig.products.advanced_mission.judge.state import Deed
from rig.products.advanced_mission.manual import LINES
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.speech import EFFECTS, Fact, in_words, words_of

# These state how the game stands, so none may come unasked. A maker is free to add any other line or sound.
WEIGHTY = frozenset((*LINES, "computer_hit", "computer_miss")) - {
    *("ask_target", "ask_pattern", "plane_reporting", "ship_lost", "no_ammunition", "gun_missed"),
}
_WHEREVER_IT_COMES = {"sunk": clauses.SINKING, "victory": clauses.VICTORY}
_SHOWN = 4  # sounds
_WORDING = "it says and plays exactly what the profile's script has"


class BreachError(Exception):
    """`sound` is the number of the first sound that is wrong. It is `owed` if more sounds could still mend it."""

    def __init__(self, clause: Clause, expected: str, saw: str, sound: int, *, owed: bool = False) -> None:
        self.clause, self.expected, self.saw, self.sound, self.owed = clause, expected, saw, sound, owed


class LostError(Exception):
    """The unit did something that the manual leaves open, and the judge cannot tell where the game stands."""


class Departure(NamedTuple):
    """A broken ruling. `sound` is the number of the sound that shows it."""

    clause: Clause
    expected: str
    saw: str
    sound: int = 0
    topic: str = ""


class Ear:
    """`held` has a requirement for each check that held, and `ways` each convention that showed, with its way.

    `script` is what a console with an exact script says here, and `requirements` has one for each of its facts.
    An announcement that is `cut` was interrupted, so its end is not owed.
    """

    def __init__(self, profile: Profile, sounds: Sequence[Sound], cut: bool) -> None:
        self.profile, self.sounds, self.cut = profile, sounds, cut
        self.facts = profile.phrasebook.facts(sounds)
        self.exact = profile.script is not None
        self.at = 0
        self.held: list[str] = []
        self.script: list[Fact] = []
        self.requirements: list[str] = []
        self.departures: list[Departure] = []
        self.ways: list[tuple[str, str]] = []
        self.deeds: list[Deed] = []
        self.requirement = "SETUP-1"  # to name if an exact script has silence here
        self.moved_on = False

    def next(self) -> Fact:
        """The next weighty fact, which is not taken, or ("",) if there is none."""
        for fact in self.facts[self.at :]:
            if fact[0] in WEIGHTY:
                return fact
        return ("",)

    def take_next(self) -> list[Fact]:
        """Move past the next weighty fact, which must be there. Returns all that came before it."""
        facts = self.facts
        start = end = self.at
        while facts[end][0] not in WEIGHTY:
            end += 1
        self.at = end + 1
        return facts[start:end]

    def comes(self, *names: str) -> bool:
        """Whether one of these is heard by the next weighty fact."""
        for fact in self.facts[self.at :]:
            if fact[0] in names or fact[0] in WEIGHTY:
                return fact[0] in names
        return False

    def take(self, fact: Fact) -> bool:
        """Move past this fact, if it is heard by the next weighty one."""
        place = self.at
        for heard in self.facts[place:]:
            place += 1
            if heard == fact:
                self.at = place
                return True
            if heard[0] in WEIGHTY:
                break
        return False

    def take_until(self, *names: str) -> list[Fact]:
        start = end = self.at
        for fact in self.facts[start:]:
            if fact[0] in names:
                break
            end += 1
        self.at = end
        return self.facts[start:end]

    def hear(self, clause: Clause, *fact: Any) -> None:
        """The manual has this line here."""
        self.script.append(fact)
        self.requirements.append(clause.id)
        if self.take(fact):
            self.held.append(clause.id)
        elif not (self.cut and not self.next()[0]):
            self.unexpected(clause, self.quote(fact))

    def ours(self, requirement: str, *fact: Any) -> None:
        """An exact script has this line or effect here."""
        self.script.append(fact)
        self.requirements.append(requirement)

    def check(self, clause: Clause, holds: object, expected: str, since: int | None = None) -> None:
        if not holds:
            self.fail(clause, expected, since)
        self.held.append(clause.id)

    def convention(self, name: str, way: str) -> None:
        self.ways.append((name, way))
        if (pinned := self.profile.pins.get(name)) == way:
            self.held.append(CONVENTIONS[name].requirement)
        elif pinned:
            self.departures.append(Departure(CONVENTIONS[name].clause, f"{name}: {pinned}", way, topic=name))

    def as_ours(self, ruling: Clause, holds: bool, expected: str) -> None:
        """A ruling that goes with an exact script."""
        if self.exact and holds:
            self.held.append(ruling.id)
        elif self.exact:
            self.departures.append(Departure(ruling, expected, self._tell(0)))

    def has_words(self) -> bool:
        return any(sound.text for sound in self.sounds)

    def mentions(self, words: Iterable[str]) -> bool:
        spoken = words_of(self.sounds)
        return any(f" {each} " in spoken for each in words)

    def quote(self, fact: Fact) -> str:
        return f'"{self.profile.phrasebook.say(fact)}"'

    def unexpected(self, clause: Clause, expected: str) -> NoReturn:
        """The next weighty fact is wrong, or is missing."""
        self.fail(_WHEREVER_IT_COMES.get(self.next()[0], clause), expected)

    def fail(self, clause: Clause, expected: str, since: int | None = None) -> NoReturn:
        """All is well before the fact numbered `since`, or else before the next."""
        since, placed = self.at if since is None else since, self.profile.phrasebook.placed(self.sounds)
        first = placed[since - 1][0] + 1 if since else 0
        first = min(first, placed[since][0]) if since < len(placed) else first
        raise BreachError(clause, expected, self._tell(first), first, owed=not self.next()[0])

    def compare_script(self) -> None:
        """Where a convention is broken, the script has nothing to say."""
        script, sounds = self.profile.script, self.sounds
        if script is None or self.departures:
            return None
        if list(map(script.known.get, self.script)) == sounds:
            self.held += self.requirements
            return None
        for number, (fact, requirement) in enumerate(zip(self.script, self.requirements, strict=True)):
            wanted = script.sound(fact)
            if number == len(sounds):
                return None if self.cut else self._misspoke(requirement, in_words(wanted), "silence", number)
            if (sound := sounds[number]) != wanted and (sound.volume >= 0 or sound.clip != wanted.clip):
                if sound._replace(volume=wanted.volume) == wanted:
                    return self._misspoke(requirement, f"volume {wanted.volume}", f"volume {sound.volume}", number)
                return self._misspoke(requirement, in_words(wanted), in_words(sound), number, fact[0])
            self.held.append(requirement)
        if len(sounds) > (count := len(self.script)):
            self._misspoke(self.requirement_of(count), "silence", in_words(sounds[count]), count)
        return None

    def requirement_of(self, sound: int) -> str:
        return self.requirements[min(sound, len(self.script) - 1)] if self.script else self.requirement

    def _misspoke(self, requirement: str, expected: str, saw: str, sound: int, topic: str = "") -> None:
        self.departures.append(Departure(Clause(requirement, _WORDING), expected, saw, sound, topic or expected))

    def _tell(self, first: int) -> str:
        told = [in_words(sound) for sound in self.sounds[first:]]
        return ", ".join(told[:_SHOWN]) + (", …" if told[_SHOWN:] else "") or "silence"


def values(facts: Iterable[Fact], *names: str) -> list[Any]:
    return [fact[1] for fact in facts if fact[0] in names]


def exploded(facts: Collection[Fact]) -> bool | None:
    """None if there was a sound that the profile does not know, and no explosion."""
    kinds = {fact[0] for fact in facts}
    return True if "explosion" in kinds else None if "noise" in kinds else False


def has_effect(facts: Iterable[Fact]) -> bool:
    return any(fact[0] in EFFECTS for fact in facts)
