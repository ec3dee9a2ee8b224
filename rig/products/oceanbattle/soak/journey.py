"""Games from the title screen to the reveal, which pause wherever a player might."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, get_args

from rig.core.cells import Cell
from rig.engine.fleets import FleetPlan, random_fleet
from rig.products.oceanbattle.cases.configuration import fight_to_the_end
from rig.products.oceanbattle.cases.fairness import battle_at
from rig.products.oceanbattle.face import LOUDEST
from rig.products.oceanbattle.judge.manual.battle import Battle
from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.player.placer import Placer
from rig.products.oceanbattle.player.shooter import Shooter
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.reader.lights import COLOUR, SHIP, WATER
from rig.products.oceanbattle.setup import EXCLUSIVE, Setup, switch_sets
from rig.soak import Soak

Stop = Literal[
    "title", "menu", "method", "layout", "stand by", "selection", "complete", "turn", "aim", "shot", "reveal"
]
STOPS: tuple[Stop, ...] = get_args(Stop)
Pause = Callable[[Stop, Console], object]

RULE_SETS = [switches for switches in switch_sets() if not switches >= EXCLUSIVE]


class Journey:
    """One session, with its consoles switched on. `pinned` is whether they keep to our own firmware's conventions."""

    def __init__(self, soak: Soak, units: int, seed: int | None = None, clips: Mapping[str, int] | None = None) -> None:
        self.random, self.pinned = soak.random, soak.stand.product.has_own_conventions
        self.session = soak.stand.session(units, seed)
        self.table = Table(self.session, soak.random)
        self.install(clips or {})
        self.table.power_on()

    def install(self, clips: Mapping[str, int]) -> None:
        for clip, length in clips.items():
            for console in self.table.consoles:
                console.install(clip, length)

    @property
    def battle(self) -> Battle:
        return battle_at(self.table)

    def any_rules(self, setup: Setup) -> Setup:
        return replace(setup, switches=self.random.choice(RULE_SETS))

    def any_volumes(self) -> list[int]:
        """The manual times two consoles only while their volumes are alike."""
        volumes = [self.random.choice((0, self.random.randint(1, LOUDEST))) for _ in self.table.consoles]
        return volumes if self.pinned else volumes[:1] * len(volumes)

    def start(self, setup: Setup, volume: int = 0, fleets: Sequence[FleetPlan | None] | None = None) -> None:
        """To the first turn, by the shortest way."""
        self.table.set_up(setup, self.table.consoles[0], [volume] * setup.units)
        self.table.place(fleets)

    def set_up(self, setup: Setup, pause: Pause = lambda *_: None) -> None:
        """With either console as host, and at any volume."""
        host = self.random.choice(self.table.consoles)
        pause("title", host)
        self.table.set_up(setup, host, self.any_volumes(), lambda: pause("menu", host))

    def play(self, clumsiness: float = 0.5) -> None:
        """From placing to the reveal. Either player may win."""
        Placer(self.table, clumsiness).place_fleets()
        self.finish(clumsiness)

    def finish(self, clumsiness: float = 0) -> None:
        accuracy = self.random.choice(((1, 0.7), (0.7, 1)))
        fight_to_the_end(self.table, Shooter(self.table, clumsiness, accuracy))

    def tour(self, setup: Setup, pause: Pause) -> None:
        """A whole game that comes to every stop. In solo play there is no standing by, and placing goes either way."""
        table, random = self.table, self.random
        self.set_up(setup, pause)
        ways = random.sample((self._place_by_auto, self._place_by_hand), 2)
        for console, place in zip(random.sample(table.players, len(table.players)), ways, strict=False):
            pause("method", console)
            place(console, setup, pause)
            console.get_ready()
            if console.display.stage == "placing" and setup.units > 1 and place == ways[0]:
                pause("stand by", console)
        table.await_battle()
        Shooter(table, 0, (0.5, 0.5)).fight(most_calls=random.randrange(3))
        if shooter := table.await_turn():
            pause("turn", shooter)
        if (shooter := table.await_turn()) and shooter.arm(self.open_key(shooter)):
            pause("aim", shooter)
        if shooter := self.launch():
            pause("shot", shooter)
        if not self.session.oracle.games or table.host.display.stage == "battle":
            self.finish()
        table.watch_the_reveal()
        pause("reveal", table.host)

    def launch(self) -> Console | None:
        """Call cells until a shot flies, and give the console that fired it."""
        while console := self.table.await_turn():
            if self.battle.aiming and self.battle.aiming.aim.key is not None:
                console.push()
            if not self.open_keys(console) or (console.call(self.open_key(console)) and console.in_shot):
                break
        return console

    def open_keys(self, console: Console) -> list[int]:
        chart = console.display.kinds.translate(COLOUR)
        return [key for key in console.display.board.cell if chart[key] == WATER]

    def open_key(self, console: Console) -> int:
        """One with no ship behind it, as far as the other console shows, so that the game goes on."""
        keys, enemy = self.open_keys(console), console.display.partner
        return self.random.choice([key for key in keys if not enemy or enemy.kinds[key] != SHIP] or keys)

    def fire_at(self, cells: Sequence[Sequence[Cell]]) -> None:
        """Each player fires at its own list in order, passing over what is closed, until one list or the game ends."""
        waiting = {console: list(each) for console, each in zip(self.table.players, cells, strict=False)}
        while console := self.table.await_turn():
            keys = set(self.open_keys(console))
            waiting[console] = [cell for cell in waiting[console] if console.key_of(cell) in keys]
            if not waiting[console]:
                return
            console.call(console.key_of(waiting[console].pop(0)))

    def wait(self, duration: int) -> None:
        self.table.wait(ms=max(0, duration))

    def _place_by_auto(self, console: Console, _: Setup, pause: Pause) -> None:
        console.choose("auto")
        pause("layout", console)

    def _place_by_hand(self, console: Console, setup: Setup, pause: Pause) -> None:
        first, second, *others = random_fleet(setup.rules, self.random)
        console.choose("manual")
        console.place_ship(first.name, sorted(first.cells))
        console.pick_ship(second.name)
        for number, cell in enumerate(sorted(second.cells)):
            console.select(console.key_of(cell))
            if not number:
                pause("selection", console)
        console.confirm_ship()
        for ship in others:
            console.place_ship(ship.name, sorted(ship.cells))
        pause("complete", console)
