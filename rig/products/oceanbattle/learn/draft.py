"""A profile in the making, and its text."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from rig.core.events import Light

_COMMENTS = {
    "signs": "What tells a screen: the title, the end of a game, and a rule that is listed while placing.",
    "texts": "The manual's own texts, in this console's letter case.",
    "origins": "The key at the top left of each board that is not in the grid's corner.",
    "controls": "Each setting: how it is changed, what shows while the dial points at it, and what shows each value.",
    "routes": "The way through the menus, from the title screen to placing.",
    "items": "What shows while the dial points at each item of the later menus.",
    "ways": "Where this console is worked otherwise than most.",
    "volume": "The volume at power-on.",
    "looks": "From here on, conventions. A build that differs breaks a ruling; delete a line to free it.",
    "beats": "The clip that each beat of a shot plays.",
    "clips": "How long each was heard to play.",
    "durations": "press, response, transition and discovery are how the rig paces itself.",
}
_HEAD = """\
# How this console is read and driven. Written by rig learn; docs/profiles.md explains every key.
format: 2
product: oceanbattle
"""


@dataclass
class Draft:
    sections: dict[str, dict[Any, Any]] = field(default_factory=lambda: {name: {} for name in _COMMENTS})
    volume: int | None = None

    def __getitem__(self, section: str) -> dict[Any, Any]:
        return self.sections[section]

    def add(self, section: str, name: str, phrase: str) -> None:
        """One more way in which something may show."""
        known = self[section].setdefault(name, [])
        known += [phrase] * (phrase not in known)

    def pin_look(self, name: str, light: Light) -> None:
        self["looks"][name] = {"colour": light.colour} | ({light.pattern: f"{light.period} ms"} if light.period else {})

    @property
    def text(self) -> str:
        parts = [_HEAD]
        for name, section in self.sections.items():
            if name == "volume" and self.volume is not None:
                parts.append(f"# {_COMMENTS[name]}\nvolume: {self.volume}\n")
            elif name == "routes" and section:
                routes = (
                    f"  {route}:\n" + "".join(f"    - {_step(step)}\n" for step in steps)
                    for route, steps in section.items()
                )
                parts.append(f"# {_COMMENTS[name]}\n{name}:\n{''.join(routes)}")
            elif section:
                lines = (f"  {_scalar(key)}: {_flow(value)}\n" for key, value in section.items())
                parts.append(f"# {_COMMENTS[name]}\n{name}:\n{''.join(lines)}")
        return "\n".join(parts)


def _step(step: object) -> str:
    return _flow(step).removeprefix("{").removesuffix("}") if isinstance(step, dict) else str(step)


def _flow(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_scalar(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return _flow(value[0]) if len(value) == 1 else f"[{', '.join(map(_flow, value))}]"
    return _scalar(value)


def _scalar(value: object) -> str:
    """A console's words are quoted, so that they stay text."""
    text = str(value)
    return (
        text if re.fullmatch(r"[a-z0-9_]+( [a-z]+)?", text) else json.dumps(text, ensure_ascii=not text.isprintable())
    )
