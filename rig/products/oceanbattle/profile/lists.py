"""A profile with `menus` describes a console whose menus are plain lists. How to read and drive it follows."""

from dataclasses import replace

from rig.engine.rules import SWITCHES
from rig.judging.phrases import Phrase
from rig.products.oceanbattle.profile.values import Control, Phrases, Profile, Step


def with_lists(profile: Profile) -> Profile:
    """Whatever the profile gives by itself stands."""
    menus = profile.menus

    def pointed(label: str) -> Phrases:
        return (Phrase(profile.say("cursor", item=label)),)

    def said(*texts: str) -> Phrases:
        return tuple(Phrase(profile.say(text)) for text in texts)

    controls = {name: Control("choose", {k: pointed(v) for k, v in menus[name].items()}) for name in ("mode", "board")}
    controls["volume"] = Control("dial", {"level": said("volume")})
    for switch in SWITCHES:
        lines = {state: (Phrase(profile.switch_line(switch, state == "on")),) for state in ("on", "off")}
        name = profile.say("switch_on", switch=menus["rules"][switch]).partition(menus["rules"][switch])[0]
        cursor = profile.texts["cursor"].partition("{item}")[0]
        controls[switch] = Control("toggle", lines, Phrase(f"{cursor} {'{any}' * bool(name)}{menus['rules'][switch]}"))
    items = {name: pointed(label) for menu in ("placing", "layout", "end") for name, label in menus[menu].items()}
    items |= {"ready": pointed(profile.texts["ready"]), "ship": pointed(profile.texts["ship"])}
    signs = {"title": said("title", "start"), "end": said("won", "lost")}
    signs |= {switch: (Phrase(menus["rules"][switch]),) for switch in SWITCHES}
    [start] = pointed(menus["rules"]["start"])
    route = (Step(("volume",)), Step(), Step(("mode",)), Step(("board",)), Step(SWITCHES), Step(item=start))
    return replace(
        profile,
        controls={**controls, **profile.controls},
        items={**items, **profile.items},
        signs={**signs, **profile.signs},
        routes={"duel": route, **profile.routes},
    )
