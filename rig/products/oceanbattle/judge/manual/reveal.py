"""After the last shot: both fleets on both consoles, in whatever colours and order."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations

from rig.core.errors import InputError
from rig.engine.fleets import readings
from rig.engine.game import Game
from rig.engine.log import game_to_log
from rig.judging.deadlines import Deadline
from rig.judging.touches import Touch
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.manual.battle import COMPUTER, Battle
from rig.products.oceanbattle.judge.manual.events import Listener
from rig.products.oceanbattle.judge.manual.side import Objection
from rig.products.oceanbattle.judge.scene import Scene, seconds
from rig.products.oceanbattle.manual import REVEAL_WITHIN
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import CALLED, COLOUR, DARK, MISS, WATER

_MOST_LOOKS = 5  # among which a hidden fleet is sought
_MOST_FRAMES = 2_000
_ENOUGH_INPUTS = 4


class Reveal(Listener):
    """A ship's cell is revealed once it has looked unlike water. `game` is the battle as the engine plays it."""

    def __init__(self, scene: Scene, battle: Battle, plain: set[int]) -> None:
        self._scene, self._battle, self._plain = scene, battle, plain
        self._kinds = battle.displays[0].palette.kinds
        self._frames: dict[Display, list[bytes]] = {display: [] for display in battle.displays}
        self._unseen: dict[Display, set[int]] = {}
        self._ever: dict[int, set[int]] = defaultdict(set)
        self._objection: Objection | None = None
        self._inputs = dict.fromkeys(battle.displays, 0)
        self._ended = False
        self._neutral: list[int] = []
        self.game: Game | None = None
        self.open = False

    def begin(self) -> None:
        self.open = True
        if self._battle.sides[COMPUTER].fleets:
            self._known()
        self._await(self._scene.now)

    def close(self) -> None:
        self.open = False
        self._scene.deadlines.drop(("reveal", self))

    def touched(self, display: Display, touch: Touch) -> None:
        self._inputs[display] += self.open

    def changed(self, display: Display) -> None:
        if not self.open:
            return
        if display.page.ended and not self._ended:
            self._ended = self._scene.held(clauses.OVER)
        frames = self._frames[display]
        if len(frames) < _MOST_FRAMES:
            frames.append(bytes(display.codes))
        if not self._unseen:
            self._seek_the_fleet(frames[-1])
        if self._unseen:
            while frames:
                self._unseen[display] -= self._revealed(frames.pop())
            if not any(self._unseen.values()):
                self._scene.held(clauses.REVEAL, clauses.OVER)
                self.close()

    def _await(self, since: int) -> None:
        self._scene.deadlines.open["reveal", self] = Deadline(
            since + REVEAL_WITHIN, self._missed, None, False, not self._battle.solo
        )

    def _known(self) -> None:
        battle = self._battle
        ships = battle.sides[0].ships | battle.sides[1].ships
        fired = {*battle.volley, *battle.sides[0].misses, *battle.sides[1].misses}
        self._neutral = [key for key in battle.board.cell if key not in ships and key not in fired]
        # A shot at a wreck may have been answered as a miss, and the calls after the last sinking may yet be played.
        afloat = {key for side in battle.sides for key in side.ships if key not in side.misses}
        self._unseen = {display: afloat - set(battle.volley[len(battle.landed) :]) for display in battle.displays}
        self.game = self._replayed()
        self._scene.observer.games.append(game_to_log(self.game) if self.game else None)

    def _replayed(self) -> Game | None:
        """None for a game that the manual allows, and the engine's own conventions do not."""
        battle = self._battle
        game = Game(battle.rules, [side.fleets[0] for side in battle.sides])
        try:
            for player, key, hit in battle.history:
                if (game.turn, game.fire(battle.board.cell[key]).result != "miss") != (player, hit):
                    return None
        except InputError:
            return None
        return game if game.winner == battle.winner else None

    def _stands_out(self, code: int) -> bool:
        return self._kinds[code] != DARK and not (code in self._plain and self._kinds[code] in (WATER, MISS))

    def _revealed(self, codes: bytes) -> set[int]:
        around = {codes[key] for key in self._neutral}
        if any(COLOUR[self._kinds[code]] != WATER for code in around) or len(around) > _MOST_LOOKS:
            return set()  # fireworks
        shown = {code for code in set(codes) - around if self._stands_out(code)}
        return {key for key in self._battle.board.cell if codes[key] in shown}

    def _seek_the_fleet(self, codes: bytes) -> None:
        battle, side = self._battle, self._battle.sides[COMPUTER]
        # Where both fleets show at once, the player's own may fit the answers too.
        for unfound in sorted(self._candidates(codes), key=lambda keys: len(keys & battle.sides[0].ships)):
            cells = battle.board.cells([*side.hits, *unfound])
            if fleets := tuple(readings(battle.rules, cells)):
                objection = side.uncover(fleets)
            elif any(readings(replace(battle.rules, ships_can_touch=True), cells)):
                objection = Objection(clauses.APART, "a fleet in which no ships touch", self._ships_on(unfound))
            else:
                objection = Objection(clauses.SOLO, "a legal fleet for the computer", self._ships_on(unfound))
            if objection is None:
                self._scene.held(clauses.SOLO, *([clauses.VOLLEY] if battle.rules.salvo else []))
                self._known()
                return
            if not unfound:
                self._scene.fail(objection.clause, battle.displays[0], objection.expected, objection.saw)
            if not battle.sides[0].ships.issuperset(unfound):
                self._objection = self._objection or objection

    def _own_board(self, codes: bytes) -> set[int]:
        """The keys that show the player's own ships and the last volley, if that is the board in view."""
        own, volley = self._battle.sides[0], self._battle.volley
        colours = codes.translate(self._kinds).translate(COLOUR)
        marked = [key for key in (*own.ships, *own.misses) if key not in volley]
        shows = all(colours[key] == own.own[key] for key in marked)
        return {*marked, *(key for key in volley if colours[key] in (CALLED, own.own[key]))} if shows else set()

    def _ships_on(self, unfound: set[int]) -> str:
        return f"ships on {self._battle.board.name(*sorted([*self._battle.sides[COMPUTER].hits, *unfound]))}"

    def _candidates(self, codes: bytes) -> Iterator[set[int]]:
        """Sets of keys, of as many as were never hit, that look alike now or have done so in turn."""
        side = self._battle.sides[COMPUTER]
        if (count := sum(side.rules.ships) - len(side.hits)) <= 0:
            yield set()
            return
        groups: dict[int, set[int]] = defaultdict(set)
        taken = self._own_board(codes)
        for key in side.board.cell:
            if side.chart[key] == WATER and key not in taken and self._stands_out(codes[key]):
                groups[codes[key]].add(key)
                self._ever[codes[key]].add(key)
        small = sorted((keys for keys in groups.values() if len(keys) <= count), key=len, reverse=True)
        sizes = range(1, min(len(small), _MOST_LOOKS) + 1)
        unions = (set[int]().union(*some) for size in sizes for some in combinations(small[: 2 * _MOST_LOOKS], size))
        yield from (keys for keys in chain(unions, map(self._ever.__getitem__, groups)) if len(keys) == count)

    def _missed(self) -> None:
        scene, battle = self._scene, self._battle
        # The time that the rig's own clips take is not the console's.
        ends = [heard.end or scene.now for each in battle.displays for heard in each.sounds if heard.installed]
        if ends and max(ends) + REVEAL_WITHIN > scene.now:
            self._await(max(ends))
            return
        self.open = False
        display = next((each for each, keys in self._unseen.items() if keys), battle.displays[0])
        if scene.profile.way("reveal") != "by itself" and self._inputs[display] < _ENOUGH_INPUTS:
            return
        if self._objection and not self._unseen:
            scene.fail(self._objection.clause, display, self._objection.expected, self._objection.saw)
        if not self._ended and not any(each.page.ended for each in battle.displays) and display.stage == "battle":
            clause = clauses.ONE_HIT if battle.rules.one_hit_sink else clauses.OVER
            scene.fail(clause, display, "the end of the game, as the last ship has sunk", str(display.page))
        keys = sorted(self._unseen.get(display, ()))
        wanted = f"the ships on {battle.board.name(*keys)}" if keys else "the computer's whole fleet"
        scene.fail(
            clauses.REVEAL, display, wanted, f"no sign of that in {seconds(REVEAL_WITHIN)}", wrong_lights=tuple(keys)
        )
