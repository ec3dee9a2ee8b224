"""Fights a battle to the reveal, with the slips that a person makes."""

from rig.core.events import Press
from rig.judging.touches import BOUNCE
from rig.products.oceanbattle.manual import QUICK
from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.player.hand import PATIENCE
from rig.products.oceanbattle.player.placer import fidget
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.reader.lights import ARMED, CALLED, COLOUR, HIT, MISS, SHIP, WATER, showing

_MOST_IDLE_TURNS = 8


class Shooter:
    """In a duel it peeks at the other console, and `accuracy` is each player's chance of aiming at a ship."""

    def __init__(self, table: Table, clumsiness: float, accuracy: tuple[float, float]) -> None:
        self._table, self._random, self._clumsiness, self._accuracy = table, table.random, clumsiness, accuracy
        self._pinned = table.session.product.has_own_conventions
        self._slips = (
            *(self._stray_press, self._stray_press, self._repeat_a_cell, self._repeat_a_cell, self._let_the_aim_fade),
            *(self._push_the_dial, self._press_out_of_turn, self._press_off_the_board),
            *((self._hold_a_key, self._bounce, self._turn_the_dial) if self._pinned else ()),
        )
        self._named: set[str] = set()
        self._spurned: set[tuple[Console, int]] = set()

    def fight(self, most_calls: int | None = None) -> None:
        calls = idle = 0
        while calls != most_calls and idle < _MOST_IDLE_TURNS and (console := self._table.await_turn()):
            if (key := self._choose(console)) is None:  # every cell is called, and the volley is yet to fly
                idle += 1
                console.await_(lambda: console.in_shot, QUICK)
                continue
            if self._random.random() < 0.12 * self._clumsiness and console.arm(key):
                self._random.choice(self._slips)(console, key)
            before = console.display.views, bytes(console.display.kinds).replace(bytes([ARMED]), bytes([WATER]))
            if not console.call(key):
                idle += 1
                if before == (console.display.views, bytes(console.display.kinds)):
                    self._spurned.add((console, key))
                continue
            calls, idle = calls + 1, 0
            if self._random.random() < 0.05 * self._clumsiness:
                self._meddle(console)

    def _choose(self, console: Console) -> int | None:
        display, random = console.display, self._random
        board, chart = display.board, display.kinds.translate(COLOUR)
        for unit, key in self._spurned:
            chart[key] = MISS if unit is console else chart[key]
        if enemy := display.partner:
            ships = [key for key in showing(enemy.kinds, SHIP) if chart[key] == WATER and key in board.cell]
            if ships and random.random() < self._accuracy[display.host is not display]:
                return random.choice(ships)
            for key in ships:
                chart[key] = SHIP
            likely = board.where(chart, WATER) or ships
        else:
            likely = self._leads(console, chart)
        if not likely:
            keys = board.where(chart, WATER)
            likely = [*filter(board.odd.__contains__, keys)] or keys
        return random.choice(likely) if likely else None

    def _leads(self, console: Console, chart: bytearray) -> list[int]:
        display = console.display
        assert display.setup
        self._named.update(display.page.sinkings("you_sank"))
        hits = [key for key in showing(chart, HIT) if key in display.board.cell]
        if display.setup.rules.one_hit_sink or len(hits) == sum(
            display.setup.manual.ships[name] for name in self._named
        ):
            return []
        near = [(key, 2 * hit - key) for hit in hits for key in display.board.beside[hit] if chart[key] == WATER]
        return [key for key, behind in near if behind in hits] or [key for key, _ in near]

    def _meddle(self, console: Console) -> None:
        """Input on either console while a shot is in flight."""
        display, session, random = console.display, self._table.session, self._random
        flying = [key for key in showing(display.kinds, ARMED) if display.is_fast(key)]
        if not console.in_shot or len(flying) != 1:
            return
        clip = display.sounds[-1] if display.sounding else None
        length = clip and (clip.installed or console.profile.clips.get(clip.sound.clip))
        session.wait(random.randrange(max(1, (length or 0) - 600)))
        session.settle()
        if display.is_fast(flying[0]):
            fidget(random.choice(self._table.players), random)

    # Each slip begins with the key armed.

    def _closed(self, console: Console, *kinds: int) -> list[int]:
        return console.display.board.where(console.display.kinds.translate(COLOUR), *kinds)

    def _stray_press(self, console: Console, key: int) -> None:
        taken = self._closed(console, HIT, MISS, *[CALLED] * self._pinned) if self._random.random() < 0.5 else []
        console.tap(
            self._random.choice([each for each in taken if each != key] or self._closed(console, WATER) or [key])
        )

    def _repeat_a_cell(self, console: Console, key: int) -> None:
        random, display = self._random, console.display
        console.push()
        called, fired = self._closed(console, CALLED), self._closed(console, HIT, MISS)
        if called and self._pinned and random.random() < 0.5:
            again = random.choice(called)
            console.tap(again)
            console.tap(again)
        elif fired:
            for each in random.choices(fired[:3] + self._closed(console, HIT), k=random.randint(1, 2)):
                console.tap(each)
            if self._pinned and random.random() < 0.3:
                random.choice((console.push, lambda: console.turn(1)))()
            if random.random() < 0.5 or not self._pinned:
                console.await_(lambda: self._pinned and not display.page.says("already_fired"), 3 * QUICK // 2)

    def _let_the_aim_fade(self, console: Console, key: int) -> None:
        self._table.session.note("let the aim fade", console.unit)
        console.await_(lambda: console.display.kinds[key] != ARMED, console.profile.manual.aim + PATIENCE)

    def _push_the_dial(self, console: Console, key: int) -> None:
        console.push()
        if self._pinned and self._random.random() < 0.3:
            console.push()

    def _turn_the_dial(self, console: Console, key: int) -> None:
        console.turn(self._random.choice((-1, 1)))

    def _press_out_of_turn(self, console: Console, key: int) -> None:
        if self._random.random() < 0.5:
            console.push()
        for other in self._table.players:
            if other is not console:
                other.tap(key)
                fidget(other, self._random)

    def _press_off_the_board(self, console: Console, key: int) -> None:
        if outside := console.display.board.outside:
            console.tap(self._random.choice(outside))

    def _hold_a_key(self, console: Console, key: int) -> None:
        console.push()
        console.hold(console.display.board.cell[key])
        self._table.wait(ms=self._random.randrange(100, 1000))
        console.release(console.display.board.cell[key])

    def _bounce(self, console: Console, key: int) -> None:
        """The key closes again as it comes up, which must not fire the shot that it has just armed."""
        session, press = self._table.session, self._table.profile.durations.press
        if not session.virtual:
            return  # no host keeps time so finely
        console.push()
        session.note(f"press {console.display.board.name(key)}, which bounces", console.unit)
        for duration in (press, BOUNCE, BOUNCE):
            session.act(console.unit, Press(key, duration))
            session.wait(duration + self._random.randint(1, BOUNCE))
        session.wait(press)
        session.settle()
