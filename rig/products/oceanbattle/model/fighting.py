"""The battle on one console. The shooter's console leads and keeps the time; the other follows its news."""

from dataclasses import dataclass

from rig.core.cells import Cell
from rig.products.oceanbattle.face import CELLS, GRID
from rig.products.oceanbattle.model import verdicts
from rig.products.oceanbattle.model.battle import Battle
from rig.products.oceanbattle.model.computer import COMPUTER, leads, object_to_aim
from rig.products.oceanbattle.model.reveal import begin_reveal, notice_lines
from rig.products.oceanbattle.model.stage import (
    Beat,
    Effect,
    Landed,
    Moment,
    Move,
    Moves,
    News,
    Objection,
    Progress,
    Seat,
    Stage,
    Timer,
)
from rig.products.oceanbattle.model.view import ARMED, CALLED, EXPLODING, FIRING, REFUSED, Checks, View
from rig.products.oceanbattle.profile import Profile


@dataclass(frozen=True, slots=True)
class Fighting(Stage):
    idle = "VIEW-1"

    battle: Battle
    running: Timer | None = None
    refused: Cell | None = None

    @property
    def timer(self) -> Timer | None:
        return self.running

    @property
    def shooting(self) -> bool:
        return self.battle.shooter == self.seat.player

    @property
    def takes_calls(self) -> bool:
        return self.battle.phase == "calling" and self.shooting

    def view(self, profile: Profile) -> View:
        battle, shooting = self.battle, self.shooting
        lights = bytearray(battle.target.chart if shooting else battle.target.own)
        for cell, look in self._marks():
            lights[cell[0] * GRID + cell[1]] = look
        lines = (profile.texts["your_shots" if shooting else "your_fleet"], *notice_lines(profile, battle, self.seat))
        if battle.rules.salvo and self.takes_calls:
            lines += (profile.say("shots_left", count=(battle.volley or 0) - len(battle.calls)),)
        if self.refused:
            lines += (profile.texts["already_fired"],)
        return View(bytes(lights), lines, (), verdicts.of_view(battle, shooting))

    def _marks(self) -> list[tuple[Cell, int]]:
        """Later marks cover earlier ones."""
        battle = self.battle
        if battle.phase == "calling":
            marks = [(cell, CALLED) for cell in battle.calls]
            if battle.aim:
                marks.append((battle.aim, ARMED))
            return [*marks, (self.refused, REFUSED)] if self.refused else marks
        waiting = [(cell, CALLED) for cell in battle.calls[1:]]
        if battle.answer is None:
            return [(battle.calls[0], FIRING), *waiting]
        if battle.answer.shot.result == "miss":
            return waiting
        return [*((cell, EXPLODING) for cell in battle.answer.struck), *waiting]

    def press(self, cell: Cell, at: Moment) -> Moves:
        battle = self.battle
        if not battle.rules.on_board(cell):
            return self.stay("START-7")
        if not self.takes_calls:
            return self.stay("FIRE-10")
        if cell == battle.aim:
            return self._call(at)
        if battle.aim:
            return self._lead(battle._replace(aim=None), at, ("FIRE-4",))
        if cell in battle.target.fired:
            timer = at.timer("refusal", at.profile.durations.refusal, ("FIRE-7",))
            if cell == self.refused:  # nothing shows when it began again
                timer = timer._replace(started=at.cause, earliest=timer.earliest - (at.first - at.cause))
            return [Move(Fighting(self.seat, battle, timer, cell), ("FIRE-7",))]
        if cell in battle.calls:
            return [Move(Fighting(self.seat, battle), ("RULE-3",))]
        return self._lead(battle._replace(aim=cell), at, ("FIRE-2",))

    def push(self, at: Moment) -> Moves:
        if not self.takes_calls:
            return self.stay("FIRE-10")
        return self._lead(self.battle._replace(aim=None), at, ("FIRE-6",)) if self.battle.aim else self.stay()

    def turn(self, direction: int, at: Moment) -> Moves:
        if not self.takes_calls:
            return self.stay("FIRE-10")
        return self.stay("FIRE-6") if self.battle.aim else self.stay()

    def expire(self, at: Moment) -> Moves:
        battle = self.battle
        if battle.phase == "launch":
            for after in battle.landed(at.lights):
                yield from self._lead(after, at, verdicts.of_answer(after), Landed())
        elif battle.phase == "result":
            endings = list(battle.resolved())
            for after in endings:
                yield from self._lead(after, at, verdicts.of_ending(battle, after))
            if not endings:
                yield Objection("END-2", "the end of the game", "every cell fired, and ships still afloat")
        elif not self.shooting:
            yield from self._call(at) if battle.aim else self._aim_for_computer(at)
        elif battle.aim:
            yield from self._lead(battle._replace(aim=None), at, ("FIRE-5",))
        else:
            yield Move(Fighting(self.seat, battle), ("FIRE-7",))

    def hear(self, news: News, at: Moment) -> Moves:
        if not isinstance(news, Progress) or self.shooting:
            return [Move(self)]
        checks = verdicts.of_news(news.battle, paced=bool(news.volume) != bool(self.seat.volume))
        return self._advance(news.battle, at, checks, ())

    def _call(self, at: Moment) -> Moves:
        for after in self.battle.called():
            yield from self._lead(after, at, verdicts.of_call(after))

    def _aim_for_computer(self, at: Moment) -> Moves:
        if ARMED not in at.lights:
            return [Objection("SOLO-1", "the computer to aim", "no armed cell")]
        cell, bound_to = CELLS[at.lights.index(ARMED)], leads(self.battle)
        if objection := object_to_aim(self.battle, cell, bound_to):
            return [objection]
        return self._lead(self.battle._replace(aim=cell), at, ("SOLO-4", "SOLO-2") if bound_to else ("SOLO-4",))

    def _lead(self, after: Battle, at: Moment, checks: Checks, *effects: Effect) -> Moves:
        if self.seat.role != "alone":
            effects = (*effects, Progress(after, self.seat.volume))
        return self._advance(after, at, checks, effects)

    def _advance(self, after: Battle, at: Moment, checks: Checks, effects: tuple[Effect, ...]) -> Moves:
        seat = self.seat
        if after.phase in ("launch", "result"):
            beat = after.answer.shot.result if after.answer else "launch"
            clip, keeps_time = at.profile.beats[beat], self.shooting or seat.role == "alone"
            timer = _beat_timer(seat, after, clip, at) if keeps_time else None
            sound = Beat(clip if seat.volume else None, seat.volume, verdicts.of_sound(after, keeps_time))
            return [Move(Fighting(seat, after, timer), checks, (*effects, sound))]
        if self.battle.phase != "calling":
            effects = (*effects, Beat())
        if after.phase == "over":
            return begin_reveal(seat, after, at, checks, effects)
        return _calling(seat, after, at, checks, effects)


def begin_battle(seat: Seat, battle: Battle, at: Moment) -> list[Move]:
    return _calling(seat, battle, at, ("FIRE-1",), ())


def _calling(seat: Seat, battle: Battle, at: Moment, checks: Checks, effects: tuple[Effect, ...]) -> list[Move]:
    durations = at.profile.durations
    computer = seat.role == "alone" and battle.shooter == COMPUTER
    if not computer and battle.shooter != seat.player:
        return [Move(Fighting(seat, battle), checks, effects)]
    timer = None
    if computer:
        earliest, latest = at.first + durations.computer_soonest, at.last + durations.computer_latest
        timer = Timer("computer's press", at.first, earliest, latest, ("SOLO-1",))
    elif battle.aim:
        timer = at.timer("aim", durations.aim, ("FIRE-5",), durations.aim_tolerance)
    counts = battle.counted() if battle.volley is None and not battle.calls else [battle]
    return [Move(Fighting(seat, each, timer), checks, effects) for each in counts]


def _beat_timer(seat: Seat, battle: Battle, clip: str, at: Moment) -> Timer:
    secret = ("RULE-7",) if battle.answer and battle.answer.secret else ()
    if not seat.volume:
        return at.timer("quiet beat", at.profile.durations.quiet_beat, (*secret, "SOUND-4"))
    if at.clips[clip] != at.profile.clips[clip]:
        return at.timer("swapped clip", at.clips[clip], (*secret, "SOUND-3", "SOUND-1"))
    return at.timer(clip, at.clips[clip], (*secret, "SOUND-1"))
