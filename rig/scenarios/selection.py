"""Picks among scenarios. A wish that names nothing is a slip, and is never passed over."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rig.core.errors import InputError, suggest
from rig.files.words import fold, quoted
from rig.scenarios.script import Script


class ScenarioFilter(NamedTuple):
    """A scenario must have one value of each field that is given, and none of `without_tags`."""

    ids: Sequence[str] = ()
    configurations: Sequence[str] = ()
    tags: Sequence[str] = ()
    without_tags: Sequence[str] = ()

    def among(self, scripts: Sequence[Script]) -> list[Script]:
        chosen = {script.id for script in scripts}
        if self.ids:
            chosen &= _having(scripts, "id", self.ids, lambda script: [script.id], str)
        if self.configurations:
            chosen &= _having(scripts, "configuration", self.configurations, lambda script: [script.configuration_id])
        if self.tags:
            chosen &= _having(scripts, "tag", self.tags, lambda script: script.tags)
        chosen -= _having(scripts, "tag", self.without_tags, lambda script: script.tags)
        if not chosen:
            raise InputError("no scenario fits all of these flags")
        return [script for script in scripts if script.id in chosen]


def _having(
    scripts: Sequence[Script],
    noun: str,
    wanted: Sequence[str],
    values: Callable[[Script], Iterable[str]],
    spelling: Callable[[str], str] = fold,
) -> set[str]:
    known = {spelling(value): value for script in scripts for value in values(script) if value}
    for typed in wanted:
        if spelling(typed) not in known:
            hint = suggest(typed, known.values()) if known else "none has any"
            hint = "rig run --list shows them" if noun == "id" and not hint.endswith("?") else hint
            raise InputError(f"no scenario has the {noun} {quoted(typed)}; {hint}")
    spelt = set(map(spelling, wanted))
    return {script.id for script in scripts if spelt.intersection(map(spelling, values(script)))}
