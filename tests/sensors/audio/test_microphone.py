import sys
from types import SimpleNamespace

import numpy as np
import pytest

from rig.core.errors import BenchError
from rig.sensors.audio.driver import SoundCardMicrophone


class Card:
    """Stands in for sounddevice and its stream. Each sample's value is the time at which it was taken, in ms."""

    class PortAudioError(Exception):
        pass

    def __init__(self):
        self.now, self.taken, self.closed, self.refuses = 0, 1000, False, False

    def InputStream(self, **settings):  # noqa: N802
        self.settings = SimpleNamespace(**settings)
        return self

    def start(self):
        if self.refuses:
            raise self.PortAudioError("Device unavailable")

    def close(self, ignore_errors):
        self.closed = True

    def send(self, blocks, lag=0, overflow=False, stamped=True):
        for _ in range(blocks):
            samples = np.zeros((960, self.settings.channels), "float32")
            samples[:, -1] = self.taken + np.arange(960) / 48
            self.now = max(self.now, self.taken + 20 + lag)
            times = SimpleNamespace(currentTime=stamped * self.now / 1e3, inputBufferAdcTime=stamped * self.taken / 1e3)
            self.settings.callback(samples, 960, times, SimpleNamespace(input_overflow=overflow, input_underflow=False))
            self.taken += 20


@pytest.fixture
def card(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", card := Card())
    return card


@pytest.fixture
def microphone(card):
    return SoundCardMicrophone(lambda: card.now, "USB", channel=2, keep=3, patience=0.01)


@pytest.mark.parametrize("stamped", [True, False])
def test_samples_are_placed_on_the_clock_despite_a_slow_callback(card, microphone, stamped):
    card.send(20, stamped=stamped)
    card.send(1, lag=150, stamped=stamped)
    card.send(40, stamped=stamped)
    assert np.allclose(microphone.samples(1205, 1705), 1205 + np.arange(24_000) / 48, atol=0.03)


def test_an_overflow_spoils_only_the_stretches_around_it(card, microphone):
    card.send(30)
    card.taken += 100
    card.send(1, overflow=True)
    card.send(60)
    with pytest.raises(BenchError, match="overflowed"):
        microphone.samples(1200, 2000)
    assert microphone.samples(2000, 2100)[0] == pytest.approx(2000)


def test_a_loss_that_the_card_does_not_report_is_noticed(card, microphone):
    card.send(30)
    card.taken += 60
    card.send(60)
    with pytest.raises(BenchError, match="lost samples"):
        microphone.samples(1200, 2000)


@pytest.mark.parametrize("says_so", [True, False])
def test_a_device_that_vanishes_is_the_fault_of_the_bench(card, microphone, says_so):
    card.send(30)
    if says_so:
        card.settings.finished_callback()
    with pytest.raises(BenchError, match='"USB" has stopped'):
        microphone.samples(1200, 2000)


def test_what_is_too_old_is_refused(card, microphone):
    card.send(300)
    with pytest.raises(BenchError, match="no recording of 1200 to 2000 ms"):
        microphone.samples(1200, 2000)


def test_a_device_that_will_not_start_is_released(card):
    card.refuses = True
    with pytest.raises(BenchError, match="Device unavailable"):
        SoundCardMicrophone(lambda: 0)
    assert card.closed
