"""Learns where the boards lie, how the rules are listed, and how ships are placed."""

import re
from collections import Counter

from rig.engine.rules import SWITCHES
from rig.judging.phrases import ANY
from rig.products.oceanbattle.face import CELLS, GRID, board_at
from rig.products.oceanbattle.learn import words
from rig.products.oceanbattle.learn.explorer import Explorer, screens_of
from rig.products.oceanbattle.learn.menus import Item, any_number, text_of, tidy
from rig.products.oceanbattle.learn.study import Study
from rig.products.oceanbattle.manual import LONGEST_PAUSE, REV_D, RULE_WORDS
from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.profile.colours import colour_of, is_water
from rig.products.oceanbattle.reader.lights import SHIP
from rig.products.oceanbattle.setup import DEFAULT_SWITCHES, Setup

_MOST_QUESTIONS = 5
_CHANGES = {12: (), 10: ("fire_again",), 8: ("salvo", "one_hit_sink", "ships_can_touch", "announce_sunk"), 6: ()}


def learn_the_boards(study: Study) -> None:
    """Each board is set up once, with some rules changed, and laid out by auto."""
    water: set[object] = set()
    listings: dict[tuple[str, ...], str] = {}
    for size, changed in _CHANGES.items():
        study.progress(f"laying out a fleet on {size}×{size}")
        explorer, text = _lay_out(study, size, changed)
        listings[changed] = listings.get(changed, "") + text
        display = explorer.console.display
        lights = [display.light(key) for key in range(len(CELLS))]
        if size == GRID:
            water = {light for light in lights if colour_of(light) != "white" or is_water(light)}
            if (usual := Counter(lights).most_common(1)[0][0]) and is_water(usual) and any(usual[:3]):
                study.draft.pin_look("water", usual)
            _learn_the_layout(study, explorer)
        elif origin := _origin(
            size, [light in water or colour_of(light) == "white" for light in lights], display.lit_square()
        ):
            study.draft["origins"][size] = str(CELLS[origin])
    for rule in SWITCHES:
        if not any(words.has(RULE_WORDS[rule], text) for changed, text in listings.items() if rule in changed):
            _learn_a_listing(study, rule, " ".join(text for changed, text in listings.items() if rule not in changed))


def _lay_out(study: Study, size: int, changed: tuple[str, ...]) -> tuple[Explorer, str]:
    """Gives all that the screen said, too."""
    table = study.placing(Setup(size, "solo", DEFAULT_SWITCHES.symmetric_difference(changed)))
    explorer, since = study.explorer(table.host), table.host.display.stamp.time
    screens = [table.host.display.shown, *explorer.settle()]
    table.host.navigator.point_at(table.profile.items["auto"])
    explorer.push()
    if changed:
        explorer.watch(LONGEST_PAUSE // 2)
    return explorer, "\n".join(map(text_of, [*screens, *screens_of(table.session, 0, since)]))


def _origin(size: int, on_board: list[bool], square: tuple[int, int] | None) -> int:
    if square and square[0] == size:
        return square[1]
    corners = [row * GRID + column for row in range(GRID - size + 1) for column in range(GRID - size + 1)]
    return max(corners, key=lambda corner: sum(map(on_board.__getitem__, board_at(size, corner).cell)))


def _learn_a_listing(study: Study, rule: str, without: str) -> None:
    """A console may list a changed rule in words of its own."""
    study.progress(f"looking for how {rule.replace('_', ' ')} is listed")
    known = set(re.findall(r"\w+", without))
    for line in _lay_out(study, 6, (rule,))[1].splitlines():
        if new := [each for each in re.findall(r"[^\W\d]{2,}", line) if each not in known]:
            study.draft.add("signs", rule, max(new, key=len))
            return


def _learn_the_layout(study: Study, explorer: Explorer) -> None:
    items, _ = explorer.items(lambda text: words.first_of(words.LAYOUT, text))
    for item in items:
        if name := words.first_of(words.LAYOUT, item.text):
            study.draft.add("items", name, item.anywhere)
    if "shuffle" not in study.draft["items"]:
        explorer.stuck("auto placement offers nothing like Shuffle", "items: shuffle")
    get_ready(study, explorer)


def get_ready(study: Study, explorer: Explorer) -> None:
    """Accept a fleet, and note each item that it takes."""
    display = explorer.console.display
    for asked in range(_MOST_QUESTIONS):
        if display.page.says("stand_by") or words.has("your shots", display.page.text):
            return
        items, _ = explorer.items(
            lambda text: words.first_of(words.LAYOUT, text) or (words.has(words.YES, text) and "yes")
        )
        if not items:
            lines = sorted(filter(str.strip, explorer.screen), key=lambda line: len(line.strip()))
            items = [Item(any_number(line), 0, explorer.screen) for line in lines]
            if SHIP not in display.kinds and asked:
                return
        named = {words.first_of(words.LAYOUT, item.text): item for item in reversed(items)}
        if name := next((each for each in ("ready", "ok") if each in named), None):
            item = named[name]
        elif not (item := next((each for each in items if words.has(f"{words.YES}|press|push", each.text)), None)):  # type: ignore[assignment]
            if asked:
                return
            explorer.stuck("nothing like OK or Ready accepts this fleet", "items: ready")
        study.draft.add("items", name or "confirm", item.anywhere)
        explorer.point(item.phrase, "items: ready")
        if not explorer.push(tries=2):
            study.draft["items"][name or "confirm"].remove(item.anywhere)
            study.draft["items"].pop(name or "confirm") if not study.draft["items"][name or "confirm"] else None
            return


def learn_the_picker(study: Study) -> None:
    study.progress("placing ships by hand")
    table = study.placing(Setup(GRID, "solo"))
    explorer, draft = study.explorer(table.host), study.draft
    explorer.settle()
    table.host.navigator.point_at(table.profile.items["manual"])
    explorer.push()
    items, place = explorer.items(lambda text: words.first_of(words.SHIPS, text))
    ships = {name: item for item in items if (name := words.first_of(words.SHIPS, item.text))}
    if len(ships) < 2:
        explorer.stuck("turning the dial does not go through the ships by name", "items: ship")
    for name, item in ships.items():
        found = words.has(words.SHIPS[name], item.text)
        assert found
        whole = re.sub(r"\W", "", found[0]).casefold() == re.sub(r"\W", "", name).casefold()
        lead = (
            item.before + ANY * bool(found.start())
            if item.before
            else any_number(item.text[: found.start()] + "x")[:-1]
        )
        if not whole:
            draft.add("items", name, tidy(lead + found[0]))
        elif lead.strip():
            draft.add("items", "ship", tidy(lead + "{ship}"))
    name = words.first_of(words.SHIPS, items[place].text) or next(iter(ships))
    explorer.point(ships[name].phrase, "items: ship")
    _learn_the_gestures(study, explorer, table.host, REV_D.ships[name])


def _learn_the_gestures(study: Study, explorer: Explorer, console: Console, length: int) -> None:
    """Whether a ship is picked with a push, and whether a legal one is placed with none."""
    display = console.display
    console.tap(0)
    if 0 not in display.white:
        explorer.push(tries=1)
        console.tap(0)
        if 0 not in display.white:
            explorer.stuck("a press on A1 selects nothing", "ways: pick_ship")
        study.draft["ways"]["pick_ship"] = "push"
    for key in range(1, length):
        console.tap(key)
    explorer.settle()
    console.tap(length + 1)  # A selection with a gap pulses; a placed ship stays solid.
    if display.kinds[0] == SHIP and (length + 1 in display.white or "pick_ship" in study.draft["ways"]):
        console.tap(0)
        if not {1, 0} & display.white or (
            all(display.kinds[key] != SHIP for key in range(length)) and 0 in display.white
        ):
            study.draft["ways"]["place_ship"] = "by itself"
