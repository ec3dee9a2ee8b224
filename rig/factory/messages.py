"""What the standard steps say of a fault, or ask of the operator: a kind and its values, and only then a sentence."""

from typing import Self

from rig.core.measurements import Failure

# A record keeps a fault's kind and values, so a kind is never renamed. {die} is "red", "green" or "blue".
WORDING = {
    "limits.between": "{name} was {reading}, expected {low} to {high}",
    "limits.at least": "{name} was {reading}, expected at least {low}",
    "limits.at most": "{name} was {reading}, expected at most {high}",
    "limits.equals": "{name} was {reading}, expected {expected}",
    "reading.low": "the {name} is too low, at {reading} (limit {limit})",
    "reading.high": "the {name} is too high, at {reading} (limit {limit})",
    "firmware.unnamed": "it was built with no RIG_BUILD_ID, so nobody could tell later what it ran",
    "firmware.died": "it died in the {step} check: {cause}",
    "firmware.broke": "{requirement} ({source}): {rule}; expected {expected}, saw {saw}",
    "supply.limited": "the {name} reaches the supply's limit of {amps} A",
    "supply.shorted": "it draws the supply's whole limit of {amps} A, at {volts} V, and does not start",
    "led.dead": "the LED is dead",
    "led.dim": "the LED is dim",
    "led.bright": "the LED is too bright",
    "led.stuck": "the LED is stuck on",
    "led.wrong colour": "the LED is the wrong colour",
    "led.short": "the LEDs of {keys} are shorted",
    "led.miswired": "the LED lights with another key",
    "led.dead row": "every LED of its row is dead",
    "led.dead column": "every LED of its column is dead",
    "die.dead": "the {die} die is dead",
    "die.dim": "the {die} die is dim",
    "die.bright": "the {die} die is too bright",
    "die.stuck": "the {die} die is stuck on",
    "die.wrong colour": "the {die} die is the wrong colour",
    "die.short": "the {die} dies of {keys} are shorted",
    "die.dead row": "every {die} die of its row is dead",
    "die.dead column": "every {die} die of its column is dead",
    "lights.dark": "few or none of the lights respond",
    "lights.miswired": "the rows or the columns are in reverse order",
    "screen.blank": "it does not show its test patterns",
    "screen.cells": "faulty cells in lines {lines}, characters {characters}",
    "screen.unseen": "it cannot be found without the lights",
    "key.dead": "its switch never closes",
    "key.stuck": "its switch is stuck closed",
    "key.crossed": "its switch closes with another key",
    "key.bouncing": "its switch bounces for {ms} ms (limit {limit} ms)",
    "dial.reversed": "it counts the wrong way",
    "dial.miscounts": "it counted {clockwise} of {turned} detents clockwise and {anticlockwise} anticlockwise",
    "speaker.dead": "dead; the microphone hears the room but no sweep",
    "speaker.quiet": "{db} dB too quiet",
    "speaker.loud": "{db} dB too loud",
    "speaker.uneven": "its response is off by {db} dB",
    "speaker.distorted": "{percent}% more distortion than the good unit",
    "speaker.late": "{ms} ms late",
    "speaker.no sweep": "with no sweep from it, the clock cannot be measured",
    "link.errors": "of {count} bytes each way, {sent} sent and {received} received were lost or wrong",
    "link.loop errors": "{errors} of {count} bytes looped back were lost or wrong",
    "memory.refused": "it would not store its {name}",
    "prompt.press keys": "Press every key once",
    "prompt.turn clockwise": "Turn the dial {count} clicks clockwise, then let go",
    "prompt.turn anticlockwise": "Turn the dial {count} clicks anticlockwise, then let go",
    "question.pressed": "Did you press {keys} firmly?",
    "question.resting": "Is nothing resting on {keys}?",
    "question.turned": "Did you turn the dial exactly {count} clicks clockwise, then as many back?",
    "question.plugged": "Is the link's cable or loopback plug pushed fully home?",
}


class Message(str):
    """The English sentence, which remembers what it was made from."""

    kind: str
    values: dict[str, float | str]

    def __new__(cls, kind: str, /, **values: float | str) -> Self:
        made = super().__new__(cls, WORDING[kind].format(**values))
        made.kind, made.values = kind, values
        return made

    def failure(self, part: str, key: str = "") -> Failure:
        return Failure(part, str(self), key, self.kind, self.values)
