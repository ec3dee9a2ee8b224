"""Every English text that the station can say, found as gettext's tools would."""

from babel.messages.extract import extract_from_dir

from rig.factory.messages import WORDING
from rig.factory.records.journal import EntryKind
from rig.factory.station.words import CATALOGUES

_CALLS = ("Phrase", "say", "TurnedAwayError", "NotReadyError", "NoRetestError", "GateRefusalError", "RoleError")
_METHODS = [("*.py", "python"), ("templates/*.html", "jinja2.ext:babel_extract")]


def station_texts() -> list[str]:
    found = extract_from_dir(CATALOGUES.parent, _METHODS, {"templates/*.html": {"silent": "no"}}, dict.fromkeys(_CALLS))
    return list(dict.fromkeys([*(message for _, _, message, _, _ in found), *map(str, EntryKind), *WORDING.values()]))
