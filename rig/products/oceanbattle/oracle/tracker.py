"""Follows one console: whatever it shows must be explained by moves that were open to it at the time.

An input, a timer and news from the peer each take effect within a window, so their order is not always known. Every
order that fits is kept as a hypothesis, and there is nearly always just one.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rig.core.events import NEVER
from rig.products.oceanbattle.face import CELLS, DIAL
from rig.products.oceanbattle.model.roles import role_moves
from rig.products.oceanbattle.model.stage import Effect, Moment, Move, Moves, News, Objection, Stage, Timer
from rig.products.oceanbattle.model.view import ALL_DARK, Checks, View, screen_fits
from rig.products.oceanbattle.oracle.hands import LAST_EDGE, Touch
from rig.products.oceanbattle.oracle.margins import LATEST_WORD, Margins
from rig.products.oceanbattle.profile import Profile


@dataclass(slots=True, eq=False)
class Letter:
    """News on its way. `checks` hold if it arrives, beside those of the move that it causes."""

    time: int
    deadline: int
    news: News
    checks: Checks = ()


@dataclass(slots=True)
class Hypothesis:
    """Two are the same if they have the same future. The rest is how this one came about since the last judgement."""

    stage: Stage
    touches: tuple[Touch, ...]
    letters: tuple[Letter, ...]
    view: View = field(compare=False)
    checks: Checks = field(default=(), compare=False)
    effects: tuple[Effect | Timer, ...] = field(default=(), compare=False)
    blame: Checks = field(default=(), compare=False)


class Search(NamedTuple):
    """All that the console could have come to at one moment.

    It is `quiet` if the console showed no change, and `forked` if one cause had several outcomes.
    """

    at: Moment
    reached: list[Hypothesis]
    objections: list[Objection]
    quiet: bool
    forked: bool


class Tracker:
    def __init__(
        self,
        stage: Stage,
        profile: Profile,
        margins: Margins,
        clips: Mapping[str, int],
        accept: Callable[[Hypothesis, Moment], None],
        stall: Callable[[Search], None],
    ) -> None:
        """`accept` is told of each change that is explained, and `stall` of each try at one that is not."""
        self._profile, self._margins, self._clips, self._accept, self._stall = profile, margins, clips, accept, stall
        self._response = profile.durations.response
        self.hypotheses = [Hypothesis(stage, (), (), stage.view(profile))]
        self.lights = bytearray(ALL_DARK)
        self.lines: tuple[str, ...] = ()
        self.changed: int | None = None  # when the change that is not yet judged began
        self.passing: list[tuple[bytes, tuple[str, ...]]] = []  # what showed in the course of it
        self.failed: tuple[int, Search] | None = None  # unless a change that was dated late mends it
        self.last_change = self._doubt = 0
        self.due = self.deadline(self.hypotheses[0])

    @property
    def stage(self) -> Stage:
        return self.hypotheses[0].stage

    @property
    def settled(self) -> bool:
        if self.changed is not None or self.failed:
            return False
        return not any(each.touches or (each.letters and each.letters[-1].deadline < NEVER) for each in self.hypotheses)

    def will_change(self, time: int, doubt: int = 0) -> Search | None:
        """Call this before `lights` or `lines` change. Returns the search that failed, if it is too late."""
        if self.failed:
            if time - doubt - self._margins.slack > self.failed[0] + self._doubt:
                return self.failed[1]
            self.failed = None
        self._doubt = max(self._doubt, doubt)
        if self.changed is None:
            self.changed = time
        elif time != self.last_change:
            self.passing.append((bytes(self.lights), self.lines))
        self.last_change = self.due = time
        return None

    def add(self, cause: Touch | Letter) -> None:
        for each in self.hypotheses:
            if isinstance(cause, Touch):
                each.touches = _queued(each.touches, cause, self._margins.slack)
            else:
                each.letters += (cause,)
        if self.changed is not None:
            self.due = min(self.due, max(cause.time, self.last_change))
        self.reschedule()

    def reschedule(self) -> None:
        if self.changed is None and not self.failed:
            self.due = min(map(self.deadline, self.hypotheses))

    def deadline(self, hypothesis: Hypothesis) -> int:
        """The time by which something must have happened."""
        deadline = timer.latest if (timer := hypothesis.stage.timer) else NEVER
        for touch in hypothesis.touches:
            deadline = min(deadline, touch.time + self._response)
        for letter in hypothesis.letters:
            deadline = min(deadline, letter.deadline)
        return deadline if deadline == NEVER else deadline + self._margins.slack

    def judge(self, time: int, *, hurry: bool = False) -> Search | None:
        """Returns the search that failed, if the console has run out of time to be explained."""
        if self.failed and (self.changed is None or time >= self.failed[0] + LATEST_WORD):
            return self.failed[1]
        first, last = (
            (time, time) if self.changed is None else (self.changed - self._doubt, self.last_change + self._doubt)
        )
        at = Moment(self._profile, self._clips, self._margins.tolerance, first, last, bytes(self.lights), self.lines)
        search = self._search(at, roles=False)
        fitting = [each for each in search.reached if fits(each.view, at)]
        new_role = not fitting
        if new_role:  # only then, or the host's own Back to Title could be read as the link's doing
            search = self._search(at, roles=True)
            fitting = [each for each in search.reached if fits(each.view, at)]
        if search.quiet:
            fitting = [each for each in fitting if self.deadline(each) > time]
        if fitting and not self.glitch(search):
            # The first part of one outcome may look like the whole of another, as a sinking's lights do a hit's.
            # And where times are uncertain, the peer's move that led to a new role may be dated after it.
            doubtful = search.forked or (new_role and self._margins.slack)
            if doubtful and not hurry and self.changed is not None and time < self.changed + self._margins.spread:
                self.due = self.changed + self._margins.spread
            else:
                self._commit(fitting, at)
        elif self.changed is not None and not self.failed and time < self.changed + self._margins.patience:
            self.due = self.changed + self._margins.patience
            self._stall(search)
        else:
            self.failed = self.failed or (time, search)
            self.due = self.failed[0] + LATEST_WORD
        return None

    def glitch(self, search: Search) -> tuple[bytes, tuple[str, ...]] | None:
        """Something that showed in the course of a change, and belongs to no stage on the way."""
        if not self.passing or self._margins.slack or self._doubt:
            return None
        grids = {each.view.lights for each in search.reached}
        texts = {line for each in search.reached for line in (*each.view.lines, *each.view.menu)}
        for lights, lines in self.passing:
            strange = lights not in grids and any(
                look not in looks for look, *looks in zip(lights, *grids, strict=True)
            )
            if strange or not texts.issuperset(lines):
                return lights, lines
        return None

    def _commit(self, fitting: list[Hypothesis], at: Moment) -> None:
        # Hypotheses differ only in moves that showed nothing, so the one that went furthest speaks for all. But a
        # console that went back to the title screen need not have acted on the news that was still on its way.
        furthest = fitting[0 if fitting[0].stage.seat.role == "free" != self.stage.seat.role else -1]
        self.hypotheses = fitting
        self.changed, self.failed, self._doubt = None, None, 0
        self.passing.clear()
        self._accept(furthest, at)
        for each in fitting:
            each.effects = each.blame = ()
        self.reschedule()

    def _search(self, at: Moment, *, roles: bool) -> Search:
        reached, objections, forked = list(self.hypotheses), [], False
        for source in reached:  # which grows as it is read
            for moves, touches, letters, cause in self._openings(source, at, roles):
                for number, move in enumerate(moves):
                    forked = forked or (number > 0 and cause is not None)
                    if isinstance(move, Objection):
                        objections.append(move)
                        continue
                    found = self._after(source, move, touches, letters, cause)
                    if found not in reached:
                        reached.append(found)
        return Search(at, reached, objections, self.changed is None, forked)

    def _after(
        self,
        source: Hypothesis,
        move: Move,
        touches: tuple[Touch, ...],
        letters: tuple[Letter, ...],
        cause: Letter | Timer | None,
    ) -> Hypothesis:
        stage, checks, effects = move.stage, move.checks, source.effects + move.effects
        if stage is source.stage:
            view, blame = source.view, source.blame or checks
            checks = source.checks + checks
        else:  # and the checks of a stage that passed unseen do not count
            view, blame = stage.view(self._profile), checks or source.blame
            checks += view.checks
        if cause is not None:
            checks += cause.checks
            if isinstance(cause, Timer):
                effects += (cause,)
        return Hypothesis(stage, touches, letters, view, checks, effects, blame)

    def _openings(
        self, source: Hypothesis, at: Moment, roles: bool
    ) -> Iterator[tuple[Moves, tuple[Touch, ...], tuple[Letter, ...], Letter | Timer | None]]:
        """Each thing that could happen next, with the touches and letters that would be left."""
        stage, touches, letters = source.stage, source.touches, source.letters
        horizon = at.last + self._margins.slack
        if (timer := stage.timer) and timer.earliest <= horizon:
            yield stage.expire(at), touches, letters, timer
        if letters and letters[0].time <= horizon + self._profile.durations.together:
            yield stage.hear(letters[0].news, at), touches, letters[1:], letters[0]
        for place, touch in enumerate(touches):
            # Where times are uncertain, a press may or may not have overtaken a detent.
            overtakes = touch.key is not None and touch.time < touches[0].time + LAST_EDGE + self._margins.slack
            if touch.time <= horizon and (not place or overtakes):
                yield _reaction(stage, touch, at), touches[:place] + touches[place + 1 :], letters, None
            if touch.key is not None:
                break
        if roles:
            yield role_moves(stage, at), touches, letters, None


def fits(view: View, at: Moment) -> bool:
    return view.lights == at.lights and screen_fits(at.lines, view.lines, view.menu)


def _queued(touches: tuple[Touch, ...], touch: Touch, slack: int) -> tuple[Touch, ...]:
    """A press goes before the detents that are surely not yet complete."""
    place = len(touches)
    if touch.key is not None:
        while place and touches[place - 1].key is None and touch.time + slack < touches[place - 1].time + LAST_EDGE:
            place -= 1
    return (*touches[:place], touch, *touches[place:])


def _reaction(stage: Stage, touch: Touch, at: Moment) -> Moves:
    if touch.dropped:
        return stage.stay("LINK-2")
    at.cause = touch.time
    if touch.key is None:
        moves = stage.turn(touch.direction, at)
    else:
        moves = stage.push(at) if touch.key == DIAL else stage.press(CELLS[touch.key], at)
    return [Move(stage), *moves] if touch.optional else moves
