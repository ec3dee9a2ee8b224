"""The part of a product's face that a camera reads."""

from rig.core.camera import Panel
from rig.core.face import Face


def panel_of(face: Face) -> Panel:
    return Panel(face.rows, face.columns, face.screen_lines, face.screen_characters)
