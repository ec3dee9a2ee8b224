"""What one unit shows, folded from its observations."""

from collections.abc import Iterable

from rig.core.events import DARK, Event, Light, Lit, Observation, Power, Screen, Sound
from rig.core.findings import Picture


class PanelState:
    """`sounds` has every start and every silence so far, with its time."""

    def __init__(self, unit: int, lights: int) -> None:
        self.unit = unit
        self.lights: list[Light] = [DARK] * lights
        self.screen: tuple[str, ...] = ()
        self.sound: Sound | None = None
        self.sounds: list[tuple[int, Sound | None]] = []

    @property
    def picture(self) -> Picture:
        return Picture(tuple(self.lights), self.screen)

    def follow(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.unit != self.unit:
                continue
            if not isinstance(event, Observation):
                if isinstance(event.action, Power):
                    self.lights, self.screen = [DARK] * len(self.lights), ()
                    self._hear(event.time, None)
            elif isinstance(event.value, Lit):
                for number in event.value.numbers:
                    self.lights[number] = event.value.light
            elif isinstance(event.value, Screen):
                self.screen = event.value.lines
            elif event.channel == "sound":
                self._hear(event.time, event.value if isinstance(event.value, Sound) else None)

    def _hear(self, time: int, sound: Sound | None) -> None:
        if sound or self.sound:
            self.sound = sound
            self.sounds.append((time, sound))
