"""Holds a unit's test port to docs/test-port.md, and says what it gets wrong. It knows no product."""

from rig.core.diagnosis import Diagnosis
from rig.core.errors import BenchError
from rig.core.transport import Transport, UnitDiedError
from rig.testport.conformance import commands, driving, framing
from rig.testport.conformance.examiner import BreachError, Examiner

RULES = (*framing.RULES, *commands.RULES, *driving.RULES)
_MOST_SILENCES = 3


def check_conformance(transport: Transport, *, real_time: bool = False) -> list[Diagnosis]:
    """One check for each rule that applies to the unit's features. Only with `real_time` is its own clock used."""
    checks: list[Diagnosis] = []
    silences = 0
    for rule in RULES:
        try:
            transport.open()
            unit = Examiner(transport, real_time=real_time)
            if not unit.features.issuperset(rule.needs):
                continue
            rule.test(unit)
            unit.expect("HALT", "OK")
            checks.append(Diagnosis(rule.name, True, rule.text))
        except (BreachError, BenchError, UnitDiedError) as error:
            checks.append(Diagnosis(rule.name, False, str(error), rule.text, not isinstance(error, BenchError)))
            silences += not isinstance(error, BreachError)
            if rule is RULES[0] or silences == _MOST_SILENCES:
                checks.append(Diagnosis("the other rules", False, "not checked", "", checks[-1].blames_unit))
                break
    return checks
