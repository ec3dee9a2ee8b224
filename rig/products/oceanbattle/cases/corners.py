"""What a game between two ordinary players never comes to."""

from dataclasses import replace

from rig.core.errors import UnsupportedError
from rig.core.events import Press
from rig.engine.fleets import Fleet, fleets_on
from rig.harness.stand import Stand
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.cases.configuration import fight_to_the_end
from rig.products.oceanbattle.face import DIAL
from rig.products.oceanbattle.player.navigator import settings_for
from rig.products.oceanbattle.player.shooter import Shooter
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.profile import Step
from rig.products.oceanbattle.setup import DEFAULT_SWITCHES, Setup

_CROSSINGS = 12
_SHUFFLES = 16
_UNPREDICTABLE = clauses.ruling(clauses.AUTO, "auto layouts lie in both directions, and differ at each power-on")


def try_forbidden(setup: Setup, stand: Stand) -> None:
    """Ask for Salvo with Fire Again in both orders, and then play to see which rules are really in force."""
    table = Table(stand.session(1), stand.random)
    table.power_on()
    host, allowed = table.host, replace(setup, switches=setup.switches - {"fire_again"})
    wanted = settings_for(allowed) | table.set_volumes(host, [0])
    for step in table.route("solo"):
        if {"salvo", "fire_again"} <= {*step.settings}:
            host.navigator.follow([step], wanted | {"salvo": "off", "fire_again": "on"})
            if host.navigator.try_for("salvo", "on"):
                host.navigator.try_for("fire_again", "off")
                host.navigator.try_for("fire_again", "on")
            if host.display.settings.get("salvo") != "on":  # It may as well be Salvo that gives way.
                host.navigator.follow([step], wanted)
                host.navigator.try_for("fire_again", "on")
        elif "fire_again" in step.settings and host.display.settings.get("salvo") == "on":
            host.navigator.try_for("fire_again", "on", asked=True)
        elif step != Step(("volume",)) or "volume" in wanted:
            host.navigator.follow([step], wanted)
    table.await_placing(host, allowed)
    table.place()
    fight_to_the_end(table, Shooter(table, 0, (1, 1)))
    stand.passed(clauses.GREYED.id)


def cross_presses(setup: Setup, stand: Stand) -> None:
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
        if table.host.display.page.in_menus:
            table.set_up(setup)


def let_the_guest_meddle(setup: Setup, stand: Stand) -> None:
    """Before each of the host's choices the guest works its dial, which may call the game off but chooses nothing."""
    for steps in range(1, len(Table(stand.session(2)).route("duel"))):
        table = Table(stand.session(2), stand.random)
        table.power_on()
        host, guest = table.consoles
        host.navigator.follow(
            [step for step in table.route("duel")[:steps] if step != Step(("volume",))], settings_for(setup)
        )
        if guest.display.stage != "setup" or "guest" in table.profile.routes:
            continue
        before = host.display.page
        guest.turn(1)
        guest.push()
        table.wait(ms=table.profile.durations.transition)
        after = host.display.page
        changed = any(
            after.values.get(name, value) != value for name, value in before.values.items() if name != "volume"
        )
        if changed or "placing" in (host.display.stage, guest.display.stage):
            stand.fail(clauses.HOST_CHOOSES, f"{before} on the host, as before the guest's push", str(after), unit=0)
        stand.passed(clauses.HOST_CHOOSES.id)


def swap_clips(setup: Setup, stand: Stand) -> None:
    """The manual's example, a launch of 10 s and an explosion of 5 s, and then clips shorter than the console's own."""
    table = Table(stand.session(1), stand.random)
    if not (beats := table.profile.beats):
        raise UnsupportedError("the profile names no clip of a shot")
    table.start(setup, volumes=[max(table.profile.volume, 1)])
    shooter = Shooter(table, 0, (1, 1))
    for lengths in ((10_000, 700, 5_000, 6_000), (350, 250, 600, 800)):
        for beat, length in zip(("launch", "miss", "hit", "sunk"), lengths, strict=True):
            if beat in beats:
                table.host.install(beats[beat], length)
        shooter.fight(most_calls=5 if lengths[0] > 1000 else None)
        table.await_turn()


def swap_clips_muted(setup: Setup, stand: Stand) -> None:
    """With the volume off the beats stay as they are, whatever the clips."""
    table = Table(stand.session(1), stand.random)
    table.start(setup, volumes=[0])
    for length in (0, 4_000, 200):
        for clip in table.profile.clips if length else ():
            table.host.install(clip, length)
        Shooter(table, 0, (1, 1)).fight(most_calls=2)
        table.await_turn()


def fire_at_every_cell(setup: Setup, stand: Stand) -> None:
    """Both players leave the ships until last, so every key is fired at."""
    table = Table(stand.session(2), stand.random)
    table.start(setup, volumes=[0, 0])
    fight_to_the_end(table, Shooter(table, 0, (0, 0)))


def run_out_of_cells(setup: Setup, stand: Stand) -> None:
    """Each loses a boat at once, which leaves the host two ships for its last volley, and only A1 to fire at."""
    table, fleet = Table(stand.session(2), stand.random), ("A1-A3", "C1-C2", "E1-F1")
    table.start(setup, [fleet, fleet], volumes=[0, 0])
    first, last = ["E1", "F1"], ["C1", "A3", "A2", "C2", "A1"]
    order = [*first, *(cell for cell in map(str, setup.rules.cells) if cell not in first + last), *last]
    calls = [iter(order), iter(order)]
    while (console := table.await_turn()) and (cell := next(calls[console.unit], None)):
        console.fire(cell)


def shuffle_often(setup: Setup, stand: Stand) -> None:
    """Each layout must be legal and new, with and without touching. An enemy must not be able to guess it."""
    rounds: list[list[Fleet]] = []
    for switches in (DEFAULT_SWITCHES, DEFAULT_SWITCHES, DEFAULT_SWITCHES - {"ships_can_touch"}):
        table, setup = Table(stand.session(1), stand.random), replace(setup, switches=switches)
        table.power_on()
        table.set_up(setup)
        table.host.choose("auto")
        rounds.append([])
        for _ in range(_SHUFFLES):
            table.host.choose("shuffle")
            display = table.host.display
            rounds[-1] += fleets_on(setup.rules, display.board.cells(display.white))[:1]
    if not stand.product.has_own_conventions:
        return
    if rounds[0] == rounds[1]:
        stand.differ(_UNPREDICTABLE, "other layouts after another power-on", f"the same {_SHUFFLES} layouts", unit=0)
    if len({min(ship.cells).row == max(ship.cells).row for fleet in rounds[-1] for ship in fleet}) == 1:
        stand.differ(
            _UNPREDICTABLE, "ships along rows and along columns", f"one direction in {_SHUFFLES} layouts", unit=0
        )
