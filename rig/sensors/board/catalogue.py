"""Every fault that an emulated unit or its bench can be given. It imports nothing heavy, so listing them is quick."""

from typing import Literal, NamedTuple

Place = Literal["", "led", "pair", "row", "column", "cells", "key", "count", "instrument"]
# The least that shows a fault: a game on any emulated bench, a game with that sensor, or the factory's inspection.
ShownBy = Literal["game", "camera", "microphone", "inspection"]


class FaultKind(NamedTuple):
    """`severity` is the default, or None if the fault is all or nothing. In `text`, S stands for the severity."""

    name: str
    part: str
    place: Place
    severity: float | None
    shown_by: ShownBy
    text: str

    @property
    def in_bench(self) -> bool:
        return self.part in ("camera", "microphone", "cable", "instruments", "actuator")


_KINDS = (
    FaultKind("dead-led", "lights", "led", None, "camera", "it gives no light"),
    FaultKind("dim-led", "lights", "led", 0.6, "camera", "it loses S of its light"),
    FaultKind("stuck-led", "lights", "led", 1, "camera", "it is always on, at S of full drive"),
    FaultKind("wrong-colour-led", "lights", "led", 1, "camera", "S of its light comes out as the next colour"),
    FaultKind("shorted-led", "lights", "pair", 1, "camera", "S of each one's drive crosses to the other"),
    FaultKind("dead-row", "lights", "row", None, "camera", "a row gives no light"),
    FaultKind("dead-column", "lights", "column", None, "camera", "a column gives no light"),
    FaultKind("dead-screen", "screen", "cells", 1, "inspection", "these cells lose S of their light"),
    FaultKind("stuck-key", "keys", "key", None, "game", "its switch is always closed"),
    FaultKind("dead-key", "keys", "key", None, "game", "its switch never closes"),
    FaultKind("bouncing-key", "keys", "key", 1, "game", "its switch chatters for S × 20 ms"),
    FaultKind("reversed-dial", "dial", "", None, "game", "it counts the other way"),
    FaultKind("skipping-dial", "dial", "", 0.25, "game", "it loses S of its detents"),
    FaultKind("dead-speaker", "speaker", "", None, "microphone", "it makes no sound"),
    FaultKind("quiet-speaker", "speaker", "", 0.5, "inspection", "it is S × 20 dB too quiet"),
    FaultKind("distorted-speaker", "speaker", "", 1, "inspection", "its amplifier clips S × 80% off the peaks"),
    FaultKind("muffled-speaker", "speaker", "", 1, "inspection", "a blocked grille takes S × 20 dB from the treble"),
    FaultKind("late-speaker", "speaker", "", 1, "microphone", "its sound comes S × 500 ms late"),
    FaultKind("fast-crystal", "clock", "", 0.5, "inspection", "it runs S × 2% fast"),
    FaultKind("slow-crystal", "clock", "", 0.5, "inspection", "it runs S × 2% slow"),
    FaultKind("high-current", "supply current", "", 0.5, "inspection", "S × 500 mA leaks across the supply"),
    FaultKind("short-circuit", "supply current", "", None, "inspection", "it would draw 10 A"),
    FaultKind("dead-link", "link", "", None, "game", "it neither sends nor receives"),
    FaultKind("covered-camera", "camera", "count", 1, "camera", "S of the view is covered, from frame N"),
    FaultKind(
        "saturated-camera", "camera", "count", 1, "camera", "the exposure is 1 + 7 S times too long, from frame N"
    ),
    FaultKind("moved-camera", "camera", "count", 1, "camera", "the view moves by S × 2 keys at frame N"),
    FaultKind("frozen-camera", "camera", "count", None, "camera", "it repeats one picture, from frame N"),
    FaultKind("dead-microphone", "microphone", "", None, "microphone", "the sound card gives only zeros"),
    FaultKind("unplugged-microphone", "microphone", "", None, "microphone", "the sound card gives only hiss and hum"),
    FaultKind("clipped-microphone", "microphone", "", 1, "microphone", "its gain is S × 40 dB too high"),
    FaultKind("quiet-microphone", "microphone", "", 1, "microphone", "its gain is S × 20 dB too low"),
    FaultKind("stuttering-microphone", "microphone", "", None, "microphone", "20 ms in every 250 are zeros"),
    FaultKind("auto-gain-microphone", "microphone", "", None, "inspection", "the sound card sets its own gain"),
    FaultKind("noisy-room", "microphone", "", 1, "microphone", "the room is S × 40 dB louder"),
    FaultKind("unplugged-cable", "cable", "count", None, "game", "the test port's cable comes out at request N"),
    FaultKind("noisy-cable", "cable", "", 0.2, "game", "S of the test port's replies are damaged"),
    FaultKind("open-lead", "instruments", "", None, "inspection", "the unit's power does not come from the supply"),
    FaultKind("blown-fuse", "instruments", "", None, "inspection", "the meter reads no current"),
    FaultKind("silent-instrument", "instruments", "instrument", None, "inspection", "it obeys, but never answers"),
    FaultKind("late-reply", "instruments", "instrument", None, "inspection", "it answers after the timeout"),
    FaultKind(
        "split-reply", "instruments", "instrument", None, "inspection", "half of a reply comes after the timeout"
    ),
    FaultKind("wrong-model", "instruments", "instrument", None, "inspection", "another model answers at its address"),
    FaultKind("overload", "instruments", "instrument", None, "inspection", "it reads 9.9E37"),
    FaultKind("not-a-number", "instruments", "instrument", None, "inspection", "it reads SCPI's NaN"),
    FaultKind("dropped-connection", "instruments", "instrument", None, "inspection", "it resets every connection"),
    FaultKind("jammed-actuator", "actuator", "count", None, "game", "nothing moves, from press or turn N"),
    FaultKind("silent-actuator", "actuator", "count", None, "game", "it never answers, from press or turn N"),
    FaultKind("slow-actuator", "actuator", "count", None, "game", "it answers too late, from press or turn N"),
    FaultKind("garbled-actuator", "actuator", "count", None, "game", "it answers wrongly, from press or turn N"),
    FaultKind("unplugged-actuator", "actuator", "count", None, "game", "its cable comes out at press or turn N"),
    FaultKind("open-lid", "actuator", "count", None, "game", "the fixture's lid is opened at press or turn N"),
)
KINDS = {kind.name: kind for kind in _KINDS}


class Syntax(NamedTuple):
    form: str
    default: str
    examples: str


PLACES: dict[Place, Syntax] = {
    "led": Syntax("KEY[/DIE]", "B2", "C7, or C7/red for one die"),
    "pair": Syntax("KEY[+KEY][/DIE]", "B2", "C7+D7, or C7 for it and the next in its row"),
    "row": Syntax("ROW[/DIE]", "B", "C, or C/blue"),
    "column": Syntax("COLUMN[/DIE]", "2", "7, or 7/green"),
    "cells": Syntax("LINES[/CHARACTERS]", "2", "3, 3-4, or 3-4/10-20"),
    "key": Syntax("KEY", "", "B2"),
    "count": Syntax("N", "12", "200"),
    "instrument": Syntax("supply|meter", "meter", "supply"),
}
