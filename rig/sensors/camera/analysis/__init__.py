"""Reads a unit's lights and screen from camera frames."""

from rig.core.errors import require_extra

require_extra("cv2", "camera")

from rig.sensors.camera.analysis.findings import Defect, Inspection, Thresholds  # noqa: E402
from rig.sensors.camera.analysis.inspection import inspect_panel  # noqa: E402
from rig.sensors.camera.analysis.watcher import Watcher  # noqa: E402

__all__ = ["Defect", "Inspection", "Thresholds", "Watcher", "inspect_panel"]
