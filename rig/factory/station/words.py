"""Sentences that wait to be translated. The English is the key to a catalogue; see languages.py."""

import re
from collections.abc import Mapping
from pathlib import Path

from rig.core.errors import ExitStatus, InputError

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")
FIELD = re.compile(r"\{(\w+)\}")


class Translatable:
    """Something to say, in whichever language the page is in by then."""

    def __init__(self, english: str, /, **values: object) -> None:
        self.english, self.values = english, values

    def __str__(self) -> str:
        return filled(self.english, self.values)


class TurnedAwayError(InputError):
    """A scan or a request is refused, for a reason that can be said in the operator's language."""

    def __init__(self, english: str, /, **values: object) -> None:
        self.phrase = Translatable(english, **values)
        super().__init__(str(self.phrase))


class NotReadyError(TurnedAwayError):
    """The reason lies with the station, and not with what was asked of it."""

    status = ExitStatus.NO_VERDICT


def filled(text: str, values: Mapping[str, object]) -> str:
    """Unlike `str.format`, it cannot fail, whatever a translator has typed."""
    return FIELD.sub(lambda field: str(values.get(field[1], field[0])), text)
