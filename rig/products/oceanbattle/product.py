"""OceanBattle as a plug-in."""

from collections.abc import Mapping, Sequence
from typing import Any

from rig.core.configuration import Configuration
from rig.core.errors import InputError, suggest
from rig.core.events import Light
from rig.harness.product import Case, Product
from rig.harness.stand import Stand
from rig.products.oceanbattle.cases import all_cases
from rig.products.oceanbattle.face import FACE
from rig.products.oceanbattle.oracle import OceanBattleOracle
from rig.products.oceanbattle.profile import read_profile
from rig.products.oceanbattle.requirements import REQUIREMENTS
from rig.products.oceanbattle.setup import OPTIONS, Setup, all_setups
from rig.products.oceanbattle.table import Table
from rig.scenarios.dialect import Dialect

_SETTINGS = ("board", "rules", "fleets", "volume")


class OceanBattle(Product):
    name = "oceanbattle"
    title = "OceanBattle"
    units = 2
    face = FACE
    requirements = REQUIREMENTS
    options = OPTIONS

    def __init__(self, profile_text: str, source: str) -> None:
        super().__init__(profile_text, source)
        self.profile = read_profile(profile_text, source)

    def configurations(self) -> Sequence[Configuration]:
        return [setup.configuration for setup in all_setups()]

    def cases(self) -> Sequence[Case]:
        return all_cases()

    def oracle(self, *, virtual: bool) -> OceanBattleOracle:
        return OceanBattleOracle(self.profile, virtual=virtual)

    def game(self, stand: Stand, players: int, **settings: Any) -> Table:
        """`fleets` are the host's and the guest's, in a list or by those names. A fleet left out is placed by auto."""
        if unknown := [name for name in settings if name not in _SETTINGS]:
            raise InputError(f'a game has no setting "{unknown[0]}"; {suggest(unknown[0], _SETTINGS)}')
        setup = Setup.typed(
            settings.get("board", 6), "duel" if players == 2 else "solo", settings.get("rules", "default")
        )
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
        table.start(Setup(6, "solo"), volumes=[0])
        table.host.fire("B2")
        table.await_turn()

    def dialect(self) -> Dialect[Any]:
        from rig.products.oceanbattle.dialect import OceanDialect  # only scenarios need it

        return OceanDialect(self)

    def look(self, light: Light) -> str:
        return self.profile.look(light, sensed=True) or str(light)

    def clips(self) -> Mapping[str, int]:
        return self.profile.clips
