"""Says what went wrong when nothing explains a console, and which requirement that breaks."""

from dataclasses import replace

from rig.products.oceanbattle.face import CELLS
from rig.products.oceanbattle.model.fighting import Fighting
from rig.products.oceanbattle.model.menus import RulesMenu
from rig.products.oceanbattle.model.placing import Editor, Placing
from rig.products.oceanbattle.model.reveal import Reveal
from rig.products.oceanbattle.model.stage import Moment, Move, Stage
from rig.products.oceanbattle.model.view import (
    ARMED,
    CALLED,
    DARK,
    EXPLODING,
    FIRING,
    HIT,
    MISS,
    NAMES,
    REFUSED,
    SELECTED,
    SHIP,
    UNFOUND,
    UNKNOWN,
    WATER,
    View,
)
from rig.products.oceanbattle.oracle.broken import Broken, seconds
from rig.products.oceanbattle.oracle.tracker import Hypothesis, Search, Tracker, fits

_MOST_CELLS_NAMED = 6
_COLOUR_RULES = {
    **dict.fromkeys((WATER, MISS, HIT), "VIEW-3"),
    **dict.fromkeys((SHIP, SELECTED), "PLACE-7"),
    UNFOUND: "END-3",
    CALLED: "RULE-3",
    ARMED: "FIRE-2",
    FIRING: "FIRE-3",
    EXPLODING: "SOUND-2",
    REFUSED: "FIRE-7",
}
# A line that is wrong while the grid is right.
_TEXT_RULES = {
    "volume": "START-8",
    "shots_left": "RULE-2",
    "already_fired": "FIRE-7",
    "you_sank": "END-1",
    "they_sank": "END-1",
    "touching": "PLACE-8",
    **dict.fromkeys(("bent", "gap", "long", "short"), "PLACE-5"),
}


def diagnose(tracker: Tracker, search: Search, unit: int, strange: dict[int, str]) -> Broken:
    """`strange` describes the lights that have no look in the profile."""
    at = search.at
    if glitch := tracker.glitch(search) if any(fits(each.view, at) for each in search.reached) else None:
        at = replace(at, lights=glitch[0], lines=glitch[1])
    nearest = min(reversed(search.reached), key=lambda each: (_behind(tracker, each, search), _distance(each.view, at)))
    stage, view = nearest.stage, nearest.view
    if not glitch and (timing := _mistimed(tracker, search, nearest, unit, strange)):
        return timing
    if (
        search.objections
        and not _is_miscoloured(view, at)
        and (_behind(tracker, nearest, search) or not nearest.blame or _is_revealing(at))
    ):
        return Broken(*search.objections[0], unit, at.first, view)
    expected, saw = _difference(view, at, strange)
    requirement = (not search.quiet and _by_difference(nearest, at)) or (*nearest.blame, _idle(stage))[0]
    return Broken(requirement, expected, saw + (", for a moment" if glitch else ""), unit, at.first, view)


def _idle(stage: Stage) -> str:
    return "FIRE-2" if isinstance(stage, Fighting) and stage.takes_calls and stage.battle.aim else stage.idle


def _is_miscoloured(view: View, at: Moment) -> bool:
    return UNKNOWN in at.lights and all(
        seen in (wanted, UNKNOWN) for wanted, seen in zip(view.lights, at.lights, strict=True)
    )


def _is_revealing(at: Moment) -> bool:
    return at.profile.texts["their_fleet"] in at.lines


def _behind(tracker: Tracker, hypothesis: Hypothesis, search: Search) -> bool:
    """Whether something that should have happened by now has not."""
    at, timer = search.at, hypothesis.stage.timer
    if search.quiet:
        return tracker.deadline(hypothesis) <= at.first
    if timer and timer.latest - at.first <= 2 * at.tolerance:
        return True
    return bool(hypothesis.letters) or any(touch.time <= at.first for touch in hypothesis.touches)


def _distance(view: View, at: Moment) -> int:
    keys = sum(wanted != seen for wanted, seen in zip(view.lights, at.lights, strict=True))
    return keys + 3 * len({*view.lines, *view.menu}.symmetric_difference(at.lines))


def _mistimed(
    tracker: Tracker, search: Search, nearest: Hypothesis, unit: int, strange: dict[int, str]
) -> Broken | None:
    """A timer that is overdue, or one that would explain the change had it not come too soon."""
    at, stage = search.at, tracker.stage
    if (timer := stage.timer) is None:
        return None
    span = f"{seconds(max(timer.earliest - timer.started, 0))} to {seconds(timer.latest - timer.started)}"
    wanted, passed = f"the {timer.name} to take {span}", seconds(at.first - timer.started)
    if search.quiet and timer.latest <= at.first:
        return Broken(timer.checks[0], wanted, f"no change after {passed}", unit, at.first, nearest.view)
    early = (move for move in stage.expire(at) if isinstance(move, Move) and fits(move.stage.view(at.profile), at))
    if not search.quiet and at.last < timer.earliest and any(early):
        view = tracker.hypotheses[0].view
        if any(touch.time <= at.first for touch in tracker.hypotheses[0].touches):
            return Broken((*nearest.blame, timer.checks[0])[0], *_difference(view, at, strange), unit, at.first, view)
        return Broken(timer.checks[0], wanted, f"it ended after {passed}", unit, at.first, view)
    return None


def _by_difference(nearest: Hypothesis, at: Moment) -> str | None:
    """The requirement that the difference itself points to, whatever move led here."""
    stage, view = nearest.stage, nearest.view
    pairs = {(wanted, seen) for wanted, seen in zip(view.lights, at.lights, strict=True) if wanted != seen}
    missing, extra = _lines_apart(view, at)
    if pairs and not missing and not extra:
        return _by_lights(stage, pairs)
    if isinstance(stage, Fighting | Reveal):
        if isinstance(stage, Fighting) != (not _is_revealing(at)) and set(nearest.blame).isdisjoint(
            {"END-3", "RULE-4"}
        ):
            return "END-2"
        if isinstance(stage, Fighting) and stage.battle.rules.fire_again and "RULE-1" in nearest.blame:
            return "RULE-1"
    return None if pairs and not isinstance(stage, Editor) else _by_lines(nearest, at, missing + extra)


def _by_lights(stage: Stage, pairs: set[tuple[int, int]]) -> str | None:
    if all(wanted == DARK for wanted, _ in pairs):
        return "START-7" if isinstance(stage, Placing | Fighting | Reveal) else None
    if isinstance(stage, Fighting) and stage.shooting and any(seen == SHIP for _, seen in pairs):
        return "VIEW-2"
    if pairs <= {(SHIP, SELECTED), (SELECTED, SHIP)}:
        return "PLACE-7"
    if pairs == {(FIRING, CALLED), (CALLED, FIRING)}:
        return "RULE-4"
    if pairs == {(EXPLODING, HIT)}:
        return "SOUND-2"
    if all(UNFOUND in pair for pair in pairs):
        return "END-3"
    if all(seen == UNKNOWN for _, seen in pairs):
        return _COLOUR_RULES.get(max(pairs)[0])
    return None


def _by_lines(nearest: Hypothesis, at: Moment, wrong: list[str]) -> str | None:
    profile, stage = at.profile, nearest.stage
    switches = [line for line in wrong if profile.says("switch_on", line) or profile.says("switch_off", line)]
    if isinstance(stage, Placing) and switches == wrong:
        return "END-4" if "END-4" in nearest.blame else "PLACE-9"
    if isinstance(stage, RulesMenu) or "PLACE-6" in nearest.blame:
        return None
    rules = {rule for text, rule in _TEXT_RULES.items() for line in wrong if profile.says(text, line)}
    if "END-1" in rules and isinstance(stage, Fighting) and not stage.battle.rules.announce_sunk:
        return "RULE-7"
    return min(rules) if rules and len(wrong) <= 2 else None


def _lines_apart(view: View, at: Moment) -> tuple[list[str], list[str]]:
    wanted = (*view.lines, *view.menu)
    return [line for line in wanted if line not in at.lines], [line for line in at.lines if line not in wanted]


def _difference(view: View, at: Moment, strange: dict[int, str]) -> tuple[str, str]:
    keys = [key for key, look in enumerate(at.lights) if look != view.lights[key]]
    named, rest = keys[:_MOST_CELLS_NAMED], len(keys) - _MOST_CELLS_NAMED
    expected = [f"{CELLS[key]} {look_name(view.lights[key], at)}" for key in named]
    saw = [f"{CELLS[key]} {strange.get(key) or look_name(at.lights[key], at)}" for key in named]
    if rest > 0:
        saw[-1] += f" and {rest} more keys wrong"
    missing, extra = _lines_apart(view, at)
    if not (keys or missing or extra):
        missing, extra = [*view.lines, *view.menu], list(at.lines)
    if missing or extra:
        expected.append(_quote(missing) or f"no {_quote(extra)}")
        saw.append(_quote(extra) or "no such line")
    return ", ".join(expected), ", ".join(saw)


def look_name(code: int, at: Moment) -> str:
    return "an unknown look" if code == UNKNOWN else at.profile.describe(NAMES[code])


def _quote(lines: list[str]) -> str:
    return " / ".join(f'"{line}"' for line in lines)
