"""Reads a unit's lights and screen from camera frames."""

from rig.core.errors import require_extra

require_extra("cv2", "camera")

from rig.sensing.camera.findings import Defect, Inspection, Thresholds  # noqa: E402
from rig.sensing.camera.inspection import inspect_panel  # noqa: E402
from rig.sensing.camera.watcher import Watcher  # noqa: E402

__all__ = ["Defect", "Inspection", "Thresholds", "Watcher", "inspect_panel"]
