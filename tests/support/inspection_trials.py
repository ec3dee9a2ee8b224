"""Inspects emulated units, good and faulty, with the limits of the factory's plan."""

from collections.abc import Sequence
from contextlib import closing
from random import Random

from rig.bench import open_bench
from rig.core.errors import BenchError
from rig.factory.inspection import Defect, Inspector, checks_for
from rig.factory.plan import default_plan, read_plan
from rig.harness.product import DEFAULT, product_class
from rig.sensors.board.catalogue import KINDS, FaultKind
from rig.sensors.camera.interface import DIES

SEVERITIES = (0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15, 0.1, 0.05)
# What the inspection calls a fault, where that is not the first word of its name.
CALLED = {
    "wrong-colour-led": "wrong colour",
    "shorted-led": "short",
    "dead-row": "dead row",
    "dead-column": "dead column",
    "dead-screen": "screen",
    "muffled-speaker": "uneven",
    "fast-crystal": "high",
    "slow-crystal": "low",
    "short-circuit": "limited",
}


class Line:
    def __init__(self, name: str = DEFAULT) -> None:
        self.product = product_class(name)
        self.face, self.linked = self.product.face, self.product.units > 1
        steps = read_plan(default_plan(name)).steps.values()
        self.limits = {each.name: (each.limits.low, each.limits.high) for s in steps for each in s.limits.values()}
        self.checks = [check.name for check in checks_for(self.face, linked=self.linked)]
        in_fixture = {"microphone", "cable", "instruments", *(["camera"] if self.face.lights else [])}
        self.unit_faults = [kind for kind in KINDS.values() if kind.part in self.checks]
        self.bench_faults = [kind for kind in KINDS.values() if kind.part in in_fixture]

    def inspect(self, seed: int, *faults: str, only: Sequence[str] = ()) -> list[Defect] | BenchError:
        """The defects found before any trouble, since one of those is enough to fail a unit."""
        product, defects = self.product, []
        try:
            bench = open_bench(
                "sensed", product.name, self.face, product.units, faults=faults, seed=seed, inspecting=True
            )
            with closing(bench):
                inspector = Inspector(bench, self.face, linked=self.linked, limits=self.limits)
                for name in only or self.checks:
                    defects += inspector.run(name).defects
        except BenchError as error:
            return defects or error
        return defects

    def draw(self, kind: FaultKind, chance: Random) -> tuple[str, tuple[object, ...]]:
        """A fault at a random place, and the places, die and words by which it must be reported."""
        face, die = self.face, chance.choice([*DIES, None])
        row, column = chance.randrange(face.rows or 1), chance.randrange(face.columns or 1)
        lights = face.keys[: face.lights]
        light = lights[row * face.columns + column] if lights else face.keys[0]
        keys, words = [], ""
        match kind.place:
            case "led":
                where, keys = light.name, [light]
            case "pair":
                near = [key for key in lights if max(abs(key.x - light.x), abs(key.y - light.y)) == 1]
                keys = [light, chance.choice(near)]
                where = "+".join(key.name for key in keys)
            case "row":
                where, keys = light.name[0], lights[row * face.columns :][: face.columns]
            case "column":
                where, keys = str(column + 1), lights[column :: face.columns]
            case "key":
                keys, die = [chance.choice(face.keys)], None
                where = keys[0].name
            case "cells":
                lines, across = (sorted(chance.sample(range(1, most + 1), 2)) for most in self._screen)
                where, die = "{}-{}/{}-{}".format(*lines, *across), None
                words = "lines {}–{}, characters {}–{}:".format(*lines, *across)
            case _:
                count = chance.choice([int(kind.name == "moved-camera"), chance.randint(1, 28)])
                choices = {"count": str(count), "instrument": chance.choice(["supply", "meter"])}
                where, die = choices.get(kind.place, ""), None
        text = kind.name + (f":{where}" if where else "") + (f"/{die}" if die else "")
        return text, ({key.name for key in keys}, die, words)

    @property
    def _screen(self) -> tuple[int, int]:
        return self.face.screen_lines, self.face.screen_characters

    def good_unit(self, seed: int) -> str | None:
        """Each of these tries one unit, and says what went wrong if anything did."""
        return _told(found) if (found := self.inspect(seed)) else None

    def faulty_unit(self, seed: int) -> str | None:
        chance, kind = Random(seed), self.unit_faults[seed % len(self.unit_faults)]
        fault, place = self.draw(kind, chance)
        fault += f"@{chance.uniform(0.5, 1):.2f}" if kind.severity else ""
        found = self.inspect(seed, fault)
        return None if is_located(kind, place, found) else f"{fault} gave {_told(found)}"

    def faulty_bench(self, seed: int) -> str | None:
        """Trouble at its usual severity must be noticed, or overcome. Slighter trouble may also leave a true PASS."""
        chance, kind = Random(seed), self.bench_faults[seed % len(self.bench_faults)]
        slight = kind.severity and chance.random() < 0.7
        fault = self.draw(kind, chance)[0] + (f"@{chance.uniform(0.02, 0.9 * kind.severity):.2f}" if slight else "")
        found = self.inspect(seed, fault)
        right = isinstance(found, BenchError) or (not found and (slight or kind.name == "noisy-cable"))
        return None if right else f"{fault} gave {_told(found)}"

    def faintest(self, kind: FaultKind, units: int) -> float | None:
        """The least of `SEVERITIES` down to which every unit is rejected for this part."""
        least = None
        for severity in SEVERITIES:
            for seed in range(units):
                found = self.inspect(seed, f"{self.draw(kind, Random(seed))[0]}@{severity}", only=[kind.part])
                if isinstance(found, BenchError) or not found:
                    return least
            least = severity
        return least


def is_located(kind: FaultKind, place: tuple[object, ...], found: list[Defect] | BenchError) -> bool:
    """Every defect is of the right part, keys and die, and one of them is of the right kind."""
    if isinstance(found, BenchError):
        return False
    names, die, words = place
    called = {CALLED.get(kind.name, kind.name.split("-")[0])}
    called |= {"dead"} if kind.name in ("dim-led", "skipping-dial") else set()  # at their worst
    return any(defect.kind in called for defect in found) and all(
        (defect.part, set(defect.places), defect.die) == (kind.part, names, die) and str(words) in defect.text
        for defect in found
    )


def _told(found: list[Defect] | BenchError) -> str:
    return f"ERROR ({found})" if isinstance(found, BenchError) else "; ".join(map(str, found)) or "PASS"
