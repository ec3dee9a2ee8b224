"""From power-on to the host's last choice."""

from dataclasses import dataclass, replace

from rig.products.oceanbattle.model.placing import begin_placing
from rig.products.oceanbattle.model.stage import Became, Moment, Move, Moves, NewGame, News, Stage
from rig.products.oceanbattle.model.view import ALL_DARK, View, menu_lines, moved
from rig.products.oceanbattle.profile import Profile
from rig.products.oceanbattle.setup import Setup


@dataclass(frozen=True, slots=True)
class Waiting(Stage):
    idle = "START-4"

    def view(self, profile: Profile) -> View:
        return View(ALL_DARK, (profile.texts["waiting"],))

    def hear(self, news: News, at: Moment) -> Moves:
        return begin_placing(self.seat, news.setup, "START-4") if isinstance(news, NewGame) else [Move(self)]


@dataclass(frozen=True, slots=True)
class Menu(Stage):
    cursor: int

    def items(self, profile: Profile) -> list[str]:
        raise NotImplementedError

    def turn(self, direction: int, at: Moment) -> Moves:
        return [Move(replace(self, cursor=moved(self.cursor, direction, len(self.items(at.profile)))), (self.idle,))]


@dataclass(frozen=True, slots=True)
class ModeMenu(Menu):
    idle = "START-6"

    def items(self, profile: Profile) -> list[str]:
        return [mode for mode in profile.menus["mode"] if mode == "solo" or self.seat.role == "host"]

    def view(self, profile: Profile) -> View:
        labels = (profile.menus["mode"][mode] for mode in self.items(profile))
        return View(ALL_DARK, (profile.texts["choose_mode"],), menu_lines(profile, labels, self.cursor))

    def push(self, at: Moment) -> Moves:
        mode = self.items(at.profile)[self.cursor]
        if mode == "solo" and self.seat.role == "host":
            alone = self.seat._replace(role="alone")
            return [Move(BoardMenu(alone, 0, mode), ("START-6",), (Became("alone", "START-6"),))]
        return [Move(BoardMenu(self.seat, 0, mode), ("START-6",))]


@dataclass(frozen=True, slots=True)
class BoardMenu(Menu):
    idle = "START-4"

    mode: str

    def items(self, profile: Profile) -> list[str]:
        return list(profile.menus["board"])

    def view(self, profile: Profile) -> View:
        menu = menu_lines(profile, profile.menus["board"].values(), self.cursor)
        return View(ALL_DARK, (profile.texts["choose_board"],), menu)

    def push(self, at: Moment) -> Moves:
        setup = Setup(int(self.items(at.profile)[self.cursor]), self.mode)
        return [Move(RulesMenu(self.seat, 0, setup), ("START-4",))]


@dataclass(frozen=True, slots=True)
class RulesMenu(Menu):
    idle = "START-4"

    setup: Setup

    def items(self, profile: Profile) -> list[str]:
        return list(profile.menus["rules"])

    def view(self, profile: Profile) -> View:
        labels = (self._label(profile, item) for item in self.items(profile))
        return View(ALL_DARK, (profile.texts["choose_rules"],), menu_lines(profile, labels, self.cursor))

    def _label(self, profile: Profile, item: str) -> str:
        if item == "start":
            return profile.menus["rules"][item]
        line = profile.switch_line(item, item in self.setup.switches)
        return profile.say("greyed", item=line) if self._is_greyed(item) else line

    def _is_greyed(self, item: str) -> bool:
        return item == "fire_again" and "salvo" in self.setup.switches

    def push(self, at: Moment) -> Moves:
        item = self.items(at.profile)[self.cursor]
        if item == "start":
            return begin_placing(self.seat, self.setup, "START-4")
        if self._is_greyed(item):
            return self.stay("START-5")
        switches = self.setup.switches ^ {item}
        if item == "salvo":
            switches -= {"fire_again"}
        flipped = replace(self, setup=replace(self.setup, switches=switches))
        return [Move(flipped, ("START-5" if item == "salvo" else "START-4",))]
