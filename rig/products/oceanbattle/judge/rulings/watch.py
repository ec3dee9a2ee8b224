"""Holds one console to an exact picture, and says which ruling a difference breaks."""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from rig.core.findings import Picture
from rig.judging.clauses import Clause
from rig.judging.deadlines import Deadline
from rig.judging.margins import LATEST_WORD
from rig.judging.phrases import Phrase
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.scene import Scene, seconds
from rig.products.oceanbattle.reader import lights as look
from rig.products.oceanbattle.reader.display import Display

_BY_LOOK = {
    look.REFUSED: clauses.REFUSE,
    look.UNFOUND: clauses.REVEAL,
    look.SELECTED: clauses.PULSE,
    look.EXPLODING: clauses.EXPLOSION,
    look.FIRING: clauses.FIRE,
    look.CALLED: clauses.CALLS,
    look.ARMED: clauses.ARM,
    look.MISS: clauses.COLOURS,
    look.HIT: clauses.COLOURS,
}
_BY_TEXT = {
    **dict.fromkeys(("empty", "bent", "gap", "long", "short", "legal"), clauses.SHAPE),
    **dict.fromkeys(("you_sank", "they_sank"), clauses.NAMED),
    "touching": clauses.APART,
    "stand_by": clauses.STAND_BY,
    "shots_left": clauses.VOLLEY,
    "already_fired": clauses.REFUSE,
}


class View(Struct, gc=False):
    """`lights` are looks. `lines` may stand anywhere on the screen, and `menu` in its order."""

    lights: bytes | bytearray
    lines: tuple[str, ...]
    menu: tuple[str, ...] = ()


class _Wrong(Struct, gc=False):
    view: View
    clause: Clause
    since: int
    limit: int
    doubt: int
    unprompted: bool
    linked: bool
    codes: bytes = b""
    shown: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()


class Watch:
    """`reported` is called when a difference has been noted, so that its owner can start again from what shows."""

    def __init__(self, scene: Scene, display: Display, reported: Callable[[], object] = lambda: None) -> None:
        self._scene, self._display, self._reported = scene, display, reported
        self._link_lost = scene.profile.texts["link_lost"]
        self._view: View | None = None
        self._wrong: _Wrong | None = None
        self._noted: View | None = None
        self._lags_until = 0
        self._hurried = False  # Of two views in quick succession, a console that follows its peer shows the first late.

    def close(self) -> None:
        if self._wrong and not self._scene.margins.blurred:
            self._judge(self._wrong, passing=False)
        self._view = self._wrong = None
        self._scene.deadlines.drop(self)

    def knows(self, view: View | None) -> bool:
        """Whether the screen has just these lines."""
        return view is not None and _fits(self._display.page.lines, view.lines, view.menu, self._link_lost)

    def check(self, view: View, within: int, clause: Clause, *, linked: bool = False) -> bool:
        """The console has so many ms to show a view that is new. `clause` is blamed, if nothing says more."""
        scene, display, wrong = self._scene, self._display, self._wrong
        new, self._view = view != self._view, view
        if new and linked:
            self._hurried, self._lags_until = scene.now <= self._lags_until, scene.now + within
        lines = display.page.lines
        right = display.codes.translate(display.palette.looks) == view.lights and (
            (lines == view.lines and not view.menu) or _fits(lines, view.lines, view.menu, self._link_lost)
        )
        if wrong:
            if scene.margins.blurred:
                wrong.doubt = max(wrong.doubt, *(each.stamp.doubt for each in scene.displays))
            if right or new:
                self._wrong = None
                scene.deadlines.drop(self)
                if scene.now > wrong.limit or wrong.unprompted:
                    self._judge(wrong, passing=right and not new)
        if right:
            self._noted = None
        elif view != self._noted:
            self._note(view, within if new else scene.profile.durations.frame, clause, not new, linked)
        return right

    def _note(self, view: View, within: int, clause: Clause, unprompted: bool, linked: bool) -> None:
        scene, display = self._scene, self._display
        if (wrong := self._wrong) is None:
            doubt = max(each.stamp.doubt for each in scene.displays) if scene.margins.blurred else 0
            wrong = self._wrong = _Wrong(view, clause, scene.now, scene.now + within, doubt, unprompted, linked)
            scene.deadlines.open[self] = Deadline(wrong.limit + LATEST_WORD, self._missed, None, True, linked)
        if scene.now <= wrong.limit:
            wrong.codes, wrong.shown, wrong.lines = bytes(display.codes), display.shown, display.page.lines
        if scene.observer.differences and any(self._topic(wrong) == topic for _, topic in scene.observer.differences):
            scene.deadlines.open[self].blocking = False  # a difference that is known need not hold up the game

    def _judge(self, wrong: _Wrong, *, passing: bool) -> None:
        scene = self._scene
        limit = scene.wire.put_off(wrong.limit) if wrong.linked else wrong.limit
        if scene.now > limit + scene.margins.slack + 2 * wrong.doubt:
            self._report(wrong, f" for {seconds(scene.now - wrong.since)}")
        elif passing and wrong.unprompted and not (scene.margins.grace or self._may_lag(wrong)):
            self._report(wrong, " for a moment")

    def _may_lag(self, wrong: _Wrong) -> bool:
        return wrong.linked and bool(self._scene.wire.changed_at or (self._hurried and wrong.since <= self._lags_until))

    def _missed(self) -> None:
        wrong, self._wrong = self._wrong, None
        assert wrong
        self._noted = wrong.view
        self._report(wrong, "")
        self._reported()

    def _wrong_keys(self, wrong: _Wrong) -> tuple[bytes, list[int]]:
        looks = wrong.codes.translate(self._display.palette.looks)
        return looks, [key for key, wanted in enumerate(wrong.view.lights) if looks[key] != wanted]

    def _wrong_lines(self, wrong: _Wrong) -> tuple[list[str], list[str]]:
        wanted, seen = wrong.view.lines + wrong.view.menu, [line for line in wrong.lines if line != self._link_lost]
        missing, extra = [line for line in wanted if line not in seen], [line for line in seen if line not in wanted]
        return (
            (missing, extra)
            if missing or extra or _fits(wrong.lines, wrong.view.lines, wrong.view.menu, self._link_lost)
            else ([*wanted], seen)
        )

    def _topic(self, wrong: _Wrong) -> str:
        looks, keys = self._wrong_keys(wrong)
        if keys:
            return f"{look.NAMES[wrong.view.lights[keys[0]]]} shown as {self._name(looks, wrong, keys[0])}"
        missing, extra = (re.sub("[0-9]+", "#", " / ".join(lines)) for lines in self._wrong_lines(wrong))
        for ship in self._scene.profile.manual.ships:
            name = self._scene.profile.manual.name(ship)
            missing, extra = missing.replace(name, "SHIP"), extra.replace(name, "SHIP")
        return (
            f'"{extra}" for "{missing}"'
            if missing and extra
            else f'no "{missing}"'
            if missing
            else f'an extra "{extra}"'
        )

    def _name(self, looks: bytes, wrong: _Wrong, key: int) -> str:
        known = looks[key] != look.UNKNOWN
        return look.NAMES[looks[key]] if known else str(self._display.palette.lights[wrong.codes[key]])

    def _report(self, wrong: _Wrong, how_long: str) -> None:
        scene, display, view = self._scene, self._display, wrong.view
        looks, keys = self._wrong_keys(wrong)
        clause = wrong.clause
        if keys:
            name, first = display.board.name, keys[0]
            expected = ", ".join(f"{name(key)} {look.NAMES[view.lights[key]]}" for key in keys[:6])
            saw = ", ".join(f"{name(key)} {self._name(looks, wrong, key)}" for key in keys[:6])
            saw += f", and {len(keys) - 6} more" * (len(keys) > 6)
            by_look = (each for which, each in _BY_LOOK.items() if which in (view.lights[first], looks[first]))
            if display.setup and first not in display.board.cell:
                clause = clauses.CORNER
            elif clause in (clauses.VIEW, clauses.REVEAL, clauses.SELECT) and len(keys) < 12:
                clause = next(by_look, clause)
            text = "each key has the look that the profile pins"
        else:
            missing, extra = self._wrong_lines(wrong)
            expected, saw = (" / ".join(f'"{line}"' for line in lines) for lines in (missing, extra))
            expected, saw = expected or "no further line", saw or "no such line"
            texts = scene.profile.texts
            by_text = (
                each for name, each in _BY_TEXT.items() if Phrase(texts[name]).search("\n".join(missing + extra))
            )
            clause, text = next(by_text, clause), "the screen shows the lines that the profile pins, and no others"
        if wrong.linked and scene.wire.troubled(wrong.since - scene.profile.durations.link_recovery):
            clause = clauses.LINK
        scene.differ(
            clauses.ruling(clause, text),
            display,
            expected,
            saw + how_long,
            time=wrong.since,
            topic=self._topic(wrong),
            expected_picture=scene.picture(view.lights, view.lines + view.menu),
            seen_picture=Picture(tuple(map(display.palette.lights.__getitem__, wrong.codes)), wrong.shown),
            wrong_lights=tuple(keys),
        )


@lru_cache(maxsize=4096)
def _fits(seen: tuple[str, ...], lines: tuple[str, ...], menu: tuple[str, ...], apart: str) -> bool:
    remaining = iter(seen)
    return sorted(line for line in seen if line != apart) == sorted(lines + menu) and all(
        item in remaining for item in menu
    )
