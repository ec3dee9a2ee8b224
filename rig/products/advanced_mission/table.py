"""The console as its players work it: what the fixtures `duel` and `solo` give a test."""

from collections.abc import Sequence
from random import Random

from rig.core.cells import Cell
from rig.core.errors import InputError, suggest
from rig.core.events import NEVER, Press
from rig.engine.fleets import Fleet, FleetPlan, make_fleet, random_fleet
from rig.files.words import fold, quoted
from rig.harness.session import Session
from rig.products.advanced_mission.face import KEYS, PLANE_KEYS, keys_for, read_key
from rig.products.advanced_mission.model.orders import WEAPONS, Order
from rig.products.advanced_mission.model.state import Phase, State
from rig.products.advanced_mission.oracle import MissionOracle
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.setup import GRID, MISSIONS, PLACINGS, SHIPS, Setup
from rig.products.advanced_mission.tactics import likely_cells

_MOST_SHOTS = 10 * len(GRID.cells)


def read_weapon(typed: str) -> Order:
    weapons = {weapon.name: weapon for weapon in WEAPONS.values()}
    if fold(typed) not in weapons:
        raise InputError(f"no weapon {quoted(typed)}; {suggest(typed, weapons)}")
    return weapons[fold(typed)]


def read_fleet(plan: FleetPlan) -> Fleet:
    """Ships in the order of entry, or by name: "Patrol Boat" or "patrol_boat"."""
    if isinstance(plan, dict):
        plan = {fold(name).removeprefix("aircraft ").replace(" ", "_"): place for name, place in plan.items()}
    return make_fleet(GRID, plan)


class Keypad:
    """Each method presses its keys, and returns once the unit has finished its answer."""

    def __init__(self, table: "Table", number: int) -> None:
        self.table, self.number = table, number

    def press(self, *keys: str | int) -> None:
        """Only the last key's answer is waited for, so the ones before it should be silent: press("B", 3, "fire")."""
        self.tap(*keys)
        self.table.listen()

    def tap(self, *keys: str | int) -> None:
        """Press these keys, whether or not the unit is talking, and do not wait for an answer."""
        names = [key if key in KEYS[0] else read_key(str(key)) for key in map(str, keys)]
        self.table.session.note(f"player {self.number + 1}: press {' '.join(names)}", 0)
        for name in names:
            self.table.work_key(KEYS[self.number][name])

    def enter(self, *cells: Cell | str, key: str = "fire") -> None:
        self.press(*(name for cell in cells for name in keys_for(GRID.cell(cell))), key)

    def fire(self, cell: Cell | str) -> None:
        self.enter(cell)

    def miss(self) -> None:
        enemy = self.table.state.enemy
        self.fire(next((cell for cell in reversed(GRID.cells) if enemy.is_live(cell) is False), GRID.cells[-1]))

    def place_fleet(self, plan: FleetPlan, planes: Sequence[Cell | str] = ()) -> None:
        """From the Fleet prompt on. Planes, in the Advanced mission, go on the carrier's ends unless they are given."""
        fleet = read_fleet(plan)
        self.press("1")
        for ship in fleet:
            self.enter(min(ship.cells), max(ship.cells))
        if self.table.state.advanced:
            for cell in planes or (min(fleet[0].cells), max(fleet[0].cells)):
                self.enter(cell)

    def launch(self, weapon: Order | str, cell: Cell | str, pattern: int = 1) -> None:
        weapon = read_weapon(weapon) if isinstance(weapon, str) else weapon
        self.press(weapon.ship)
        if self.table.state.phase is Phase.PATTERN:
            self.press(pattern)
        self._aim_and_fire(cell)

    def sonar(self, cell: Cell | str) -> None:
        self.press("scan", "submarine")
        if self.table.state.phase is Phase.TARGET:
            self.enter(cell, key="scan")

    def fly(self, plane: int, cell: Cell | str) -> None:
        self.press(PLANE_KEYS[plane - 1])
        self._aim_and_fire(cell)

    def survey(self, plane: int, pattern: int) -> None:
        self.press("scan", PLANE_KEYS[plane - 1])
        if self.table.state.phase is Phase.SURVEY:
            self.press(pattern)
            self.press("scan")

    def gun(self, cell: Cell | str) -> None:
        self.press("gun")
        self._aim_and_fire(cell)

    def _aim_and_fire(self, cell: Cell | str) -> None:
        """It stops where the unit refuses."""
        if self.table.state.phase is Phase.TARGET:
            self.enter(cell)
        if self.table.state.phase is Phase.CONFIRM:
            self.press("fire")


class Table:
    """`one` and `two` are the players' keypads. `said` has the lines of the last announcement."""

    def __init__(self, session: Session, profile: Profile, random: Random) -> None:
        assert isinstance(session.oracle, MissionOracle)
        self.session, self.oracle, self.profile, self.random = session, session.oracle, profile, random
        self.one, self.two = self.keypads = Keypad(self, 0), Keypad(self, 1)
        self._pressed_at: dict[int, int] = {}

    @property
    def state(self) -> State:
        return self.oracle.state

    @property
    def said(self) -> tuple[str, ...]:
        return self.state.said

    @property
    def on_turn(self) -> Keypad:
        return self.keypads[self.state.keypad]

    @property
    def winner(self) -> int | None:
        """1 or 2. The computer is player 2."""
        return None if self.state.winner is None else self.state.winner + 1

    def switch_on(self, seed: int | None = None) -> None:
        self.session.power(0, seed=seed)
        self.one.press("power")

    def choose(self, setup: Setup) -> None:
        """From the first prompt to player 1's fleet."""
        self.one.press(setup.people)
        if setup.skill:
            self.one.press(setup.skill)
        self.one.press(MISSIONS.index(setup.mission) + 1)

    def start(
        self, setup: Setup, fleets: Sequence[FleetPlan | None] = (), planes: Sequence[Sequence[Cell | str]] = ()
    ) -> None:
        """Up to the first turn. A player whose fleet is not given gets a random one, placed as `setup` says."""
        if self.state.phase is Phase.OFF:
            self.switch_on()
        self.choose(setup)
        for keypad in self.keypads[: setup.people]:
            fleet = fleets[keypad.number] if keypad.number < len(fleets) else None
            if fleet is None and setup.placing == "auto":
                keypad.press(PLACINGS.index("auto") + 1)
            else:
                deck = planes[keypad.number] if keypad.number < len(planes) else ()
                keypad.place_fleet(fleet or random_fleet(GRID, self.random), deck)

    def play_to_the_end(self, winner: Keypad) -> None:
        """With plain shots. In a game for two the other player misses; the computer does its best."""
        for _ in range(_MOST_SHOTS):
            if self.state.phase is not Phase.ORDERS:
                return
            if self.on_turn is winner:
                winner.fire(self.random.choice(likely_cells(self.state.enemy, self.random)))
            else:
                self.on_turn.miss()

    def fleet(self, player: int) -> dict[str, list[Cell]]:
        """Player 1's or 2's ships, as typed or read aloud. The computer's are not known."""
        return {name: sorted(cells) for name, cells in zip(SHIPS, self.state.sides[player - 1].ships, strict=False)}

    def wait(self, seconds: float = 0, ms: int = 0) -> None:
        duration = round(1000 * seconds) + ms
        self.session.note(f"wait {duration / 1000:g} s")
        self.session.wait(duration)

    def listen(self) -> None:
        """Wait until the unit is quiet, and all that it said has been judged."""
        self.session.settle()

    def work_key(self, key: int) -> None:
        session, durations = self.session, self.profile.durations
        margin = 0 if session.virtual else 2 * durations.real_tolerance
        rested = self._pressed_at.get(key, -NEVER) + durations.press + durations.release + margin
        if rested > session.now:
            session.wait(rested - session.now)
        session.act(0, Press(key, durations.press))
        self._pressed_at[key] = session.now
        session.wait(durations.press)
