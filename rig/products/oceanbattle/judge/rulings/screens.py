"""The pinned screens up to the battle: what each shows, and where each input leads."""

from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rig.engine.rules import SWITCHES
from rig.judging.clauses import Clause
from rig.judging.touches import Touch
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.face import CELLS, DIAL, LOUDEST, Board
from rig.products.oceanbattle.judge.manual.placing import Placing
from rig.products.oceanbattle.judge.rulings.watch import View, Watch
from rig.products.oceanbattle.judge.scene import Scene
from rig.products.oceanbattle.profile import Profile
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import DARK, SELECTED, SHIP, WATER
from rig.products.oceanbattle.reader.page import FLEET, Page
from rig.products.oceanbattle.setup import DEFAULT_SWITCHES, changed_switches

_ALL_DARK = bytes(len(CELLS))
_CLAUSES = {
    "title": clauses.TITLE,
    "waiting": clauses.HOST_CHOOSES,
    "mode": clauses.MODE,
    "board": clauses.HOST_CHOOSES,
    "rules": clauses.HOST_CHOOSES,
    "placing": clauses.METHOD,
    "layout": clauses.AUTO,
    "editor": clauses.SELECT,
    "complete": clauses.READY,
    "stand_by": clauses.STAND_BY,
}


class Spot(Struct, frozen=True, gc=False):
    """`item` is the one under the cursor: on the title screen the volume, and in the editor the ship.

    `on` are the switches that are on, or the modes on offer. `white` is None for any layout that is new.
    """

    screen: str
    item: str = ""
    on: frozenset[str] = frozenset()
    white: frozenset[int] | None = frozenset()


class Screens:
    """For one console. After inputs that overlap, and after a difference, it goes on from whatever shows."""

    def __init__(self, scene: Scene, display: Display) -> None:
        self._scene, self._display, self._profile = scene, display, scene.profile
        self._watch = Watch(scene, display, self._start_again)
        self.placing: Placing | None = None
        self._spot: Spot | None = None
        self._wanted: list[Spot] = []
        self._clause: Clause | None = None
        self._loose_until = self._busy_until = self._answer_by = -1
        self._asking = self._played = False

    def changed(self) -> None:
        display = self._display
        # A guest that is the last to be ready shows its fleet before its host has heard.
        ahead = display.page.lines[:1] == (self._profile.texts[FLEET],) and display.host is not display
        if display.stage not in ("title", "setup", "placing") or (ahead and display.stage == "placing"):
            self._played = display.stage in ("battle", "end")
            self._spot, self._wanted, self._asking = None, [], False
            self._watch.close()
            return
        spot, before, now = self._read(), self._spot, self._scene.now
        if before is None or self._comes_by_itself(before, spot):
            self._loose_until = self._answer_by if now <= self._answer_by and display.host is not display else -1
            self._wanted, self._clause = [self._opening(spot) if now > self._answer_by else spot], None
        elif now <= self._loose_until:
            self._wanted, self._clause = [spot], None
        new_layout = replace(spot, white=None) if before and spot.white != before.white else spot
        if spot in self._wanted or new_layout in self._wanted:
            self._wanted, self._spot = [spot], spot
            self._asking &= spot.screen == "title"
        self._check(self._profile.durations.frame)

    def touched(self, touch: Touch, *, dropped: bool) -> None:
        spot, scene, response = self._spot, self._scene, self._profile.durations.response
        self._answer_by = touch.time + response + scene.margins.grace
        if spot is None or touch.bounce:
            return
        unsure = self.placing is not None and not self.placing.sure and self._display.stage == "placing"
        overlaps = self._wanted != [spot] or touch.time <= max(self._busy_until, self._loose_until)
        if dropped and not overlaps:
            self._clause = clauses.LINK_LOST
        elif touch.optional or overlaps or unsure:
            self._loose_until = self._answer_by
            self._asking |= touch.key == DIAL and spot.screen == "title"
            self._wanted = [self._read()]
            self._watch.close()
            if spot.screen == "title" and touch.key is None:  # Wherever a spin ends, it must be at a volume.
                self._clause = clauses.VOLUME
                self._check(response)
        else:
            self._wanted, self._clause = self._after(spot, touch)
            self._busy_until = touch.time + self._profile.durations.frame + scene.margins.slack

    def await_the_answer(self) -> None:
        """Call this once the manual's checks, too, have taken a touch."""
        if self._spot and self._scene.now > self._loose_until:
            self._check(self._profile.durations.response)

    @property
    def known(self) -> bool:
        """Whether the screen is, to the letter, one that the profile pins."""
        return self._display.stage in ("battle", "end") or self._watch.knows(self._view(self._read()))

    def _start_again(self) -> None:
        self._spot = self._read()
        self._wanted, self._clause = [self._spot], None

    def _check(self, within: int) -> None:
        wanted = self._wanted[0]
        if (view := self._view(wanted)) is None:
            self._watch.close()
        elif self._watch.check(view, within, self._clause or _CLAUSES[wanted.screen]) and self._clause:
            self._scene.checks[self._clause.id] += not self._clause.section
            self._clause = None

    def _comes_by_itself(self, before: Spot, spot: Spot) -> bool:
        """By news from the other console, which the pairing judges."""
        if spot.screen == before.screen:
            return False
        if spot.screen in ("title", "waiting"):
            return before.screen == "title" or self._scene.displays[1 - self._display.unit].stamp.time > 0
        return (before.screen, spot.screen) == ("waiting", "placing") or (self._asking and spot.screen == "mode")

    def _opening(self, spot: Spot) -> Spot:
        """A menu opens on its first item."""
        return replace(spot, item=next(iter(self._profile.menus["placing"]))) if spot.screen == "placing" else spot

    def _read(self) -> Spot:
        display = self._display
        spot = _spot(self._profile, display.page, display.stage)
        return replace(spot, white=self.placing.white) if self.placing and display.stage == "placing" else spot

    def _items(self, spot: Spot) -> list[str]:
        if spot.screen == "title":
            return [str(level) for level in range(LOUDEST + 1)]
        if spot.screen == "editor":
            return self.placing.unplaced if self.placing else []
        return [item for item in self._profile.menus.get(spot.screen, ()) if spot.screen != "mode" or item in spot.on]

    def _after(self, spot: Spot, touch: Touch) -> tuple[list[Spot], Clause]:
        """Each screen that may follow, and the ruling that says so."""
        clause, key = _CLAUSES[spot.screen], touch.key
        if spot.screen == "title" and self._asking:
            return [spot], clause
        if key is None:
            items = self._items(spot)
            if spot.item in items:
                spot = replace(spot, item=items[min(max(items.index(spot.item) + touch.direction, 0), len(items) - 1)])
            return [spot], clauses.VOLUME if spot.screen == "title" else clause
        if key == DIAL:
            return self._pushed(spot)
        if (placing := self.placing) is None or spot.screen in (
            "title",
            "waiting",
            "mode",
            "board",
            "rules",
            "stand_by",
        ):
            return [spot], clause
        board = self._display.board
        if key not in board.cell:
            return [spot], clauses.CORNER
        if key in placing.taken:
            ships = dict.fromkeys(ship for fleet in placing.fleets for ship in fleet if board.cell[key] in ship.cells)
            return [
                Spot("editor", ship.name, white=placing.taken - board.keys(ship.cells)) for ship in ships
            ], clauses.LIFT
        return [replace(spot, white=placing.white ^ {key}) if spot.screen == "editor" else spot], clause

    def _pushed(self, spot: Spot) -> tuple[list[Spot], Clause]:
        screen, item, placing, clause = spot.screen, spot.item, self.placing, _CLAUSES[spot.screen]

        def opens(menu: str, **details: frozenset[str] | None) -> list[Spot]:
            return [Spot(menu, next(iter(self._profile.menus[menu])), **details)]  # type: ignore[arg-type]

        if screen == "title":
            self._asking = True
        elif screen == "mode":
            return opens("board"), clause
        elif screen == "board":
            return opens("rules", on=DEFAULT_SWITCHES), clauses.START_OVER if self._played else clause
        elif screen == "rules":
            if item == "start":
                return opens("placing"), clause
            on = spot.on if item == "fire_again" and "salvo" in spot.on else spot.on ^ {item}
            exclusive = "salvo" in on and item in ("salvo", "fire_again")
            return [replace(spot, on=on - {"fire_again"} if exclusive else on)], clauses.GREYED if exclusive else clause
        elif item in ("auto", "shuffle"):
            return (opens("layout", white=None) if item == "auto" else [replace(spot, white=None)]), clauses.AUTO
        elif item == "ok":
            return [Spot("complete", "ready", white=spot.white)], clause
        elif placing and item == "manual":
            return [Spot("editor", placing.unplaced[0])], clause
        elif placing and screen == "editor" and placing.ship and placing.fault(placing.selection) is None:
            rest = [name for name in placing.unplaced if name != item]
            return [Spot("editor" if rest else "complete", [*rest, "ready"][0], white=spot.white)], clauses.CONFIRM
        elif screen == "complete":
            return [Spot("stand_by", white=spot.white)], clauses.STAND_BY
        return [spot], clause

    def _view(self, spot: Spot) -> View | None:
        display, placing = self._display, self.placing
        if spot.screen in ("title", "waiting", "mode", "board", "rules"):
            return _menu_view(self._profile, spot)
        if placing is None or display.setup is None or display.stage != "placing":
            return View(_ALL_DARK, (self._profile.texts["place"],)) if display.stage != "placing" else None
        if not placing.sure:
            return None
        white, status = spot.white if spot.white is not None else frozenset(), ""
        lights = bytearray(empty_board(display.board))
        for key in white:
            lights[key] = SHIP
        if spot.screen == "editor":
            if spot.item not in self._profile.manual.ships:
                spot = replace(spot, item=placing.unplaced[0]) if placing.unplaced else Spot("complete", "ready")
            selection = white - placing.taken
            status = placing.fault(selection, spot.item) or "legal" if spot.screen == "editor" else ""
            for key in selection if status != "legal" else ():
                lights[key] = SELECTED
        return View(
            bytes(lights), *_placing_lines(self._profile, spot.screen, spot.item, status, display.setup.switches)
        )


@cache
def empty_board(board: Board) -> bytes:
    return bytes(WATER if key in board.cell else DARK for key in range(len(CELLS)))


def menu_lines(profile: Profile, labels: dict[str, str], cursor: str) -> tuple[str, ...]:
    return tuple(profile.say("cursor", item=label) if item == cursor else label for item, label in labels.items())


@lru_cache(maxsize=4096)
def _spot(profile: Profile, page: Page, stage: str) -> Spot:
    if stage == "title":
        level = page.values.get("volume", str(profile.volume))
        return Spot("title", str(LOUDEST) if level.isdigit() and int(level) > LOUDEST else level)
    if stage == "placing":
        screen = next((menu for menu in ("placing", "layout") if page.item in profile.menus[menu]), "editor")
        if page.item == "ready" or page.says("stand_by"):
            return Spot("complete", "ready") if page.item else Spot("stand_by")
        return Spot(screen, page.item or page.ship or "")
    if "mode" in page.values:
        offered = (mode for mode, label in profile.menus["mode"].items() if label in page.text)
        return Spot("mode", page.values["mode"], frozenset(offered))
    if "board" in page.values:
        return Spot("board", page.values["board"])
    if page.in_menus:
        pointed = (name for name in SWITCHES if (item := profile.controls[name].item) and item.search(page.text))
        return Spot(
            "rules", next(pointed, "start"), frozenset(name for name in SWITCHES if page.values.get(name) == "on")
        )
    return Spot("waiting")


@lru_cache(maxsize=4096)
def _menu_view(profile: Profile, spot: Spot) -> View:
    texts = profile.texts
    if spot.screen == "title":
        return View(_ALL_DARK, (texts["title"], texts["start"], profile.say("volume", level=spot.item)))
    if spot.screen == "waiting":
        return View(_ALL_DARK, (texts["waiting"],))
    labels = dict(profile.menus[spot.screen])
    if spot.screen == "mode":
        labels = {mode: label for mode, label in labels.items() if mode in spot.on}
    elif spot.screen == "rules":
        labels |= {switch: profile.switch_line(switch, switch in spot.on) for switch in SWITCHES}
        if "salvo" in spot.on:
            labels["fire_again"] = profile.say("greyed", item=labels["fire_again"])
    return View(_ALL_DARK, (texts[f"choose_{spot.screen}"],), menu_lines(profile, labels, spot.item))


@lru_cache(maxsize=4096)
def _placing_lines(
    profile: Profile, screen: str, item: str, status: str, switches: frozenset[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if screen == "stand_by":
        return (profile.texts["stand_by"],), ()
    lines = (
        profile.texts["place"],
        *(profile.switch_line(each, each in switches) for each in changed_switches(switches)),
    )
    if screen == "editor":
        label = profile.say("ship", ship=profile.manual.name(item), length=profile.manual.ships[item])
        return (*lines, profile.texts[status]), menu_lines(profile, {item: label}, item)
    labels = {"ready": profile.texts["ready"]} if screen == "complete" else dict(profile.menus[screen])
    return lines, menu_lines(profile, labels, item)
