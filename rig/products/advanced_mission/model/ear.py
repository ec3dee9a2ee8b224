"""Goes through one announcement, sound by sound, as the rules call for each."""

from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

from rig.core.errors import UnsupportedError
from rig.core.events import Sound
from rig.files.words import printable
from rig.products.advanced_mission.model.state import Deed
from rig.products.advanced_mission.profile import Blanks, Profile

# Wherever one of these turns up unasked, the fault is in the counting of ships.
_SINKING_LINES = ("sunk", "victory", "defeat")


class UnfinishedError(Exception):
    """All is well so far, and the rules call for more."""


class MismatchError(Exception):
    """`index` is the place of the wrong sound, or the announcement's length if one is missing."""

    def __init__(self, requirement: str, expected: str, index: int) -> None:
        self.requirement, self.expected, self.index = requirement, expected, index


def in_words(sound: Sound) -> str:
    return f'"{printable(sound.text)}"' if sound.text else f"the sound {printable(sound.clip)}"


class Ear:
    """A sound from a microphone has a volume below 0. With no text it passes for any line, and proves no requirement.

    `held` collects the requirements that were checked, `deeds` the orders that were carried out, and `said` the lines.
    """

    def __init__(self, profile: Profile, sounds: Sequence[Sound], *, finished: bool) -> None:
        self.profile, self._sounds, self._finished = profile, sounds, finished
        self.index = 0
        self.held: list[str] = []
        self.deeds: list[Deed] = []
        self.said: list[str] = []
        self.requirement = ""  # of the last sound, or of the silence
        self.if_refused = ""  # what to blame if the unit refuses a good entry

    def effect(self, name: str, requirement: str) -> None:
        self._take(self.profile.effects[name], "", requirement)

    def line(self, name: str, requirement: str, *values: Any) -> None:
        self.text(self.profile.say(name, *values), requirement)

    def text(self, text: str, requirement: str) -> None:
        self._take(self.profile.speech, text, requirement)
        self.said.append(text)

    def silence(self, requirement: str) -> None:
        """The key does nothing that can be heard."""
        self.requirement = requirement

    def comes(self, name: str, *values: Any) -> bool:
        """Whether this effect or line is next. With no values, a line may have anything in its blanks."""
        if name in self.profile.effects:
            sound = self._peek()
            return sound is not None and sound.clip == self.profile.effects[name]
        found = self.foresee(name)
        return found is not None and (not values or found == values)

    def foresee(self, name: str, ahead: int = 0) -> Blanks | None:
        """What fills the blanks, if the sound that far ahead is this line."""
        sound = self._peek(ahead)
        if sound is None or sound.clip != self.profile.speech:
            return None
        if sound.volume < 0 and not sound.text:
            raise UnsupportedError("a microphone cannot tell words, so this bench can follow only custom duels")
        return self.profile.wordings(name).get(sound.text)

    def read(self, name: str, requirement: str, expected: str) -> Blanks:
        """Take this line, with whatever the unit chose for its blanks."""
        if (values := self.foresee(name)) is None:
            self.fail(requirement, expected)
        self.line(name, requirement, *values)
        return values

    def whether(self, known: bool | None, name: str, requirement: str, *values: Any) -> bool:
        """Take this effect or line if it is known to be due or, where only the unit knows, if it comes."""
        if known is None:
            known = self.comes(name, *values)
        if known and name in self.profile.effects:
            self.effect(name, requirement)
        elif known:
            self.line(name, requirement, *values)
        return known

    def rule_out(self, names: Iterable[str], requirement: str, expected: str) -> None:
        """Blame this requirement, and not the next sound's, if one of these is next."""
        if self._next_is(names):
            self.fail(requirement, expected)

    def reject(self, requirement: str, expected: str, index: int | None = None) -> NoReturn:
        """The last sound taken, or the one at `index`, cannot be right."""
        raise MismatchError(requirement, expected, self.index - 1 if index is None else index)

    def fail(self, requirement: str, expected: str) -> NoReturn:
        """The next sound, or the lack of one, is wrong."""
        if self._next_is(_SINKING_LINES):
            requirement = "SHOT-3"
        elif self.if_refused and not self.index and self._next_is(["incorrect"]):
            requirement = self.if_refused
        raise MismatchError(requirement, expected, self.index)

    def end(self) -> None:
        if self.index < len(self._sounds):
            self.fail(self.requirement, "silence")

    def _next_is(self, names: Iterable[str]) -> bool:
        if self.index >= len(self._sounds):
            return False
        clip, _, text = self._sounds[self.index]
        effects, wordings = self.profile.effects, self.profile.wordings
        return any(clip == effects[name] if name in effects else text in wordings(name) for name in names)

    def _peek(self, ahead: int = 0) -> Sound | None:
        if self.index + ahead < len(self._sounds):
            return self._sounds[self.index + ahead]
        if self._finished:
            return None
        raise UnfinishedError

    def _take(self, clip: str, text: str, requirement: str) -> None:
        sound, wanted = self._peek(), Sound(clip, self.profile.volume, text)
        if sound == wanted:
            self.held.append(requirement)
        elif sound is None or sound.clip != clip or (sound.text != text and (sound.volume >= 0 or sound.text)):
            self.fail(requirement, in_words(wanted))
        elif sound.volume >= 0:
            self.fail(requirement, f"volume {wanted.volume}, not {sound.volume}, for {in_words(wanted)}")
        elif sound.text == text:
            self.held.append(requirement)
        self.index += 1
        self.requirement = requirement
