"""Long and short times, and the edges of timers."""

from collections.abc import Iterator
from itertools import pairwise

from rig.core.events import InstallClip, Observation, Press, Release
from rig.harness.session import SHORTEST_CLIP
from rig.products.advanced_mission.cases.layout import ADVANCED, at, start_packed
from rig.products.advanced_mission.face import KEYS, keys_for
from rig.products.advanced_mission.judge.idle import REMINDER_TOLERANCE, SHUT_OFF_TOLERANCE
from rig.products.advanced_mission.player.clumsy import Player
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.player.tactics import likely_cells
from rig.products.advanced_mission.setup import Setup
from rig.products.advanced_mission.speech import Phase
from rig.soak import around, log_uniform, wrap_times
from rig.soak.draws import DAY

_LAST_KEYS = 90
_LONGEST_CLIP = 70_000  # ms, which is past 2¹⁶


def _spells(table: Table, longest: int) -> Iterator[int]:
    wraps = [each for time in wrap_times(1, longest - 1) for each in around(time)]
    yield from table.random.sample(wraps, len(wraps))
    yield from (log_uniform(table.random, 1, longest) for _ in range(40))


def _still_on(table: Table) -> int:
    return table.profile.manual.shut_off - 3 * SHUT_OFF_TOLERANCE


def _keys_of_a_game(table: Table) -> Iterator[str]:
    """For the keypad on turn, without end. Only a script says what a pause in mid-order leads to."""
    random, grid = table.random, table.grid
    orders = [[], [], ["battleship"], ["carrier", "1"], ["gun"], ["recon-1"]] if table.profile.script else [[]]
    while True:
        if table.phase is not Phase.ORDERS:
            start_packed(table, random.choice([ADVANCED, ADVANCED, Setup("bonus"), Setup("advanced", 2)]))
        yield from random.choice(orders)
        yield from keys_for(random.choice(likely_cells(grid, table.heard)))
        yield "fire"
        if table.phase is Phase.CONFIRM:
            yield "fire"
        elif table.phase is Phase.TARGET:
            yield "cancel"


def idle_spells(table: Table) -> None:
    keys, first = _keys_of_a_game(table), min(table.profile.manual.reminders, default=_still_on(table))
    for spell in _spells(table, _still_on(table)):
        key = next(keys)
        table.on_turn.press(key)
        table.wait(ms=spell)
        if table.profile.script is None and spell > first // 2:
            table.on_turn.press("repeat", "cancel")
            keys = _keys_of_a_game(table)


def nights_off(table: Table) -> None:
    table.switch_on()
    for spell in [*wrap_times(60_000, DAY), *(log_uniform(table.random, 1, DAY) for _ in range(10))]:
        table.start(Setup())
        table.one.miss()
        table.one.press("power")
        table.wait(ms=spell)
        table.one.press("power")
    _doze_off(table)


def day_on(table: Table) -> None:
    """The timers run across each moment at which a count of the uptime may wrap."""
    start_packed(table, Setup())
    session, manual = table.session, table.profile.manual
    for moment in [*wrap_times(manual.shut_off // 3, DAY), DAY]:
        for lead in (_still_on(table), 30_000, 1500):
            while (left := moment - lead - session.now) > 0:
                table.wait(ms=min(left, _still_on(table)))
                table.on_turn.press("repeat")
        table.on_turn.miss()
    _doze_off(table)


def last_keys(table: Table) -> None:
    """A last key at any time of day, and in or between the reminders. The timers then run to their end."""
    random, manual = table.random, table.profile.manual
    for _ in range(_LAST_KEYS):
        start_packed(table, Setup())
        table.on_turn.press("cancel")
        if table.profile.script and manual.reminders:
            during = random.choice(manual.reminders) + random.randrange(-2000, 1000)
            table.wait(ms=random.choice((during, random.randrange(_still_on(table)))))
            random.choice(table.keypads).tap(random.choice(("repeat", "cancel", "D", "scan")))
        table.wait(ms=manual.shut_off + random.randrange(100_000, 400_000))


def _doze_off(table: Table) -> None:
    table.wait(ms=table.profile.manual.shut_off + 100_000)
    table.one.press("power")


def held_keys(table: Table) -> None:
    """Each acts once. Some are held past a reminder, where the script says what follows."""
    session, durations, keys = table.session, table.profile.durations, _keys_of_a_game(table)
    longest = _still_on(table) if table.profile.script else 40_000
    for spell in _spells(table, longest):
        name = next(keys)
        key = KEYS[table.on_turn.number][name]
        table.take_breath()
        session.note(f"hold {name} for {spell} ms", 0)
        session.act(0, Press(key, None))
        session.wait(spell + durations.press)
        session.act(0, Release(key))
        session.wait(durations.release)
        table.listen()
    table.take_breath()
    for spell in (2000, 6000, 20_000):
        session.act(0, Press(KEYS[0]["power"], spell))
        session.wait(spell + durations.release)
        table.take_breath()


def clips(table: Table) -> None:
    lengths = [
        *wrap_times(SHORTEST_CLIP, _LONGEST_CLIP),
        *(log_uniform(table.random, SHORTEST_CLIP, 20_000) for _ in range(9)),
    ]
    names, player = list(table.profile.clips), Player(table, clumsiness=0)
    for length in lengths if names else ():
        swapped = (
            {*table.random.sample(names, min(2, len(names)))}
            if length < 20_000
            else {names[0], *table.profile.explosions[:1]}
        )
        for clip in sorted(swapped):
            table.session.act(0, InstallClip(clip, length + table.random.randrange(3)))
        if table.phase is not Phase.ORDERS or length >= 20_000:
            start_packed(table, ADVANCED if length < 20_000 else Setup())
        player.fight(3)
        for clip in sorted(swapped):
            table.session.act(0, InstallClip(clip, max(SHORTEST_CLIP, table.profile.clips[clip])))


def timer_edges(table: Table) -> None:
    """With only the manual to go by, the edges are those of its tolerance, and the key is Repeat."""
    manual, exact, session = table.profile.manual, table.profile.script is not None, table.session
    if exact:
        moments = [time + step for time in (*manual.reminders, manual.shut_off) for step in (-51, -1, 0, 1, 51, 250)]
    else:
        moments = [time - REMINDER_TOLERANCE - 1 for time in manual.reminders] + [_still_on(table)]
    for moment in moments:
        for name in ("repeat", "cancel", "3", "fire", "power") if exact else ("repeat",):
            if table.phase is not Phase.ORDERS:
                start_packed(table, Setup())
            table.on_turn.press("cancel", "D", *(["3"] if name == "fire" else []))
            durations = table.profile.durations
            session.wait(moment - (durations.press + durations.release if exact else 10_000))
            table.on_turn.tap(name)
            table.listen()
            if moment > _still_on(table) or name == "power":  # it may be on or off, which fresh batteries settle
                table.on_turn.press("repeat")
                table.switch_on()
            else:
                table.on_turn.press("fire" if exact else "cancel")


def sound_edges(table: Table) -> None:
    """A sinking is played once to time its sounds, and then again with a key at each edge."""
    session, cells = table.session, [at(table.grid, name) for name in ("H3", "H4")]

    def sink() -> int:
        start_packed(table, Setup("bonus"))
        table.one.fire(cells[0])
        table.one.press(*keys_for(cells[1]))
        table.take_breath()
        began = session.now
        table.one.tap("fire")
        return began

    began = sink()
    table.listen()
    heard = [event.time - began for event in session.events if isinstance(event, Observation) and event.time >= began]
    names = ("power", "repeat", "cancel", "B", "fire") if table.profile.script else ("power",)
    for edge in (end for start, end in pairwise(heard) if end > start and end > 2 * table.profile.durations.press):
        for moment in around(edge):
            for name in names if edge == heard[-1] else (names[0], table.random.choice(names)):
                session.wait(max(0, sink() + moment - session.now))
                table.one.tap(name)
                table.take_breath()
                table.one.press("repeat", "2", "fire", "cancel")
