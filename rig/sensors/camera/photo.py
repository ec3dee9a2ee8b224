"""A picture for a person: what the camera saw, with each fault ringed and named."""

import cv2
import numpy as np

from rig.sensors.camera.analysis import Defect, Inspection
from rig.sensors.camera.film import Film, unpacked
from rig.sensors.camera.interface import Array, ScreenPattern

_LEAST_WIDTH = 960  # pixels
_MOST_NAMED = 8
_MARK, _FOUND, _EDGE = (0, 230, 255), (90, 200, 90), (0, 0, 0)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def photograph(film: Film, *, show_grid: bool = False) -> bytes:
    """A JPEG of the unit with its keys and screen lit, or empty if there is no frame.

    `show_grid` dots each key and each of the screen's cells where the analysis found it.
    """
    if not film.shots:
        return b""
    image = _all_lit(film)
    zoom = max(_LEAST_WIDTH / image.shape[1], 1)
    image = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    if (seen := film.inspection) and seen.reader:
        keys, pitch = (seen.reader.grid.centres + 0.5) * zoom, seen.reader.grid.pitch * zoom
        cells = None if seen.screen_centres is None else (seen.screen_centres + 0.5) * zoom
        if show_grid:
            for point in (*keys, *(() if cells is None else cells.reshape(-1, 2))):
                cv2.circle(image, _pixel(point), 2, _FOUND, -1, cv2.LINE_AA)
            _write(image, str(film.panel.cell(0)), keys[0] + (0, -pitch))
        _mark(image, film, seen, keys, cells, pitch)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()


def _all_lit(film: Film) -> Array:
    """If the cards were broken off, the last frame is the one that shows why."""
    whites = [picture for card, picture in film.shots if len(card.lit.numbers) == film.panel.lights]
    screens = [picture for card, picture in film.shots if card.screen == ScreenPattern.LIT]
    if not whites or (not film.inspection and len(whites) < 3):
        return unpacked(film.shots[-1][1])
    white, screen = unpacked(whites[0]), unpacked((screens or whites)[0])
    return cv2.max(white, screen) if white.shape == screen.shape else white


def _mark(image: Array, film: Film, seen: Inspection, keys: Array, cells: "Array | None", pitch: float) -> None:
    labels = []
    for defect in seen.defects:
        if defect.lights:
            points, reach = keys[list(defect.lights)], 0.6 * pitch
        elif defect.cells and cells is not None:
            points, reach = cells[tuple(zip(*defect.cells, strict=True))], 0.35 * pitch
        else:
            continue
        turn = np.linspace(0, 2 * np.pi, 24)
        around = points[:, None] + reach * np.stack([np.cos(turn), np.sin(turn)], axis=1)
        outline = cv2.convexHull(np.rint(around.reshape(-1, 2)).astype(np.int32))
        for colour, width in ((_EDGE, 6), (_MARK, 2)):
            cv2.polylines(image, [outline], True, colour, width, cv2.LINE_AA)
        labels.append((_label(film, defect), points[points[:, 1].argmin()] - (0, reach + 8)))
    for text, place in labels if len(labels) <= _MOST_NAMED else ():
        _write(image, text, place)


def _label(film: Film, defect: Defect) -> str:
    """OpenCV's font has only ASCII, so this is not the defect's own text."""
    keys = "+".join(str(film.panel.cell(light)) for light in defect.lights) if len(defect.lights) <= 2 else ""
    return " ".join(filter(None, (keys, defect.die, defect.kind)))


def _write(image: Array, text: str, above: Array) -> None:
    (width, height), below = cv2.getTextSize(text, _FONT, 0.6, 1)
    left = int(np.clip(above[0] - width / 2, 4, max(image.shape[1] - width - 4, 4)))
    base = int(max(above[1] - below, height + 4))
    cv2.rectangle(image, (left - 4, base - height - 4), (left + width + 4, base + below), _EDGE, -1)
    cv2.putText(image, text, (left, base), _FONT, 0.6, _MARK, 1, cv2.LINE_AA)


def _pixel(point: Array) -> tuple[int, int]:
    return round(float(point[0])), round(float(point[1]))
