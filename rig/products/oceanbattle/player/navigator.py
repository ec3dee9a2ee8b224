"""Finds its way through a console's menus. It reads the screen after each input, so any order or wrapping will do."""

from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import NoReturn

from rig.engine.rules import SWITCHES
from rig.judging.phrases import Phrase
from rig.products.oceanbattle.judge import OceanBattleOracle
from rig.products.oceanbattle.judge.scene import LostError
from rig.products.oceanbattle.player.hand import PATIENCE, Hand
from rig.products.oceanbattle.profile import Control, Step
from rig.products.oceanbattle.profile.values import Phrases
from rig.products.oceanbattle.setup import Setup

_LONGEST_MENU = 16
_MOST_LEVELS = 34

Wanted = Mapping[str, str]


def settings_for(setup: Setup) -> dict[str, str]:
    switches = {switch: "on" if switch in setup.switches else "off" for switch in SWITCHES}
    return {"mode": setup.mode, "board": str(setup.board), **switches}


class Navigator:
    def __init__(self, hand: Hand) -> None:
        self._hand, self._display, self._profile = hand, hand.display, hand.profile

    def follow(self, route: Iterable[Step], wanted: Wanted, before_each: Callable[[], object] = lambda: None) -> None:
        """A setting that is not wanted is left as it is."""
        for step in route:
            if step.settings:
                before_each()
                # Salvo comes first if it goes off, and last if it goes on, as Fire Again is greyed while it is on.
                place = -1 if wanted.get("salvo") == "off" else 1
                for setting in sorted(step.settings, key=lambda each: place * (each == "salvo")):
                    self.set(setting, wanted.get(setting), optional=setting == "fire_again" and place == 1)
            elif step.item:
                self.choose((step.item,))
            else:
                self.push()

    def set(self, setting: str, value: str | None, *, optional: bool = False) -> None:
        """A value of None takes the setting as it stands. One that is `optional` may be greyed out, or not be asked."""
        if (control := self._profile.controls.get(setting)) is None:
            return
        display = self._display

        def shown() -> str | None:
            return display.page.values.get(setting)

        def right() -> bool:
            return shown() == value or (value is None and shown() is not None)

        if control.way != "choose" and (right() or value is None):
            return
        if optional and shown() is None and (control.item is None or display.settings.get("salvo") == "on"):
            return
        if control.item and not self.point(control.item.search, control.item, patient=not optional):
            if optional:
                return
            self.lost(f'"{control.item}"')
        if optional and display.settings.get("salvo") == "on" and control.way != "choose":
            if not right() and shown() is not None:
                self._flip(control, right)
            return
        if control.way == "toggle":
            self._toggle(setting, value, right)
        elif control.way == "choose" or not right():
            self._dial(setting, control, value, right)

    def _dial(self, setting: str, control: Control, value: str | None, right: Callable[[], bool]) -> None:
        if control.way == "edit":
            self.push()
        if not self._turn_to(setting, control, value, right):
            self.lost(f"{setting.replace('_', ' ')} {value or ''}".strip())
        if control.way == "choose" and self._is_a_tick(setting):
            self._hand.push()
        elif control.way != "dial":
            self.push()

    def try_for(self, rule: str, value: str, *, asked: bool = False) -> bool:
        """Once, and without complaint, as the rule may be greyed out. A console that has `asked` needs an answer."""
        control, display = self._profile.controls[rule], self._display

        def right() -> bool:
            return display.page.values.get(rule) == value

        if control.item and not right() and self.point(control.item.search, control.item, patient=False):
            self._flip(control, right)
        elif not control.item and rule in display.page.values:
            self.search(right, patient=False)
            if asked and control.way == "choose":
                self.push()
                if self.search(lambda: display.page.values.get(rule) not in (None, value), patient=False):
                    self.push()  # It refused, and still asks.
        return right()

    def choose(self, item: Phrases) -> None:
        if not self.point_at(item):
            self.lost(f'"{item[0]}"')
        self.push()

    def point_at(self, item: Phrases, *, patient: bool = True) -> bool:
        return self.point(lambda text: any(each.search(text) for each in item), item[0], patient=patient)

    def point(self, there: Callable[[str], object], item: Phrase | None, *, patient: bool = True) -> bool:
        return self.search(lambda: there(self._display.page.text), item.bare if item else None, patient=patient)

    def search(
        self, found: Callable[[], object], words: Phrase | None = None, *, patient: bool = True, way: int = 0
    ) -> bool:
        """Turn the dial until `found`, first this `way`. Or else the item's `words`, if in sight, tell which way."""
        if found():
            return True
        hand, display = self._hand, self._display
        if words and patient and not words.search(display.page.text):  # The menu may be yet to come.
            hand.await_(lambda: words.search(display.page.text), self._profile.durations.transition)
        end = hand.session.now + PATIENCE * patient
        while not found():
            first = way or self._direction(words)
            if self._sweep(found, first, _LONGEST_MENU) or self._sweep(found, -first, 2 * _LONGEST_MENU):
                return True
            if hand.session.now >= end:
                return False
            hand.await_(found, 500)
        return True

    def push(self) -> None:
        """Until the screen changes, as a console may be busy."""
        display, page = self._display, self._display.page
        self._hand.insist(self._hand.push, lambda: display.page is not page)

    def lost(self, looking_for: str) -> NoReturn:
        self._hand.session.wait(PATIENCE)
        if isinstance(oracle := self._hand.session.oracle, OceanBattleOracle):
            oracle.explain_a_loss(self._display, looking_for)
        raise LostError(looking_for, self._display)

    def _is_a_tick(self, setting: str) -> bool:
        """Whether choosing a value leaves the console on the same screen, where choosing it again may show nothing."""
        routes = self._profile.routes.values()
        steps = (pair for route in routes for pair in pairwise(route))
        after = (step for first, step in steps if setting in first.settings)
        page = self._display.page
        items = (each.item or (each.settings and self._profile.controls[each.settings[0]].item) for each in after)
        return any(item and item.bare.search(page.text) for item in items)

    def _flip(self, control: Control, right: Callable[[], bool]) -> None:
        page = self._display.page
        self._hand.push()
        if control.way == "edit" and self._display.page is not page:
            page = self._display.page
            self.search(
                lambda: right() or not self._display.page.has(tuple(filter(None, [control.item]))), patient=False
            )
            if self._display.page.has(tuple(filter(None, [control.item]))) or right():
                self._hand.push()

    def _toggle(self, setting: str, value: str | None, right: Callable[[], bool]) -> None:
        """Once every volume has come round, any that is audible will do for one that the console does not have."""
        seen: list[str | None] = []
        while not right():
            shown = self._display.page.values.get(setting)
            if shown in seen and setting == "volume" and "0" not in (shown, value):
                return
            if seen.count(shown) > 1 or len(seen) > 2 * _MOST_LEVELS:
                self.lost(f"how to set {setting.replace('_', ' ')}")
            seen.append(shown)
            self.push()

    def _turn_to(self, setting: str, control: Control, value: str | None, right: Callable[[], bool]) -> bool:
        if setting == "volume" and value is not None:
            return self._turn_the_volume(int(value))
        words = control.values[value][0].bare if value and value in control.values else None
        return (value is None or value in control.values) and self.search(right, words)

    def _turn_the_volume(self, level: int) -> bool:
        """Any level that is audible will do for one that the console does not have."""
        display = self._display

        def now() -> int | None:
            return int(shown) if (shown := display.page.values.get("volume", "")).isdigit() else None

        first = 1 if level > (now() if now() is not None else display.volume or 0) else -1  # type: ignore[operator]
        there = lambda: now() == level  # noqa: E731
        if self._sweep(
            there, first, _MOST_LEVELS, lambda: level > 0 and bool(now()) and (now() or 0) * first > level * first
        ):
            return True
        return (level > 0 and bool(now())) or self.search(lambda: now() is not None and bool(now()) == bool(level))

    def _sweep(self, found: Callable[[], object], direction: int, most: int, past: Callable[[], bool] = bool) -> bool:
        seen = [self._display.page]
        for _ in range(most):
            self._hand.turn(direction)
            if found():
                return True
            if self._display.page in seen[-1:] + seen[1:] or past():
                return False
            seen.append(self._display.page)
        return False

    def _direction(self, words: Phrase | None) -> int:
        page = self._display.page
        wanted, cursor = words and words.search(page.text), page.cursor
        return -1 if wanted and cursor is not None and wanted.start() < cursor else 1
