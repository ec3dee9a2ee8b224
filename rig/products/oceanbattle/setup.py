"""What the host chooses: the board, the mode and the five switches."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import combinations
from typing import Self

from rig.core.configuration import Configuration, Option
from rig.core.errors import InputError, suggest
from rig.engine.rules import SWITCHES, Rules
from rig.files.words import fold, quoted
from rig.products.oceanbattle.manual import REV_D, Manual

MODES = ("duel", "solo")
DEFAULT_SWITCHES = frozenset({"ships_can_touch", "announce_sunk"})
EXCLUSIVE = frozenset({"salvo", "fire_again"})

_SWITCH = re.compile(r"(?P<no>no )?(?P<name>.*?)(?: ?[=:] ?(?P<state>on|off))?")


@dataclass(frozen=True)
class Setup:
    """`switches` are those that are on."""

    board: int = 6
    mode: str = "duel"
    switches: frozenset[str] = DEFAULT_SWITCHES
    manual: Manual = REV_D

    @classmethod
    def typed(cls, manual: Manual, board: int | str = 6, mode: str = "duel", rules: str = "default") -> Self:
        return cls(int(read_board(manual, str(board))), read_mode(mode), read_switches(rules), manual)

    @cached_property
    def rules(self) -> Rules:
        return _rules(self.manual, self.board, self.switches)

    @property
    def units(self) -> int:
        return 2 if self.mode == "duel" else 1

    @property
    def configuration(self) -> Configuration:
        rules, size = name_switches(self.switches), f"{self.board}×{self.board}"
        settings = {"board": str(self.board), "mode": self.mode, "rules": rules}
        states = {switch: "on" if switch in self.switches else "off" for switch in SWITCHES}
        words = rules.replace(",", ", ").replace("-", " ").replace("default", "default rules")
        return Configuration(
            id=f"{self.board}x{self.board}-{self.mode}-{rules.replace(',', '+')}",
            title=f"{size} {self.mode}, {words}",
            units=self.units,
            settings=settings,
            factors={"board": str(self.board), "mode": self.mode, **states},
            row=words,
            column=f"{size} {self.mode}",
        )


def switch_sets() -> Iterator[frozenset[str]]:
    """All 32, the forbidden ones too, with those nearest to the default first."""
    for count in range(len(SWITCHES) + 1):
        for changed in combinations(SWITCHES, count):
            yield DEFAULT_SWITCHES.symmetric_difference(changed)


def all_setups(manual: Manual = REV_D) -> list[Setup]:
    allowed = [switches for switches in switch_sets() if not switches >= EXCLUSIVE]
    return [Setup(board, mode, switches, manual) for board in manual.fleets for mode in MODES for switches in allowed]


def changed_switches(switches: frozenset[str]) -> list[str]:
    return [switch for switch in SWITCHES if (switch in switches) != (switch in DEFAULT_SWITCHES)]


def name_switches(switches: frozenset[str]) -> str:
    names = (("" if switch in switches else "no-") + switch.replace("_", "-") for switch in changed_switches(switches))
    return ",".join(names) or "default"


def read_board(manual: Manual, typed: str) -> str:
    match = re.fullmatch(r"([0-9]{1,2})(?: ?[x×] ?\1)?", fold(typed))
    if not match or int(match[1]) not in manual.fleets:
        raise InputError(f"no board {quoted(typed)}; choose from {', '.join(map(str, manual.fleets))}")
    return str(int(match[1]))


def read_mode(typed: str) -> str:
    if fold(typed) not in MODES:
        raise InputError(f"no mode {quoted(typed)}; {suggest(typed, MODES)}")
    return fold(typed)


def read_switches(typed: str) -> frozenset[str]:
    """From `default`, or a list such as `salvo,no-announce-sunk` or `salvo=on,announce_sunk=off`."""
    words = [fold(word) for word in re.split(r"[,+]", typed)]
    return switches_from([] if words in (["default"], ["none"]) else map(_read_switch, words))


def switches_from(states: Iterable[tuple[str, bool]]) -> frozenset[str]:
    chosen: dict[str, bool] = {}
    for switch, on in states:
        if chosen.setdefault(switch, on) != on:
            raise InputError(f"{switch} is set both on and off")
    switches = frozenset(switch for switch in SWITCHES if chosen.get(switch, switch in DEFAULT_SWITCHES))
    if switches >= EXCLUSIVE:
        raise InputError("Salvo and Fire Again cannot both be on")
    return switches


def _read_switch(word: str) -> tuple[str, bool]:
    match = _SWITCH.fullmatch(word)
    assert match
    if (switch := match["name"].replace(" ", "_")) not in SWITCHES or (match["no"] and match["state"]):
        names = (name_switches(DEFAULT_SWITCHES ^ {switch}) for switch in SWITCHES)
        raise InputError(f"no rule {quoted(word)}; {suggest(word, ['default', *names])}")
    return switch, not match["no"] and match["state"] != "off"


def options(manual: Manual) -> dict[str, Option]:
    return {
        "board": Option("N", "only this board: 6, 8, 10 or 12", partial(read_board, manual)),
        "mode": Option("duel|solo", "only two consoles, or only one", read_mode),
        "rules": Option(
            "LIST",
            "only this rule set: default, or some of fire-again, salvo, one-hit-sink, no-ships-can-touch and "
            "no-announce-sunk, joined by commas",
            lambda typed: name_switches(read_switches(typed)),
        ),
    }


@lru_cache(maxsize=512)
def _rules(manual: Manual, board: int, switches: frozenset[str]) -> Rules:
    names = manual.fleets[board]
    plain = Rules(board, board, [manual.ships[name] for name in names], names=names)
    return replace(plain, **{switch: switch in switches for switch in SWITCHES})  # type: ignore[arg-type]
