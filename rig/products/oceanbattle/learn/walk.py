"""Walks from the title screen to placing, and sees to every setting on the way."""

from collections.abc import Callable, Sequence

from rig.engine.rules import SWITCHES
from rig.products.oceanbattle.learn import words
from rig.products.oceanbattle.learn.draft import Draft
from rig.products.oceanbattle.learn.explorer import Explorer
from rig.products.oceanbattle.learn.menus import Item, Screen, headings, plain_words, sharpened, text_of
from rig.products.oceanbattle.learn.settings import Found, label_of, probe, values_of

_MOST_SCREENS = 30


def _meaning(text: str) -> object:
    setting = words.setting_in(text)
    value = words.size_in(text) or words.first_of(words.MODES, text) or words.state_in(text)
    onward = words.has(words.ONWARD, text)
    return words.first_of(words.METHODS, text) or (setting and (setting, value)) or (onward and onward[0]) or value


def methods(items: Sequence[Item]) -> dict[str, Item]:
    """The items that choose a way to place, if this menu has both."""
    found = {name: item for item in reversed(items) if (name := words.first_of(words.METHODS, item.text))}
    return found if len(found) == 2 and not any(words.size_in(item.text) for item in items) else {}


class Walk:
    """`menus` gathers the screens of each menu that was met."""

    def __init__(
        self, explorer: Explorer, draft: Draft, menus: list[list[Screen]], progress: Callable[[str], None]
    ) -> None:
        self._explorer, self._draft, self._menus, self._progress = explorer, draft, menus, progress
        self._steps: list[object] = []
        self._done: set[str] = set()
        self._visited: set[tuple[str, ...]] = set()
        self._nested = False

    def to_placing(self, mode: str, route: str) -> tuple[list[object], list[Item]]:
        """The steps that were taken, and the items of the menu that they led to."""
        explorer, key = self._explorer, f"routes: {route}"
        for _ in range(_MOST_SCREENS):
            self._progress(f"reading {explorer.console.display.page}")
            items, place = explorer.items(_meaning, volume="volume" not in self._done and route in ("duel", "solo"))
            self._menus.append([item.screen for item in items] or [explorer.screen])
            if methods(items):
                return self._steps, items
            if not items:
                self._push(key)
            elif not self._set_one(items, place, mode, key):
                self._work_the_menu(items, mode, key)
        return explorer.stuck(f"{_MOST_SCREENS} screens led to no choice of auto or manual placement", key)

    def _push(self, key: str) -> None:
        if not self._explorer.push():
            self._explorer.stuck("neither turning nor pushing the dial leads on from here", key)
        self._steps.append("push")

    def _set_one(self, items: Sequence[Item], place: int, mode: str, key: str) -> bool:
        """Where the dial goes through the values of a single setting."""
        screens, settings = [item.screen for item in items], [words.setting_in(item.text) for item in items]
        about = [each for line in headings(screens) if (each := words.setting_in(line))]
        states = {words.state_in(item.text) for item in items}
        setting: str | None
        if len({*settings}) == 1 and settings[0] not in (None, "board", "mode"):
            setting = settings[0]
        elif len(items) == 2 and {"on", "off"} == states and not any(settings):
            setting = next((each for each in about if each in SWITCHES or each == "volume"), None)
        else:
            setting = (
                "volume" if "volume" in about and not any(each not in (None, "volume") for each in settings) else None
            )
            setting = setting if not any(words.has(words.ONWARD + "|rule", item.text) for item in items) else None
        if setting is None or setting in self._done:
            return False
        values, level = values_of(screens, setting, place)
        by_the_way = setting == "volume" and not self._steps
        self._keep(setting, {"way": "dial" if by_the_way else "choose", **values}, level, screens)
        self._steps.append({"set": [setting]})
        if by_the_way:
            self._push(key)
        elif not self._explorer.push():
            self._explorer.stuck(f"a push does not accept the {setting}", key)
        return True

    def _work_the_menu(self, items: Sequence[Item], mode: str, key: str) -> None:
        groups: dict[str | None, list[Item]] = {}
        for item in items:
            groups.setdefault(words.setting_in(item.text), []).append(item)
        choices = {
            name: groups.pop(name) for name in ("mode", "board") if self._is_a_choice(name, groups.get(name, []))
        }
        plain = groups.pop(None, [])
        rivals = [label_of(some[0], name) for name, some in groups.items() if name]
        rivals += [item.phrase for some in (plain, *choices.values()) for item in some]
        worked: list[str] = []
        for setting, (item, *_) in groups.items():
            if setting and setting not in self._done:
                self._progress(f"trying {setting.replace('_', ' ')}")
                if (found := probe(self._explorer, item, setting, rivals)) is None:
                    self._steps += [{"set": worked}] * bool(worked) + [{"choose": item.phrase}]
                    self._done.add(item.phrase)
                    self._nested = True
                    return
                self._keep(setting, *found, [])
                worked.append(setting)
        if worked:
            self._steps.append({"set": worked})
        if "mode" in worked:
            self._set_the_mode(mode)
        self._leave(plain, choices, mode, key, tuple(sorted(map(plain_words, (item.text for item in plain)))))

    def _is_a_choice(self, setting: str, items: Sequence[Item]) -> bool:
        """Whether each value is an item of its own. A console that is alone may offer only solo."""
        if setting == "board":
            return len({words.size_in(item.text) for item in items} - {None}) > 2
        return len(items) > 1 or any(
            not words.has(r"[:=]|^\W*(?:mode|players|opponent)\b", item.text) for item in items
        )

    def _set_the_mode(self, mode: str) -> None:
        control, explorer = self._draft["controls"]["mode"], self._explorer
        if mode in control and not explorer.shows(control[mode]):
            explorer.point(control["item"], "controls: mode")
            explorer.push()
            if control["way"] == "edit":
                explorer.point(control[mode], "controls: mode")
                explorer.push()

    def _leave(
        self, plain: Sequence[Item], choices: dict[str, list[Item]], mode: str, key: str, menu: tuple[str, ...]
    ) -> None:
        explorer = self._explorer
        fresh = [item for item in plain if (*menu, item.phrase) not in self._visited]
        missing = {*SWITCHES, "volume"} - self._done
        inner = [item for item in fresh if words.has(words.SUBMENU, item.text) and not words.has(words.BACK, item.text)]
        inner = [
            item for item in inner if not words.has(r"^\W*(?:start|play|keep|use|classic|default|standard)", item.text)
        ]
        unchosen = [name for name in choices if name not in self._done]
        if inner and missing:
            item, self._nested = inner[0], True
        elif unchosen:
            self._choose(unchosen[0], choices[unchosen[0]], mode, key)
            return
        else:
            wishes = (
                (words.BACK, words.ONWARD) if self._nested and "board" not in self._done else (words.ONWARD, words.BACK)
            )
            ranked = [item for wish in (*wishes, r"\w") for item in fresh if words.has(wish, item.text)]
            if not ranked:
                explorer.stuck("every item of this menu has been tried", key)
            item, self._nested = ranked[0], False
        self._visited.add((*menu, item.phrase))
        explorer.point(item.phrase, key)
        if explorer.push():
            self._steps.append({"choose": item.phrase})

    def _choose(self, setting: str, items: Sequence[Item], mode: str, key: str) -> None:
        read = words.size_in if setting == "board" else lambda text: words.first_of(words.MODES, text)
        values = {name: item.phrase for item in reversed(items) if (name := read(item.text))}
        ordered = dict(sorted(values.items(), key=lambda each: each[0].zfill(2)))
        self._keep(setting, {"way": "choose", **ordered}, 0, [item.screen for item in items])
        if (wanted := values.get(mode if setting == "mode" else "12")) is None:
            self._explorer.stuck(f"this menu has no {mode if setting == 'mode' else '12 × 12'}", f"controls: {setting}")
        self._explorer.point(wanted, key)
        self._explorer.push(tries=2)
        self._steps.append({"set": [setting]})

    def _keep(self, setting: str, control: Found, level: int, own: Sequence[Screen]) -> None:
        self._done.add(setting)
        others = [screen for menu in self._menus for screen in menu if text_of(screen) not in map(text_of, own)]
        for value in control.keys() - {"way", "item"} if own and control["way"] == "choose" else ():
            control[value] = sharpened(control[value], own, others) if len(control[value]) < 6 else control[value]
        known = self._draft["controls"].setdefault(setting, control)
        known |= {value: phrase for value, phrase in control.items() if value not in known}
        if setting == "volume" and self._draft.volume is None:
            self._draft.volume = level
