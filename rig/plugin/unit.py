"""The fixture `unit`."""

from dataclasses import dataclass, field
from typing import NoReturn

import pytest


@dataclass
class Unit:
    """`instruments` holds a role and an identity for each that the record is to name."""

    serial: str = "UNSCANNED"
    variant: str = ""
    instruments: list[tuple[str, str]] = field(default_factory=list)
    refusal: str = ""

    def refuse(self, reason: str) -> NoReturn:
        """End the factory test with no verdict, even if the step catches the exception. Plain pytest skips."""
        self.refusal = self.refusal or str(reason).strip() or "a step refused it"
        pytest.skip(str(reason))
