"""The end of a game."""

from dataclasses import dataclass, replace

from rig.engine.fleets import occupied
from rig.engine.game import Game
from rig.engine.log import game_to_log
from rig.products.oceanbattle.model.battle import Battle
from rig.products.oceanbattle.model.computer import COMPUTER, explain
from rig.products.oceanbattle.model.stage import (
    Effect,
    Ended,
    Moment,
    Move,
    Moves,
    NewGame,
    News,
    Objection,
    Seat,
    Stage,
    Timer,
)
from rig.products.oceanbattle.model.title import to_title
from rig.products.oceanbattle.model.view import UNFOUND, Checks, View, menu_lines, moved, painted, showing
from rig.products.oceanbattle.profile import Profile
from rig.products.oceanbattle.setup import Setup


@dataclass(frozen=True, slots=True)
class Reveal(Stage):
    idle = "END-3"

    battle: Battle
    running: Timer
    theirs: bool = True
    cursor: int = 0

    @property
    def timer(self) -> Timer:
        return self.running

    def view(self, profile: Profile) -> View:
        battle, player, texts = self.battle, self.seat.player, profile.texts
        enemy = battle.sides[1 - player]
        lights = painted(enemy.chart, enemy.cells - enemy.fired, UNFOUND) if self.theirs else battle.sides[player].own
        lines = (
            texts["won" if battle.shooter == player else "lost"],
            texts["their_fleet" if self.theirs else "your_fleet"],
            *notice_lines(profile, battle, self.seat),
        )
        if self.seat.role == "guest":
            return View(lights, (*lines, texts["waiting"]))
        return View(lights, lines, menu_lines(profile, profile.menus["end"].values(), self.cursor))

    def expire(self, at: Moment) -> Moves:
        return [Move(replace(self, theirs=not self.theirs, running=_alternation(at)), ("END-3",))]

    def turn(self, direction: int, at: Moment) -> Moves:
        if self.seat.role == "guest":
            return self.stay()
        return [Move(replace(self, cursor=moved(self.cursor, direction, 2)))]

    def push(self, at: Moment) -> Moves:
        if self.seat.role == "guest":
            return self.stay()
        if list(at.profile.menus["end"])[self.cursor] == "title":
            return [to_title(self.seat, "END-5", "END-5")]
        return self._new_game(Setup.playing(self.battle.rules, "solo" if self.seat.role == "alone" else "duel"))

    def hear(self, news: News, at: Moment) -> Moves:
        return self._new_game(news.setup) if isinstance(news, NewGame) else [Move(self)]

    def _new_game(self, setup: Setup) -> Moves:
        from rig.products.oceanbattle.model.placing import begin_placing  # the stages form a loop

        return begin_placing(self.seat, setup, "END-4")


def notice_lines(profile: Profile, battle: Battle, seat: Seat) -> tuple[str, ...]:
    if battle.notice is None:
        return ()
    shooter, ship = battle.notice
    return (profile.say("you_sank" if shooter == seat.player else "they_sank", ship=ship.upper()),)


def begin_reveal(seat: Seat, battle: Battle, at: Moment, checks: Checks, effects: tuple[Effect, ...]) -> Moves:
    if seat.role == "alone":
        if at.profile.texts["their_fleet"] not in at.lines:
            return [Move(Reveal(seat, battle, _alternation(at)), checks)]  # it cannot match, but shows what was due
        hidden = battle.sides[COMPUTER]
        cells = hidden.hits | showing(at.lights, UNFOUND)
        fleets = explain(battle, cells)
        if isinstance(fleets, Objection):
            return [fleets]
        battle = battle._replace(sides=(battle.sides[0], hidden._replace(fleets=fleets, cells=occupied(fleets[0]))))
        checks += ("SOLO-1",) if battle.rules.ships_can_touch else ("SOLO-1", "PLACE-8")
    if seat.role == "alone" or battle.shooter == seat.player:
        effects = (*effects, Ended(game_to_log(_replayed(battle))))
    return [Move(Reveal(seat, battle, _alternation(at)), checks, effects)]


def _alternation(at: Moment) -> Timer:
    return at.timer("reveal", at.profile.durations.reveal, ("END-3",))


def _replayed(battle: Battle) -> Game:
    """The whole game once more, through the engine's own turns. A difference would be a fault in the rig."""
    game = Game(battle.rules, [side.fleets[0] for side in battle.sides])
    for player, shot, _ in battle.history:
        if (game.turn, game.fire(shot.cell)) != (player, shot):
            raise RuntimeError(f"the oracle and the engine disagree about {shot}")
    if game.winner != battle.shooter:
        raise RuntimeError("the oracle and the engine disagree about the winner")
    return game
