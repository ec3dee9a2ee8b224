"""Learns a shot's looks and sounds, the reveal and the last menu, by playing two short games."""

import re
from collections import defaultdict

from rig.core.events import Light, Lit, Observation
from rig.core.findings import UnitFailure
from rig.judging.phrases import Phrase
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.learn import words
from rig.products.oceanbattle.learn.explorer import Explorer, screens_of
from rig.products.oceanbattle.learn.menus import Screen, headings, text_of
from rig.products.oceanbattle.learn.placing import get_ready
from rig.products.oceanbattle.learn.settings import values_of
from rig.products.oceanbattle.learn.study import Study
from rig.products.oceanbattle.learn.walk import Walk
from rig.products.oceanbattle.manual import AIM_LEEWAY, LONGEST_PAUSE, QUICK, QUOTED, REV_D, REVEAL_WITHIN, SAME_INSTANT
from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.profile.colours import colour_of
from rig.products.oceanbattle.reader.lights import ARMED, DARK, MISS, WATER
from rig.products.oceanbattle.reader.page import FLEET, SHOTS
from rig.products.oceanbattle.setup import DEFAULT_SWITCHES, Setup

_FLEETS = (("A1-A3", "C1-C2", "E1-F1"), ("B4-B6", "D5-D6", "F3-F4"))
# The host wins. The guest sinks one ship and leaves the rest unfound, and each misses first.
_SHOTS = ("A1 A2 D5 D6 F3 F4 B4 B5 B6", "F6 F5 C1 C2 F4 E6 E5 E4 D4 D3")
_SINKINGS = (("D6", "F4"), ("C2",))


def learn_the_first_turn(study: Study) -> None:
    """How a fleet placed by hand is accepted, how the boards are named, and whether the dial sets the volume."""
    table, draft = _to_the_battle(study, Setup(6, study.mode), None), study.draft
    host = study.explorer(table.consoles[0])
    host.console.await_(lambda: words.has(QUOTED[SHOTS], host.console.display.page.text))
    host.settle()
    if not words.has(QUOTED[SHOTS], " ".join(each.display.page.text for each in table.consoles)):
        host.console.press("A1")
        if ARMED not in host.console.display.kinds:
            host.stuck("both fleets are ready, and no battle begins", "items: ready")
        raise UnitFailure(clauses.VIEW.finding(f'"{QUOTED[SHOTS]}"', str(host.console.display.page), unit=0))
    _learn_the_case(study, SHOTS, [each.display.page.text for each in table.consoles])
    if "volume" not in draft["controls"]:
        screens, place = host.scan()
        if len(screens) > 2:
            values, draft.volume = values_of(screens, "volume", place)
            draft["controls"]["volume"], draft["ways"]["set_volume"] = {"way": "dial", **values}, "battle"
        else:
            study.missing.append("how the volume is set, so quiet beats are not checked (controls: volume)")
    host.console.press("A1")
    host.console.press("A1")
    host.watch(LONGEST_PAUSE // 2 if study.mode == "solo" else 0)
    turn = screens_of(table.session, study.bench.info.units > 1, table.session.now - LONGEST_PAUSE // 2)
    _learn_the_case(study, FLEET, [table.consoles[-1].display.page.text, *map(text_of, turn)])


def _learn_the_case(study: Study, name: str, texts: list[str]) -> None:
    spellings = [found for text in texts for found in re.findall(QUOTED[name], " ".join(text.split()), re.IGNORECASE)]
    if spellings and QUOTED[name] not in spellings:
        study.draft["texts"][name] = spellings[0]


def _to_the_battle(study: Study, setup: Setup, volume: int | None) -> Table:
    table = study.placing(setup, volume)
    for console, fleet in zip(table.consoles, _FLEETS, strict=False):
        explorer = study.explorer(console)
        console.place_fleet(fleet)
        explorer.settle()
        get_ready(study, explorer)
    return table


def learn_a_game(study: Study) -> None:
    study.progress("playing a game with the sound on")
    table = study.placing(Setup(6, study.mode), max(study.draft.volume or 1, 1) if study.draft.volume == 0 else None)
    table.place(_FLEETS)
    seen: dict[str, set[object]] = defaultdict(set)
    _time_the_aim(study, table)
    last = _play(table, seen)
    for look in ("armed", "firing", "miss"):
        if len(seen[look]) == 1 and isinstance(light := next(iter(seen[look])), Light):
            study.draft.pin_look(look, light)
    heard = [
        each for console in table.consoles for each in console.display.sounds if each.end and each.end > each.start
    ]
    for beat in ("launch", "miss", "hit", "sunk"):
        if len(clips := seen[f"{beat} clip"] - {None}) == 1:
            study.draft["beats"][beat] = clip = str(clips.pop())
            study.draft["clips"][clip] = (
                f"{max((each.end or 0) - each.start for each in heard if each.sound.clip == clip)} ms"
            )
    _learn_the_end(study, table, last)


def learn_a_quiet_game(study: Study) -> None:
    """Only the host is muted, which shows whether that goes for both. It ends with Back to Title."""
    study.progress("playing a game with the volume off")
    table = study.table(study.mode)
    table.power_on()
    table.set_up(Setup(6, study.mode, DEFAULT_SWITCHES | {"fire_again"}), table.consoles[0], [0])
    table.place(_FLEETS)
    seen: dict[str, set[object]] = defaultdict(set)
    began = table.session.now
    _play(table, seen)
    host, draft = study.explorer(table.consoles[0]), study.draft
    if "volume" in draft["controls"]:
        if (
            len(table.consoles) > 1
            and draft["beats"]
            and not table.consoles[1].display.sounds_between(began, table.session.now)
        ):
            draft["ways"]["volume_is_for"] = "both"
        beats = [beat for beat in seen["launch 0"] if isinstance(beat, int)]
        if beats and max(beats) - min(beats) <= 10 and max(beats) <= QUICK:
            draft["durations"]["quiet_beat"] = f"{max(beats)} ms"
    table.host.await_(lambda: table.host.display.stage == "end", REVEAL_WITHIN)
    host.settle()
    if "end" in draft["routes"]:
        host.console.navigator.follow(table.profile.routes["end"], {})
    if host.console.navigator.point_at(table.profile.items["title"]):
        host.push()
        _learn_a_question(study, host)


def _time_the_aim(study: Study, table: Table) -> None:
    if (console := table.await_turn()) and console.arm(key := console.key_of("C3")):
        armed = console.display.stamp.time
        if console.await_(lambda: console.display.kinds[key] != ARMED, 2 * LONGEST_PAUSE):
            lasted = round((console.display.stamp.time - armed) / 100) * 100
            study.draft["durations"].update({"aim": f"{lasted} ms"} if abs(lasted - REV_D.aim) <= AIM_LEEWAY else {})
        else:
            console.push()


def _play(table: Table, seen: dict[str, set[object]]) -> int:
    """To the last shot, whose time it gives."""
    solo = len(table.consoles) == 1
    shots = [[*map(str, table.host.display.board.key)] if solo else _SHOTS[0].split(), _SHOTS[1].split()]
    ships = sum(REV_D.ships[name] for name in REV_D.fleets[6])
    hits = 0
    while hits < ships and (console := table.await_turn()) and shots[console.unit]:
        cell = shots[console.unit].pop(0)
        hits += _fire(console, cell, seen, sinks=not solo and cell in _SINKINGS[console.unit]) and console.unit == 0
    return table.session.now


def _fire(console: Console, cell: str, seen: dict[str, set[object]], *, sinks: bool) -> bool:
    display, session, key = console.display, console.session, console.key_of(cell)
    if not console.arm(key):
        return False
    armed, since = display.light(key), len(session.events)
    console.call(key)
    if sinks:
        console.await_(lambda: not console.in_shot, REVEAL_WITHIN)
    else:
        console.await_(lambda: _landing(console, key, since), REVEAL_WITHIN)
        session.wait(SAME_INSTANT)
    seen["armed"].add(armed)
    if (landing := _landing(console, key, since)) is None:
        return False
    (launched, firing), (landed, result) = landing
    hit = colour_of(result) == "red"
    if firing.period < armed.period:
        seen["firing"].add(firing)
        seen[f"launch {console.unit}"].add(landed - launched)
        during = display.sounds_between(launched - SAME_INSTANT, launched + SAME_INSTANT)
        seen["launch clip"].update(each.sound.clip for each in during[-1:])
    clips = [
        each.sound.clip for each in display.sounds_between(landed, session.now if sinks else landed + SAME_INSTANT)
    ]
    if sinks:
        clips = [clip for clip in clips if clip not in seen["hit clip"]]
    seen["sunk clip" if sinks else "hit clip" if hit else "miss clip"].update(clips[:1] if cell != "B6" else ())
    misses = [each for each in display.board.cell if display.kinds[each] == MISS and each != key]
    seen["miss"].update(map(display.light, misses) if display.page.view == SHOTS else ())
    return hit


def _landing(console: Console, key: int, since: int) -> tuple[tuple[int, Light], tuple[int, Light]] | None:
    """When a key first changed after its aim and when it showed its result, each with its light."""
    seen = (
        each for each in console.session.events[since:] if isinstance(each, Observation) and each.unit == console.unit
    )
    lights = [
        (each.time, each.value.light) for each in seen if isinstance(each.value, Lit) and key in each.value.numbers
    ]
    return next(((lights[0], each) for each in lights if colour_of(each[1]) in ("red", "green")), None)


def _learn_the_end(study: Study, table: Table, last: int) -> None:
    study.progress("watching the reveal")
    draft, explorers = study.draft, [study.explorer(console) for console in table.consoles]
    before = [each for console in table.consoles for each in screens_of(table.session, console.unit)]
    if (way := _learn_the_reveal(table, explorers)) != "by itself":
        draft["ways"]["reveal"] = way
    known = [text_of(screen) for screen in (*before, *(screen for menu in study.menus for screen in menu))]
    for console in table.consoles:
        for line in _endings(screens_of(table.session, console.unit, last), known)[:2]:
            draft.add("signs", "end", line)
    host = explorers[0]
    for pushes in range(3):
        host.settle()
        items, _ = host.items(lambda text: words.first_of(words.ENDINGS, text))
        found = {words.first_of(words.ENDINGS, item.text): item for item in reversed(items)}
        if {"new_game", "title"} <= found.keys():
            break
        if pushes == 2 or not host.push():
            host.stuck("after the game there is no menu with New Game and Back to Title", "items: new_game and title")
        draft["routes"].setdefault("end", []).append("push")
    for name in found.keys() - {None}:
        draft.add("items", str(name), found[name].phrase)
    if "reveal" in found and way == "never":
        draft["ways"]["reveal"] = "item"
    elif way == "never":
        del draft["ways"]["reveal"]
    host.point(found["new_game"].phrase, "items: new_game")
    host.push()
    _learn_a_question(study, host)
    if not host.console.display.page.asks_method:
        steps, _ = Walk(host, draft, study.menus, study.progress).to_placing(study.mode, "new_game")
        draft["routes"].update({"new_game": steps} if steps else {})


def _endings(screens: list[Screen], known: list[str]) -> list[str]:
    """Lines that tell of a result, and that no screen had before."""
    lines = dict.fromkeys(line for screen in screens for line in headings([screen]))
    fitting = (line for line in lines if words.has(words.RESULT, line) and not words.has("sank|sunk|link", line))
    return [line for line in fitting if not any(map(Phrase(line).search, known))]


def _learn_the_reveal(table: Table, explorers: list[Explorer]) -> str:
    """What it takes for the last console to show both fleets."""
    console = table.consoles[-1]
    display, unseen = console.display, set[int]()
    for fleet in (("A1", "A2", "A3", "E1", "F1"), ("B4", "B5", "B6")) if len(table.consoles) > 1 else ():
        unseen |= set(map(console.key_of, fleet))
    winner, own = table.consoles[0].display, set(map(console.key_of, ("A3", "E1", "F1")))
    water = {display.codes[console.key_of("C4")], winner.codes[console.key_of("C4")]}

    def shown() -> bool:
        for keys, where in ((unseen, display), (own, winner)):
            if where.kinds[console.key_of("C4")] in (WATER, DARK):
                keys -= {key for key in keys if where.codes[key] not in water and where.kinds[key] not in (DARK, MISS)}
        return not unseen and not own

    table.session.wait(QUICK)
    if table.session.wait_until(shown, REVEAL_WITHIN - 5_000):
        explorers[0].watch(LONGEST_PAUSE // 2)
        return "by itself"
    for way in ("press", "turn", "push"):
        for _ in range(4):
            for each in table.consoles if way != "push" else table.consoles[1:]:
                table.poke(each, way)
            if way == "push":
                own.clear()  # A push on the host could choose from its menu.
            if table.session.wait_until(shown, 2 * QUICK):
                return way
    return "never"


def _learn_a_question(study: Study, host: Explorer) -> None:
    """A console may ask whether the player is sure."""
    page = host.console.display.page
    if not page.title and not page.asks_method and not page.in_menus:
        items, _ = host.items(lambda text: words.state_in(text) or (words.has(words.YES, text) and "on"))
        if yes := next((item for item in items if words.has(words.YES, item.text)), None):
            study.draft.add("items", "confirm", yes.phrase)
            host.point(yes.phrase, "items: confirm")
            host.push()
