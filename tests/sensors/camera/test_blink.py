import random

import pytest

from rig.core.events import DARK, Light
from rig.sensors.camera.blink import BlinkClassifier

WATER, MISS, HIT, SHIP, CALLED = (
    Light(0, 0, 60),
    Light(0, 24, 0),
    Light(255, 0, 0),
    Light(255, 255, 255),
    Light(255, 192, 0),
)
ARMED, FIRING = Light(255, 192, 0, "blink", 500), Light(255, 192, 0, "blink", 120)
EXPLODING, REFUSED = Light(255, 0, 0, "blink", 240), Light(255, 80, 0, "blink", 160)
SELECTED = Light(255, 255, 255, "pulse", 1000)

STORIES = {
    "quiet shot": [(WATER, 900), (ARMED, 1330), (FIRING, 400), (EXPLODING, 400), (HIT, 900)],
    "loud shot": [(WATER, 900), (ARMED, 1100), (FIRING, 2000), (EXPLODING, 1500), (HIT, 900)],
    "miss": [(WATER, 900), (FIRING, 400), (MISS, 900), (REFUSED, 600), (MISS, 900)],
    "salvo": [(WATER, 900), (ARMED, 1400), (CALLED, 3000), (FIRING, 400), (MISS, 900)],
    "fading aim": [(WATER, 900), (ARMED, 5000), (WATER, 900), (DARK, 900)],
    "placing": [(WATER, 900), (SELECTED, 3300), (SHIP, 900), (WATER, 100), (SHIP, 900)],
    "hit again": [(HIT, 900), (REFUSED, 600), (HIT, 2000), (EXPLODING, 1000), (WATER, 900)],
}


def colour_at(story, time, phase=None):
    """With a phase, the rhythm runs free; without, it restarts with each look."""
    for look, length in story:  # noqa: B007
        if time < length:
            break
        time -= length
    turn = (time + (phase or 0)) % look.period / look.period if look.period else 0
    share = {"steady": 1, "blink": turn < 0.5, "pulse": abs(1 - 2 * turn)}[look.pattern]
    return tuple(round(level * share) for level in look[:3])


def classify(classifier, samples):
    changes = []
    for time, colour in samples:
        classifier.see(time, [7], colour)
        before = classifier.horizon
        fresh = classifier.advance(time)
        assert all(before < change.time <= classifier.horizon for change in fresh)
        changes += fresh
    return changes + classifier.finish(time)


def exact(story, phase=None):
    times = range(0, sum(length for _, length in story), 10)
    return classify(BlinkClassifier(), [(time, colour_at(story, time, phase)) for time in times])


def filmed(story, seed, phase=None):
    chance = random.Random(seed)
    samples, time = [], chance.uniform(0, 8)
    while time < sum(length for _, length in story):
        exposure = [colour_at(story, time + offset, phase) for offset in range(8)]
        samples.append((round(time), [sum(levels) / 8 + chance.gauss(0, 1) for levels in zip(*exposure, strict=True)]))
        time += 1000 / 60
    return classify(BlinkClassifier(interval=1000 / 60, noise=5), samples)


def assert_tells(changes, story):
    assert [change.lit.light.pattern for change in changes] == [look.pattern for look, _ in story], changes
    start = 0
    for change, (look, length) in zip(changes, story, strict=True):
        assert change.lit.light[:3] == pytest.approx(look[:3], rel=0.15, abs=4)
        assert change.lit.light.period == pytest.approx(look.period, rel=0.2)
        assert abs(change.time - start) <= change.uncertainty + 20, changes
        start += length


@pytest.mark.parametrize("name", STORIES)
@pytest.mark.parametrize("phase", [None, 30, 70, 130, 290])
def test_software_blinking_is_read_as_looks(name, phase):
    assert_tells(exact(STORIES[name], phase), STORIES[name])


@pytest.mark.parametrize("name", STORIES)
@pytest.mark.parametrize("seed", range(8))
def test_noisy_frames_are_read_as_looks(name, seed):
    assert_tells(filmed(STORIES[name], seed), STORIES[name])


def test_exact_changes_are_dated_exactly():
    changes = exact([(WATER, 900), (FIRING, 400), (EXPLODING, 400), (MISS, 900)])
    assert [(change.time, change.lit.light) for change in changes] == [
        (0, WATER), (900, FIRING), (1300, EXPLODING), (1700, MISS),
    ]  # fmt: skip


def test_a_blink_shorter_than_its_period():
    story = [(WATER, 900), (ARMED, 400), (FIRING, 400), (MISS, 900)]
    assert_tells(exact(story), story)


@pytest.mark.parametrize("look", [FIRING, SELECTED])
def test_a_change_of_period_is_seen(look):
    slower = look._replace(period=look.period * 7 // 10)
    periods = [change.lit.light.period for change in exact([(look, 6000), (slower, 6000), (WATER, 900)])]
    assert (periods[0], periods[-2]) == pytest.approx((look.period, slower.period), rel=0.13)


def test_unequal_halves_are_a_blink():
    samples = [(time, (255, 0, 0) if time % 400 < 100 else (0, 0, 0)) for time in range(0, 4000, 10)]
    assert classify(BlinkClassifier(), samples)[0].lit.light == Light(255, 0, 0, "blink", 400)


def test_a_pulse_too_brief_to_time_has_no_period():
    changes = exact([(WATER, 900), (SELECTED, 300), (WATER, 900)])
    assert changes[1].lit.light == SELECTED._replace(period=0)


@pytest.mark.parametrize("glitch", [HIT, DARK])
def test_a_glitch_of_one_frame_is_not_smoothed_away(glitch):
    assert len(filmed([(WATER, 900), (glitch, 17), (WATER, 900)], seed=1)) == 3


@pytest.mark.parametrize("look", [ARMED, FIRING, SELECTED])
@pytest.mark.parametrize("length", [3040, 3100, 3330])
def test_a_stream_may_end_in_mid_rhythm(look, length):
    assert_tells(exact([(look, length)]), [(look, length)])


def test_lights_that_change_together_are_one_change_even_after_a_long_silence():
    classifier = BlinkClassifier()
    classifier.see(100, [3, 1, 2], (0, 0, 60))
    assert classifier.advance(101) == []
    assert classifier.advance(60_000) == [(100, 0, (WATER, b"\1\2\3"))]


def test_time_cannot_go_back():
    classifier = BlinkClassifier()
    classifier.advance(50)
    with pytest.raises(ValueError, match="came after"):
        classifier.see(40, [0], (1, 2, 3))
