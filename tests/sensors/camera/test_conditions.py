"""What a real fixture does to the picture. The verdict is right, or it is ERROR with advice."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from rig.core.errors import BenchError
from rig.sensors.camera.analysis import inspect_panel
from rig.sensors.camera.conditions import Conditions
from rig.sensors.camera.emulation import Optics
from rig.sensors.camera.faults import CameraFault, LedFault, ScreenFault
from rig.sensors.camera.interface import Frame, Panel

PANEL = Panel(12, 12, 8, 32)
C7 = 30
USUAL = Conditions(barrel=0.02, overlap=0.1, bleed=0.03, bloom=0.02, sharpening=0.3)
WEBCAM = {"barrel": 0.04, "glare": 0.05, "flicker": 0.1, "scan": 970, "exposure": 16, "rate": 30, "jpeg": 85}


def inspect(*faults, seed=0, camera=lambda card, image: image, rotation=None, **conditions):
    optics = Optics(PANEL, seed, faults, conditions=replace(USUAL, **conditions), rotation=rotation)
    return inspect_panel(PANEL, lambda card: Frame(0, camera(card, optics.show(card).image)))


def found(inspection):
    return [(defect.kind, *defect.lights, defect.die) for defect in inspection.defects]


@pytest.mark.parametrize(
    "conditions",
    [
        {"barrel": 0.1},
        {"overlap": 0.6},
        {"overlap": 0.5, "gamma": 1},
        {"scan": 500, "exposure": 5, "rate": 30},
        {"scan": 240, "exposure": 10},
        {"flicker": 0.3},
        {"flicker": 0.3, "readout": 0},
        {"bloom": 0.08},
        {"bleed": 0.15},
        {"glare": 0.4},
        WEBCAM,
    ],
    ids=str,
)
def test_a_good_unit_passes_and_faults_are_located(conditions):
    assert found(inspect(**conditions)) == []
    faults = [LedFault("dead", C7, 2), LedFault("dim", 5, None, 0.5), LedFault("stuck", 99, 1, 0.3)]
    faulty = inspect(*faults, LedFault("short", 120, 0, 0.3), seed=1, **conditions)
    assert found(faulty) == [("dead", C7, "blue"), ("dim", 5, None), ("stuck", 99, "green"), ("short", 120, 121, "red")]


def test_the_view_is_measured():
    figures = inspect(barrel=0.08, overlap=0.4, bleed=0.1, scan=500, exposure=5, rotation=0).measurements
    assert figures["barrel"] == pytest.approx(0.08, abs=0.02)
    assert figures["glow"] == pytest.approx(0.1, abs=0.02)
    assert figures["banding"] == pytest.approx(0.18, abs=0.04)
    assert 0.2 < figures["overlap"] < 0.42


@pytest.mark.parametrize(
    ("conditions", "advice"),
    [
        ({"scan": 240, "exposure": 3}, "whole number of scans"),
        ({"scan": 240, "exposure": 6, "rate": 30}, "whole number of scans"),
        ({"scan": 240, "exposure": 6, "rate": 30, "rotation": 0}, "whole number of scans"),
        ({"glare": 1, "glare_width": 0.7}, "glare on .*shade the lamp"),
        ({"glare": 3}, "glare on .*shade the lamp"),
        ({"jpeg": 50, "sharpening": 1.5}, "compression"),
        ({"bleed": 0.3}, "focus"),
    ],
    ids=str,
)
def test_what_cannot_be_seen_through_is_an_error_with_advice(conditions, advice):
    with pytest.raises(BenchError, match=advice):
        inspect(**conditions)


def test_a_camera_with_no_colour_is_an_error():
    with pytest.raises(BenchError, match="three colours"):
        inspect(camera=lambda _, image: cv2.merge([image.mean(axis=2).astype(np.uint8)] * 3))


@pytest.mark.parametrize(("severity", "overlap"), [(1, 0.5), (0.5, 0.05)])
def test_a_colour_that_is_wrong_on_every_key_is_not_taken_for_a_sensors_overlap(severity, overlap):
    faults = [LedFault("wrong colour", light, 0, severity) for light in range(144)]
    assert found(inspect(*faults, overlap=overlap)) == [("wrong colour", light, "red") for light in range(144)]


@pytest.mark.parametrize("seed", [1_000_031, 1_000_039])
def test_a_dead_edge_of_the_screen_is_found_on_its_own_side_under_glare(seed):
    optics = Optics(PANEL, seed, [ScreenFault(range(8), range(1))])
    assert list(map(str, inspect_panel(PANEL, optics.show).defects)) == ["screen: lines 1–8, character 1: dead or dim"]


def test_a_raw_sensors_channels_may_differ_in_gain():
    gains = np.array([0.5, 1, 0.6]) ** (1 / 2.2)
    raw = inspect(LedFault("dead", C7, 2), overlap=0.55, camera=lambda _, image: (image * gains).astype(np.uint8))
    assert found(raw) == [("dead", C7, "blue")]


def test_a_white_key_that_is_stuck_on_is_not_taken_for_glare():
    assert found(inspect(LedFault("stuck", C7, None, 0.3), bleed=0.12)) == [("stuck", C7, None)]


def test_automatic_white_balance_is_noticed():
    def balance(card, image):
        return (image * (1 - 0.12 * (np.array(card.lit.light[2::-1]) > 0) + 0.04)).clip(0, 255).astype(np.uint8)

    with pytest.raises(BenchError, match="white balance"):
        inspect(camera=balance)


def test_automatic_exposure_is_noticed():
    with pytest.raises(BenchError, match="fix the camera's exposure"):
        inspect(camera=lambda card, image: cv2.convertScaleAbs(image, alpha=1 - len(card.lit.numbers) / 600))


@pytest.mark.parametrize("start", [2, 4, 12, 28, 31])
@pytest.mark.parametrize("severity", [0.3, 0.9])
def test_an_exposure_that_jumps_part_way_is_an_error(start, severity):
    with pytest.raises(BenchError, match="exposure"):
        inspect(CameraFault("saturated", severity, start), flicker=0.1)


def test_dead_cells_are_found_beside_glare_that_covers_most_of_the_screen():
    fault = ScreenFault(range(7, 8), range(14, 23))
    [defect] = inspect_panel(PANEL, Optics(PANEL, 1_000_199, [fault]).show).defects
    assert defect.cells == tuple((7, character) for character in fault.characters)


def test_one_spoilt_frame_fails_no_unit():
    shown = []

    def flash(card, image):
        shown.append(card)
        return cv2.circle(image.copy(), (160, 130), 6, (0, 0, 170), -1) if len(shown) == 15 else image

    assert found(inspect(camera=flash)) == []
    assert shown.count(shown[14]) > 2


def test_a_fixture_too_dark_to_show_the_unit_blames_it_only_for_what_nothing_could_mimic():
    chance = np.random.default_rng(0)

    def black_out(_, image):
        return np.where(image.max(axis=2, keepdims=True) > 100, image, chance.integers(3, size=image.shape, dtype="u1"))

    assert found(inspect(LedFault("dead", C7, 0), camera=black_out)) == [("dead", C7, "red")]
    with pytest.raises(BenchError, match="light the fixture"):
        inspect(LedFault("dead", C7), camera=black_out)
    with pytest.raises(BenchError):
        inspect(CameraFault("covered", 0.5, start=24), camera=black_out)
