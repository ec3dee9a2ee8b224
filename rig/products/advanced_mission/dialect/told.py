"""`told` in a scenario: lines by their names, so that it holds in any maker's phrasing and in any language."""

from collections.abc import Callable, Sequence

from rig.core.errors import InputError, suggest
from rig.core.events import Sound
from rig.files.words import fold, quoted
from rig.products.advanced_mission.manual import LINES, MISSIONS
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.speech import BLANKS, Fact

_BLANKS = {line: BLANKS[line] for line in LINES} | {"cell": ("cell",)}


def read_told(profile: Profile, typed: Sequence[str]) -> Callable[[Sequence[Sound]], str]:
    """The check gives the first that these sounds do not tell in its turn, or nothing if they tell all."""
    wanted = [(text, _fact(profile, text)) for text in typed]

    def check(sounds: Sequence[Sound]) -> str:
        facts = iter(profile.phrasebook.facts(sounds))
        return next((text for text, fact in wanted if fact not in facts), "")

    return check


def _fact(profile: Profile, typed: str) -> Fact:
    line, _, rest = typed.strip().partition(" ")
    if (line := line.lower()) not in _BLANKS:
        raise InputError(f"no line is called {quoted(line)}; {suggest(line[:100], _BLANKS)}")
    if bool(rest := fold(rest).replace(" ", "_")) != bool(blanks := _BLANKS[line]):
        raise InputError(f"{line} takes {f'a {blanks[0]}' if blanks else 'nothing'} after it")
    if not blanks:
        return (line,)
    if blanks == ("cell",):
        return line, profile.grid.cell(rest)
    choices = {"ship": profile.grid.names, "mission": MISSIONS}.get(blanks[0], ("1", "2"))
    if rest not in choices:
        raise InputError(f"no {blanks[0]} {quoted(rest)}; {suggest(rest[:100], choices)}")
    return line, int(rest) if rest.isdigit() else rest
