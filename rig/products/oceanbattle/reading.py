"""Reads a menu off the screen, as a person would."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rig.core.errors import InputError, suggest
from rig.engine.rules import SWITCHES
from rig.files.words import fold, quoted
from rig.products.oceanbattle.profile import Profile


class _Item(NamedTuple):
    name: str
    label: str
    under_cursor: bool


def detents_to(profile: Profile, screen: Sequence[str], wanted: str) -> int:
    """How far the dial must turn to put the cursor on an item, named as in the profile or by its label."""
    for known in _menus(profile):
        items = [known[line] for line in screen if line in known]
        if (cursor := next((place for place, item in enumerate(items) if item.under_cursor), None)) is None:
            continue
        for place, item in enumerate(items):
            if fold(wanted) in (item.name, item.label):
                return place - cursor
        raise InputError(f"this menu has no {quoted(wanted)}; {suggest(wanted, [item.name for item in items])}")
    raise InputError(f"there is no menu to choose {quoted(wanted)} from; the screen shows {' / '.join(screen)}")


@lru_cache(maxsize=8)
def _menus(profile: Profile) -> list[dict[str, _Item]]:
    """For each menu, every way in which an item may be shown."""
    menus = []
    for labels in (*profile.menus.values(), {"ready": profile.texts["ready"]}):
        known = {}
        for name, label in labels.items():
            forms = [profile.switch_line(name, on) for on in (True, False)] if name in SWITCHES else [label]
            for form in (*forms, *(profile.say("greyed", item=form) for form in forms)):
                known[form] = _Item(fold(name), fold(label), False)
                known[profile.say("cursor", item=form)] = _Item(fold(name), fold(label), True)
        menus.append(known)
    return menus
