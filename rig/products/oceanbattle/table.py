"""One or two consoles on the bench: what the fixtures `duel` and `solo` give a test."""

from collections.abc import Sequence
from random import Random

from rig.core.errors import InputError
from rig.core.events import LinkCondition
from rig.engine.fleets import FleetPlan
from rig.harness.session import Session
from rig.products.oceanbattle.console import LONGEST_TURN, Console
from rig.products.oceanbattle.model.fighting import Fighting
from rig.products.oceanbattle.profile import Profile
from rig.products.oceanbattle.setup import Setup, changed_switches

Fleets = Sequence[FleetPlan | None]


class Table:
    def __init__(self, session: Session, random: Random | None = None) -> None:
        self.session, self.random = session, random or Random(session.seed)
        self.profile: Profile = session.product.profile  # type: ignore[attr-defined]
        self.consoles = [Console(session, unit, self.profile) for unit in range(session.units)]

    @property
    def host(self) -> Console:
        """Until one is the host, the first console."""
        hosts = (console for console in self.consoles if console.stage.seat.role in ("host", "alone"))
        return next(hosts, self.consoles[0])

    @property
    def guest(self) -> Console:
        if len(self.consoles) < 2:
            raise InputError("a solo game has no guest")
        return self.consoles[1 - self.host.unit]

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
        seats = [self.consoles[host], *(console for console in self.consoles if console.unit != host)]
        for console, volume in zip(seats, volumes or (), strict=False):
            if volume is not None:
                console.set_volume(volume)
        seats[0].push()
        self.set_up(setup)
        self.place(fleets)

    def set_up(self, setup: Setup) -> None:
        """From the host's first menu to placing."""
        host = self.host
        host.choose(setup.mode)
        host.choose(setup.board)
        for switch in changed_switches(setup.switches):
            host.choose(switch)
        host.choose("start")

    def place(self, fleets: Fleets | None = None) -> None:
        seats = self.players
        for console, fleet in zip(seats, [*(fleets or ()), None, None], strict=False):
            console.place_fleet(fleet)
            console.push()

    @property
    def players(self) -> list[Console]:
        """The host, and the guest if there is one."""
        return [self.host, *(console for console in self.consoles if console.stage.seat.role == "guest")]

    def await_turn(self) -> Console | None:
        """Wait until a person may fire, and give that console. At the end of the game, or outside one, None."""
        self.session.wait_until(self._needs_a_person, LONGEST_TURN)
        self.session.settle()
        return next((console for console in self.consoles if _takes_calls(console)), None)

    def _needs_a_person(self) -> bool:
        """Or nothing is under way that would come to that by itself."""
        waiting = True
        for console in self.consoles:
            if isinstance(stage := console.stage, Fighting):
                if stage.takes_calls:
                    return True
                waiting = waiting and stage.timer is None
        return waiting and self.session.oracle.settled


def _takes_calls(console: Console) -> bool:
    return isinstance(stage := console.stage, Fighting) and stage.takes_calls
