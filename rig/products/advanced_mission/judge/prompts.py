"""What each phase asks for, how an entry answers it, and what a unit may say when the game stays where it is."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from rig.core.cells import Cell
from rig.judging.clauses import Clause
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.face import LETTERS, NUMBERS
from rig.products.advanced_mission.judge.ear import WEIGHTY, Ear, LostError
from rig.products.advanced_mission.judge.state import State
from rig.products.advanced_mission.speech import ORDERING, Fact, Phase, plain

ENTRY_KEPT = Clause("KEY-1", "Repeat, a reminder and a key that does nothing all leave the entry as it is")
_ROWS = {letter: row for row, letter in enumerate(LETTERS)}
_COLUMNS = {number: column for column, number in enumerate(NUMBERS)}

# Whether the unit must take an entry, or must not. None leaves it open, and so does the name of a convention.
Verdict = bool | str | None


class Prompt(NamedTuple):
    clause: Clause
    fact: Fact


class Question(NamedTuple):
    """An entry of `cells` cells. `takes` and `refuses` are the clauses for a good one and for a bad one."""

    cells: int
    verdict: Callable[[State, Ear, Sequence[Cell]], Verdict]
    takes: Clause
    refuses: Clause


def prompt(state: State, ear: Ear, phase: Phase | None = None) -> Prompt:
    match phase or state.phase:
        case Phase.ORDERS | Phase.SCANNER | Phase.OVER:
            return Prompt(clauses.TURNS[state.mission], ("orders", state.player + 1))
        case Phase.MISSION:
            return Prompt(clauses.PROMPTS, ("ask_mission",))
        case Phase.SKILL:
            return Prompt(Clause("SETUP-2", ""), ("ask_skill",))
        case Phase.FLEET | Phase.OPTION:
            return Prompt(clauses.PROMPTS, (f"ask_fleet_{state.player + 1}",))
        case Phase.SHIP if not state.own.ships:
            return Prompt(clauses.SHIP_PROMPTS, ("ask_carrier", state.player + 1))
        case Phase.SHIP:
            return Prompt(clauses.SHIP_PROMPTS, ("ask_ship", ear.profile.grid.names[len(state.own.ships)]))
        case Phase.PLANE:
            return Prompt(clauses.PLANE_PLACED, ("ask_plane", len(state.own.planes) + 1))
        case Phase.PATTERN:
            return Prompt(state.order.procedure, ("ask_pattern",))
        case Phase.TARGET:
            return Prompt(state.order.procedure, (state.order.asks,))
        case Phase.CONFIRM:
            clause = clauses.FIRE_TWICE if state.order.is_weapon else state.order.procedure
            return Prompt(clause, (state.order.confirms,))
        case Phase.SURVEY:
            return Prompt(state.order.procedure, ("plane_ready", state.plane))
        case Phase.SWEEP:
            return Prompt(state.order.procedure, ("survey_selected", state.pattern))
    return Prompt(clauses.PROMPTS, ("ask_players",))


def move(state: State, ear: Ear, phase: Phase) -> None:
    state.phase, state.entry, state.doubt, state.astray = phase, (), None, False
    ear.moved_on = True


def enter(state: State, ear: Ear, phase: Phase, clause: Clause | None = None) -> None:
    move(state, ear, phase)
    usual, fact = prompt(state, ear)
    if fact == ("ask_carrier", 2) and ear.take(("ask_ship", "carrier")):  # the manual quotes it for player 1 only
        ear.ours(usual.id, *fact)
    else:
        ear.hear(clause or usual, *fact)


def choice(key: str, count: int) -> int:
    """The number on the key, if it is from 1 to `count`, or else 0."""
    return int(key) if key in NUMBERS[:count] else 0


def prompt_words(state: State, ear: Ear) -> list[str]:
    """Any one part of a prompt will do to ask again, as "INPUT GAME OPTION" does."""
    return [
        part for part in map(plain, re.split(" - |, ", ear.profile.phrasebook.say(prompt(state, ear).fact))) if part
    ]


def ways_back(state: State, ear: Ear) -> dict[Fact, Phase]:
    """The prompts that a unit may return to without anything being spent."""
    here = {prompt(state, ear).fact: state.phase}
    if state.phase is Phase.SHIP and not state.own.ships:
        return here | {("ask_ship", "carrier"): state.phase}
    if state.phase not in ORDERING:
        return here
    earlier = {Phase.TARGET: [Phase.PATTERN], Phase.CONFIRM: [Phase.PATTERN, Phase.TARGET], Phase.SWEEP: [Phase.SURVEY]}
    phases = [each for each in earlier.get(state.phase, ()) if each is not Phase.PATTERN or state.order.shapes[1:]]
    return here | {prompt(state, ear, phase).fact: phase for phase in (*phases, Phase.ORDERS)}


def stay(state: State, ear: Ear, clause: Clause, *, echoes: Collection[Fact] = (), follow: bool = True) -> None:
    """The rest of the announcement may refuse, prompt and repeat `echoes`, but must not take the game on."""
    if ear.at == len(ear.facts):
        return
    back = ways_back(state, ear)
    for fact in ear.facts[ear.at :]:
        if fact in back:
            if follow and back[fact] is not state.phase:
                move(state, ear, back[fact])
        elif fact[0] == "incorrect":
            if follow:
                state.entry, state.doubt = (), None
        elif fact[0] in WEIGHTY and fact not in echoes:
            ear.unexpected(clause, "the game to stay where it is")
        ear.at += 1


def stays(state: State, ear: Ear) -> bool:
    """Whether nothing in the rest of the announcement takes the game on."""
    weighty = [fact for fact in ear.facts[ear.at :] if fact[0] in WEIGHTY and fact[0] != "incorrect"]
    return not weighty or all(map(ways_back(state, ear).__contains__, weighty))


def stray(state: State, ear: Ear, clause: Clause) -> None:
    """A key that the manual gives no meaning here."""
    if state.entry:
        doubt(state, ENTRY_KEPT)
    state.astray |= not ear.exact and state.phase in ORDERING
    stay(state, ear, clause)


def doubt(state: State, ruling: Clause) -> None:
    state.doubt = ruling


@lru_cache(maxsize=4096)
def typed_cells(entry: tuple[str, ...]) -> tuple[Cell, ...] | None:
    """The entry's whole cells, or None if it is not letters and numbers by turns."""
    letters, numbers = entry[::2], entry[1::2]
    if all(map(_ROWS.__contains__, letters)) and all(map(_COLUMNS.__contains__, numbers)):
        return tuple(Cell(_ROWS[letter], _COLUMNS[number]) for letter, number in zip(letters, numbers, strict=False))
    return None


def submit(state: State, ear: Ear, question: Question) -> Sequence[Cell] | None:
    """The cells that the unit took, or None if it refused. They are left out if the judge cannot know them."""
    entry, count = state.entry, question.cells
    cells = typed_cells(entry) if len(entry) == 2 * count else None
    verdict = _judge(state, ear, question, cells) if cells else _judge_muddle(entry, count)
    heard = ear.next()
    if verdict is True and heard[0] != "incorrect" and (state.doubt is None or state.doubt.section):
        state.entry, state.doubt = (), None  # if it was not taken, the next prompt will be missed
        return cells
    taken = not stays(state, ear) or (state.solo and not state.after_skill and ear.comes("ask_skill"))
    may_defer = state.mission == "salvo" and state.in_battle and verdict is True and not ear.exact
    if not taken and (state.defers or may_defer) and cells and verdict is not False:  # its result may come later
        taken = heard[0] != "incorrect" and not (
            isinstance(verdict, str) and ear.profile.pins.get(verdict) == "refused"
        )
    if cut_too_soon := ear.cut and not heard[0]:  # to tell, so the unit is taken to keep to its ways
        if verdict is None and ear.exact:
            raise LostError
        usual = ear.profile.pins.get(verdict) == "allowed" if isinstance(verdict, str) else ear.exact and verdict
        taken = taken or bool(usual)
    surprise = isinstance(verdict, bool) and taken != verdict
    if isinstance(verdict, str) and not cut_too_soon:
        ear.convention(verdict, "allowed" if taken else "refused")
    elif surprise:
        clause = question.takes if verdict or not cells else question.refuses
        doubted(state, ear, clause, "the entry to be taken" if verdict else ear.quote(("incorrect",)))
    if taken:
        state.entry, state.doubt = (), None
        return cells if cells and not surprise else []
    _refuse(state, ear, question.refuses if cells else question.takes, insist=bool(cells) and verdict is False)
    return None


def doubted(state: State, ear: Ear, clause: Clause, expected: str) -> None:
    """The unit did not act on the entry as it was typed."""
    if state.doubt is None or state.doubt.section:
        ear.fail(state.doubt or clause, expected)
    ear.as_ours(state.doubt, False, expected)


def _judge(state: State, ear: Ear, question: Question, cells: Sequence[Cell]) -> Verdict:
    return ear.profile.cells.issuperset(cells) and question.verdict(state, ear, cells)


def _judge_muddle(entry: tuple[str, ...], count: int) -> Verdict:
    letters = sum(key in _ROWS for key in entry)
    return "muddled_entry" if min(letters, len(entry) - letters) >= count else False


def _refuse(state: State, ear: Ear, clause: Clause, *, insist: bool) -> None:
    """The manual has words for a refusal of coordinates. For a plane, it says only that the unit asks again."""
    doubtful = state.doubt is not None and not state.doubt.section
    ear.ours(clause.id, "incorrect")
    ear.ours(clause.id, *prompt(state, ear).fact)
    if insist and not doubtful:
        told = ear.has_words() if state.phase is Phase.PLANE else ear.comes("incorrect")
        ear.check(clause, told or ear.cut, ear.quote(("incorrect",)))
    if state.entry:
        doubt(state, ENTRY_KEPT)
    if insist and not doubtful:
        state.doubt = None
    state.entry = ()
    stay(state, ear, clause)
