"""What every stage of learning has to hand."""

from collections.abc import Callable
from random import Random

from rig.core.bench import Bench
from rig.harness.product import Product
from rig.harness.session import Session
from rig.products.oceanbattle.learn.draft import Draft
from rig.products.oceanbattle.learn.explorer import Explorer
from rig.products.oceanbattle.learn.menus import Screen
from rig.products.oceanbattle.player.console import Console
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.profile import read_profile
from rig.products.oceanbattle.reader.observer import Observer
from rig.products.oceanbattle.setup import Setup

SOURCE = "the learned profile"


class Study:
    """Each table reads the consoles by the draft as it stands, and judges nothing."""

    def __init__(self, kind: type[Product], bench: Bench, progress: Callable[[str], None]) -> None:
        self.kind, self.bench, self.progress = kind, bench, progress
        self.draft = Draft()
        self.mode = "duel" if bench.info.units > 1 else "solo"
        self.menus: list[list[Screen]] = []  # the screens of each menu that was met
        self.transitions: list[int] = []
        self.responses: list[int] = []
        self.missing: list[str] = []
        self._random = Random(0)

    def table(self, mode: str) -> Table:
        """With its consoles off."""
        text = self.draft.text
        observer = Observer(read_profile(text, SOURCE), virtual="virtual" in self.bench.info.capabilities)
        seed = self._random.getrandbits(32)
        return Table(Session(self.bench, self.kind(text, SOURCE), seed, 2 if mode == "duel" else 1, observer))

    def placing(self, setup: Setup, volume: int | None = None) -> Table:
        table = self.table(setup.mode)
        table.power_on()
        table.set_up(setup, table.consoles[0], [volume, volume])
        return table

    def explorer(self, console: Console) -> Explorer:
        return Explorer(console, self.transitions, self.responses)
