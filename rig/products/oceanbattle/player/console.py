"""One console in a test's hands. Every method presses real keys, and the oracle judges all that follows."""

from collections.abc import Iterable
from typing import NamedTuple

from rig.core.cells import Cell, parse_cell
from rig.core.errors import InputError, UnsupportedError, suggest
from rig.core.events import InstallClip, Light, Press, Release
from rig.engine.fleets import FleetPlan, cells_of, make_fleet
from rig.engine.rules import SWITCHES, Rules
from rig.files.words import fold, quoted
from rig.harness.session import Session
from rig.products.oceanbattle.face import CELLS, GRID, LOUDEST
from rig.products.oceanbattle.judge.manual.aiming import DOUBLE_TAP
from rig.products.oceanbattle.manual import NOTICED_WITHIN, QUICK
from rig.products.oceanbattle.player.hand import Hand
from rig.products.oceanbattle.player.navigator import Navigator
from rig.products.oceanbattle.profile import LOOKS, Profile
from rig.products.oceanbattle.profile.values import Phrases
from rig.products.oceanbattle.reader import lights
from rig.products.oceanbattle.reader.lights import (
    ARMED,
    COLOUR,
    EXPLODING,
    HIT,
    MISS,
    RESULTS,
    WATER,
    classify,
    showing,
)
from rig.products.oceanbattle.reader.page import SHOTS

# The manual's words for some looks.
LOOK_NAMES = {
    **{look: look for look in ("dark", *LOOKS)},
    "flashing yellow": "armed",
    "pulsing white": "selected",
    "solid yellow": "called",
    "white": "ship",
    "red": "hit",
    "green": "miss",
}
CHOICES = ("duel", "solo", *SWITCHES, "start", "auto", "manual", "shuffle", "ok", "ready", "new_game", "title")
_FAST = 250  # ms: the longest period that is taken for a shot's, where the profile has neither look
_MOST_QUESTIONS = 6


def read_look(typed: str) -> str:
    if fold(typed) not in LOOK_NAMES:
        raise InputError(f"no look {quoted(typed)}; {suggest(typed, LOOK_NAMES)}")
    return LOOK_NAMES[fold(typed)]


def look_of(profile: Profile, light: Light, *, pinned: bool) -> str | None:
    """The look that the profile pins, or else, unless all are `pinned`, the one that a person would take it for."""
    kind, look = classify(profile, light, True)
    if look != lights.UNKNOWN or pinned:
        return None if look == lights.UNKNOWN else lights.NAMES[look]
    armed = profile.looks.get("armed")
    fast = kind == ARMED and light.period < (0.9 * armed.period if armed else _FAST)
    return "firing" if fast else lights.NAMES[kind]


class KeyState(NamedTuple):
    """`look` is None for a light that the profile does not know."""

    cell: Cell
    light: Light
    look: str | None

    def looks(self, name: str) -> bool:
        return self.look == read_look(name)

    def __repr__(self) -> str:
        return f"<{self.cell} {self.look or self.light}>"


class Console(Hand):
    """Once a board has been chosen, cells are named from its corner, wherever on the grid it lies."""

    def __init__(self, session: Session, unit: int) -> None:
        super().__init__(session, unit)
        self.navigator = Navigator(self)
        self._calls: list[int] = []
        self._called_in = self._called_at = -1
        self._calls_blink = False  # whether a call that waits for the rest of its volley blinks as a shot does

    def __repr__(self) -> str:
        return f"<{self.session.oracle.who(self.unit)}: {' / '.join(self.screen)}>"

    @property
    def screen(self) -> list[str]:
        return [line.strip() for line in self.display.shown if line.strip()]

    def shows(self, text: str) -> bool:
        """Whether the text is on one of the screen's lines."""
        return any(text.casefold() in line.casefold() for line in self.screen)

    def key(self, cell: Cell | str) -> KeyState:
        light = self.display.light(self.key_of(cell))
        pinned = self.session.product.has_own_conventions
        return KeyState(_cell(cell), light, look_of(self.profile, light, pinned=pinned))

    def key_of(self, cell: Cell | str) -> int:
        """A cell beyond a board that is not in the grid's corner wraps round, so it is still off that board."""
        (row, column), (top, left) = _cell(cell), CELLS[self.display.board.origin]
        return (row + top) % GRID * GRID + (column + left) % GRID

    def power_on(self) -> None:
        self.session.power(self.unit)
        self.session.wait(0)
        self.session.settle()
        if not self.await_(lambda: self.display.page.title):
            self.navigator.lost("the title screen")

    def power_off(self) -> None:
        self.session.power(self.unit, on=False)
        self.session.settle()

    def install(self, clip: str, length: int) -> None:
        """Swap a clip for one of this many ms."""
        if clip not in self.profile.clips:
            raise InputError(f"no clip {quoted(clip)}; {suggest(clip, self.profile.clips)}")
        self.session.note(f"install {clip} of {length / 1000:g} s", self.unit)
        self.session.act(self.unit, InstallClip(clip, length))

    def press(self, cell: Cell | str) -> None:
        self.tap(self.key_of(cell))

    def hold(self, cell: Cell | str) -> None:
        self.act(f"hold {_cell(cell)}", Press(self.key_of(cell), None))

    def release(self, cell: Cell | str) -> None:
        self.act(f"release {_cell(cell)}", Release(self.key_of(cell)))

    def fire(self, cell: Cell | str) -> None:
        """Two presses, and then wait until the shot has played out. Under Salvo, that is after the volley's last."""
        key = self.key_of(cell)
        if (
            self.display.page.view == SHOTS
            and key in self.display.board.cell
            and COLOUR[self.display.kinds[key]] == WATER
        ):
            self.call(key)
        else:
            self.tap(key)
            self.tap(key)
        while self.in_shot and not self.await_(lambda: not self.in_shot) and self.display.sounding:
            pass

    def arm(self, key: int) -> bool:
        """False if the turn turns out to be over."""
        display, views, marks = self.display, self.display.views, self._marks()

        def armed() -> bool:
            return (
                display.kinds[key] == ARMED
                or display.views != views
                or self._marks() != marks
                or display.stage != "battle"
            )

        if display.kinds[key] != ARMED:
            self.insist(lambda: self.tap(key), armed)
            if display.kinds[key] == ARMED:
                display.aim_period = display.light(key).period
        return display.kinds[key] == ARMED and display.views == views

    def call(self, key: int) -> bool:
        display = self.display
        if not self.arm(key):
            return False
        if self._called_in != display.views or not RESULTS.isdisjoint(map(display.kinds.__getitem__, self._calls)):
            self._calls, self._called_in = [], display.views
        if self._calls:
            self._calls_blink = display.is_fast(self._calls[0])
        code = display.codes[key]
        if not self.profile.menus:
            self.session.wait(DOUBLE_TAP)
        noticed_by = self.session.now + NOTICED_WITHIN
        self.tap(key)
        if not self.profile.menus:
            self.await_(lambda: display.codes[key] != code, NOTICED_WITHIN)
        elif display.codes[key] == code:
            # The aim may have faded and been taken anew. On a bench that lags, a longer wait would let it fade again.
            self.session.wait(max(0, noticed_by - self.session.bench.horizon))
            if display.codes[key] == code:
                self.tap(key)
        self._calls.append(key)
        self._called_at = self.session.now
        return True

    @property
    def in_shot(self) -> bool:
        """Whether what it has called is still playing out."""
        display, calls = self.display, self._calls
        if display.page.view != SHOTS or display.stage != "battle" or display.setup is None:
            return False
        kinds, rules = display.kinds, display.setup.rules
        if self._called_in != display.views or not calls:
            return any(map(display.is_fast, showing(kinds, ARMED)))
        if rules.salvo and RESULTS.isdisjoint(map(kinds.__getitem__, calls)):
            # A call may blink as fast as a shot, so one that is alone and silent is given only a beat.
            flying = len(calls) > 1 or display.sounding or self.session.now < self._called_at + QUICK + DOUBLE_TAP
            fast = sum(map(display.is_fast, calls))
            return flying and (fast == 1 if self._calls_blink else fast > 0)
        return not rules.fire_again or kinds[calls[-1]] != HIT or EXPLODING in kinds

    def _marks(self) -> int:
        kinds = self.display.kinds
        return kinds.count(HIT) + kinds.count(MISS) + kinds.count(EXPLODING)

    def set_volume(self, level: int) -> None:
        if not 0 <= level <= LOUDEST:
            raise InputError(f"the volume is 0 to {LOUDEST}, not {level}")
        if (control := self.profile.controls.get("volume")) is None:
            raise UnsupportedError("the profile does not say how this console's volume is set")
        if self.profile.menus and self.display.stage != "title":
            raise InputError("the volume is set on the title screen")
        levels = [int(each) for each in control.values if each.isdigit()]
        nearest = min(levels, key=lambda each: abs(each - level)) if levels and level else level
        self.navigator.set("volume", str(nearest))

    def choose(self, item: str | int) -> None:
        """Turn to a menu's item and push. It is named as in the profile, such as "solo" or 8, or by its label."""
        name = self.point_at(item)
        page = self.display.page
        if name in ("auto", "shuffle"):
            white, whole = self.display.white, sum(self._rules().ships)
            self.insist(self.push, lambda: self.display.page is not page or self.display.white != white)
            self.await_(lambda: len(self.display.white) == whole)
        elif self.profile.menus or name in SWITCHES:
            self.push()
        else:
            self.navigator.push()
        if name in ("new_game", "title"):
            self._answer_questions()

    def point_at(self, item: str | int) -> str:
        name = self._name(str(item))
        phrases = self._phrases(name)
        page = self.display.page
        known = (
            self.display.stage != "setup" or page.cursor is not None or self.profile.texts.get("waiting") in page.lines
        )
        if self.profile.menus and known and not page.has(tuple(each.bare for each in phrases)):
            raise InputError(
                f"there is no menu to choose {quoted(str(item))} from; the screen shows {' / '.join(self.screen)}"
            )
        if not phrases or not self.navigator.point_at(phrases):
            self.navigator.lost(quoted(name.replace("_", " ")))
        return name

    def pick_ship(self, name: str) -> str:
        names = {fold(each): each for each in self._rules().names}
        if (ship := names.get(fold(name))) is None:
            raise InputError(f"no ship {quoted(name)} in this fleet; {suggest(name, names.values())}")
        display, order = self.display, [*names.values()]
        if self.profile.menus and display.page.ship is None and display.page.item:
            raise InputError(f"no ship can be picked now; the screen shows {' / '.join(self.screen)}")
        way = -1 if display.page.ship in order and order.index(ship) < order.index(display.page.ship) else 1
        if not self.navigator.search(lambda: display.page.ship == ship, way=way):
            raise NoSuchShipError(f"no ship {quoted(ship)} is waiting to be placed; the screen shows {display.page}")
        if self.profile.way("pick_ship") == "push":
            self.navigator.push()
        return ship

    def select(self, key: int, *, on: bool = True) -> None:
        """Press a key of the board until it is, or is no longer, part of the selection."""
        display = self.display
        if (key in display.white) != on and not self.insist(
            lambda: self.tap(key), lambda: (key in display.white) == on
        ):
            self.navigator.lost(f"how to {'select' if on else 'clear'} {display.board.name(key)}")

    def confirm_ship(self) -> None:
        if self.profile.way("place_ship") == "push":
            self.push()

    def place_ship(self, name: str, cells: str | Iterable[Cell | str]) -> None:
        """`cells` are listed, or are the ends, as "A1-A3". The console decides whether the ship is legal."""
        self.pick_ship(name)
        keys = [self.key_of(cell) for cell in cells_of(self._rules(), cells)]
        for key in keys:
            if key == keys[0] and not self.profile.menus and key not in self.display.white:
                self.select(key)  # the console may be busy with the last ship
            else:
                self.tap(key)
        self.confirm_ship()

    def place_fleet(self, fleet: FleetPlan | None = None) -> None:
        """By hand, or by auto if there is no fleet. It stops short of Ready."""
        rules = self._rules()
        if fleet is None:
            self.choose("auto")
            if self.profile.menus:
                self.choose("ok")
            return
        ships = make_fleet(rules, fleet)
        if self.display.page.asks_method:
            self.choose("manual")
        for ship in ships:
            self.place_ship(ship.name, sorted(ship.cells))

    def get_ready(self) -> None:
        """Accept the fleet that shows, and answer what the console asks, until it stands by or the battle begins."""
        display, navigator = self.display, self.navigator
        items = [name for name in ("confirm", "ready", "ok") if name in self.profile.items]

        def done() -> bool:
            return display.stage != "placing" or display.page.says("stand_by")

        for asked in range(_MOST_QUESTIONS):
            self.await_(lambda: done() or any(map(display.page.offers, items)), self.profile.durations.transition)
            if done():
                return
            seen = next((self.profile.items[name][0].bare for name in items if display.page.offers(name)), None)
            if not navigator.search(lambda: done() or display.page.item in items, seen, patient=not asked):
                if asked:
                    return
                navigator.lost('"Ready"')
            if not done():
                page = display.page
                self.insist(self.push, lambda: done() or display.page is not page)  # noqa: B023 (it is called at once)

    def _answer_questions(self) -> None:
        display = self.display
        if "confirm" in self.profile.items:
            self.await_(
                lambda: display.stage != "end" or display.page.offers("confirm"), self.profile.durations.transition
            )
            if display.stage == "end" and display.page.offers("confirm"):
                self.navigator.choose(self.profile.items["confirm"])

    def _rules(self) -> Rules:
        if self.display.stage != "placing" or self.display.setup is None:
            raise InputError(f"no fleet can be placed now; the screen shows {' / '.join(self.screen)}")
        return self.display.setup.rules

    def _name(self, typed: str) -> str:
        if (name := item_names(self.profile).get(fold(typed))) is None:
            raise InputError(f"no menu has an item {quoted(typed)}; {suggest(typed[:100], item_names(self.profile))}")
        return name

    def _phrases(self, name: str) -> Phrases:
        profile = self.profile
        if name == "start":
            return tuple(step.item for step in profile.routes.get("duel", ())[-1:] if step.item)
        if name in SWITCHES and (control := profile.controls.get(name)):
            return (control.item,) if control.item else ()
        control = profile.controls.get("board" if name.isdigit() else "mode")
        return profile.items.get(name) or (control.values.get(name, ()) if control else ())


class NoSuchShipError(InputError):
    """The dial does not come to this ship."""


def item_names(profile: Profile) -> dict[str, str]:
    """What `choose` takes, by each of its spellings."""
    names = {fold(name): name for name in (*CHOICES, *map(str, profile.manual.fleets))}
    return {fold(label): name for menu in profile.menus.values() for name, label in menu.items()} | names


def _cell(cell: Cell | str) -> Cell:
    return parse_cell(cell, GRID, GRID) if isinstance(cell, str) else cell
