"""What one screenful of text says. Each fact is worked out once, when it is first asked for."""

import re
from functools import cached_property, lru_cache

from rig.engine.rules import SWITCHES
from rig.files.words import printable
from rig.judging.phrases import Phrase
from rig.products.oceanbattle.manual import RULE_WORDS
from rig.products.oceanbattle.profile import Profile
from rig.products.oceanbattle.profile.values import Phrases

SHOTS, FLEET = "your_shots", "your_fleet"


class Page:
    def __init__(self, profile: Profile, shown: tuple[str, ...]) -> None:
        self._profile = profile
        self.lines = tuple(filter(None, (" ".join(line.split()) for line in shown)))
        self.text, self._flat = "\n".join(self.lines), " ".join(self.lines)
        self._folded = self._flat.casefold()
        self._has: dict[str, bool] = {}
        self.title = self.has(profile.signs.get("title", ()))
        places = {name: place for name in (SHOTS, FLEET) if (place := self._flat.find(profile.texts[name])) >= 0}
        self.view = min(places, key=places.__getitem__, default=None)

    def __str__(self) -> str:
        return f'"{printable(" / ".join(self.lines))}"' if self.lines else "a blank screen"

    def has(self, phrases: Phrases) -> bool:
        for phrase in phrases:
            if (found := self._has.get(phrase.text)) is None:
                found = self._has[phrase.text] = phrase.search(self.text) is not None
            if found:
                return True
        return False

    def says(self, text: str) -> bool:
        """One of the manual's own texts, which may run over two lines."""
        return self._profile.texts[text].casefold() in self._folded

    def offers(self, item: str) -> bool:
        """Whether the item is in sight, wherever the dial points."""
        return self.has(_bare(self._profile, item))

    @cached_property
    def item(self) -> str | None:
        """The item that the dial points at, of those that come after the set-up."""
        items, ships = self._profile.items, self._profile.manual.ships
        return next((name for name in items if name != "ship" and name not in ships and self.has(items[name])), None)

    @cached_property
    def cursor(self) -> int | None:
        """Where in the text the dial points, if it is at anything known."""
        profile = self._profile
        phrases = [each for item in profile.items.values() for each in item]
        phrases += filter(None, (step.item for route in profile.routes.values() for step in route))
        for control in profile.controls.values():
            chosen = (each for value in control.values.values() for each in value if control.way == "choose")
            phrases += [control.item] if control.item else chosen
        return next((found.start() for phrase in phrases if (found := phrase.search(self.text))), None)

    @cached_property
    def asks_method(self) -> bool:
        return self.item in ("auto", "manual") or (self.offers("auto") and self.offers("manual"))

    @cached_property
    def ended(self) -> bool:
        return self.has(self._profile.signs.get("end", ())) or self.item in ("new_game", "title")

    @cached_property
    def values(self) -> dict[str, str]:
        """The value that shows, or that the dial points at, of each setting. A volume is "0" if it is off."""
        found = {}
        for setting, control in self._profile.controls.items():
            for value, phrases in control.values.items():
                if match := next(filter(None, (phrase.search(self.text) for phrase in phrases)), None):
                    number = match[1] if value == "level" and match.groups() else value
                    found[setting] = "0" if (setting, value) == ("volume", "off") else number.lstrip("0") or "0"
                    break
        return found

    @cached_property
    def in_menus(self) -> bool:
        """Whether it has anything that only the host is offered."""
        profile = self._profile
        items = [control.item for name, control in profile.controls.items() if name != "volume"]
        items += [step.item for mode in ("duel", "solo") for step in profile.routes.get(mode, ())]
        return bool(self.values.keys() - {"volume"}) or self.has(tuple(filter(None, items)))

    @cached_property
    def at_volume(self) -> bool:
        """Whether a push here is about the volume, and so claims nothing."""
        control = self._profile.controls.get("volume")
        return bool(control and control.item and control.item.search(self.text))

    @cached_property
    def rules_listed(self) -> frozenset[str]:
        signs = self._profile.signs
        return frozenset(
            rule for rule in SWITCHES if self.has(signs.get(rule, ())) or re.search(RULE_WORDS[rule], self._flat, re.I)
        )

    @cached_property
    def ship(self) -> str | None:
        """The ship that is picked for placing."""
        profile = self._profile
        for ship in profile.manual.ships:
            if self.has(profile.items.get(ship, ())):
                return ship
        named = [ship for ship in profile.manual.ships if _name(profile, ship).search(self.text)]
        for phrase in profile.items.get("ship", ()):
            for ship in named:
                for spelling in _name(profile, ship).findall(self.text):
                    if Phrase(phrase.text.replace("{ship}", spelling)).search(self.text):
                        return ship
        return named[0] if len(named) == 1 and self.item is None else None

    def sinkings(self, text: str) -> tuple[str, ...]:
        """The ships that `you_sank` or `they_sank` names."""
        return self._sinkings.get(text, ())

    @cached_property
    def tells_of_a_sinking(self) -> bool:
        return any(part.strip() and part.strip().casefold() in self._folded for part in self._sank_parts)

    @property
    def _sank_parts(self) -> list[str]:
        return [max(self._profile.texts["you_sank"].split("{ship}"), key=len)]

    @cached_property
    def _sinkings(self) -> dict[str, tuple[str, ...]]:
        texts, ships = self._profile.texts, self._profile.manual.ships
        return {
            text: tuple(ship for ship in ships if _sinking(self._profile, text, ship).search(self._flat))
            for text in ("you_sank", "they_sank")
            if text in texts
        }

    def names(self, ship: str) -> bool:
        return bool(_name(self._profile, ship).search(self._flat))


@lru_cache(maxsize=8192)
def page_of(profile: Profile, shown: tuple[str, ...]) -> Page:
    return Page(profile, shown)


@lru_cache(maxsize=256)
def _bare(profile: Profile, item: str) -> Phrases:
    return tuple(phrase.bare for phrase in profile.items.get(item, ()))


def _letters(name: str) -> str:
    """So that ANTI-SUB CRUISER is the AntiSub Cruiser."""
    return "[- ]?".join(map(re.escape, re.sub(r"[- ]", "", name)))


@lru_cache(maxsize=256)
def _name(profile: Profile, ship: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){_letters(profile.manual.name(ship))}(?!\w)", re.I)


@lru_cache(maxsize=256)
def _sinking(profile: Profile, text: str, ship: str) -> re.Pattern[str]:
    before, _, after = (re.escape(part.strip()) for part in profile.texts[text].partition("{ship}"))
    return re.compile(rf"{before}\W*{_letters(profile.manual.name(ship))}(?!\w)\W*?{after}", re.I)
