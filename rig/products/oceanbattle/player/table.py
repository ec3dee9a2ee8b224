"""One or two consoles on the bench: what the fixtures `duel` and `solo` give a test."""

from collections.abc import Callable, Sequence
from random import Random

from rig.core.errors import InputError
from rig.core.events import LinkCondition
from rig.engine.fleets import FleetPlan
from rig.harness.session import Session
from rig.products.oceanbattle.judge import OceanBattleOracle
from rig.products.oceanbattle.manual import QUICK, REVEAL_WITHIN
from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.player.hand import PATIENCE
from rig.products.oceanbattle.player.navigator import settings_for
from rig.products.oceanbattle.profile import Step
from rig.products.oceanbattle.reader.page import SHOTS
from rig.products.oceanbattle.setup import Setup

Fleets = Sequence[FleetPlan | None]

_POKE_EVERY = 2_000
_LONGEST_TURN = 40 * PATIENCE  # for as long as something keeps changing


class Table:
    def __init__(self, session: Session, random: Random | None = None) -> None:
        self.session, self.random = session, random or Random(session.seed)
        self.consoles = [Console(session, unit) for unit in range(session.units)]
        self.profile = self.consoles[0].profile
        self._volumes: dict[Console, int] = {}  # those that are yet to be set

    @property
    def host(self) -> Console:
        """Until one is the host, the first console."""
        displays = [console.display for console in self.consoles]
        hosts = [each for each in displays if each.host is each] or [
            each for each in displays if each.page.in_menus and each.asked
        ]
        host = (hosts or [each for each in displays if each.asked is not None] or displays)[0]
        return self.consoles[displays.index(host)]

    @property
    def guest(self) -> Console:
        if len(self.consoles) < 2:
            raise InputError("a solo game has no guest")
        return self.consoles[1 - self.host.unit]

    @property
    def players(self) -> list[Console]:
        """The host, and the guest if there is one."""
        host = self.host
        return [host, *(each for each in self.consoles if each.display is host.display.guest)]

    def wait(self, seconds: float = 0, ms: int = 0) -> None:
        duration = round(1000 * seconds) + ms
        self.session.note(f"wait {duration / 1000:g} s")
        self.session.wait(duration)
        self.session.settle()

    def link(self, condition: LinkCondition) -> None:
        self.session.note(f"link: {condition}")
        self.session.act(0, condition)

    def power_on(self) -> None:
        for console in self.consoles:
            console.power_on()
        if len(self.consoles) > 1:
            self.await_discovery()

    def await_discovery(self) -> None:
        self.session.wait(2 * self.profile.durations.discovery)

    def start(
        self, setup: Setup, fleets: Fleets | None = None, host: int = 0, volumes: Sequence[int | None] | None = None
    ) -> None:
        """From power-on to the first turn. `fleets` and `volumes` are the host's first; a fleet of None is auto."""
        self.power_on()
        self.set_up(setup, self.consoles[host], volumes)
        self.place(fleets)

    def set_up(
        self,
        setup: Setup,
        host: Console | None = None,
        volumes: Sequence[int | None] | None = None,
        before_each: Callable[[], object] = lambda: None,
    ) -> None:
        """From the title screen, or from just after the first push, to placing."""
        host = host or self.host
        route = self.route(setup.mode)
        wanted = settings_for(setup) | self.set_volumes(host, volumes or ())
        if host.display.asked is not None and Step() in route:
            route = route[route.index(Step()) + 1 :]
        elif route[:1] == (Step(("volume",)),):
            route = route[1:]
        host.navigator.follow(route, wanted, before_each)
        self.await_placing(host, setup)

    def route(self, mode: str) -> tuple[Step, ...]:
        routes = self.profile.routes
        return routes.get(mode) or routes.get("duel") or routes.get("solo", ())

    def set_volumes(self, host: Console, volumes: Sequence[int | None]) -> dict[str, str]:
        """Each is set at the first place where the console allows it. Gives the setting for the host's menus."""
        seats = [host, *(console for console in self.consoles if console is not host)]
        levels = {each: level for each, level in zip(seats, volumes, strict=False) if level is not None}
        if (control := self.profile.controls.get("volume")) is None:
            return {}
        if self.profile.way("set_volume") != "route":
            self._volumes = levels
        elif self.route("duel")[:1] == (Step(("volume",)),):
            for console, level in levels.items():
                console.set_volume(level)
        elif host in levels:
            known = [int(each) for each in control.values if each.isdigit()]
            level = min(known, key=lambda each: abs(each - levels[host])) if known and levels[host] else levels[host]
            return {"volume": str(level)}
        return {}

    def await_placing(self, host: Console, setup: Setup) -> None:
        seats = [host, *(each for each in self.consoles if each is not host and setup.mode == "duel")]
        for console in seats:
            if console is not host and "guest" in self.profile.routes and console.display.stage != "placing":
                console.navigator.follow(self.profile.routes["guest"], {})
            if not console.await_(lambda: console.display.stage == "placing"):  # noqa: B023 (it is called at once)
                console.navigator.lost("the choice of auto or manual")
        if (shown := host.display.setup) is None or (shown.board, shown.switches) != (setup.board, setup.switches):
            host.navigator.lost(f"how to set up {setup.configuration.title}")
        for console in seats if self.profile.way("set_volume") == "placing" else ():
            if console in self._volumes:
                console.set_volume(self._volumes.pop(console))

    def place(self, fleets: Fleets | None = None) -> None:
        for console, fleet in zip(self.players, [*(fleets or ()), None, None], strict=False):
            console.place_fleet(fleet)
            console.get_ready()
        self.await_battle()

    def await_battle(self) -> None:
        host = self.host
        if not host.await_(lambda: host.display.stage == "battle", 3 * PATIENCE):
            self._fail_unless_lost(host)
        for console in [*self._volumes]:
            if console in self.players:
                console.set_volume(self._volumes.pop(console))

    def _fail_unless_lost(self, host: Console) -> None:
        if isinstance(oracle := self.session.oracle, OceanBattleOracle):
            oracle.expect_battle(host.display)
        host.navigator.lost(f'"{self.profile.texts[SHOTS]}"')

    def await_turn(self) -> Console | None:
        """Wait until a person may fire, and give that console. At the end of the game, or outside one, None."""
        session, displays = self.session, [console.display for console in self.consoles]
        start = session.now
        while True:
            if session.wait_until(self._needs_a_person, PATIENCE if self.profile.menus else QUICK):
                session.settle()
                if self._needs_a_person():
                    return self._on_turn()
            moving = session.now - PATIENCE < max(start, *(each.stamp.time for each in displays))
            playing = [each.sounds[-1] for each in displays if each.sounding]
            if not any(each.installed for each in playing):
                if not (moving or playing) or session.now > start + _LONGEST_TURN:
                    return None
            else:
                start = session.now

    def _on_turn(self) -> Console | None:
        shooting = None
        for console in self.consoles:
            if console.display.page.view == SHOTS and console.display.stage == "battle":
                if shooting:
                    return None
                shooting = console
        return None if shooting is None or shooting.in_shot else shooting

    def _needs_a_person(self) -> bool:
        for console in self.consoles:
            if console.display.stage == "battle":
                return self._on_turn() is not None
        return True

    def watch_the_reveal(self) -> None:
        """For as long as the judge has more to see of it, doing whatever makes this console show the other fleet."""
        oracle, way = self.session.oracle, self.profile.way("reveal")
        end = self.session.now + REVEAL_WITHIN + PATIENCE
        while isinstance(oracle, OceanBattleOracle) and self.session.now < end:
            if self.session.wait_until(lambda: not oracle.revealing, _POKE_EVERY):
                break
            for console in self.players:
                self.poke(console, way)
        self.session.settle()

    def poke(self, console: Console, way: str) -> None:
        if way == "press":
            console.press("A1")
        elif way == "turn":
            console.turn(self.random.choice((1, -1)))
        elif (way == "push" and console.display.page.item is None) or (
            way == "item" and console.navigator.point_at(self.profile.items["reveal"], patient=False)
        ):
            console.push()

    def play_again(self, setup: Setup) -> None:
        host = self.host
        self.choose_at_the_end(host, "new_game")
        host.navigator.follow(self.profile.routes.get("new_game", ()), {"board": str(setup.board)})
        self.await_placing(host, setup)

    def start_over(self) -> None:
        seats = self.players
        self.choose_at_the_end(seats[0], "title")
        for console in seats:
            if not console.await_(lambda: console.display.page.title):  # noqa: B023 (it is called at once)
                console.navigator.lost("the title screen")
        if len(self.consoles) > 1:
            self.await_discovery()

    def choose_at_the_end(self, host: Console, item: str) -> None:
        display = host.display

        def offered() -> bool:
            return display.page.offers("new_game") or display.page.offers("title")

        if "end" in self.profile.routes and not offered():
            host.insist(lambda: host.navigator.follow(self.profile.routes["end"], {}), offered)
        elif not self.profile.menus or display.stage == "end":
            host.await_(offered, REVEAL_WITHIN)
        host.choose(item)
