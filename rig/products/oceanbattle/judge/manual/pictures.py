"""What the grid must show between shots. Lights that the manual does not name are free, and so is a passing show."""

from collections.abc import Iterable
from typing import NoReturn

from rig.core.events import Light
from rig.judging.clauses import Clause
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.manual.side import Side
from rig.products.oceanbattle.judge.scene import Scene
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import CALLED, COLOUR, HIT, MISS, SHIP, WATER, describe
from rig.products.oceanbattle.reader.page import SHOTS

NAME = -1  # stands for the screen among the keys that are wrong
_CONTRAST = clauses.ruling(clauses.CONTRAST, "a hit is brighter than a miss or water by the profile's hit_contrast")


def wrong_keys(display: Display, view: str, side: Side, busy: list[int]) -> set[int]:
    """`busy` keys are being aimed at, fired at or refused."""
    wanted, seen = side.chart if view == SHOTS else side.own, display.kinds.translate(COLOUR)
    for key in busy:
        seen[key] = wanted[key]
    wrong = set() if display.page.view == view else {NAME}
    if seen == wanted:
        return wrong
    keys = {key for key in side.board.cell if seen[key] != wanted[key]}
    if busy or view != SHOTS:  # an aim may bring cross-hairs
        keys = {key for key in keys if seen[key] != CALLED}
    if keys and side.hits:  # a sunk ship may have a look of its own
        keys -= {
            key for key in keys & side.wrecks() if display.kinds[key] != WATER and (view != SHOTS or seen[key] != SHIP)
        }
    return wrong | keys


def reject(scene: Scene, display: Display, view: str, side: Side, wrong: set[int], extra_shot: Clause) -> NoReturn:
    """`extra_shot` is to blame for a result on a cell that was not fired at."""
    wanted, name = side.chart if view == SHOTS else side.own, side.board.name
    keys = sorted(wrong - {NAME})
    picture = [wanted[key] if key in side.board.cell else 0 for key in range(len(wanted))]
    details = {"expected_picture": scene.picture(picture, (scene.profile.texts[view],)), "wrong_lights": tuple(keys)}
    if NAME in wrong:
        scene.fail(clauses.VIEW, display, f'"{scene.profile.texts[view]}"', str(display.page), **details)
    seen, should = COLOUR[display.kinds[keys[0]]], wanted[keys[0]]
    clause = clauses.VIEW
    if seen == SHIP and view == SHOTS:
        clause = clauses.HIDDEN if side.ships.issuperset(keys) and len(keys) > 1 else clauses.NO_WHITE
    elif should in (HIT, MISS):
        clause = clauses.COLOURS
    elif seen in (HIT, MISS) and len(keys) <= len(side.rules.ships):
        clause = extra_shot
    expected = ", ".join(f"{name(key)} {describe(wanted[key])}" for key in keys[:6])
    saw = ", ".join(f"{name(key)} {describe(COLOUR[display.kinds[key]])} ({display.light(key)})" for key in keys[:6])
    scene.fail(clause, display, expected, saw + f", and {len(keys) - 6} more" * (len(keys) > 6), **details)


def check_contrast(scene: Scene, display: Display, side: Side) -> bool:
    """Whether there was enough to compare. The last shot or a sunk ship may be picked out, so the best counts."""
    if len(side.misses) < 2 or side.wrecks().issuperset(side.hits):
        return False
    if not (water := side.board.inside.difference(side.marked)):
        return False

    def lights(keys: Iterable[int]) -> list[Light]:
        return [display.palette.lights[code] for code in sorted({*map(display.codes.__getitem__, keys)})]

    hit = max(lights(side.hits), key=lambda light: light.luminance)
    scene.held(clauses.COLOURS)
    for what, keys in (("a miss", side.misses), ("water", water)):
        dim = min(lights(keys), key=lambda light: light.luminance)
        if hit.luminance <= dim.luminance or max(hit[:3]) < 2 * max(dim[:3]):
            scene.fail(clauses.CONTRAST, display, f"a hit clearly brighter than {what}", f"{hit} against {dim}")
        if hit.luminance < (least := scene.profile.tolerances.hit_contrast) * dim.luminance:
            wanted = f"a hit at least {least:g} times as bright as {what}"
            scene.differ(_CONTRAST, display, wanted, f"{hit.luminance / dim.luminance:.2f} times")
    return scene.held(clauses.CONTRAST)
