"""The state of play in a few words: for the reader of a failure, and for the explorer."""

from collections.abc import Callable, Hashable, Sequence

from rig.core.events import Action, Event, InstallClip, LinkCondition, Power, Press, Release, Stimulus, Turn
from rig.products.oceanbattle.face import CELLS, DIAL
from rig.products.oceanbattle.model.fighting import Fighting
from rig.products.oceanbattle.model.menus import Menu
from rig.products.oceanbattle.model.placing import Editor
from rig.products.oceanbattle.model.reveal import Reveal
from rig.products.oceanbattle.model.stage import Stage


def situation(stage: Stage, link_lost: bool) -> Hashable:
    detail: Hashable = None
    if isinstance(stage, Menu):
        detail = stage.cursor
    elif isinstance(stage, Editor):
        detail = stage.status, len(stage.yard.unplaced) == 1
    elif isinstance(stage, Reveal):
        detail = stage.theirs, stage.cursor, stage.battle.shooter
    elif isinstance(stage, Fighting):
        battle = stage.battle
        answer = battle.answer and (battle.answer.shot.result, battle.answer.wreck, battle.answer.secret)
        marks = bool(battle.aim), bool(stage.refused), bool(battle.calls[1:]), bool(battle.notice)
        detail = stage.shooting, battle.phase, answer, marks, battle.rules.salvo
    return type(stage).__name__, stage.seat.role, bool(stage.seat.volume), link_lost, detail


def lead_up(events: Sequence[Event], time: int, unit: int, stage: Stage, who: Callable[[int], str]) -> str:
    last = next((event for event in reversed(events) if isinstance(event, Stimulus) and event.time <= time), None)
    if last is None:
        return ""
    actor = "" if last.unit == unit or isinstance(last.action, LinkCondition) else f"{who(last.unit)}: "
    words = f'after "{actor}{_words(last.action)}"'
    if isinstance(stage, Fighting) and stage.battle.aim and stage.shooting:
        return f"{words} while aiming at {stage.battle.aim}"
    if isinstance(stage, Fighting) and stage.battle.phase != "calling":
        return f"{words} during the shot at {stage.battle.calls[0]}"
    return words


def _words(action: Action) -> str:
    match action:
        case Press(key, duration):
            return "push dial" if key == DIAL else f"{'press' if duration else 'hold'} {CELLS[key]}"
        case Release(key):
            return f"release {'dial' if key == DIAL else CELLS[key]}"
        case Turn(direction):
            return f"turn dial {direction}"
        case Power(on):
            return "power on" if on else "power off"
        case InstallClip(clip):
            return f"install {clip}"
    return "a change to the link"
