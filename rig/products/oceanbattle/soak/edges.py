"""Each input just before, at and just after each moment at which a console changes by itself."""

from collections.abc import Callable, Iterator
from itertools import product

from rig.core.events import Observation, Press, Turn
from rig.engine.fleets import random_fleet
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.face import DIAL
from rig.products.oceanbattle.judge.manual.aiming import DOUBLE_TAP
from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.reader.lights import SHIP
from rig.products.oceanbattle.setup import Setup
from rig.products.oceanbattle.soak.journey import Journey
from rig.soak import Soak

Cause = Callable[["_Bench", Console], int | None]

_ROLLOVER = clauses.ruling(clauses.SELECT, "cells that are pressed together are all selected")
_WATCHED = 12_000  # ms from a cause
_MOST_MOMENTS = 6
_EARLY = -75, -140, -300  # ms: too early to count as after the change, though a buffer may keep them
_INPUTS = ("same", "open", "fired", "push", "turn", "other console")


class _Bench:
    """A battle that is started afresh whenever it has ended."""

    def __init__(self, setup: Setup, volume: int, soak: Soak) -> None:
        self.journey, self._setup = Journey(soak, setup.units), setup
        self.session, self.table = self.journey.session, self.journey.table
        self.journey.start(setup, volume)

    def turn(self) -> Console:
        """One on which a cell has been fired at, and some are open."""
        table, journey = self.table, self.journey
        while True:
            if (console := table.await_turn()) is None:
                table.watch_the_reveal()
                table.play_again(self._setup)
                table.place()
            elif len(journey.open_keys(console)) < len(self._setup.rules.cells) // 2:
                journey.finish()
            elif not self.fired(console):
                journey.launch()
            else:
                return console

    def fired(self, console: Console) -> list[int]:
        side = self.journey.battle.target
        return side.hits + side.misses

    def tap(self, console: Console, key: int) -> None:
        """No time passes."""
        self.session.note("push dial" if key == DIAL else f"press {console.display.board.name(key)}", console.unit)
        self.session.act(console.unit, Press(key, self.table.profile.durations.press))


def aim(bench: _Bench, console: Console) -> int:
    bench.tap(console, key := bench.journey.open_key(console))
    return key


def refuse(bench: _Bench, console: Console) -> int:
    bench.tap(console, key := bench.journey.random.choice(bench.fired(console)))
    return key


def miss(bench: _Bench, console: Console) -> int | None:
    return _shoot(bench, console, bench.journey.open_key(console))


def hit(bench: _Bench, console: Console) -> int | None:
    keys, enemy = bench.journey.open_keys(console), console.display.partner
    ships = [key for key in keys if enemy and enemy.kinds[key] == SHIP]
    return _shoot(bench, console, bench.journey.random.choice(ships or keys))


def _shoot(bench: _Bench, console: Console, key: int) -> int | None:
    if not console.arm(key):
        return None
    bench.session.wait(DOUBLE_TAP)
    bench.tap(console, key)
    return key


def at_the_edges(setup: Setup, cause: Cause, volume: int, soak: Soak) -> None:
    """The moments are found by watching, so they are this console's own."""
    bench = _Bench(setup, volume, soak)
    session, random = bench.session, soak.random
    latency, *moments = _watch(bench, cause) or [0]
    offsets = [-latency - 1, -latency, -latency + 1, -latency + 2, 0, *_EARLY]
    trials = list(product(moments[:_MOST_MOMENTS], [*offsets, None], _INPUTS[: 4 + setup.units]))
    for moment, offset, kind in random.sample(trials, len(trials)):
        console = bench.turn()
        others = {"open": bench.journey.open_key(console), "fired": random.choice(bench.fired(console)), "push": DIAL}
        if (key := cause(bench, console)) is None:
            continue
        began = session.now
        session.wait(max(0, moment + (random.randint(-60, 60) if offset is None else offset)))
        if kind == "other console":
            bench.tap(bench.table.consoles[1 - console.unit], others["open"])
        elif kind != "turn":
            if console.display.stage == "battle" and (kind != "push" or not _may_be_over(bench)):
                bench.tap(console, others.get(kind, key))
        elif console.profile.way("set_volume") != "battle" and not _may_be_over(bench):
            session.act(console.unit, Turn(1))
        bench.journey.wait(began + moment + _WATCHED - session.now)


def _may_be_over(bench: _Bench) -> bool:
    """Then a push would choose New Game."""
    rules = bench.journey.battle.rules
    return any(len(side.hits) >= sum(rules.ships) - 1 for side in bench.journey.battle.sides)


def _watch(bench: _Bench, cause: Cause) -> list[int]:
    """The times from the cause to each change that follows, the first being its own answer."""
    console = bench.turn()
    cause(bench, console)
    began, first = bench.session.now, len(bench.session.events)
    bench.journey.wait(_WATCHED)
    seen = (
        each for each in bench.session.events[first:] if isinstance(each, Observation) and each.unit == console.unit
    )
    return list(dict.fromkeys(each.time - began for each in seen))


def two_at_once(setup: Setup, soak: Soak) -> None:
    """Two keys of one console, within the time that it takes to debounce them."""
    bench, random = _Bench(setup, 0, soak), soak.random
    for armed, gap, pair in product((False, True), (0, 1, 4), _pairs()):
        console = bench.turn()
        one, other = random.sample(bench.journey.open_keys(console), 2)
        keys = {"same": one, "open": other, "fired": random.choice(bench.fired(console)), "push": DIAL}
        if armed:
            console.arm(one)
        if not _may_be_over(bench):
            bench.tap(console, keys[pair[0]])
            bench.session.wait(gap)
            bench.tap(console, keys[pair[1]])
        bench.journey.wait(_WATCHED)


def _pairs() -> Iterator[tuple[str, ...]]:
    return (pair for pair in product(_INPUTS[:4], repeat=2) if pair[0] != pair[1])


def two_fingers(setup: Setup, soak: Soak) -> None:
    """All the cells of a ship are pressed at once, or within the time that it takes to debounce them."""
    for gap in (0, 0, 1, 4):
        journey = Journey(soak, setup.units)
        table, session = journey.table, journey.session
        journey.set_up(setup)
        for console in table.players:
            console.choose("manual")
            for ship in random_fleet(setup.rules, soak.random):
                console.pick_ship(ship.name)
                keys = soak.random.sample([console.key_of(cell) for cell in sorted(ship.cells)], len(ship.cells))
                session.note(f"press {console.display.board.name(*keys)}", console.unit)
                for key in keys:
                    session.act(console.unit, Press(key, table.profile.durations.press))
                    session.wait(gap)
                journey.wait(200)
                if missing := [key for key in keys if key not in console.display.white]:
                    wanted, names = f"{ship.name} selected", console.display.board.name(*missing)
                    soak.stand.differ(_ROLLOVER, wanted, f"no answer to {names}", unit=console.unit)
                    return
                console.confirm_ship()
            console.get_ready()
        table.await_battle()
        journey.finish()


def ready_together(setup: Setup, soak: Soak) -> None:
    """Both choose Ready within the time that a frame takes on the link."""
    for first, gap in product((0, 1), (0, 1, 2, 3, 5, 20)):
        journey = Journey(soak, 2)
        table, session = journey.table, journey.session
        journey.set_up(setup)
        for console in table.consoles:
            console.place_fleet()
        for unit in (first, 1 - first):
            session.note("push dial", unit)
            session.act(unit, Press(DIAL, table.profile.durations.press))
            session.wait(gap)
        journey.wait(200)
        table.await_battle()
        journey.finish()


def leave_the_reveal(setup: Setup, soak: Soak) -> None:
    """The host starts again just as the fleets change places, and the next game must not feel it."""
    journey = Journey(soak, setup.units)
    table, session = journey.table, journey.session
    journey.start(setup)
    for offset in (-7, -6, -5, -4, -3, -2, -1, 0, 1):
        journey.finish()
        page = table.host.display.page
        table.host.await_(lambda: table.host.display.page is not page)  # noqa: B023 (it is called at once)
        session.wait(max(0, table.host.display.stamp.time + table.profile.durations.reveal + offset - session.now))
        table.host.push()
        table.await_placing(table.host, setup)
        journey.wait(2 * table.profile.durations.reveal)
        table.place()
