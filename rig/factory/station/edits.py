"""Noticing that a file was edited after the station read it. The station keeps to what it read, and says so."""

import time
from pathlib import Path

from rig.core.errors import InputError
from rig.factory.station.settings import Settings
from rig.factory.station.slot import Slot
from rig.factory.station.words import Translatable
from rig.files.text import read_text

LOOK_EVERY_S = 2.0


class EditWatch:
    """Every slot has the same plan, so any `slot` will do."""

    def __init__(self, slot: Slot, settings: Settings) -> None:
        self._slot, self._path = slot, settings.path
        self._station_file = _text(settings.path)
        self._notices: list[Translatable] = []
        self._looked = -LOOK_EVERY_S

    def notices(self) -> list[Translatable]:
        if time.monotonic() - self._looked >= LOOK_EVERY_S:
            plan, worker, notices = self._slot.plan, self._slot.worker, []
            if _text(plan.path) != plan.text or worker.edited():
                notices.append(
                    Translatable(
                        "The plan has been edited. {plan} stays in force until the station is restarted.",
                        plan=worker.label,
                    )
                )
            if _text(self._path) != self._station_file:
                notices.append(
                    Translatable("The station file has been edited. Restart the station to put it in force.")
                )
            self._notices, self._looked = notices, time.monotonic()
        return self._notices


def _text(path: Path | None) -> str:
    try:
        return read_text(path) if path else ""
    except InputError:  # it is gone, or half written
        return ""
