"""Runs the checks on one unit, and holds their readings to the limits."""

from collections.abc import Iterable, Mapping
from functools import partial
from types import MappingProxyType
from typing import TypeVar

from rig.core.bench import Bench
from rig.core.errors import InputError, RigError, UnsupportedError, suggest
from rig.core.events import Event
from rig.core.face import Face
from rig.core.transport import UnitDiedError
from rig.factory.inspection.acoustic import check_sweep
from rig.factory.inspection.checks import checks_for, hold_to_limits
from rig.factory.inspection.current import check_current
from rig.factory.inspection.dial import check_dial
from rig.factory.inspection.keys import check_keys
from rig.factory.inspection.link import check_link
from rig.factory.inspection.optical import check_panel
from rig.factory.inspection.results import CheckResult, Guide, Limits, Reading, defect
from rig.factory.messages import Message
from rig.sensors.captures import Captures
from rig.sensors.power.interface import Identity
from rig.sensors.sensed import SensedBench
from rig.sensors.sensor_set import SensorSet
from rig.sensors.test_mode import Tester

_Sensor = TypeVar("_Sensor")
# What may run during each check. The actuator would be heard by the microphone, and get in the camera's way.
_BESIDE = {"lights": ("speaker",), "keys": ("dial", "link")}


class Inspector:
    """Inspects console 1 of a bench that was opened for `inspecting`. It resets the bench.

    `limits` replace a reading's own, and are also the thresholds by which defects are located. The operator works
    the keys and the dial if the bench cannot. The checks in `early` may be measured during an earlier one.
    """

    def __init__(
        self,
        bench: Bench,
        face: Face,
        *,
        linked: bool,
        limits: Limits = MappingProxyType({}),
        operator: Guide | None = None,
        early: Iterable[str] = (),
    ) -> None:
        self._checks = {check.name: check for check in checks_for(face, linked=linked)}
        own = {each.name: (each.low, each.high) for check in self._checks.values() for each in check.readings}
        self.limits = own | {name: limits[name] for name in own if name in limits}
        self._bench, self._operator = bench, operator
        self._kit = bench.kits[0] if isinstance(bench, SensedBench) else SensorSet()
        self._tester = Tester(bench, face)
        self._unclaimed: dict[str, CheckResult | RigError] = {}
        self._early = self._checks.keys() & early

    @property
    def events(self) -> list[Event]:
        return self._tester.events

    @property
    def captures(self) -> Captures:
        """The frames and the sound that the checks so far were judged on."""
        return self._tester.captures

    @property
    def elapsed(self) -> int:
        """The ms of the unit's time that the checks have taken. Ask before the bench is reset for a game."""
        return self._bench.now

    @property
    def instruments(self) -> dict[str, Identity]:
        feed = self._kit.feed
        roles = {"supply": feed.supply, "meter": feed.meter} if feed else {}
        return {role: instrument.identity for role, instrument in roles.items() if instrument}

    def readings(self, name: str) -> list[Reading]:
        """Those of one check, with the limits in force."""
        return [Reading(each.name, each.unit, *self.limits[each.name]) for each in self._checks[name].readings]

    def run(self, name: str) -> CheckResult:
        """Raises `UnsupportedError` if the bench lacks the means, and `BenchError` if it has trouble.

        The lights and the screen share their frames, and the speaker and the clock a recording. So the second of
        such a pair costs nothing. A check that is run again measures again.
        """
        if name not in self._checks:
            raise InputError(f'this product has no check "{name}"; {suggest(name, self._checks)}')
        try:
            if name not in self._unclaimed:
                self._unclaimed |= self._measure_with_others(name)
                self._tester.wait(0)  # a lid that was opened during the last reading spoils it
        except UnitDiedError as death:
            died = Message("firmware.died", step=name, cause=str(death))
            return CheckResult(defects=[defect("firmware", "died", died)])
        if isinstance(result := self._unclaimed.pop(name), RigError):
            raise result
        return hold_to_limits(self._checks[name], result, self.limits)

    def _measure_with_others(self, name: str) -> Mapping[str, CheckResult | RigError]:
        by_hand = name == "keys" and "switches" not in self._bench.info.capabilities
        others = [] if by_hand else [each for each in _BESIDE.get(name, ()) if each in self._early]
        self._early -= {name, *others}
        if not others:
            return self._measure(name, self._tester)
        from rig.factory.inspection.side_by_side import side_by_side

        checks = {each: partial(self._measure, each) for each in others}
        own, theirs = side_by_side(self._tester, partial(self._measure, name), checks)
        results: dict[str, CheckResult | RigError] = dict(own)
        for each, result in theirs.items():
            results |= {each: result} if isinstance(result, RigError) else result
        return results

    def _measure(self, name: str, tester: Tester) -> dict[str, CheckResult]:
        kit, limits = self._kit, self.limits
        match name:
            case "supply current":
                return {name: check_current(tester, self._need(kit.feed, "supply"), limits)}
            case "lights" | "screen":
                return check_panel(tester, self._need(kit.sight, "camera"), limits)
            case "speaker" | "clock":
                return check_sweep(tester, self._need(kit.hearing, "microphone"), limits)
            case "link":
                return {name: check_link(tester, None if self._bench.info.emulated else self._operator)}
        hands = None if "switches" in self._bench.info.capabilities else self._need(self._operator, "operator")
        if name == "dial":
            return {name: check_dial(tester, hands)}
        return {name: check_keys(tester, hands, limits["longest bounce"][1])}

    def _need(self, sensor: _Sensor | None, what: str) -> _Sensor:
        if sensor is None:
            raise UnsupportedError(f"the bench {self._bench.info.name} has no {what}")
        return sensor
