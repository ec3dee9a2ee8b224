"""The ways in which a product can be set up, and how a user picks among them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Option(NamedTuple):
    """A flag that narrows the matrix. `read` gives the canonical spelling of a value, or raises `InputError`."""

    metavar: str
    help: str
    read: Callable[[str], str]


@dataclass(frozen=True)
class Configuration:
    """`settings` has the canonical value of each option that applies. `factors` are what a pairwise plan pairs.

    `row` and `column` place it in the report's grid.
    """

    id: str
    title: str
    units: int
    settings: Mapping[str, str]
    factors: Mapping[str, str]
    row: str
    column: str

    def __hash__(self) -> int:
        return hash(self.id)

    def matches(self, wanted: Mapping[str, Collection[str]]) -> bool:
        return all(self.settings.get(option) in values for option, values in wanted.items())
