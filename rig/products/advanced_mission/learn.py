"""`rig learn`: plays a console by the manual's words alone, and writes down how it is heard and which ways it goes.

The judge listens throughout, with nothing pinned, so a breach of the manual is a finding and never a convention.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise

from rig.core.bench import Bench
from rig.core.errors import UnsupportedError
from rig.core.events import Event, Observation, Press, Sound, Stimulus
from rig.core.findings import Finding, UnitFailure
from rig.harness.product import Lesson, Product
from rig.harness.stand import Stand
from rig.products.advanced_mission.cases import DRILLS, Drill, keys
from rig.products.advanced_mission.cases.layout import at, packed, start_packed
from rig.products.advanced_mission.cases.skill import stand_idle
from rig.products.advanced_mission.conventions import CONVENTIONS
from rig.products.advanced_mission.face import KEYS
from rig.products.advanced_mission.judge import MissionOracle
from rig.products.advanced_mission.manual import MISSIONS
from rig.products.advanced_mission.orders import TORPEDO, WEAPONS
from rig.products.advanced_mission.player.clumsy import Player
from rig.products.advanced_mission.player.table import LostWayError, Table
from rig.products.advanced_mission.profile import PATIENCE
from rig.products.advanced_mission.profile_file import FORMAT, RANGES, read_profile
from rig.products.advanced_mission.setup import Setup
from rig.products.advanced_mission.speech import EFFECTS, Fact

_HOLDS = (100, 400)  # ms to hold a key, tried in turn
_LONG_HOLD = 1500
_SURE_AT_ONCE = ("with_new_batteries", "skill_asked")  # one sighting settles these
# No maker means these, so they are reported and not pinned.
_SUSPECT = (("other_keypad", "works"), ("skill_asked", "never"))
_NOT_TRIED = ("roll-call", "interrupting", "clips", "aftermath", "leftovers", "reach", "sinkings")


def learn(make: Callable[[str], Product], bench: Bench, progress: Callable[[str], None]) -> Lesson:
    """`make` gives the product with a profile of this text."""
    return _Learner(make, bench, progress).lesson()


class _Learner:
    def __init__(self, make: Callable[[str], Product], bench: Bench, progress: Callable[[str], None]) -> None:
        self._make, self._bench, self._progress = make, bench, progress
        self._virtual = "virtual" in bench.info.capabilities
        self._times = {"press": _HOLDS[0], "release": 100, "response": 2000, "pause": 6000 if self._virtual else 2500}
        self._on_release = False
        self._clips: dict[str, int] = {}
        self._explosions: list[str] = []
        self._pins: dict[str, str] = {}
        self._ways: Counter[tuple[str, str]] = Counter()
        self._timelines: list[Sequence[Event]] = []
        self._with_hits: dict[str, list[set[str]]] = defaultdict(list)  # the effects heard, by the kind of order
        self._with_misses: dict[str, set[str]] = defaultdict(set)
        self._finding: Finding | None = None
        self._missing: list[str] = []

    def lesson(self) -> Lesson:
        if self._find_pace():
            self._find_sounds()
            self._find_conventions()
            self._fit_pace()
        found = [
            f"an answer comes within {self._times['response']} ms, with gaps of up to {self._times['pause']} ms",
            *([f"explosions: {', '.join(self._explosions)}"] if self._explosions else []),
            *(f"{name}: {way}" for name, way in self._pins.items()),
        ]
        return Lesson(self._text(), found if self._clips else [], list(dict.fromkeys(self._missing)), self._finding)

    def _play(self, doing: str, drill: Drill, pins: Mapping[str, str] | None = None) -> bool:
        """Whether it went well. With `pins` it is only a trial of them, which proves nothing against the unit."""
        self._progress(doing)
        text = self._text(pins)
        stand = Stand(self._make(text), self._bench, 0, doing)
        session, trial = stand.session(), pins is not None
        try:
            drill(Table(session, read_profile(text, ""), stand.random))
            stand.finish()
        except UnitFailure as failure:
            self._finding = self._finding or (None if trial else failure.finding)
            return False
        except (LostWayError, UnsupportedError) as error:
            if not (self._clips or self._with_hits or trial):
                raise
            self._missing += [] if trial else [str(error)]
            return False
        finally:
            assert isinstance(session.oracle, MissionOracle)
            if not trial:
                self._ways += session.oracle.ways
                self._timelines.append(session.events)
        return True

    def _find_pace(self) -> bool:
        for hold in _HOLDS:
            self._times["press"], self._finding = hold, None
            if self._play("switching on", self._hold_a_key):
                return True
        self._times["press"] = _HOLDS[0]
        self._missing.append("anything past the first prompts")
        return any(isinstance(event, Observation) and event.value for event in self._timelines[-1])

    def _hold_a_key(self, table: Table) -> None:
        table.switch_on()
        table.one.press("2")
        table.take_breath()
        session, pressed = table.session, table.session.now
        session.act(0, Press(KEYS[0]["1"], _LONG_HOLD))
        session.wait(_LONG_HOLD)
        table.listen()
        heard = (each for each in session.events if isinstance(each, Observation) and each.time >= pressed)
        answer = next(each for each in heard if isinstance(each.value, Sound) and each.value.text)
        self._on_release = answer.time >= pressed + _LONG_HOLD

    def _find_sounds(self) -> None:
        self._play("the sounds of hits and misses", self._trade_shots)
        self._play("the computer's shots", self._face_the_computer)
        self._play("the sounds of the weapons", self._fire_weapons)
        for events in self._timelines:
            heard = [event for event in events if isinstance(event, Observation) and event.channel == "sound"]
            for start, end in pairwise(heard):
                if isinstance(sound := start.value, Sound) and not sound.text:
                    self._clips[sound.clip] = max(self._clips.get(sound.clip, 1), end.time - start.time)
        for kind, hits in self._with_hits.items():
            for clips in hits:
                if clips.isdisjoint(self._explosions):
                    self._explosions += sorted(clips - self._with_misses[kind] - self._with_misses["shot"])
            if not self._explosions:  # a plain hit must have one, and the other orders may have the same
                self._missing.append("a sound that comes with a hit and not with a miss")
                return

    def _trade_shots(self, table: Table) -> None:
        start_packed(table, Setup())
        for cell in sorted(table.heard.enemy.cells, reverse=True)[: None if self._virtual else 2]:
            table.one.fire(cell)
            self._note_shots(table.heard.facts)
            if not table.winner:
                table.two.miss()
                self._note_shots(table.heard.facts)

    def _face_the_computer(self, table: Table) -> None:
        table.switch_on()
        table.start(Setup("classic", 3), [packed(table.grid)])
        for _ in range(len(table.grid.cells) if self._virtual else 3):
            if not table.winner:
                table.one.miss()
                self._note_shots(table.heard.facts)

    def _note_shots(self, facts: Iterable[Fact]) -> None:
        clips: set[str] = set()
        for fact in facts:
            if fact[0] in EFFECTS:
                clips.add(fact[1])
            elif fact[0] in ("hit", "miss", "computer_hit", "computer_miss", "orders", "sunk"):
                if fact[0].endswith(("hit", "miss")):
                    self._note("shot", clips, hit=fact[0].endswith("hit"))
                clips = set()

    def _fire_weapons(self, table: Table) -> None:
        def note(kind: str, *, hit: bool) -> None:
            self._note(kind, {fact[1] for fact in table.heard.facts if fact[0] in EFFECTS}, hit=hit)

        cell, (one, two) = partial(at, table.grid), table.keypads
        for targets in (("D4", "B12"), ("G4", "B12"))[: 2 if self._virtual else 1]:  # the second sinks ships
            start_packed(table)
            for weapon in reversed(WEAPONS.values()):
                for keypad, target in zip((one, two), ("A7", "A1") if weapon is TORPEDO else targets, strict=True):
                    table.hand_to(keypad).launch(weapon, cell(target))
                    note(weapon.name, hit=keypad is one)
        table.hand_to(one).fly(1, cell("E4"))
        for target in ("B2", "E4"):
            table.hand_to(two).gun(cell(target))
            note("gun", hit=target == "E4")
        table.one.press("power")

    def _note(self, kind: str, clips: set[str], *, hit: bool) -> None:
        if hit:
            self._with_hits[kind].append(clips)
        else:
            self._with_misses[kind] |= clips

    def _find_conventions(self) -> None:
        """A convention is pinned if every game and drill of the matrix that shows it agrees."""
        if self._virtual:
            for name, (title, drill, _) in DRILLS.items():
                if name not in _NOT_TRIED:
                    self._play(title, drill)
            for number, mission in enumerate(MISSIONS * 3):
                setup = Setup(mission, number // len(MISSIONS) * 3 // 2, ("custom", "auto")[number % 3 > 0])
                self._play(setup.configuration.title, partial(_play_game, setup))
            self._play("a game that the computer wins", _lose)
            trial = {"keys_while_talking": "dropped"}
            self._ways["keys_while_talking", "dropped"] += self._play("keys in mid-word", keys.interrupting, trial)
        for name, convention in CONVENTIONS.items():
            ways = [way for way in convention.ways if self._ways[name, way]]
            if len(ways) == 1 and (name, ways[0]) not in _SUSPECT and (self._virtual or name in _SURE_AT_ONCE):
                self._pins[name] = ways[0]
            elif ways and self._virtual:
                self._missing.append(f"a sound rule for {convention.matter}: it saw {' and '.join(ways)}")
        if not self._virtual:
            self._missing.append("the other conventions, which take hours in real time; learn from an emulated build")

    def _fit_pace(self) -> None:
        """Half as much again as the longest that was seen."""
        longest = {"response": 0, "pause": 0}
        for events in self._timelines:
            for before, event in pairwise(events):
                quiet = isinstance(before, Stimulus) or before.value is None
                if quiet and isinstance(event, Observation) and event.value and event.time - before.time <= PATIENCE:
                    held = getattr(before.action, "duration", 0) if isinstance(before, Stimulus) else 0
                    name = "response" if isinstance(before, Stimulus) else "pause"
                    longest[name] = max(longest[name], event.time - before.time - held * self._on_release)
        for name, time in longest.items():
            self._times[name] = min(time * 3 // 2 // 50 * 50 + 150, RANGES[name][1])

    def _text(self, pins: Mapping[str, str] | None = None) -> str:
        times = self._times
        lines = [
            "# Written by `rig learn`. The manual's checks apply whatever this file says.",
            f"format: {FORMAT}",
            "product: advanced-mission",
            "",
            "# How to drive it.",
            f"keys_act: {'up' if self._on_release else 'down'}",
            "durations:",
            f"  press: {times['press']} ms  # how long the rig holds a key",
            f"  release: {times['release']} ms  # how long it leaves it up",
            f"  response: {times['response']} ms  # how long it waits for an answer that need not come",
            f"  pause: {times['pause']} ms  # the silence after which an announcement is over",
        ]
        if self._clips:
            lines += ["", "# How to hear it: its effects, and which of them tell of a hit.", "clips:"]
            lines += [f"  {json.dumps(clip)}: {length} ms" for clip, length in sorted(self._clips.items())]
        if self._explosions:
            lines += ["effects:", f"  explosion: {json.dumps(self._explosions)}"]
        if pins := pins or self._pins:
            lines += [
                "",
                "# What it does where the manual is silent. Delete a line to leave that open.",
                "conventions:",
            ]
            lines += [f"  {name}: {way}  # {CONVENTIONS[name].matter}" for name, way in pins.items()]
        return "\n".join([*lines, ""])


def _play_game(setup: Setup, table: Table) -> None:
    Player(table).play(setup)


def _lose(table: Table) -> None:
    table.start(Setup("salvo", 3))
    stand_idle(table)
