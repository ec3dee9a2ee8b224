"""The console as its players work it: what the fixtures `duel` and `solo` give a test."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NoReturn

from rig.core.cells import Cell
from rig.core.errors import BenchError, InputError, UnsupportedError, suggest
from rig.core.events import Press
from rig.engine.fleets import Fleet, FleetPlan, make_fleet, random_fleet
from rig.engine.rules import Rules
from rig.files.words import fold, printable, quoted
from rig.harness.session import Session
from rig.products.advanced_mission.face import KEYS, PLANE_KEYS, POWER, keys_for, read_key
from rig.products.advanced_mission.manual import MISSIONS
from rig.products.advanced_mission.orders import WEAPONS, Order
from rig.products.advanced_mission.player.listener import Listener
from rig.products.advanced_mission.player.tactics import fresh_cells, likely_cells
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.setup import Setup
from rig.products.advanced_mission.speech import ORDERING, TYPING, Phase

_BREATH = 500  # ms that a player lets pass after the unit has spoken, where time costs nothing
_LONGEST_ENTRY = 120_000  # ms, with its answer; the rest of a longer one is heard sound by sound
_MOST_TRIES = 12  # to get past one prompt
# For a maker's own question about the fleet: accept it, or else pick the first of some ready-made fleets.
_LIKELY_ANSWERS = ("fire", "1", "fire", "A", "1", "fire", "fire", "1", "2", "cancel")


class LostWayError(BenchError):
    """The player could not get the unit to go on, though it broke no rule."""


def read_weapon(typed: str) -> Order:
    weapons = {weapon.name: weapon for weapon in WEAPONS.values()}
    if fold(typed) not in weapons:
        raise InputError(f"no weapon {quoted(typed)}; {suggest(typed, weapons)}")
    return weapons[fold(typed)]


def read_fleet(grid: Rules, plan: FleetPlan) -> Fleet:
    """Ships in the order of entry, or by name: "Patrol Boat" or "patrol_boat"."""
    if isinstance(plan, dict):
        plan = {fold(name).removeprefix("aircraft ").replace(" ", "_"): place for name, place in plan.items()}
    return make_fleet(grid, plan)


@cache
def _presses(duration: int) -> tuple[Press, ...]:
    return tuple(Press(key, duration) for key in range(POWER + 1))


class Keypad:
    """Each method presses its keys, and returns once the unit has finished its answer. It stops at a refusal."""

    def __init__(self, table: "Table", number: int) -> None:
        self.table, self.number = table, number

    def press(self, *keys: str | int) -> None:
        """Each key waits for the answer to the one before it: press("B", 3, "fire")."""
        for name in self._noted(keys):
            self.table.work_keys([KEYS[self.number][name]])

    def tap(self, *keys: str | int) -> None:
        """Press these keys, whether or not the unit is talking, and do not wait for an answer."""
        for name in self._noted(keys):
            self.table.tap_key(KEYS[self.number][name])

    def enter(self, *cells: Cell | str, key: str = "fire") -> None:
        table = self.table
        names: list[str] = []
        for cell in cells:
            names += keys_for(table.grid.cell(cell))
        names.append(key if key in KEYS[0] else read_key(str(key)))
        self._note(names)
        keys = list(map(KEYS[self.number].__getitem__, names))
        while keys:
            heard = table.heard
            needs_no_answer = heard.phase in TYPING and self.number == (0 if heard.solo else heard.turn)
            pressed, answered = table.work_keys(keys if needs_no_answer else keys[:1])
            del keys[:pressed]
            if keys and answered and table.heard.heard("incorrect"):
                return

    def fire(self, cell: Cell | str) -> None:
        self.enter(cell)

    def miss(self) -> None:
        """Fire where no ship is known to be."""
        heard, grid = self.table.heard, self.table.grid
        ships, fresh = heard.enemy.cells, fresh_cells(grid, heard)
        old = [cell for cell in sorted(heard.enemy.hits) if cell not in heard.called]
        self.fire(next(iter([cell for cell in reversed(fresh) if cell not in ships] or old or grid.cells)))

    def place_fleet(self, plan: FleetPlan, planes: Sequence[Cell | str] = ()) -> None:
        """From the Fleet prompt on. Planes, in the Advanced mission, go on the carrier's ends unless they are given."""
        fleet = read_fleet(self.table.grid, plan)
        if self.table.phase is not Phase.SHIP:
            self.press("1")
        for ship in fleet:
            self.enter(min(ship.cells), max(ship.cells))
        for cell in planes or (min(fleet[0].cells), max(fleet[0].cells)):
            if self.table.phase is Phase.PLANE:
                self.enter(cell)

    def take_second_option(self) -> bool:
        """From the Fleet prompt on, by whatever keys the maker asks for. False if there are only custom fleets."""
        table = self.table
        self.press("2")
        for key in table.profile.second_option_keys or _LIKELY_ANSWERS:
            if table.phase is Phase.OPTION:
                self.press(key)
        if table.phase is Phase.OPTION:
            table.lose_the_way("to get past key 2 of the fleet configuration", "second_option_keys")
        for cell in sorted(table.heard.own.ships.get("carrier", table.grid.cells)):
            if table.phase is Phase.PLANE:
                self.enter(cell)
        return table.phase not in (Phase.FLEET, Phase.SHIP) or table.heard.turn != self.number

    def launch(self, weapon: Order | str, cell: Cell | str, pattern: int = 1) -> None:
        weapon = read_weapon(weapon) if isinstance(weapon, str) else weapon
        self.press(weapon.ship)
        if self.table.phase is Phase.PATTERN:
            self.press(pattern)
        self._aim_and_fire(cell)

    def sonar(self, cell: Cell | str) -> None:
        self.press("scan", "submarine")
        if self.table.phase is Phase.TARGET:
            self.enter(cell, key="scan")

    def fly(self, plane: int, cell: Cell | str) -> None:
        self.press(PLANE_KEYS[plane - 1])
        self._aim_and_fire(cell)

    def survey(self, plane: int, pattern: int) -> None:
        self.press("scan", PLANE_KEYS[plane - 1])
        if self.table.phase is Phase.SURVEY:
            self.press(pattern)
        if self.table.phase is Phase.SWEEP:
            self.press("scan")

    def gun(self, cell: Cell | str) -> None:
        self.press("gun")
        self._aim_and_fire(cell)

    def back_out(self) -> None:
        """Leave the order in hand. A unit on which Cancel only repeats the prompt has it carried out, in a corner."""
        table = self.table
        for tries in range(_MOST_TRIES):
            if tries and table.phase not in ORDERING:
                return
            if tries < 4 or tries == _MOST_TRIES - 1:
                self.press("cancel")
            elif table.phase is Phase.TARGET:
                order = table.heard.order
                self.enter(order.targets(table.grid, table.heard.pattern)[-1], key=order.submit)
            else:
                self.press({Phase.CONFIRM: "fire", Phase.SWEEP: "scan"}.get(table.phase, "1"))
        if table.phase in ORDERING:
            table.lose_the_way("to leave an order, or to carry it out")

    def _aim_and_fire(self, cell: Cell | str) -> None:
        if self.table.phase is Phase.TARGET:
            self.enter(cell)
        if self.table.phase is Phase.CONFIRM:
            self.press("fire")

    def _noted(self, keys: Sequence[str | int]) -> list[str]:
        names = [key if key in KEYS[0] else read_key(key) for key in map(str, keys)]
        self._note(names)
        return names

    def _note(self, names: Sequence[str]) -> None:
        self.table.session.note(f"player {self.number + 1}: press {' '.join(names)}", 0)


class Table:
    """`one` and `two` are the players' keypads. `said` has the lines of the last announcement."""

    def __init__(self, session: Session, profile: Profile, random: Random) -> None:
        self.session, self.profile, self.grid, self.random = session, profile, profile.grid, random
        self.one, self.two = self.keypads = Keypad(self, 0), Keypad(self, 1)
        self._listener = Listener(profile, session.events)
        durations = profile.durations
        self._presses = _presses(durations.press)
        self._stroke = durations.press + durations.release + (0 if session.virtual else 2 * durations.real_tolerance)
        # From one key of an entry to the next, which waits until any answer is overdue.
        self._gap = max(self._stroke, durations.response + durations.press * profile.acts_on_release)
        self._free_at = [0] * len(self._presses)
        self._ready_at = 0

    @property
    def heard(self) -> Listener:
        self._listener.catch_up()
        return self._listener

    @property
    def phase(self) -> Phase:
        return self.heard.phase

    @property
    def said(self) -> tuple[str, ...]:
        return self.heard.said

    @property
    def on_turn(self) -> Keypad:
        heard = self.heard
        return self.keypads[0 if heard.solo else heard.turn]

    @property
    def winner(self) -> int | None:
        """1 or 2. The computer is player 2."""
        return self.heard.winner + 1 or None

    def switch_on(self, seed: int | None = None) -> None:
        self.session.power(0, seed=seed)
        self.listen()
        if self.phase is Phase.OFF:
            self.one.press("power")

    def restart(self) -> None:
        """Off and on again, by the key."""
        if self.phase is not Phase.OFF:
            self.one.press("power")
        self.one.press("power")

    def start_over(self) -> None:
        """To the first prompt, on the same batteries if it has been on before."""
        self.restart() if self.heard.games else self.switch_on()

    def choose(self, setup: Setup) -> None:
        """From the first prompt to player 1's fleet."""
        for key in (setup.people, MISSIONS.index(setup.mission) + 1):
            self.one.press(key)
            self.answer_skill(setup)

    def answer_skill(self, setup: Setup) -> None:
        """If that is what the unit asks. It may want Fire after the number."""
        for key in (setup.skill, "fire"):
            if self.phase is Phase.SKILL:
                self.one.press(key)
        if self.phase is Phase.SKILL:
            self.lose_the_way(f"to choose skill {setup.skill}")
        if self.heard.in_battle and setup.skill > 1 and not self.heard.skill_asked:
            raise UnsupportedError("the unit never asked for a skill level; give its question as ask_skill under lines")

    def start(
        self, setup: Setup, fleets: Sequence[FleetPlan | None] = (), planes: Sequence[Sequence[Cell | str]] = ()
    ) -> None:
        """Up to the first turn. A player whose fleet is not given gets a random one, placed as `setup` says."""
        if self.phase is Phase.OFF:
            self.switch_on()
        self.choose(setup)
        for keypad in self.keypads[: setup.people]:
            fleet = fleets[keypad.number] if keypad.number < len(fleets) else None
            if fleet or setup.placing == "custom" or not keypad.take_second_option():
                deck = planes[keypad.number] if keypad.number < len(planes) else ()
                keypad.place_fleet(fleet or random_fleet(self.grid, self.random), deck)
        self.answer_skill(setup)

    def hand_to(self, keypad: Keypad) -> Keypad:
        """In a game for two, the other player misses until it is this one's turn."""
        for _ in range(_MOST_TRIES):
            if self.phase in ORDERING:
                self.on_turn.back_out()
            if self.on_turn is keypad or self.winner:
                break
            self.on_turn.miss()
        else:
            self.lose_the_way("to pass the turn")
        return keypad

    def play_to_the_end(self, winner: Keypad) -> None:
        """With plain shots. In a game for two the other player misses; the computer does its best."""
        for _ in range(10 * len(self.grid.cells)):
            if self.winner:
                return
            self.hand_to(winner)
            if not self.winner:
                winner.fire(self.random.choice(likely_cells(self.grid, self.heard)))
                if not self.heard.facts and not self.heard.called:
                    winner.press("cancel")
        self.lose_the_way("to end the game")

    def fleet(self, player: int) -> dict[str, list[Cell]]:
        """Player 1's or 2's ships, as typed or read aloud. The computer's are not known."""
        return {name: sorted(cells) for name, cells in self.heard.pegs[player - 1].ships.items()}

    def wait(self, seconds: float = 0, ms: int = 0) -> None:
        duration = round(1000 * seconds) + ms
        self.session.note(f"wait {duration / 1000:g} s")
        self.session.wait(duration)

    def listen(self) -> None:
        """Wait until the unit is quiet, and all that it said has been judged."""
        self.session.settle()

    def take_breath(self) -> None:
        """A unit may be deaf for a moment after its last word."""
        self.listen()
        if self.session.virtual and (left := self.heard.quiet_since + _BREATH - self.session.now) > 0:
            self.session.wait(left)
            self.listen()

    def work_keys(self, keys: Sequence[int]) -> tuple[int, bool]:
        """Press the first, and maybe more while the unit is silent. Returns how many, and whether it answered."""
        session, bench = self.session, self.session.bench
        session.settle()
        events, time = len(session.events), max(self._free_at[keys[0]], self._ready_at, bench.now)
        presses = list(map(self._presses.__getitem__, keys))
        if not (pressed := session.type_keys(presses, time, self._gap, time + _LONGEST_ENTRY)):
            if (left := time - bench.now) > 0:
                session.wait(left)
            events, pressed = len(session.events), 1
            session.act(0, presses[0])
            time = bench.now
        for key in keys[:pressed]:
            free = self._free_at[key] = time + self._stroke
            time += self._gap
        if (left := free - bench.now) > 0:
            session.wait(left)
        session.settle()
        answered = len(session.events) > events + pressed
        self._ready_at = bench.now + _BREATH * (answered and session.virtual)
        return pressed, answered

    def tap_key(self, key: int) -> None:
        session = self.session
        if (left := self._free_at[key] - session.now) > 0:
            session.wait(left)
        events = len(session.events)
        session.act(0, self._presses[key])
        self._free_at[key] = session.now + self._stroke
        session.wait(self.profile.durations.press)
        self._ready_at = session.now + _BREATH * (len(session.events) > events + 1 and session.virtual)

    def lose_the_way(self, doing: str, key: str = "") -> NoReturn:
        last = printable(" ".join(self.said)) or "nothing"
        mend = f"write {key} in the profile" if key else "write its profile with rig learn"
        raise LostWayError(f'the rig found no way {doing}; the unit last said "{last}". If it is sound, {mend}')
