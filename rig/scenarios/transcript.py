"""What was done in a session, written as a scenario that does it again."""

from collections.abc import Iterable, Sequence
from typing import Any

from rig.core.errors import InputError
from rig.core.events import Action, Event, InstallClip, LinkCondition, Power, Press, Release, Stimulus, Turn
from rig.harness.product import DEFAULT, Product
from rig.scenarios.dialect import Dialect, Plain
from rig.scenarios.document import write_document
from rig.scenarios.phrases import LONGEST_TIME, write_link, write_time


def transcribe(
    product: Product, stimuli: Iterable[Event], *, seed: int, name: str, until: int = 0, covers: Sequence[str] = ()
) -> str:
    """On a virtual clock it repeats each stimulus to the ms, and goes on to `until`. Observations are ignored."""
    return write_scenario(product, name, covers, seed, "off", steps_of(product, stimuli, until))


def steps_of(product: Product, stimuli: Iterable[Event], until: int = 0) -> list[Plain]:
    """For a scenario whose `given` is "off"."""
    phrasebook = Phrasebook(product.dialect())
    steps: list[Plain] = []
    time = 0
    for event in stimuli:
        if isinstance(event, Stimulus):
            steps += [*_waits(event.time - time), phrasebook.step(event.unit, event.action)]
            time = event.time
    steps += _waits(max(0, until - time))
    return steps[1:] if steps[0] == {"wait": "0 ms"} else steps


def write_scenario(
    product: Product,
    name: str,
    covers: Sequence[str],
    seed: int,
    given: Plain | str | None,
    steps: Sequence[Plain],
    twin: Plain | None = None,
    comment: str = "",
) -> str:
    fields = {
        "product": None if product.name == DEFAULT else product.name,
        "name": name,
        "covers": [each for each in covers if each in product.requirements] or None,
        "seed": seed,
        "given": given,
        "twin": twin,
        "steps": steps,
    }
    return write_document(fields, comment)


def _waits(duration: int) -> list[Plain]:
    hours, rest = divmod(duration, LONGEST_TIME)
    return [{"wait": write_time(each)} for each in (*[LONGEST_TIME] * hours, rest)]


class Phrasebook:
    """The step that says an action."""

    def __init__(self, dialect: Dialect[Any]) -> None:
        self._dialect = dialect
        self._actors: dict[int, str] = {}
        self._keys: dict[tuple[int, int], tuple[str, str]] = {}
        # Who became host is not known here, so a unit's neutral name is the better one.
        for actor, unit in sorted(dialect.actors.items(), key=lambda each: not each[0].startswith("console")):
            self._actors.setdefault(unit, actor)
            for name, number in dialect.keys(None, actor).items():
                self._keys.setdefault((unit, number), (actor, name))

    def step(self, unit: int, action: Action) -> Plain:
        actor = self._actors[unit]
        match action:
            case Power(False):
                return {actor: "power off"}
            case Power(True, seed, False):
                return {actor: f"power on with seed {seed}"}
            case Press(key, duration, False):
                actor, name = self._keys[unit, key]
                if duration is None:
                    return {actor: f"hold {name}"}
                if duration != self._dialect.press:
                    return {actor: f"press {name} for {write_time(duration)}"}
                return {actor: "push dial" if key == self._dialect.product.face.dial else f"press {name}"}
            case Release(key, False):
                actor, name = self._keys[unit, key]
                return {actor: f"release {name}"}
            case Turn(direction, False):
                return {actor: f"turn dial {direction}"}
            case InstallClip(clip, length):
                return {actor: f"install {clip} {write_time(length)}"}
            case LinkCondition():
                return {"link": write_link(action)}
        raise InputError(f"a scenario cannot say {action}")
