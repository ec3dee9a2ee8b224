"""The part of a product's face that a camera reads."""

from rig.core.face import Face
from rig.sensors.camera.interface import Panel


def panel_of(face: Face) -> Panel:
    return Panel(face.rows, face.columns, face.screen_lines, face.screen_characters)
