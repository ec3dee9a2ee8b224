"""Advanced Mission as a plug-in."""

from collections.abc import Mapping, Sequence
from typing import Any

from rig.core.configuration import Configuration
from rig.core.errors import InputError, suggest
from rig.files.words import quoted
from rig.harness.product import Case, Product
from rig.harness.stand import Stand
from rig.products.advanced_mission.cases import all_cases
from rig.products.advanced_mission.cases.keys import roll_call
from rig.products.advanced_mission.dialect import MissionDialect
from rig.products.advanced_mission.face import FACE
from rig.products.advanced_mission.oracle import MissionOracle
from rig.products.advanced_mission.profile import read_profile
from rig.products.advanced_mission.requirements import REQUIREMENTS
from rig.products.advanced_mission.setup import OPTIONS, Setup, all_setups
from rig.products.advanced_mission.table import Table


class AdvancedMission(Product):
    name = "advanced-mission"
    title = "Advanced Mission"
    units = 1
    face = FACE
    requirements = REQUIREMENTS
    options = OPTIONS

    def __init__(self, profile_text: str, source: str) -> None:
        super().__init__(profile_text, source)
        self.profile = read_profile(profile_text, source)

    def configurations(self) -> Sequence[Configuration]:
        return [setup.configuration for setup in all_setups()]

    def cases(self) -> Sequence[Case]:
        return all_cases(self.profile)

    def oracle(self, *, virtual: bool) -> MissionOracle:
        return MissionOracle(self.profile, virtual=virtual)

    def game(self, stand: Stand, players: int, **settings: Any) -> Table:
        """`settings` are `mission`, `skill`, `placing`, and `fleets` and `planes` as for `Table.start`."""
        known = ("mission", "skill", "placing", "fleets", "planes")
        for name in settings.keys() - known:
            raise InputError(f"a game of {self.title} has no setting {quoted(name)}; {suggest(name, known)}")
        places = {name: settings.pop(name) for name in ("fleets", "planes") if name in settings}
        setup = Setup.typed(mode="duel" if players == 2 else "solo", **settings)
        table = Table(stand.session(), self.profile, stand.random)
        table.start(setup, **places)
        return table

    def short_game(self, stand: Stand) -> None:
        """Only the first prompts: a fleet and one shot would take most of a minute to tell."""
        roll_call(Table(stand.session(), self.profile, stand.random))

    def clips(self) -> Mapping[str, int]:
        return self.profile.clips

    def dialect(self) -> MissionDialect:
        return MissionDialect(self, self.profile)
