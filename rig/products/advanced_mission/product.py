"""Advanced Mission as a plug-in."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rig.core.bench import Bench
from rig.core.configuration import Configuration
from rig.core.errors import InputError, suggest
from rig.core.findings import Requirement
from rig.files.words import quoted
from rig.harness.product import Case, Lesson, Product
from rig.harness.stand import Stand
from rig.products.advanced_mission.cases import all_cases
from rig.products.advanced_mission.cases.keys import roll_call
from rig.products.advanced_mission.conventions import CONVENTIONS, OURS
from rig.products.advanced_mission.face import FACE
from rig.products.advanced_mission.judge import MissionOracle
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.profile_file import read_profile
from rig.products.advanced_mission.requirements import REQUIREMENTS
from rig.products.advanced_mission.setup import OPTIONS, Setup, all_setups

if TYPE_CHECKING:
    from rig.products.advanced_mission.dialect import MissionDialect
    from rig.soak import SoakCase


class AdvancedMission(Product):
    name = "advanced-mission"
    title = "Advanced Mission"
    units = 1
    face = FACE
    requirements = REQUIREMENTS
    options = OPTIONS

    def __init__(self, profile_text: str, source: str) -> None:
        super().__init__(profile_text, source)
        self._profile = read_profile(profile_text, source)
        self.revision, self.warnings = self._profile.revision, self._profile.warnings

    @property
    def profile(self) -> Profile:
        return self._profile.without_rulings if self.manual_only else self._profile

    @property
    def has_own_conventions(self) -> bool:
        return self.profile.script is not None and self.profile.pins == OURS and not self.revision

    @classmethod
    def learn(cls, bench: Bench, progress: Callable[[str], None]) -> Lesson:
        from rig.products.advanced_mission.learn import learn  # only this command needs it

        return learn(lambda text: cls(text, "the profile being learned"), bench, progress)

    def why_unchecked(self, requirement: Requirement) -> str:
        pinned = {CONVENTIONS[name].requirement for name in self.profile.pins}
        if requirement.kind == "manual" or requirement.id in pinned:
            return ""
        names = " or ".join(name for name, each in CONVENTIONS.items() if each.requirement == requirement.id)
        return super().why_unchecked(requirement) or f"it is a ruling, and the profile does not pin {names}"

    def soak(self) -> Sequence["SoakCase"]:
        from rig.products.advanced_mission.cases.soak import soak_cases  # only this command needs it

        return soak_cases(self.profile)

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

    def dialect(self) -> "MissionDialect":
        from rig.products.advanced_mission.dialect import MissionDialect  # only scenarios need it

        return MissionDialect(self, self.profile)
