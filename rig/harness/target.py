"""What is under test, and on which bench: the options that commands and the pytest plugin share."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rig.bench import FirstPort, open_bench, prepare
from rig.core.bench import Bench
from rig.core.errors import InputError, suggest
from rig.core.events import InstallClip
from rig.files.wav import clip_length
from rig.files.words import fold, quoted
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

    def load_product(self) -> Product:
        return load_product(self.product, Path(self.profile) if self.profile else None, manual_only=self.manual_only)

    def prepare(self, product: Product, workers: int = 1, *, inspecting: bool = False) -> None:
        """Check all that can be checked with no unit switched on, and build the firmware."""
        self.clip_lengths(product)
        firmware = Path(self.firmware) if self.firmware else None
        file = prepare(self.bench, product.name, firmware, face=product.face, faults=self.faults, inspecting=inspecting)
        if workers > 1 and not (file.private and file.virtual):
            why = "keeps real time" if file.private else "is behind a port" if file.emulated else "is physical"
            raise InputError(f"the bench {file.name} {why}, so it runs one test at a time; leave out -n")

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
