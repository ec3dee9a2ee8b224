from rig.core.events import DARK, Light, Lit
from rig.sensors.camera.blink import Onset
from rig.sensors.camera.brief import BriefLooks

WATER, SHIP, SELECTED = Light(0, 0, 60), Light(255, 255, 255), Light(255, 255, 255, "pulse", 1000)


def merge(reported, sensed):
    looks, merged = BriefLooks(17), []
    for now in range(0, 9000, 10):
        if now in reported:
            looks.report(now, 0, Lit(reported[now], b"\7"))
        if now - 500 in sensed:
            looks.sense(Onset(now - 500, 17, Lit(sensed[now - 500], b"\7")))
        before = looks.horizon
        fresh = [look for look, _ in looks.release(now, now - 500)]
        assert all(before < look.time <= looks.horizon for look in fresh)
        merged += [(look.time, look.source, look.light) for look in fresh]
    return merged


def test_a_look_that_lasts_is_never_taken_from_the_firmware():
    assert merge({0: WATER, 1000: SELECTED, 3000: SHIP}, {10: WATER}) == [(10, "sensed", WATER)]


def test_a_brief_look_is_reported_and_the_next_is_sensed():
    assert merge({0: WATER, 1000: SELECTED, 1070: SHIP}, {10: WATER, 1010: SHIP}) == [
        (10, "sensed", WATER),
        (1000, "reported", SELECTED),
        (1070, "sensed", SHIP),
    ]


def test_a_dead_light_is_dark_again_after_brief_looks():
    assert merge({1000: SELECTED, 1070: SHIP, 1100: WATER}, {}) == [
        (1000, "reported", SELECTED),
        (1070, "reported", SHIP),
        (1100, "sensed", DARK),
    ]
