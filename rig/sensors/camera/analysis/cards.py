"""The test cards, and the frames that the camera took of them."""

from collections.abc import Callable, Iterable

import numpy as np

from rig.core.errors import BenchError
from rig.core.events import DARK, Light, Lit
from rig.sensors.camera.analysis.backdrop import CHANGED, Backdrop
from rig.sensors.camera.analysis.pixels import CLIPPED, peak
from rig.sensors.camera.interface import Array, Card, Frame, Panel, ScreenPattern

GROUPS = 5
DARK_CARD = Card(Lit(DARK, b""))

_PRIMARIES = (Light(255, 0, 0), Light(0, 255, 0), Light(0, 0, 255))
_WHITE, _GREY = Light(255, 255, 255), Light(128, 128, 128)
_SAME_ROOM = 0.02  # in grey level, and about twice that in light
_BEYOND_FLICKER = 1.55  # a factor in grey level
_REBALANCED = 0.96
_DIMMER, _BRIGHTER = 0.94, 1.2  # the lens spreads some of the unit's own light over the whole view


def places(panel: Panel) -> Array:
    """Each light's column and row: its x and y on the unit's face, in key pitches."""
    return np.stack(np.divmod(np.arange(panel.lights), panel.columns)[::-1], axis=1)


def number_bits(panel: Panel) -> Array:
    """Which lights are lit in each of the cards that number them."""
    return (np.arange(panel.lights) >> np.arange((panel.lights - 1).bit_length())[:, None] & 1).astype(bool)


def groups(panel: Panel) -> Array:
    """Each light's group. The four next to any light are in the four other groups."""
    group: Array = places(panel) @ (2, 1) % GROUPS
    return group


def in_group(panel: Panel) -> Array:
    """By group and light."""
    members: Array = groups(panel) == np.arange(GROUPS)[:, None]
    return members


class Shots:
    """Shows each card once, and keeps the frames. Dark and white come three times, to show how steady the view is.

    Of those three, two are in a row and one is at the end. So neither a quick flicker nor a slow drift is missed.
    """

    def __init__(self, panel: Panel, show: Callable[[Card], Frame]) -> None:
        self.panel, self._show = panel, show
        self.dark = show(DARK_CARD).image.copy()
        self.frames: dict[Card, list[Array]] = {DARK_CARD: [self.dark]}
        self._room: dict[Card, list[float]] = {}  # against the first dark frame, which has no entry
        self.backdrop, self._last = Backdrop(self.dark), DARK_CARD
        self._keep(DARK_CARD)
        self.white = _card(_WHITE, range(panel.lights))
        self._keep(self.white)
        self.white_clips = _clipped(self.frames[self.white][0]) > _clipped(self.dark) + 4 * panel.lights
        if self.white_clips:  # Three dies and four neighbours add up, so single dies may well be in range.
            del self.frames[self.white], self._room[self.white]
            self.white = _card(_GREY, range(panel.lights))
            self._keep(self.white)
        self.numbered = [_card(self.white.lit.light, np.flatnonzero(lit)) for lit in number_bits(panel)]
        self.dies = [_card(die, np.flatnonzero(lit)) for die in _PRIMARIES for lit in in_group(panel)]
        self.screen = [Card(DARK_CARD.lit, pattern) for pattern in ScreenPattern if pattern and panel.screen_lines]
        for card in (self.white, *self.numbered, *self.dies, *self.screen, self.white, DARK_CARD):
            self._keep(card)

    @property
    def darks(self) -> list[Array]:
        return self.frames[DARK_CARD]

    @property
    def drive(self) -> float:
        """Of the white card and those that number the lights, as a share of full drive."""
        return self.white.lit.light.red / 255

    def first(self, cards: Iterable[Card]) -> list[Array]:
        return [self.frames[card][0] for card in cards]

    def take(self, card: Card) -> Array:
        """Another frame, which is checked but not kept."""
        image = self._show(card).image
        self._room.setdefault(card, []).append(self.backdrop.check(image, same_scene=card == self._last))
        self._last = card
        if card == DARK_CARD and not self.backdrop.blank and self._room[card][-1] > _BEYOND_FLICKER:
            raise BenchError(CHANGED)
        return image

    @property
    def room_swing(self) -> float:
        """How far the room's light differed between frames of one card, as a share of its grey level."""
        return max(float(np.ptp(self._room[card])) for card in (DARK_CARD, self.white))

    def check_exposure(self) -> None:
        """A room that is steady from frame to frame must not change with the card, or with time."""
        (dark, last_dark), (white, next_white, last_white) = self._room[DARK_CARD], self._room[self.white]
        if abs(next_white - white) > _SAME_ROOM or abs(dark - 1) > 1 - _DIMMER:
            return
        drifts = np.array([last_dark / dark, last_white / white])
        drifted = np.ptp(drifts) < 2 * _SAME_ROOM and (abs(drifts - 1) > 1 - _DIMMER).all()
        rooms = [self._room[card][0] for card in (*self.dies, *self.screen)]
        jumped = min(*rooms, white) < _DIMMER * dark or max(rooms) > _BRIGHTER * np.median(rooms)
        if drifted or (jumped and self.room_swing <= _SAME_ROOM):
            raise BenchError(CHANGED)

    def check_white_balance(self) -> None:
        """A red card can only redden the room. A camera that balances white by itself turns it the other way."""
        last_of_each = self.first(self.dies[GROUPS - 1 :: GROUPS])
        if np.mean([self.backdrop.tint(frame)[die] for die, frame in enumerate(last_of_each)]) < _REBALANCED:
            raise BenchError("the camera's colours change with the card: turn off its automatic white balance")

    def _keep(self, card: Card) -> None:
        self.frames.setdefault(card, []).append(self.take(card).copy())


def _card(light: Light, lights: Iterable[int]) -> Card:
    return Card(Lit(light, bytes(list(lights))))


def _clipped(image: Array) -> int:
    return int(np.count_nonzero(peak(image) >= CLIPPED))
