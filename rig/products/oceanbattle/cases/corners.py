"""What a game between two ordinary players never comes to."""

from rig.core.events import Press
from rig.engine.fleets import Fleet
from rig.harness.stand import Stand
from rig.products.oceanbattle.cases.gunner import Gunner
from rig.products.oceanbattle.face import DIAL
from rig.products.oceanbattle.model.placing import Layout
from rig.products.oceanbattle.setup import DEFAULT_SWITCHES, EXCLUSIVE, Setup, changed_switches
from rig.products.oceanbattle.table import Table

_CROSSINGS = 12
_SHUFFLES = 16


def try_forbidden(switches: frozenset[str], stand: Stand) -> None:
    """Ask for Salvo with Fire Again in both orders, and then play to see which rules are really in force."""
    table = Table(stand.session(1), stand.random)
    table.power_on()
    host = table.host
    host.set_volume(0)
    host.push()
    others = [switch for switch in changed_switches(switches) if switch not in EXCLUSIVE]
    for choice in ("solo", "6", *others, "fire_again", "salvo", "fire_again", "start"):
        host.choose(choice)
    table.place()
    Gunner(table, 0, (1, 1)).fight()


def cross_presses(stand: Stand) -> None:
    """Push both dials within the time that a frame takes, over and over."""
    for attempt in range(_CROSSINGS):
        table = Table(stand.session(2), stand.random)
        table.power_on()
        session, push = table.session, Press(DIAL, table.profile.durations.press)
        for unit in (attempt % 2, 1 - attempt % 2):
            session.note("push dial", unit)
            session.act(unit, push)
            session.wait(attempt // 4)
        table.wait(ms=200)
        table.set_up(Setup())


def swap_clips(stand: Stand) -> None:
    """The manual's example, a launch of 10 s and an explosion of 5 s, and then clips shorter than the console's own."""
    table = Table(stand.session(1), stand.random)
    table.start(Setup(6, "solo"), volumes=[max(table.profile.volume, 1)])
    beats, gunner = table.profile.beats, Gunner(table, 0, (1, 1))
    for lengths in ((10_000, 700, 5_000, 6_000), (350, 250, 600, 800)):
        for beat, length in zip(("launch", "miss", "hit", "sunk"), lengths, strict=True):
            table.host.install(beats[beat], length)
        gunner.fight(most_calls=3 if lengths[0] > 1000 else None)
        table.await_turn()


def fire_at_every_cell(board: int, stand: Stand) -> None:
    """Both players leave the ships until last, so every key is fired at."""
    table = Table(stand.session(2), stand.random)
    table.start(Setup(board, "duel", DEFAULT_SWITCHES | {"salvo"}), volumes=[0, 0])
    Gunner(table, 0, (0, 0)).fight()


def run_out_of_cells(stand: Stand) -> None:
    """Each loses a boat at once, which leaves the host two ships for its last volley, and only A1 to fire at."""
    table = Table(stand.session(2), stand.random)
    setup, fleet = Setup(6, "duel", DEFAULT_SWITCHES | {"salvo"}), ("A1-A3", "C1-C2", "E1-F1")
    table.start(setup, [fleet, fleet], volumes=[0, 0])
    first, last = ["E1", "F1"], ["C1", "A3", "A2", "C2", "A1"]
    order = [*first, *(cell for cell in map(str, setup.rules.cells) if cell not in first + last), *last]
    calls = [iter(order), iter(order)]
    while console := table.await_turn():
        console.fire(next(calls[console.unit]))


def shuffle_often(board: int, stand: Stand) -> None:
    """Each layout must be legal and new, with and without touching. An enemy must not be able to guess it."""
    rounds: list[list[Fleet]] = []
    for switches in (DEFAULT_SWITCHES, DEFAULT_SWITCHES, DEFAULT_SWITCHES - {"ships_can_touch"}):
        table = Table(stand.session(1), stand.random)
        table.power_on()
        table.host.push()
        table.set_up(Setup(board, "solo", switches))
        table.host.choose("auto")
        table.host.point_at("shuffle")
        rounds.append([])
        for _ in range(_SHUFFLES):
            table.host.push()
            assert isinstance(table.host.stage, Layout)
            rounds[-1].append(table.host.stage.yard.ours[0])
    if rounds[0] == rounds[1]:
        stand.fail("PLACE-2", "other layouts after another power-on", f"the same {_SHUFFLES} layouts", unit=0)
    if len({min(ship.cells).row == max(ship.cells).row for fleet in rounds[-1] for ship in fleet}) == 1:
        stand.fail("PLACE-2", "ships along rows and along columns", f"one direction in {_SHUFFLES} layouts", unit=0)
