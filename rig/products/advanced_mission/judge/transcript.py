"""The keys pressed and the lines spoken, for the reader of a failure."""

from collections.abc import Iterable

from rig.core.events import Event, Observation, Power, Press, Sound
from rig.files.words import printable
from rig.products.advanced_mission.face import KEY_AT, POWER

_LINES = 14
_KEYS_A_LINE = 8
_PAUSE = 2000  # ms between presses that starts a new line


def transcript(events: Iterable[Event], until: int) -> tuple[str, ...]:
    rows: list[tuple[int, str, list[str]]] = []
    for event in events:
        if event.time <= until and (told := _tell(event)):
            who, words = told
            typing = rows and who.startswith("player") and rows[-1][1] == who and event.time - rows[-1][0] < _PAUSE
            if typing and len(rows[-1][2]) < _KEYS_A_LINE:
                rows[-1][2].append(words)
            else:
                rows.append((event.time, who, [words]))
    return tuple(f"{time / 1000:9.3f} s  {who:8}  {' '.join(words)}" for time, who, words in rows[-_LINES:])


def _tell(event: Event) -> tuple[str, str] | None:
    if isinstance(event, Observation):
        sound = event.value
        return ("unit", printable(sound.text or f"({sound.clip})")) if isinstance(sound, Sound) else None
    if isinstance(event.action, Power):
        return "bench", "supply on" if event.action.on else "supply off"
    if isinstance(event.action, Press) and 0 <= event.action.key <= POWER:
        keypad, name = KEY_AT[event.action.key]
        return f"player {keypad + 1}", f"[{name}]"
    return None
