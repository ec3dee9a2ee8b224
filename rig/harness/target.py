"""What is under test, and on which bench: the options that commands and the pytest plugin share."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rig.bench import FirstPort, open_bench, prepare
from rig.bench.file import find_bench, read_bench
from rig.core.bench import Bench, BenchInfo
from rig.core.bundled import named_or_usual
from rig.core.errors import InputError, RigError, suggest
from rig.core.events import InstallClip
from rig.drivers.driver import Site
from rig.files.wav import clip_length
from rig.files.words import as_unicode, fold, quoted
from rig.firmware.build import is_built_from, source_folders
from rig.firmware.commit import commit_of
from rig.harness.own_requirements import read_requirements
from rig.harness.product import DEFAULT, Product, load_product
from rig.harness.session import Session
from rig.harness.stand import Stand

DEFAULT_BENCH = "emulated"


@dataclass(frozen=True)
class Target:
    """Each field is as it was typed. A clip is NAME=WAV."""

    product: str = DEFAULT
    profile: str | None = None
    bench: str = DEFAULT_BENCH
    firmware: str | None = None
    faults: tuple[str, ...] = ()
    clips: tuple[str, ...] = ()
    seed: int = 0
    manual_only: bool = False
    retest: int = 0  # how often the factory has tested this unit before
    requirements: str | None = None

    def load_product(self) -> Product:
        """With the project's own requirements, if it declares any."""
        product = load_product(self.product, Path(self.profile) if self.profile else None, manual_only=self.manual_only)
        if path := named_or_usual(self.requirements, "requirements", product.name):
            product.requirements = {**product.requirements, **read_requirements(path, product.requirements)}
        return product

    def commit(self, product: Product, bench: BenchInfo) -> str:
        """The git commit of the firmware's source, if that source is what the units say that they run."""
        firmware = Path(self.firmware) if self.firmware else None
        if not all(is_built_from(build, product.name, firmware) for build in set(bench.builds)):
            return ""
        return commit_of(source_folders(product.name, firmware))

    def inputs(self, product: Product) -> list[Path]:
        """The files and folders that decide a run, as far as they can be told while some are broken."""
        firmware = Path(self.firmware) if self.firmware else None
        paths = [Path(self.profile) if self.profile else product.default_profile(), find_bench(self.bench)]
        paths += [Path(name) for name in (self.requirements, *(x.partition("=")[2] for x in self.clips)) if name]
        with suppress(RigError):
            for driver in read_bench(self.bench).drivers:
                paths += driver.inputs(Site(product.name, firmware))
        return list(dict.fromkeys(paths))

    def prepare(self, product: Product, workers: int = 1, *, inspecting: bool = False) -> bool:
        """Check all that can be checked with no unit switched on, and build the firmware.

        It returns whether tests can run side by side on the bench.
        """
        self.clip_lengths(product)
        firmware = Path(self.firmware) if self.firmware else None
        file = prepare(self.bench, product.name, firmware, face=product.face, faults=self.faults, inspecting=inspecting)
        side_by_side = file.private and file.virtual
        if workers > 1 and not side_by_side:
            why = "keeps real time" if file.private else "is behind a port" if file.emulated else "is physical"
            raise InputError(f"the bench {file.name} {why}, so it runs one test at a time; leave out -n")
        return side_by_side

    def open_bench(
        self,
        product: Product,
        units: int | None = None,
        *,
        inspecting: bool = False,
        first_port: FirstPort | None = None,
    ) -> Bench:
        """The caller closes it."""
        return open_bench(
            self.bench,
            product.name,
            product.face,
            units or product.units,
            firmware=Path(self.firmware) if self.firmware else None,
            faults=self.faults,
            seed=self.seed,
            clips=product.clips(),
            inspecting=inspecting,
            retest=self.retest,
            first_port=first_port,
        )

    def stand(self, product: Product, bench: Bench, name: str, *, brief: bool = False) -> Stand:
        name = as_unicode(name)
        if self.clips:
            return _StandWithClips(product, bench, self.seed, name, self.clip_lengths(product), brief=brief)
        return Stand(product, bench, self.seed, name, brief=brief)

    def clip_lengths(self, product: Product) -> dict[str, int]:
        known, lengths = {fold(name): name for name in product.clips()}, {}
        for typed in self.clips:
            name, _, path = typed.partition("=")
            if not path:
                raise InputError(f"a clip is given as NAME=WAV, not as {quoted(typed)}")
            if fold(name) not in known:
                hint = f"; {suggest(name, known.values())}" if known else ""
                raise InputError(f"{product.title} has no clip {quoted(name)}{hint}")
            lengths[known[fold(name)]] = clip_length(path)
        return lengths

    def flags(self, prefix: str = "--") -> list[tuple[str, ...]]:
        """What to type for the same target: the seed, and whatever is not at its default."""
        typed = [
            ("product", self.product if fold(self.product) != DEFAULT else None),
            ("profile", self.profile),
            ("requirements", self.requirements),
            ("bench", self.bench if self.bench != DEFAULT_BENCH else None),
            ("firmware", self.firmware),
            *(("fault", each) for each in self.faults),
            *(("clip", each) for each in self.clips),
            ("seed", str(self.seed)),
        ]
        switches = [(f"{prefix}manual-only",)] if self.manual_only else []
        return [*switches, *((prefix + name, value) for name, value in typed if value)]


class _StandWithClips(Stand):
    def __init__(
        self, product: Product, bench: Bench, seed: int, name: str, lengths: Mapping[str, int], *, brief: bool
    ) -> None:
        super().__init__(product, bench, seed, name, brief=brief)
        self._lengths = lengths

    def session(self, units: int | None = None, seed: int | None = None) -> Session:
        session = super().session(units, seed)
        for unit in range(session.units):
            for clip, length in self._lengths.items():
                session.act(unit, InstallClip(clip, length))
        return session
