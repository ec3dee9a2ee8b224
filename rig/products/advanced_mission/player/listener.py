"""What a player makes of all that was pressed and heard: the open prompt, whose turn it is, and the pegs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter

from rig.core.cells import Cell
from rig.core.events import Event, Observation, Power, Press, Sound
from rig.products.advanced_mission.chart import Layout, between
from rig.products.advanced_mission.face import CELL_AT, ENTRY_KEYS, KEY_AT, POWER
from rig.products.advanced_mission.orders import FLIGHT, GUN, SONAR, SURVEY, WEAPONS, Order
from rig.products.advanced_mission.profile import PATIENCE, Profile
from rig.products.advanced_mission.readout import read_aloud
from rig.products.advanced_mission.speech import EFFECTS, ORDERING, Fact, Phase

_PROMPTS = {
    "ask_mission": Phase.MISSION,
    "ask_carrier": Phase.SHIP,
    "ask_ship": Phase.SHIP,
    "ask_plane": Phase.PLANE,
    "ask_fleet_1": Phase.FLEET,
    "ask_fleet_2": Phase.FLEET,
}
_STEPS = {
    **dict.fromkeys(("ask_target", "ask_path", "ask_sweep", "ask_bandit"), Phase.TARGET),
    **dict.fromkeys(("target_confirmed", "tubes_flooded", "gun_locked"), Phase.CONFIRM),
    "ask_pattern": Phase.PATTERN,
    "plane_ready": Phase.SURVEY,
    "survey_selected": Phase.SWEEP,
}
_OPENINGS = {f"{weapon.name}_armed": weapon for weapon in WEAPONS.values()} | {
    "sonar_ready": SONAR,
    "plane_reporting": FLIGHT,
    "plane_ready": SURVEY,
    "ask_bandit": GUN,
}
_TEXT, _NAME = attrgetter("text"), itemgetter(0)
_HITS = frozenset(("hit", "torpedo_hit", "computer_hit"))


@dataclass
class Pegs:
    """One player's grid. `ships` are those that were typed or read aloud, and `planes` where they were sent.

    The rest is what the enemy has learned of it. `leads` are cells that may well hold a ship.
    """

    ships: Layout = field(default_factory=dict)
    planes: list[Cell] = field(default_factory=list)
    fired: set[Cell] = field(default_factory=set)
    hits: set[Cell] = field(default_factory=set)
    leads: set[Cell] = field(default_factory=set)
    sunk: set[str] = field(default_factory=set)

    @property
    def cells(self) -> frozenset[Cell]:
        return frozenset().union(*self.ships.values())


class Listener:
    """`turn` is 0 or 1. `said` has the lines of the last announcement, and `facts` what the last key was told.

    `called` are the shots of this turn whose results have not come. `games` counts the times that it was switched on.
    """

    def __init__(self, profile: Profile, events: Sequence[Event]) -> None:
        self._profile, self._events, self._read = profile, events, 0
        self._sounds: list[Sound] = []
        self._key, self._keypad, self._sounding, self._active = "", 0, False, 0
        self.said: tuple[str, ...] = ()
        self.facts: list[Fact] = []
        self.quiet_since = self.games = 0
        self._forget()

    def _forget(self) -> None:
        self.phase, self.turn, self.winner = Phase.OFF, 0, -1
        self.solo = self.in_battle = self.skill_asked = self.drew_lots = False
        self.mission, self.pattern = "", 1
        self.order: Order = GUN
        self.pegs = (Pegs(), Pegs())
        self.called: list[Cell] = []
        self._typed: list[str] = []
        self._target: Cell | None = None

    @property
    def own(self) -> Pegs:
        return self.pegs[self.turn]

    @property
    def enemy(self) -> Pegs:
        return self.pegs[1 - self.turn]

    def heard(self, *names: str) -> bool:
        return any(map(names.__contains__, map(_NAME, self.facts)))

    def catch_up(self) -> None:
        if self._read == len(self._events):
            return
        for event in self._events[self._read :]:
            if type(event) is Observation:
                if event.channel != "sound":
                    continue
                if type(sound := event.value) is not Sound:
                    self.quiet_since, self._sounding = event.time, False
                else:
                    if not self._sounding and event.time > self._active + PATIENCE:
                        self._hear_a_timer(event.time)
                    self._sounds.append(sound)
                    self._sounding = True
                self._active = event.time
            elif type(action := event.action) is Press:  # type: ignore[union-attr]
                if action.key == POWER or (not self._sounding and action.key < POWER):
                    self._press(event.time, action.key)
            elif type(action) is Power:
                self._forget()
                self._sounds, self._key, self._sounding, self._active = [], "supply", False, event.time
        self._read = len(self._events)
        if self._sounds:
            self._understand()

    def _hear_a_timer(self, time: int) -> None:
        """A reminder, or the shut-off."""
        self._understand()
        self._key = "repeat"
        if time > self._active + self._profile.manual.shut_off // 2:
            self._forget()

    def _press(self, time: int, number: int) -> None:
        if self._sounds:
            self._understand()
        keypad, key = KEY_AT[number]
        self._key, self._keypad, self._active, self.facts = key, keypad, time, []
        if key == "power":
            self._forget()
        elif keypad != (0 if self.solo else self.turn):
            return
        elif key == "cancel":
            self._typed = []
        elif key in ENTRY_KEYS:
            self._typed.append(key)
            if key == "2" and self.phase is Phase.FLEET:
                self.phase, self.drew_lots = Phase.OPTION, True
        elif key == "fire" and self.phase is Phase.ORDERS and self.mission == "salvo":
            self.called += self._cells()

    def _understand(self) -> None:
        sounds, self._sounds = self._sounds, []
        facts = self._profile.phrasebook.facts(sounds)
        self.facts = self.facts + facts
        self.said = tuple(filter(None, map(_TEXT, sounds))) or self.said
        if self._key == "repeat" or self.phase is Phase.OVER or (self._key != "fire" and self._is_other_keypad(facts)):
            return
        if self.in_battle:
            self._follow_battle(facts)
        else:
            self._follow_set_up(facts)
        if self._key in ("fire", "scan") or self.heard("incorrect", "pattern_selected"):
            self._typed = []

    def _is_other_keypad(self, facts: list[Fact]) -> bool:
        """It may be told whose turn it is, which is no news."""
        other = self.in_battle and self._keypad != (0 if self.solo else self.turn)
        return other and not any(fact[0] in _OPENINGS for fact in facts)

    def _follow_set_up(self, facts: list[Fact]) -> None:
        names, before = [fact[0] for fact in facts], self.phase
        if before is Phase.OPTION:
            self.own.ships = read_aloud(self._profile.grid, facts)[0] or self.own.ships
        elif before is Phase.SHIP and self._key == "fire" and "incorrect" not in names:
            self._note_ship()
        for fact in facts:
            if fact[0] == "ask_players" and before is Phase.OFF:
                self.phase, self.games = Phase.PLAYERS, self.games + 1
            elif fact[0] == "players_selected":
                self.solo = fact[1] == 1
            elif fact[0] == "mission_selected":
                self.mission = fact[1]
            elif fact[0] in _PROMPTS:
                self.phase, self._typed = _PROMPTS[fact[0]], []
                self.turn = 1 if fact[0] == "ask_fleet_2" and not self.solo else self.turn
            elif fact[0] == "battle_stations":
                self.phase, self.turn, self.in_battle, self._typed = Phase.ORDERS, 0, True, []
        asks = self.solo and "ask_skill" in names and not self.skill_asked
        if asks and not self.in_battle and not any(name in _PROMPTS for name in names):
            self.phase, self.skill_asked = Phase.SKILL, True

    def _note_ship(self) -> None:
        grid, ships, ends = self._profile.grid, self.own.ships, self._cells()
        if len(ends) == 2 and len(ships) < len(grid.names):
            ships[grid.names[len(ships)]] = between(*ends)

    def _follow_battle(self, facts: list[Fact]) -> None:
        turn, phase = self.turn, self.phase
        if phase is Phase.TARGET and self._key == self.order.submit:
            self._target = next(iter(self._cells()), None)
        for fact in facts:
            name = fact[0]
            if name in EFFECTS:
                continue
            if name == "orders":
                if phase in ORDERING and self.turn == turn != fact[1] - 1:
                    self._note_order(facts[: facts.index(fact)])
                    phase = Phase.ORDERS
                self.called = self.called if self.turn == fact[1] - 1 else []
                self.phase, self.turn = Phase.ORDERS, int(fact[1] == 2)
            elif name == "miss" or name in _HITS:
                self._note_result(fact[1], hit=name != "miss")
            elif name == "sunk":
                self.enemy.sunk.add(fact[1])
            elif name == "victory":
                self.phase, self.winner = Phase.OVER, self.turn
            else:
                self._follow_order(fact)
        if self._key == "cancel" and self.phase is Phase.SWEEP and not self.heard("survey_selected"):
            self.phase = Phase.SURVEY  # it has asked for the pattern again, in its own words
        # A maker's own words for the computer's win are not known, but the turn stays with it or the last ship sinks.
        if self.solo and (self.turn or len(self.pegs[0].sunk) == len(self._profile.grid.ships)):
            self.phase, self.winner = Phase.OVER, 1

    def _follow_order(self, fact: Fact) -> None:
        name = fact[0]
        if name in _OPENINGS and (self._key != "cancel" or self.phase in ORDERING):
            self.order = _OPENINGS[name]
            self.phase, self.pattern = Phase.SCANNER if self.phase is Phase.ORDERS else self.phase, 1
        if name in _STEPS and self.phase in ORDERING:
            self.phase, self._typed = _STEPS[name], []
        if name in ("pattern_selected", "survey_selected"):
            self.pattern = fact[1]

    def _note_result(self, cell: Cell, *, hit: bool) -> None:
        pegs = self.pegs[1 - self.turn]
        pegs.fired.add(cell)
        if hit:
            pegs.hits.add(cell)
        while cell in self.called:
            self.called.remove(cell)

    def _note_order(self, facts: list[Fact]) -> None:
        order, target, pegs, names = self.order, self._target, self.enemy, [fact[0] for fact in facts]
        if order is SURVEY:
            pegs.leads.update(fact[1] for fact in facts if fact[0] == "cell")
        elif target and order is FLIGHT:
            self.own.planes.append(target)
        elif target and order is SONAR and "sonar_contact" in names:
            pegs.leads.update(order.cover(self._profile.grid, target))
        elif target and order.confirms == "target_confirmed":
            pegs.fired.update(order.cover(self._profile.grid, target, self.pattern))

    def _cells(self) -> list[Cell]:
        cells = map(CELL_AT.get, zip(self._typed[::2], self._typed[1::2], strict=False))
        return [cell for cell in cells if cell and cell in self._profile.cells]
