"""What the products' `given` sections have in common."""

from collections.abc import Callable, Mapping, Sequence

from rig.files.node import Node
from rig.files.words import fold


def read_stop(fields: Mapping[str, Node], stops: Sequence[str], first_used_for: Mapping[str, str], default: str) -> str:
    """Where `until` ends the opening. A field that would come into play only after that is refused."""
    stop = fields["until"].choice(stops) if "until" in fields else default
    for name, earliest in first_used_for.items():
        if name in fields and stops.index(stop) < stops.index(earliest):
            raise fields[name].error(f'"{name}" has no effect, since "until: {stop}" stops before it is chosen')
    return stop


def is_word(node: Node, word: str) -> bool:
    return node.is_scalar and fold(node.text()) == word


def read_values(node: Node | None, read: Callable[[str], str], every: Sequence[str], default: str) -> list[str]:
    """One value, a list of them, or `all`."""
    if node is None:
        return [default]
    if is_word(node, "all"):
        return list(every)
    return list(dict.fromkeys(each.parse(read) for each in node.one_or_more()))
