"""What the parts of the oracle raise."""

from rig.products.oceanbattle.model.view import View


class Broken(Exception):  # noqa: N818 (a verdict, and no error)
    """A unit broke a requirement. The oracle adds the pictures and what led up to it."""

    def __init__(
        self, requirement: str, expected: str, saw: str, unit: int, time: int, view: View | None = None
    ) -> None:
        self.requirement, self.expected, self.saw = requirement, expected, saw
        self.unit, self.time, self.view = unit, time, view


def seconds(time: int) -> str:
    return f"{time / 1000:g} s"
