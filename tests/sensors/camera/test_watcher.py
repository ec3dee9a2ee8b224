from dataclasses import replace

import pytest

from rig.core.errors import BenchError
from rig.core.events import Light, Lit
from rig.sensors.camera.analysis import Watcher, inspect_panel
from rig.sensors.camera.conditions import Conditions
from rig.sensors.camera.emulation import EmulatedCamera, Optics
from rig.sensors.camera.faults import CameraFault, LedFault
from rig.sensors.camera.interface import Panel

PANEL = Panel(12, 12, 8, 32)
WATER, MISS, HIT = Light(0, 0, 60), Light(0, 24, 0), Light(255, 0, 0)
SCRIPT = [
    (0, Lit(WATER, bytes(range(144)))),
    (300, Lit(Light(255, 192, 0, "blink", 500), bytes([30]))),
    (300, Lit(MISS, bytes([31, 52]))),
    (500, Lit(Light(255, 255, 255, "pulse", 1000), bytes([51, 53, 64]))),
    (700, Lit(Light(255, 80, 0, "blink", 160), bytes([143]))),
    (1300, Lit(MISS, bytes([143]))),
    (1630, Lit(Light(255, 192, 0, "blink", 120), bytes([30]))),
    (2030, Lit(Light(255, 0, 0, "blink", 240), bytes([30]))),
    (2430, Lit(HIT, bytes([30]))),
    (2800, Lit(WATER, bytes([51, 53, 64]))),
]


def watch(seed, *faults, **conditions):
    optics = Optics(PANEL, seed, faults, conditions=replace(Conditions.draw(seed).mended(), **conditions))
    script, now = list(SCRIPT), 0

    def run_until(time):
        nonlocal now
        now = time
        while script and script[0][0] <= time:
            optics.set_lights(*script.pop(0))

    camera = EmulatedCamera(optics, lambda: now, run_until)
    watcher = Watcher(inspect_panel(PANEL, optics.show).reader, camera.interval)
    changes = []
    while now < 3400:
        changes += watcher.see(camera.read())
        assert all(change.time <= watcher.horizon for change in changes[-1:])
    return changes + watcher.finish()


def history(changes, light):
    return [change for change in changes if light in change[-1].numbers]


@pytest.mark.parametrize(("seed", "bleed"), [(0, 0), (1, 0.08), (2, 0.14)])
def test_every_look_of_every_key_is_seen_and_nothing_else(seed, bleed):
    changes = watch(seed, bleed=bleed)
    assert [change.time for change in changes] == sorted(change.time for change in changes)
    for light in range(144):
        assert len(history(changes, light)) == len(history(SCRIPT, light)), history(changes, light)
        for change, (time, lit) in zip(history(changes, light), history(SCRIPT, light), strict=True):
            seen, shown = change.lit.light, lit.light
            assert (seen.pattern, seen.period) == (shown.pattern, pytest.approx(shown.period, rel=0.2))
            assert 0.7 < max(seen[:3]) / max(shown[:3]) < 1.4
            hues = [[level / max(look[:3]) for level in look[:3]] for look in (seen, shown)]
            assert hues[0] == pytest.approx(hues[1], abs=0.1)
            assert abs(change.time - time) <= change.uncertainty + 5


def test_a_dead_die_is_seen_as_it_is():
    looks = [change.lit.light for change in history(watch(0, LedFault("dead", 30, 0)), 30)]
    assert looks[1].pattern == "blink"
    assert max(look.red for look in looks) == 0


@pytest.mark.parametrize("kind", ["covered", "saturated", "moved", "frozen"])
def test_camera_trouble_in_play_is_the_benchs(kind):
    with pytest.raises(BenchError):
        watch(0, CameraFault(kind, start=60))


@pytest.mark.parametrize(
    ("conditions", "advice"),
    [({"scan": 500, "exposure": 5}, "whole number of scans"), ({"flicker": 0.3}, "direct current")],
)
def test_a_view_that_needs_averaging_cannot_follow_a_game(conditions, advice):
    with pytest.raises(BenchError, match=advice):
        watch(0, **conditions)


def test_lost_frames_are_the_benchs():
    optics = Optics(PANEL, conditions=Conditions())
    watcher = Watcher(inspect_panel(PANEL, optics.show).reader, 1000 / 60)
    watcher.see(optics.render(0))
    with pytest.raises(BenchError, match="lost frames"):
        watcher.see(optics.render(100))
