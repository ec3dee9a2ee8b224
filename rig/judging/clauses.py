"""One claim that a check holds a unit to. A requirement may have several, of either kind."""

from typing import Any, Literal, NamedTuple

from rig.core.findings import Finding, Requirement


class Clause(NamedTuple):
    """`section` is where the manual says it. A clause with no section is a ruling."""

    id: str
    text: str
    section: str = ""

    @property
    def kind(self) -> Literal["manual", "ruling"]:
        return "manual" if self.section else "ruling"

    def finding(self, expected: str, saw: str, **details: Any) -> Finding:
        """`details` are further fields of `Finding`."""
        return Finding(Requirement(self.id, self.kind, self.text), expected, saw, section=self.section, **details)
