"""Long and short times: idle spells, held keys, clips, and a clock that has run for long."""

from collections.abc import Callable
from contextlib import suppress

from rig.core.errors import UnsupportedError
from rig.core.events import Press, Release
from rig.harness.session import SHORTEST_CLIP
from rig.products.oceanbattle.face import DIAL
from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.player.shooter import Shooter
from rig.products.oceanbattle.reader.lights import ARMED
from rig.products.oceanbattle.setup import Setup
from rig.products.oceanbattle.soak.journey import Journey, Stop
from rig.soak import Soak, log_uniform, wrap_times
from rig.soak.draws import MINUTE, SECOND

PAST_AN_HOUR = 72 * MINUTE  # and past 32 bits of microseconds
_MOST_IDLE_EVENTS = 1_500  # An animation makes an idle hour too dear to watch.
_OTHER_SPELLS, _MOST_BEATS = 4, 8
_MOST_ALONE = 11 * MINUTE  # A console that looks for a peer keeps the bench busy.


class _Asleep(Exception):  # noqa: N818 (no error)
    """The manual does not forbid a console to doze off, or to give up a game that nobody plays."""


def spells(soak: Soak, least: int, most: int) -> list[int]:
    """The longest, one just past each overflow that may be on the way, and some of any size."""
    random = soak.random
    past_wraps = [time + random.choice((0, 1, 20, 300)) for time in wrap_times(least, most)]
    return [most, *past_wraps, *(log_uniform(random, least, most) for _ in range(_OTHER_SPELLS))]


def idle(journey: Journey, duration: int) -> None:
    session, consoles = journey.session, journey.table.consoles
    stages, end, most = [each.display.stage for each in consoles], session.now + duration, len(session.events)
    session.note(f"wait {duration / 1000:g} s")
    while session.now < end and len(session.events) < most + _MOST_IDLE_EVENTS:
        session.wait(min(end - session.now, MINUTE))
    session.settle()
    dozing = any(
        not each.screen or each.display.stage not in (stage, "end")
        for each, stage in zip(consoles, stages, strict=True)
    )
    if dozing and not journey.pinned and duration > MINUTE:
        raise _Asleep


def idle_everywhere(setup: Setup, most: int, tours: int, soak: Soak) -> None:
    """The first two tours wait for the longest time at every stop."""
    others = spells(soak, 1, most // 3 if setup.units > 1 else most)[1:]
    for tour in range(tours):
        journey = Journey(soak, setup.units)

        def pause(stop: Stop, _: Console, journey: Journey = journey, longest: bool = tour < 2) -> None:
            duration = most if longest else soak.random.choice(others)
            idle(journey, min(duration, _MOST_ALONE) if stop == "title" and setup.units == 1 else duration)

        with suppress(_Asleep):
            game = journey.any_rules(setup)
            journey.tour(game, pause)
            journey.table.play_again(game)
            journey.play(clumsiness=0)


def across_overflows(setup: Setup, most: int, soak: Soak) -> None:
    """Each timer is running when the time since power-on overflows. A fresh game begins whenever one has ended."""
    deeds: list[Callable[[Journey, Console], object]] = [_let_the_aim_fade, _shoot, _shoot, _repeat_a_cell]
    for number, deed in enumerate(deeds):
        journey = Journey(soak, setup.units)
        journey.start(setup, volume=5 * (number % 2))
        Shooter(journey.table, 0, (0, 0)).fight(most_calls=2)
        with suppress(_Asleep):
            for time in wrap_times(SECOND, most):
                if not (console := journey.table.await_turn()):
                    journey.table.watch_the_reveal()
                    journey.table.play_again(setup)
                    journey.table.place()
                elif (gap := time - soak.random.randrange(120, 350) - journey.session.now) > 0:
                    idle(journey, gap)
                    deed(journey, console)


def _let_the_aim_fade(journey: Journey, console: Console) -> None:
    console.arm(key := journey.open_key(console))
    console.await_(lambda: console.display.kinds[key] != ARMED)


def _shoot(journey: Journey, _: Console) -> None:
    journey.launch()


def _repeat_a_cell(journey: Journey, console: Console) -> None:
    if fired := sorted(console.display.board.cell.keys() - set(journey.open_keys(console))):
        console.tap(journey.random.choice(fired))
        journey.wait(2 * SECOND)


def hold_keys(setup: Setup, most: int, soak: Soak) -> None:
    """A held key arms its cell once. It may also be the second press, and stay down while the game goes on."""
    journey, random = Journey(soak, setup.units), soak.random
    journey.start(setup)
    with suppress(_Asleep):
        for duration in spells(soak, 30, most):
            if not (console := journey.table.await_turn()):
                break
            key = journey.open_key(console)
            if random.random() < 0.4:
                console.arm(key)
                journey.wait(300)
            console.act(f"hold {console.display.board.name(key)}", Press(key, None))
            idle(journey, duration)
            console.act(f"release {console.display.board.name(key)}", Release(key))
            if console.display.kinds[key] == ARMED and not console.display.is_fast(key):
                console.push()
            journey.wait(200)


def hold_through_a_game(setup: Setup, soak: Soak) -> None:
    """A key off the board is stuck down throughout, and every push of the dial is a long one."""
    journey = Journey(soak, setup.units)
    durations = spells(soak, 30, 5 * MINUTE)
    for console in journey.table.consoles:
        console.act("hold the last key", Press(DIAL - 1, None))

        def push(console: Console = console) -> None:
            console.act("hold dial", Press(DIAL, None))
            journey.wait(soak.random.choice(durations))
            console.act("release dial", Release(DIAL))

        console.push = push  # type: ignore[method-assign]
    journey.tour(setup, lambda *_: None)
    journey.table.start_over()


def swap_clips(setup: Setup, most: int, soak: Soak) -> None:
    """Ours follows a swap in the middle of a game. The manual lets a console learn its clips' lengths as it starts."""
    journey = Journey(soak, setup.units)
    if not (names := sorted(set(journey.table.profile.beats.values()))):
        raise UnsupportedError("the profile names no clip of a shot")
    journey.start(setup, volume=5)
    for length in [SHORTEST_CLIP, *spells(soak, SHORTEST_CLIP, most)]:
        goes_on, clips = _hear_out(journey), dict.fromkeys(names, length)
        if not journey.pinned:
            journey = Journey(soak, setup.units, clips=clips)
            journey.start(setup, volume=5)
        else:
            if not goes_on:
                journey.table.watch_the_reveal()
                journey.table.play_again(setup)
                journey.table.place()
            journey.install(clips)
        Shooter(journey.table, 0, (0.8, 0.8)).fight(most_calls=1)
    _hear_out(journey)


def _hear_out(journey: Journey) -> Console | None:
    """A turn with such clips takes longer than the player would wait. The judge has its own deadlines."""
    table = journey.table
    for _ in range(_MOST_BEATS):
        if (console := table.await_turn()) or table.host.display.stage != "battle":
            return console
    return table.host.navigator.lost("the next turn")
