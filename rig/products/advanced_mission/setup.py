"""What player 1 chooses: the mission, the opponent and the way to place."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

from rig.core.configuration import Configuration, Option
from rig.core.errors import InputError, suggest
from rig.files.words import fold, quoted
from rig.products.advanced_mission.manual import MISSIONS

# Each in the order of its keys.
MODES = ("solo", "duel")
SKILLS = ("1", "2", "3")
PLACINGS = ("custom", "auto")


def _reader(noun: str, choices: Iterable[str]) -> Callable[[str], str]:
    def read(typed: str) -> str:
        if fold(typed) not in choices:
            raise InputError(f"no {noun} {quoted(typed)}; {suggest(typed, choices)}")
        return fold(typed)

    return read


OPTIONS = {
    "mission": Option("NAME", "only this mission: classic, salvo, bonus or advanced", _reader("mission", MISSIONS)),
    "mode": Option("duel|solo", "only two players, or only one", _reader("mode", MODES)),
    "skill": Option("N", "only solo games at this skill: 1, 2 or 3", _reader("skill", SKILLS)),
    "placing": Option("custom|auto", "only this way to place a fleet", _reader("placing", PLACINGS)),
}


@dataclass(frozen=True)
class Setup:
    """`skill` is 0 in a game for two."""

    mission: str = "classic"
    skill: int = 0
    placing: str = "custom"

    @classmethod
    def of(cls, configuration: Configuration) -> Self:
        return cls.typed(**configuration.settings)

    @classmethod
    def typed(cls, mission: str = "classic", mode: str = "", skill: int | str = "", placing: str = "custom") -> Self:
        mode = OPTIONS["mode"].read(mode or ("duel" if skill == "" else "solo"))
        if mode == "duel" and skill != "":
            raise InputError("a game for two has no skill level")
        level = 0 if mode == "duel" else int(OPTIONS["skill"].read("1" if skill == "" else str(skill)))
        return cls(OPTIONS["mission"].read(mission), level, OPTIONS["placing"].read(placing))

    @property
    def mode(self) -> str:
        return "solo" if self.skill else "duel"

    @property
    def people(self) -> int:
        return 1 if self.skill else 2

    @property
    def configuration(self) -> Configuration:
        opponent = f"solo, skill {self.skill}" if self.skill else "duel"
        skill = {"skill": str(self.skill)} if self.skill else {}
        return Configuration(
            id=f"{self.mission}-{self.mode}{self.skill or ''}-{self.placing}",
            title=f"{self.mission} {opponent}, {self.placing} fleet",
            units=1,
            settings={"mission": self.mission, "mode": self.mode, **skill, "placing": self.placing},
            factors={"mission": self.mission, "opponent": opponent, "placing": self.placing},
            row=f"{opponent}, {self.placing} fleet",
            column=self.mission,
        )


def all_setups() -> list[Setup]:
    return [Setup(mission, skill, placing) for skill in range(4) for mission in MISSIONS for placing in PLACINGS]
