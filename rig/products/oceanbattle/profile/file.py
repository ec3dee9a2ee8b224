"""Reads a profile. Where one is looser than the manual it gets a warning, and the manual's own bound applies."""

import re
from collections.abc import Iterable, Mapping
from typing import cast, get_args

from rig.core.cells import parse_cell
from rig.engine.rules import SWITCHES
from rig.files.yaml import Node, check_format, parse_yaml
from rig.judging.phrases import Phrase
from rig.products.oceanbattle import manual as bounds
from rig.products.oceanbattle.face import CELLS, GRID
from rig.products.oceanbattle.manual import QUOTED, Manual
from rig.products.oceanbattle.profile.colours import positive, read_looks, read_tolerances
from rig.products.oceanbattle.profile.lists import with_lists
from rig.products.oceanbattle.profile.revision import read_revision
from rig.products.oceanbattle.profile.values import BEATS, LOOKS, WAYS, Control, Durations, Phrases, Profile, Step, Way
from rig.products.oceanbattle.setup import MODES

FORMAT = 2
SETTINGS = ("mode", "board", *SWITCHES, "volume")
ITEMS = ("auto", "manual", "shuffle", "ok", "ready", "ship", "new_game", "title", "reveal", "confirm")
ROUTES = ("duel", "solo", "guest", "end", "new_game")
SIGNS = ("title", "end", *SWITCHES)
BLANKS = {
    "volume": {"level"},
    "cursor": {"item"},
    "greyed": {"item"},
    "switch_on": {"switch"},
    "switch_off": {"switch"},
    "ship": {"ship", "length"},
    "shots_left": {"count"},
    "you_sank": {"ship"},
    "they_sank": {"ship"},
}
TEXTS = (
    *("title", "start", "waiting", "choose_mode", "choose_board", "choose_rules", "place", "empty", "bent", "gap"),
    *("long", "short", "touching", "legal", "ready", "stand_by", "your_shots", "your_fleet", "their_fleet"),
    *("already_fired", "won", "lost", "link_lost", *BLANKS),
)
_WITH_MENUS = ("looks", "tolerances", "texts", "menus", "volume", "beats", "clips", "durations")
SECTIONS = ("revision", "signs", "origins", "controls", "routes", "items", "ways", *_WITH_MENUS)

_BLANK = re.compile(r"\{(\w*)\}")
_LONGEST_TEXT, _MOST_BLANKS = 200, 4
# For each duration that the manual bounds, or that would blunt its checks: the most that it may be.
_MOST = {
    "boot": bounds.TITLE_WITHIN,
    "quiet_beat": bounds.QUICK,
    "refusal": bounds.QUICK,
    "computer_latest": bounds.LONGEST_PAUSE,
    "aim_tolerance": bounds.AIM_LEEWAY,
    "press": bounds.NOTICED_WITHIN,
    "response": bounds.NOTICED_WITHIN,
    "transition": bounds.REVEAL_WITHIN,
    **dict.fromkeys(("frame", "real_tolerance", "together"), bounds.SAME_INSTANT),
}


def read_profile(text: str, source: str) -> Profile:
    root = parse_yaml(text, source)
    head = {key.text().casefold(): value for key, value in root.entries()}
    check_format(head.get("format"), FORMAT)
    if "product" in head:
        head["product"].choice(["oceanbattle"])
    exact = "menus" in head
    given = root.fields(["product", *(_WITH_MENUS if exact else ("signs",))], ["format", *SECTIONS])

    def section(name: str, keys: Iterable[str], *, whole: bool = False) -> dict[str, Node]:
        return given[name].fields(keys if whole else (), keys) if name in given else {}

    manual, warnings = read_revision(given.get("revision")), list[str]()
    clips = {key.text(): positive(value) for key, value in (given["clips"].entries() if "clips" in given else ())}
    tolerances = read_tolerances(given.get("tolerances"))
    boards = [str(board) for board in manual.fleets]
    timed = [name for name in Durations._fields if name != "transition"] if exact else []
    times = given["durations"].fields(timed, Durations._fields) if "durations" in given else {}
    profile = Profile(
        manual=manual,
        signs={name: _phrases(node) for name, node in section("signs", SIGNS).items()},
        texts=_texts(section("texts", TEXTS, whole=exact), manual, warnings),
        origins={int(board): _origin(node, int(board)) for board, node in section("origins", boards).items()},
        controls={name: _control(node, name, boards) for name, node in section("controls", SETTINGS).items()},
        routes={name: tuple(map(_step, node.items())) for name, node in section("routes", ROUTES).items()},
        items={name: _phrases(node) for name, node in section("items", (*ITEMS, *manual.ships)).items()},
        ways={name: node.choice(WAYS[name]) for name, node in section("ways", WAYS).items()},
        volume=given["volume"].integer(0, 255) if "volume" in given else 1,
        looks=read_looks(section("looks", LOOKS, whole=exact), tolerances, warnings),
        tolerances=tolerances,
        menus=_menus(given["menus"], boards) if exact else {},
        beats={beat: node.choice(clips) for beat, node in section("beats", BEATS, whole=exact).items()},
        clips=clips,
        durations=_durations(times, manual, warnings),
        warnings=tuple(warnings),
    )
    if exact:
        return with_lists(profile)
    if "title" not in profile.signs:
        raise given["signs"].error('"title" is missing')
    return profile


def _durations(given: Mapping[str, Node], manual: Manual, warnings: list[str]) -> Durations:
    times = {name: positive(node) for name, node in given.items()}
    for name, most in _MOST.items():
        if times.get(name, 0) > most:
            warnings.append(str(given[name].error(f"the manual allows {name} at most {most} ms, so that applies")))
            times[name] = most
    if abs(times.get("aim", manual.aim) - manual.aim) > bounds.AIM_LEEWAY:
        span = f"{(manual.aim - bounds.AIM_LEEWAY) / 1000:g} to {(manual.aim + bounds.AIM_LEEWAY) / 1000:g} s"
        warnings.append(str(given["aim"].error(f"by the manual the aim lasts {span}, so that applies")))
        times["aim"] = 0
    return Durations(**times)


def _texts(given: Mapping[str, Node], manual: Manual, warnings: list[str]) -> dict[str, str]:
    texts = dict(QUOTED)
    for name, node in given.items():
        text = _template(node, BLANKS.get(name, set()))
        if name in QUOTED and not manual.revision and QUOTED[name].casefold() not in " ".join(text.casefold().split()):
            cause = f'the manual says "{QUOTED[name]}", so that applies; if the manual has changed, add a revision'
            warnings.append(str(node.error(cause)))
        else:
            texts[name] = text
    return texts


def _menus(section: Node, boards: list[str]) -> dict[str, dict[str, str]]:
    items = {
        "mode": MODES,
        "board": tuple(boards),
        "rules": ("start", *SWITCHES),
        "placing": ("auto", "manual"),
        "layout": ("ok", "shuffle"),
        "end": ("new_game", "title"),
    }
    return {
        menu: {item: _template(label, set()) for item, label in node.fields(items[menu]).items()}
        for menu, node in section.fields(items).items()
    }


def _template(node: Node, blanks: set[str]) -> str:
    if not (text := " ".join(node.text().split())):
        raise node.error("this text is empty")
    if len(text) > _LONGEST_TEXT or len([each for each in _BLANK.findall(text) if each != "and"]) > _MOST_BLANKS:
        raise node.error(f"a text has at most {_LONGEST_TEXT} characters and {_MOST_BLANKS} blanks")
    if unknown := set(_BLANK.findall(text)) - blanks:
        offered = ", ".join(f"{{{name}}}" for name in sorted(blanks)) or "none"
        raise node.error(f"this text has no blank {{{min(unknown)}}}; it may have {offered}")
    return text


def _phrase(node: Node) -> Phrase:
    text = _template(node, {"and", "any", "number", "ship"})
    if not all(part.replace("{any}", "").strip() for part in text.split("{and}")):
        raise node.error("this would be found on any screen")
    return Phrase(text)


def _phrases(node: Node) -> Phrases:
    return tuple(map(_phrase, node.one_or_more()))


def _origin(node: Node, board: int) -> int:
    room = GRID - board + 1
    return CELLS.index(node.parse(lambda typed: parse_cell(typed[:60], room, room)))


def _control(node: Node, setting: str, boards: list[str]) -> Control:
    levels = ("off", "level", *map(str, range(1, 33)))
    values = {"mode": MODES, "board": boards, "volume": levels}.get(setting, ("on", "off"))
    given = node.fields(["way"], ["item", *values])
    way = cast(Way, given.pop("way").choice(get_args(Way)))
    item = _phrase(given.pop("item")) if "item" in given else None
    if way in ("toggle", "edit") and item is None:
        raise node.error(f'"item" is missing: the rig must point at the setting before it can {way} it')
    if not given:
        raise node.error(f"this gives no value; it takes {', '.join(values[:4])}")
    return Control(way, {value: _phrases(each) for value, each in given.items()}, item)


def _step(node: Node) -> Step:
    if not node.is_mapping:
        node.choice(["push"])
        return Step()
    given = node.fields(optional=["set", "choose"])
    if len(given) != 1:
        raise node.error('a step is "push", "set: SETTINGS" or "choose: ITEM"')
    if "choose" in given:
        return Step(item=_phrase(given["choose"]))
    return Step(tuple(each.choice(SETTINGS) for each in given["set"].one_or_more()))
