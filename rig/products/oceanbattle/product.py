"""OceanBattle as a plug-in."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rig.core.bench import Bench
from rig.core.configuration import Configuration
from rig.core.errors import InputError, suggest
from rig.core.events import Light
from rig.core.findings import Requirement
from rig.harness.product import Case, Lesson, Product
from rig.harness.stand import Stand
from rig.products.oceanbattle.cases import all_cases
from rig.products.oceanbattle.clauses import REQUIREMENTS
from rig.products.oceanbattle.face import FACE
from rig.products.oceanbattle.judge import OceanBattleOracle
from rig.products.oceanbattle.manual import REV_D
from rig.products.oceanbattle.player.console import look_of
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.profile import read_profile
from rig.products.oceanbattle.reader.observer import Observer
from rig.products.oceanbattle.setup import Setup, all_setups, options
from rig.scenarios.dialect import Dialect

if TYPE_CHECKING:
    from rig.soak import SoakCase

_SETTINGS = ("board", "rules", "fleets", "volume")


class OceanBattle(Product):
    name = "oceanbattle"
    title = "OceanBattle"
    units = 2
    face = FACE
    requirements = REQUIREMENTS
    options = options(REV_D)

    def __init__(self, profile_text: str, source: str) -> None:
        super().__init__(profile_text, source)
        self.profile = profile = read_profile(profile_text, source)
        self.options, self.revision, self.warnings = options(profile.manual), profile.manual.revision, profile.warnings

    @classmethod
    def learn(cls, bench: Bench, progress: Callable[[str], None]) -> Lesson:
        from rig.products.oceanbattle.learn import learn  # only this command needs it

        return learn(cls, bench, progress)

    @property
    def has_own_conventions(self) -> bool:
        return bool(self.profile.menus) and not self.manual_only

    def why_unchecked(self, requirement: Requirement) -> str:
        if requirement.kind == "ruling" and not self.profile.menus and not self.manual_only:
            return "it is a ruling of ours, which this profile does not pin"
        if requirement.id == "SOUND-4" and "volume" not in self.profile.controls:
            return "the profile does not say how the volume is set"
        if requirement.id == "SOUND-3" and not self.profile.beats:
            return "the profile names no clip of a shot"
        return super().why_unchecked(requirement)

    def configurations(self) -> Sequence[Configuration]:
        return [setup.configuration for setup in all_setups(self.profile.manual)]

    def cases(self) -> Sequence[Case]:
        return all_cases(self.profile.manual, pinned=self.has_own_conventions)

    def soak(self) -> Sequence["SoakCase"]:
        from rig.products.oceanbattle.soak import Catalogue  # only this command needs it

        return Catalogue(self.profile.manual, pinned=self.has_own_conventions).cases()

    def oracle(self, *, virtual: bool) -> Observer:
        return OceanBattleOracle(self.profile, virtual=virtual, manual_only=self.manual_only)

    def game(self, stand: Stand, players: int, **settings: Any) -> Table:
        """`fleets` are the host's and the guest's, in a list or by those names. A fleet left out is placed by auto."""
        if unknown := [name for name in settings if name not in _SETTINGS]:
            raise InputError(f'a game has no setting "{unknown[0]}"; {suggest(unknown[0], _SETTINGS)}')
        mode = "duel" if players == 2 else "solo"
        setup = Setup.typed(self.profile.manual, settings.get("board", 6), mode, settings.get("rules", "default"))
        fleets = settings.get("fleets")
        if isinstance(fleets, Mapping):
            if strange := [name for name in fleets if name not in ("host", "guest")]:
                raise InputError(f'fleets are for "host" and "guest", not "{strange[0]}"')
            fleets = [fleets.get("host"), fleets.get("guest")]
        table = Table(stand.session(setup.units), stand.random)
        table.start(setup, fleets, volumes=[settings.get("volume", 0 if stand.brief else None)] * players)
        return table

    def short_game(self, stand: Stand) -> None:
        """Muted, against the computer, for one shot each."""
        table = Table(stand.session(1), stand.random)
        table.start(Setup(6, "solo", manual=self.profile.manual), volumes=[0])
        table.host.fire("B2")
        table.await_turn()

    def dialect(self) -> Dialect[Any]:
        from rig.products.oceanbattle.dialect import OceanDialect  # only scenarios need it

        return OceanDialect(self, self.profile)

    def look(self, light: Light) -> str:
        return look_of(self.profile, light, pinned=self.has_own_conventions) or str(light)

    def clips(self) -> Mapping[str, int]:
        return self.profile.clips
