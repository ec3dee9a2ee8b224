from pathlib import Path

import cv2
import numpy as np
import pytest

from rig.core.errors import BenchError, InputError
from rig.core.events import DARK, Lit
from rig.sensors.camera.analysis import inspect_panel
from rig.sensors.camera.conditions import Conditions
from rig.sensors.camera.emulation import Optics
from rig.sensors.camera.faults import CameraFault, LedFault, ScreenFault
from rig.sensors.camera.interface import Card, Frame, Panel
from tests.support import camera_trials as trials

PANEL = Panel(12, 12, 8, 32)
C7 = 30


def inspect(*faults, seed=3, panel=PANEL, lens=lambda image: image, wiring=lambda light: light, **view):
    optics = Optics(panel, seed, faults, conditions=Conditions.draw(seed).mended(), **view)

    def show(card):
        lit = card.lit._replace(numbers=bytes(map(wiring, card.lit.numbers)))
        return Frame(0, lens(optics.show(card._replace(lit=lit)).image))

    return inspect_panel(panel, show)


def texts(inspection):
    return [str(defect).split(" (")[0] for defect in inspection.defects]


def dead_rows(rows, die=None):
    return [LedFault("dead row", row * 12, die) for row in rows]


@pytest.mark.parametrize("trial", [trials.good_unit, trials.faulty_unit, trials.faulty_camera])
def test_a_sample_of_the_proof(trial):
    assert [trial(seed) for seed in range(len(trials.UNIT_FAULTS))] == [None] * 8


def test_a_good_unit_passes_with_no_extra_card_in_a_steady_view():
    optics, cards = Optics(PANEL, conditions=Conditions.draw(0).mended()), []
    inspection = inspect_panel(PANEL, lambda card: cards.append(card) or optics.show(card))
    assert (inspection.defects, len(cards)) == ([], 32)
    assert inspection.brightness == pytest.approx(np.ones((144, 3)), abs=0.25)
    assert inspection.screen_brightness == pytest.approx(np.ones((8, 32)), abs=0.2)


@pytest.mark.parametrize("rotation", [0, 45, 90, 180, 270])
def test_the_grid_is_found_at_any_angle_without_its_first_row_and_column(rotation):
    found = inspect(*dead_rows([0]), LedFault("dead column", 0), LedFault("dead", C7, 1), rotation=rotation)
    assert texts(found) == ["row A: every LED is dead", "column 1: every LED is dead", "C7: the green die is dead"]


@pytest.mark.parametrize(
    ("fault", "text"),
    [
        (LedFault("dead", C7), "C7: the LED is dead"),
        (LedFault("dim", C7, 2), "C7: the blue die is dim"),
        (LedFault("stuck", C7, 0, 0.2), "C7: the red die is stuck on"),
        (LedFault("wrong colour", C7, 0), "C7: the red die is the wrong colour"),
        (LedFault("short", C7, 1, 0.3), "C7 and C8: the green dies are shorted"),
        (LedFault("dead column", C7, 0), "column 7: every red die is dead"),
        (ScreenFault(range(8), range(16)), "screen: lines 1–8, characters 1–16: dead or dim"),
        (ScreenFault(range(7, 8), range(32)), "screen: line 8, characters 1–32: dead or dim"),
        (ScreenFault(range(2, 3), range(4, 5)), "screen: line 3, character 5: dead or dim"),
        (ScreenFault(range(8), range(32)), "screen: it does not show its test patterns"),
    ],
)
def test_a_fault_is_named(fault, text):
    assert texts(inspect(fault)) == [text]


def test_the_example_in_the_docs(capsys):
    page = (Path(__file__).parents[3] / "docs/camera.md").read_text(encoding="utf-8")
    exec(example := page.split("```python\n")[1].split("```")[0], {})
    assert f"# {capsys.readouterr().out}" in example


def test_a_screen_with_only_its_ends_alive():
    assert texts(inspect(ScreenFault(range(8), range(1, 27)), seed=113)) == [
        "screen: lines 1–8, characters 2–27: dead or dim"
    ]


def test_half_a_hidden_character_is_not_blamed_on_the_screen():
    found = trials.defects_of(58, [CameraFault("covered", 0.3242)])
    assert isinstance(found, BenchError) or found == []


def test_dimness_is_measured():
    good, dim = inspect(), inspect(LedFault("dim", C7, 2, 0.2))
    assert dim.brightness[C7] / good.brightness[C7] == pytest.approx([1, 1, 0.8], abs=0.02)


def test_a_fault_of_the_whole_unit_is_not_calibrated_away():
    assert "row A: every red die is dead" in texts(inspect(*dead_rows(range(12), die=0)))
    assert len(inspect(*(LedFault("wrong colour", light, 0) for light in range(144))).defects) == 144
    faint = inspect(*(LedFault("dim", light, severity=0.5) for light in range(144)))
    assert faint.measurements["red_level"] == pytest.approx(inspect().measurements["red_level"] / 2, rel=0.05)


@pytest.mark.parametrize("rows", [5, 7])
def test_a_dim_half_is_not_taken_for_uneven_light(rows):
    assert inspect(*(LedFault("dim", light, severity=0.5) for light in range(12 * rows))).defects


def test_wrong_wiring_is_caught():
    assert texts(inspect(wiring=lambda light: light // 12 * 12 + 11 - light % 12)) == [
        "lights: the rows or the columns are in reverse order"
    ]
    swapped = inspect(wiring=lambda light: {1: 6, 6: 1}.get(light, light))
    assert [(defect.kind, defect.lights) for defect in swapped.defects] == [("miswired", (1,)), ("miswired", (6,))]


@pytest.mark.parametrize("rows", [11, 12])
@pytest.mark.parametrize("size", [(320, 240), (640, 480)])
def test_a_dark_unit_is_the_units_fault(rows, size):
    assert [defect.kind for defect in inspect(*dead_rows(range(rows)), size=size).defects] == ["dark"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (CameraFault("covered"), "sees nothing"),
        (CameraFault("covered", start=15, end=16), "covered"),
        (CameraFault("covered", 0.5), "hides"),
        (CameraFault("saturated"), "saturated"),
        (CameraFault("saturated", 0.1, start=15, end=16), "brightness"),
        (CameraFault("moved"), "moved"),
        (CameraFault("frozen"), "frozen"),
    ],
)
def test_camera_trouble_is_the_benchs(fault, cause):
    with pytest.raises(BenchError, match=cause):
        inspect(fault, rotation=0)


@pytest.mark.parametrize("lens", [lambda image: image[85:], lambda image: image[50:], lambda image: image[:170]])
def test_a_part_out_of_view_is_the_benchs(lens):
    with pytest.raises(BenchError, match=r"screen|outside"):
        inspect(lens=lens, rotation=0)


def test_a_lens_out_of_focus_is_the_benchs():
    with pytest.raises(BenchError):
        inspect(lens=lambda image: cv2.GaussianBlur(image, (0, 0), 4))


@pytest.mark.parametrize("late", [1, 2])
def test_stale_frames_are_the_benchs(late):
    optics, cards = Optics(PANEL), [Card(Lit(DARK, b""))] * late
    with pytest.raises(BenchError):
        inspect_panel(PANEL, lambda card: cards.append(card) or optics.show(cards.pop(0)))


def test_compressed_frames_give_the_same_answer():
    found = inspect(
        LedFault("dead", C7, 0), size=(640, 480), lens=lambda image: cv2.imdecode(cv2.imencode(".jpg", image)[1], 1)
    )
    assert texts(found) == ["C7: the red die is dead"]


@pytest.mark.parametrize("panel", [Panel(4, 5), Panel(10, 6, 2, 16), Panel(16, 16, 4, 20)])
def test_other_panels(panel):
    found = inspect(LedFault("dead", panel.columns + 2, 2), panel=panel)
    assert texts(found) == ["B3: the blue die is dead"]


@pytest.mark.parametrize(
    "make",
    [
        lambda: Panel(17, 16),
        lambda: Panel(12, 12, 8, 0),
        lambda: Optics(PANEL, faults=[LedFault("dead", 144)]),
        lambda: Optics(PANEL, faults=[LedFault("dim", 0, severity=2)]),
        lambda: Optics(PANEL, faults=[ScreenFault(range(9), range(1))]),
    ],
)
def test_what_cannot_be_is_refused(make):
    with pytest.raises(InputError):
        make()
