"""`rig doctor` shows what the camera sees."""

import json

import cv2
import pytest

from rig.cli import main
from rig.sensors.board import physical
from rig.sensors.camera.conditions import Conditions
from rig.sensors.camera.faults import LedFault


@pytest.fixture
def doctor(tmp_path, monkeypatch, capsys):
    def run(*faults, **conditions):
        monkeypatch.setattr(Conditions, "mended", lambda _: Conditions(**conditions))
        monkeypatch.setattr(physical, "_optical", lambda _: faults)
        (bench := tmp_path / "bench.yaml").write_text("units: [{driver: process}]\nsensors: {camera: emulated}")
        status = main(["doctor", "--bench", str(bench), "--out", str(tmp_path), "--json"])
        assert cv2.imread(str(tmp_path / "camera-1.jpg")).shape == (720, 960, 3)
        checks = json.loads(capsys.readouterr().out)["checks"]
        return status, {each["part"]: f"{each['found']}; {each['mend']}" for each in checks if not each["ok"]}

    return run


def test_a_sound_view_is_ready(doctor):
    assert doctor(barrel=0.05, bleed=0.05) == (0, {})


@pytest.mark.parametrize(
    ("conditions", "part", "advice"),
    [
        ({"scan": 500, "exposure": 5}, "scan", "whole number of scans"),
        ({"barrel": 0.25}, "lens", "longer lens"),
        ({"bleed": 0.2}, "glow", "focus"),
        ({"glare": 3}, "test cards", "shade the lamp"),
    ],
)
def test_a_thin_margin_is_named_with_advice(doctor, conditions, part, advice):
    status, wrong = doctor(**conditions)
    assert status == 3
    assert advice in wrong[f"camera 1: {part}"]


def test_a_faulty_unit_is_not_the_benchs_trouble(doctor):
    status, wrong = doctor(LedFault("dead", 30))
    assert status == 1
    assert wrong["camera 1: test cards"].startswith("C7: the LED is dead")
