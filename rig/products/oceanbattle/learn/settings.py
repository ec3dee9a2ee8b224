"""Finds out how one setting is shown and changed."""

import re
from collections.abc import Sequence
from typing import Any

from rig.engine.rules import SWITCHES
from rig.judging.phrases import AND, NUMBER
from rig.products.oceanbattle.learn import words
from rig.products.oceanbattle.learn.explorer import Explorer
from rig.products.oceanbattle.learn.menus import Item, Screen, differences, headings, plain_words, read_items, tidy
from rig.products.oceanbattle.setup import DEFAULT_SWITCHES

Found = dict[str, Any]  # a control, as the profile has it
_MOST_VALUES = 33
_VALUE = r"\b(?:on|off|yes|no|[0-9]+)\b|[:=.]"


def label_of(item: Item, setting: str) -> str:
    """What shows while the dial points at a setting, whatever its value."""
    if (found := words.has(words.NAMES[setting], item.text)) is None:
        first = re.match(r"[^\W\d]+(?=\s*[:=])", item.text)
        return item.label(0, first.end()) if first else item.phrase
    start = re.match(r"\W*(?:[xX]\W+(?=\w))?", item.text).end()  # type: ignore[union-attr]
    end = found.end() + len(re.match(r"\w*", item.text[found.end() :])[0])  # type: ignore[index]
    return item.label(start, end)


def probe(explorer: Explorer, item: Item, setting: str, rivals: Sequence[str]) -> tuple[Found, int] | None:
    """Push on a setting, and see whether that changes it, or lets the dial do so. It is left as it was.

    `rivals` are the menu's other items. Gives the control and the place of its present value, or None if the push
    opened a menu of other things.
    """
    label = label_of(item, setting)
    explorer.point(label, f"controls: {setting}")
    screens = [explorer.screen]
    if not explorer.push(tries=2):
        explorer.stuck(f'a push on "{label}" does nothing', f"controls: {setting}")
    after = explorer.screen
    way = next((way for way in (1, -1) if explorer.turn(way)), 0)
    moved = not explorer.shows(label) and any(map(explorer.shows, rivals))
    explorer.console.turn(-way)
    if moved or not way:
        screens.append(after)
        explorer.point(label, f"controls: {setting}") if explorer.screen != after and item.before else None
        while (
            len(screens) < _MOST_VALUES
            and explorer.push(tries=1)
            and _row(explorer.screen, item) != _row(screens[0], item)
        ):
            screens.append(explorer.screen)
        values, place = values_of(screens, setting, 0)
        return {"way": "toggle", "item": label, **values}, place
    screens, place = explorer.scan()
    if len({words.setting_in(each.text) for each in read_items(screens, words.setting_in)} - {None, setting}) > 1:
        return None
    values, place = values_of(screens, setting, place)
    explorer.push(tries=1)
    return {"way": "edit", "item": label, **values}, place


def values_of(screens: Sequence[Screen], setting: str, present: int) -> tuple[Found, int]:
    """What shows each value, from a screen for each. For the volume, also the level of the `present` one."""
    shown, phrases = _on_its_line(screens, setting) or _under_a_cursor(screens, setting)
    if setting == "volume":
        return _levels(shown, phrases, present)
    if setting in SWITCHES:
        usual, other = ("on", "off") if setting in DEFAULT_SWITCHES else ("off", "on")
        states = [words.state_in(text) for text in shown]
        if len(states) == 2 and states.count(None) == 1:
            states = [each or ("off" if "on" in states else "on") for each in states]
        names = states if {"on", "off"} <= {*states} else [usual if n == present else other for n in range(len(shown))]
        return dict(sorted(((n, p) for n, p in zip(names, phrases, strict=True) if n), reverse=True)), present
    read = _mode_in if setting == "mode" else words.size_in
    return {name: phrase for text, phrase in zip(shown, phrases, strict=True) if (name := read(text))}, present


def _mode_in(text: str) -> str | None:
    return words.first_of(words.MODES, text) or {"1": "solo", "2": "duel"}.get(text.strip())


def _row(screen: Screen, item: Item) -> object:
    """One item at a time may have its value on another line."""
    return " ".join(screen[item.row].split()) if item.before and item.after != " >" else screen


def _on_its_line(screens: Sequence[Screen], setting: str) -> tuple[list[str], list[str]] | None:
    """As in "Salvo: On" or "[x] Salvo"."""
    for row in range(len(screens[0])):
        lines = [" ".join(screen[row].split()) for screen in screens]
        names = [words.has(rf"\w*(?:{words.NAMES[setting]})\w*", line) for line in lines]
        if not all(names):
            continue
        # The value follows the name, up to any other setting on the line, or else it stands just before the name.
        tails = [_up_to_another(line[name.start() :], setting) for line, name in zip(lines, names, strict=True) if name]
        if len({*tails}) == len(tails):
            start, values, _ = differences(tails)
            if plain_words(start):
                return values, [tidy(f"{plain_words(start)} {value}") for value in values]
        if setting in SWITCHES and len({*lines}) == len(lines):
            start, values, end = differences(lines)
            if max(map(len, values)) <= 5 and (
                name := words.has(rf".*?(?:{words.NAMES[setting]})\w*", plain_words(end))
            ):
                box = start[-1:] + "{}" + end[:1] if start[-1:] + end[:1] in ("[]", "()", "<>") else "{}"
                return values, [tidy(f"{box.format(value or ' ')} {name[0]}") for value in values]
    return None


def _up_to_another(text: str, setting: str) -> str:
    others = (words.has(pattern, text) for name, pattern in words.RULES.items() if name != setting)
    return text[: min((found.start() for found in others if found and found.start() > 12), default=None)]


def _under_a_cursor(screens: Sequence[Screen], setting: str) -> tuple[list[str], list[str]]:
    """As in a list of values, or one value at a time, below a heading."""
    meaning = {"board": words.size_in, "mode": _mode_in}.get(setting, words.state_in)
    items = read_items(screens, meaning)
    about = [line for line in headings(screens) if words.setting_in(line) == setting]
    named = f"{about[0]} {AND} " if about and setting not in ("board", "mode") else ""
    return [item.text for item in items], [named + item.phrase for item in items]


def _levels(shown: Sequence[str], phrases: Sequence[str], present: int) -> tuple[Found, int]:
    places = [place for place, text in enumerate(shown) if not words.has(r"^\W*(?:back|done)\W*$", text)]
    off = next((place for place in places if words.has(words.OFF, shown[place])), places[0])
    audible = [place for place in places if place > off] + [place for place in places if place < off]
    numbers = [re.findall(r"(?<![0-9/])[0-9]+", shown[place]) for place in audible]
    if all(len(each) == 1 for each in numbers) and len(audible) > 2:
        shapes = {
            re.sub(rf"(?<![0-9/]){number}(?![0-9]).*", NUMBER, phrases[place])
            for place, [number] in zip(audible, numbers, strict=True)
        }
        if len(shapes) == 1 and next(iter(shapes)).count(NUMBER) == 1:
            level = 0 if present == off else int(numbers[audible.index(present)][0])
            return {"off": phrases[off], "level": shapes.pop()}, level
    # The longest first, or a bar of three would be found in one of four.
    levels = {str(level): phrases[place] for level, place in enumerate(audible, 1)} | {"off": phrases[off]}
    ordered = sorted(levels.items(), key=lambda each: -len(re.sub(r"\s", "", each[1])))
    bars = not all(re.search(r"\w", text) for text in shown)
    return dict(ordered) if bars else {"off": phrases[off]} | levels, audible.index(
        present
    ) + 1 if present in audible else 0
