"""Turns lights into the codes of their looks, and judges the colours against each other."""

from collections import Counter

from rig.core.events import Light
from rig.products.oceanbattle.model.view import HIT, MISS, NAMES, UNKNOWN, WATER
from rig.products.oceanbattle.oracle.broken import Broken
from rig.products.oceanbattle.profile import Profile


class Palette:
    def __init__(self, unit: int, profile: Profile, checks: Counter[str]) -> None:
        self._unit, self._profile, self._checks = unit, profile, checks
        self.codes: dict[Light, int] = {}
        self._luminance: dict[int, list[float]] = {HIT: [], MISS: [], WATER: []}

    def learn(self, light: Light, time: int, *, sensed: bool) -> int:
        name = self._profile.look(light, sensed=sensed)
        code = self.codes[light] = UNKNOWN if name is None else NAMES.index(name)
        if code in self._luminance:
            self._luminance[code].append(light.luminance)
            if all(self._luminance.values()):
                self._check_contrast(time, sensed=sensed)
        return code

    def _check_contrast(self, time: int, *, sensed: bool) -> None:
        # A camera's readings scatter, so they are taken together. What a console reports is exact.
        hits, *others = (
            [sum(seen) / len(seen)] if sensed else seen
            for seen in (self._luminance[look] for look in (HIT, MISS, WATER))
        )
        ratio, least = min(hits) / max(map(max, others)), self._profile.tolerances.hit_contrast
        if ratio < least:
            wanted = f"a hit at least {least:g} times as bright as a miss or water"
            raise Broken("VIEW-4", wanted, f"{ratio:.2f} times", self._unit, time)
        self._checks["VIEW-4"] += 1
