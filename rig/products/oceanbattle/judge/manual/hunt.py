"""That the computer works around a hit."""

from rig.judging.odds import FALSE_ALARM, chance_of_so_many
from rig.products.oceanbattle.judge.manual.battle import COMPUTER, Battle
from rig.products.oceanbattle.judge.manual.events import Listener
from rig.products.oceanbattle.reader.lights import WATER

_SHARE_OF_LAPSES = 1 / 4  # that the manual's "works around that hit" allows


class Hunt(Listener):
    """`turns` has, for each turn that followed a first hit, whether it had a shot beside that hit."""

    def __init__(self, battle: Battle, turns: list[bool]) -> None:
        self._battle, self._turns = battle, turns
        self._first_hit: int | None = None
        self._leads: set[int] = set()
        self._followed = False

    def opened(self, player: int) -> None:
        battle, side = self._battle, self._battle.sides[0]
        self._judge()
        if player == COMPUTER and (hit := self._first_hit) is not None:
            self._first_hit = None
            if len(side.hits) - len(side.wrecks()) == 1 and hit not in side.wrecks():
                self._leads = {key for key in battle.board.beside[hit] if side.chart[key] == WATER}
                self._followed = False

    def landed(self, player: int, key: int, *, hit: bool, wreck: bool) -> None:
        if player == COMPUTER:
            self._followed = self._followed or key in self._leads
            if hit and not self._battle.rules.one_hit_sink:
                side = self._battle.sides[0]
                # With no names, it cannot know that its older hits are done with.
                fresh = self._battle.rules.announce_sunk or len(side.hits) == 1
                self._first_hit = key if fresh else None

    def _judge(self) -> None:
        if self._leads:
            self._turns.append(self._followed)
        self._leads = set()


def judge_hunt(turns: list[bool]) -> tuple[str, str] | None:
    """What was expected and seen, if the computer lapses clearly more often than it may."""
    lapses = turns.count(False)
    if chance_of_so_many(lapses, _SHARE_OF_LAPSES * len(turns)) >= FALSE_ALARM:
        return None
    return "a shot beside a first hit in at least three turns of four", f"{len(turns) - lapses} of {len(turns)} turns"
