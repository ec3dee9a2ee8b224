"""The order of play: who may act, and in which phase."""

from rig.core.referee import Logged
from victory_at_sea.ships import AREAS, RuleError, Ship
from victory_at_sea.tables import Tables

PHASES = ("initiative", "move", "fire", "repair", "escalate")


class Battle:
    def __init__(self, tables: Tables, game: Logged) -> None:
        game.get("format", 1).integer(1, 1)
        self._tables = tables
        self._ships: dict[str, Ship] = {}
        for entry in game["ships"]:
            if (name := entry["name"].text()) in self._ships:
                raise entry.error(f"two ships are named {name}")
            kind = tables.classes[entry["class"].choice(tables.classes)]
            x, y, heading = (entry[key].number() for key in ("x", "y", "heading"))
            self._ships[name] = Ship(name, entry["player"].integer(0, 1), kind, x, y, heading)
        if {ship.player for ship in self._ships.values()} != {0, 1}:
            raise game["ships"].error("each player needs a ship")
        self._afloat = dict(self._ships)
        self._phase = ""  # until the first turn starts
        self._initiative = self._next_player = 0
        self._waiting: set[str] = set()  # the ships that have not yet acted in this phase
        self._escalations: set[tuple[str, str]] = set()  # the ships and areas that must still roll

    def play(self, event: Logged) -> None:
        action = event["do"].choice((*PHASES, "sink"))
        if action == "initiative":
            if self._phase:
                self._advance_to("escalate")
                self._close_phase()
            self._phase, self._initiative = action, event["winner"].integer(0, 1)
            return
        if not self._phase:
            raise RuleError("a turn starts with the roll for initiative")
        ship = self._ship(event["ship"])
        if action == "sink":
            del self._afloat[ship.name]
            self._waiting.discard(ship.name)
            self._escalations -= {(ship.name, area) for area in AREAS}
            return
        self._advance_to(action)
        if action == "escalate":
            self._escalate(ship, event)
            return
        self._take_turn(ship)
        if action == "move":
            ship.move(event["legs"])
        elif action == "repair":
            ship.repair(event)
        else:
            for attack in event["attacks"]:
                ship.attack(self._ship(attack["target"]), attack, self._tables)

    def _ship(self, logged: Logged) -> Ship:
        if (name := logged.choice(self._ships)) not in self._afloat:
            raise RuleError(f"{name} has sunk")
        return self._ships[name]

    def _advance_to(self, phase: str) -> None:
        if PHASES.index(phase) < PHASES.index(self._phase):
            raise RuleError(f"it is too late in the turn to {phase}")
        while self._phase != phase:
            self._close_phase()
            self._phase = PHASES[PHASES.index(self._phase) + 1]
            self._waiting = set(self._afloat)
            # The winner of the initiative fires first, and the loser moves first.
            self._next_player = self._initiative if self._phase == "fire" else 1 - self._initiative
            if self._phase == "escalate":
                self._escalations = {
                    (name, area)
                    for name, ship in self._afloat.items()
                    for area, marked in self._tables.escalating_scores.items()
                    if ship.scores[area] in marked
                }

    def _close_phase(self) -> None:
        if self._phase == "move" and self._waiting:
            raise RuleError(f"{min(self._waiting)} has not moved, and every ship must")
        if self._escalations:
            name, area = min(self._escalations)
            raise RuleError(f"{name} has not rolled for escalation in its {area}")

    def _take_turn(self, ship: Ship) -> None:
        if ship.name not in self._waiting:
            raise RuleError(f"{ship.name} may {self._phase} only once in a turn")
        others_wait = any(self._ships[name].player != ship.player for name in self._waiting)
        if self._phase != "repair" and ship.player != self._next_player and others_wait:
            raise RuleError(f"it is player {self._next_player}'s turn to {self._phase}")
        self._waiting.remove(ship.name)
        self._next_player = 1 - ship.player

    def _escalate(self, ship: Ship, event: Logged) -> None:
        area = event["area"].choice(AREAS)
        if (ship.name, area) not in self._escalations:
            raise RuleError(f"no roll for escalation is due in {ship.name}'s {area}")
        self._escalations.remove((ship.name, area))
        ship.escalate(area, event)
