"""`rig stats`: process capability, Gage R&R, and limits from good units."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from rig.cli import _fixture_study, _limits
from rig.cli._stored import FILTERS, add_filters, add_store_option, open_store, selection
from rig.core.errors import ExitStatus, InputError
from rig.factory.records.capability import Capability, capability
from rig.factory.records.gage import POOL_ABOVE, GageStudy, gage_study
from rig.files.decimals import MARKS, is_ambiguous, read_number
from rig.files.table import Table, read_table
from rig.files.words import quoted

FORMAT = 1
_FIGURES = ("n", "subgroups", "mean", "sigma_within", "sigma_overall", "lsl", "usl", "out_of_spec")
_INDICES = ("cp", "cpk", "pp", "ppk")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    studies = parser.add_subparsers(required=True, metavar="STUDY")
    process = studies.add_parser("capability", help="Cp, Cpk, Pp, Ppk and control limits")
    process.add_argument("file", nargs="?", metavar="FILE", help="CSV with the columns value and, if any, subgroup")
    process.add_argument("--min-cpk", type=_number, metavar="X", help="exit with 1 if Cpk is below X")
    process.set_defaults(study=_capability)
    gage = studies.add_parser("gage", help="Gage R&R by ANOVA")
    gage.add_argument("file", nargs="?", metavar="FILE", help="CSV with the columns part, operator and value")
    gage.add_argument("--max-grr", type=_number, metavar="PERCENT", help="exit with 1 if GRR is above PERCENT")
    gage.add_argument("--by", default="operator", help="what stored records differ in: operator, station or slot")
    gage.set_defaults(study=_gage)
    for study in (process, gage):
        study.add_argument("--lsl", type=_number, metavar="X", help="the lower specification limit")
        study.add_argument("--usl", type=_number, metavar="Y", help="the upper specification limit")
        study.add_argument("--column", default="value", metavar="NAME", help="the column of values, if not value")
        study.add_argument("--decimal", choices=MARKS, help="the file's decimal mark, if it is ambiguous")
        study.add_argument("--json", action="store_true", help="print the figures as JSON")
        study.add_argument("--measurement", metavar="NAME", help="study this in the stored records, instead of a FILE")
        study.add_argument("--unit", help="the measurement's unit, if records differ in it")
        add_store_option(study)
        add_filters(study)
    _fixture_study.add_arguments(studies.add_parser("fixture", help="whether a few good units fit the limits"))
    _limits.add_arguments(studies.add_parser("limits", help="propose limits from the units that passed"), _number)


def run(arguments: argparse.Namespace) -> ExitStatus:
    if "file" in arguments:
        _check_source(arguments)
    if arguments.lsl is not None and arguments.usl is not None and arguments.lsl >= arguments.usl:
        raise InputError("--lsl must be below --usl")
    figures, text, shortfall = arguments.study(arguments)
    print(json.dumps({"format": FORMAT, **figures}, allow_nan=False) if arguments.json else text)
    if shortfall:
        print(f"FAIL: {shortfall}", file=sys.stderr)
    return ExitStatus.FAILED if shortfall else ExitStatus.PASSED


def _check_source(arguments: argparse.Namespace) -> None:
    if (arguments.file is None) == (arguments.measurement is None):
        raise InputError("give either a FILE or --measurement")
    if arguments.file and (unused := [name for name in ("db", "unit", *FILTERS) if getattr(arguments, name)]):
        raise InputError(f"--{unused[0]} is for stored records, and does not apply to a FILE")


def _number(typed: str) -> float:
    value = read_number(typed, "point")
    if "," in typed:
        value = None if is_ambiguous(typed) else read_number(typed, "comma")
    if value is None:
        raise argparse.ArgumentTypeError(f"expected a number such as 1.5, not {quoted(typed)}")
    return value


def _capability(arguments: argparse.Namespace) -> tuple[dict[str, Any], str, str]:
    study = _capability_of_records(arguments) if arguments.file is None else _capability_of_file(arguments)
    if study.lsl is None and study.usl is None:
        raise InputError("capability needs a limit: give --lsl, --usl or both")
    if study.cpk is None:
        cause = "the values do not vary within subgroups" if study.sigma_overall else "all the values are equal"
        raise InputError(f"{cause}, so there is no index; record more digits", arguments.file)
    figures = {name: getattr(study, name) for name in (*_FIGURES, *_INDICES)}
    figures["out_of_control"] = len(study.location.beyond_limits) + len(study.spread.beyond_limits)
    short = arguments.min_cpk is not None and study.cpk < arguments.min_cpk
    return figures, _capability_text(study), f"Cpk {study.cpk:.4f} is below {arguments.min_cpk:g}" if short else ""


def _capability_of_file(arguments: argparse.Namespace) -> Capability:
    table, values = _read(arguments, optional=("subgroup",))
    subgroups = table.labels("subgroup") if "subgroup" in table.columns else None
    with _blaming(arguments.file):
        return capability(values, arguments.lsl, arguments.usl, subgroups)


def _capability_of_records(arguments: argparse.Namespace) -> Capability:
    with open_store(arguments) as store:
        from rig.factory.records.series import series

        found = series(store, selection(arguments), arguments.measurement, arguments.unit)
    if found.limits_changed and None in (arguments.lsl, arguments.usl):
        print("the limits differ among these records; the latest are used", file=sys.stderr)
    # Each side has its own default: if giving one limit dropped the other, Cpk could rise unnoticed.
    low, high = (None, None) if found.low == found.high else (found.low, found.high)
    lsl, usl = low if arguments.lsl is None else arguments.lsl, high if arguments.usl is None else arguments.usl
    return capability(found.values, lsl, usl)


def _capability_text(study: Capability) -> str:
    cp, cpk, pp, ppk = ("-" if (index := getattr(study, name)) is None else f"{index:.3f}" for name in _INDICES)
    lsl, usl = ("none" if limit is None else f"{limit:.10g}" for limit in (study.lsl, study.usl))
    grouping = f"in {study.subgroups:,} subgroups" if study.subgroups else "with no subgroups"
    lines = [
        f"{study.n:,} values {grouping}, mean {study.mean:.7g}",
        f"lower limit {lsl}, upper limit {usl}: {study.out_of_spec:,} outside",
        f"  Cp {cp:>7}   Cpk {cpk:>7}   sigma within  {study.sigma_within:.4g}",
        f"  Pp {pp:>7}   Ppk {ppk:>7}   sigma overall {study.sigma_overall:.4g}",
    ]
    names = ("X-bar", "range") if study.subgroups else ("individuals", "moving range")
    for name, chart in zip(names, (study.location, study.spread), strict=True):
        even = len(set(chart.upper)) == 1
        limits = f"{chart.lower[0]:.7g} to {chart.upper[0]:.7g}" if even else "vary with the subgroup's size"
        beyond = f"{len(chart.beyond_limits):,} of {len(chart.points):,} points beyond"
        lines.append(f"{name} chart: control limits {limits}, {beyond}")
    return "\n".join(lines)


def _gage(arguments: argparse.Namespace) -> tuple[dict[str, Any], str, str]:
    if (arguments.lsl is None) != (arguments.usl is None):
        raise InputError("a share of the tolerance needs both --lsl and --usl")
    study = _gage_of_records(arguments) if arguments.file is None else _gage_of_file(arguments)
    figures = {"percent_grr": study.percent_grr, "ndc": study.ndc, **asdict(study)}
    text = _gage_text(study)
    if arguments.lsl is not None:
        figures["percent_tolerance"] = study.percent_tolerance(arguments.lsl, arguments.usl)
        text += f"\nGRR is {figures['percent_tolerance']:.1f}% of the tolerance"
    over = arguments.max_grr is not None and study.percent_grr > arguments.max_grr
    return figures, text, f"GRR {study.percent_grr:.2f}% is above {arguments.max_grr:g}%" if over else ""


def _gage_of_file(arguments: argparse.Namespace) -> GageStudy:
    table, values = _read(arguments, labels=("part", "operator"))
    readings = zip(table.labels("part"), table.labels("operator"), values, strict=True)
    with _blaming(arguments.file):
        return gage_study(readings)


def _gage_of_records(arguments: argparse.Namespace) -> GageStudy:
    with open_store(arguments) as store:
        from rig.factory.records.series import stored_gage_study

        return stored_gage_study(store, selection(arguments), arguments.measurement, arguments.unit, arguments.by)


def _gage_text(study: GageStudy) -> str:
    lines = [
        f"GRR is {study.percent_grr:.1f}% of the total variation, ndc {study.ndc}",
        f"parts {study.parts}, operators {study.operators}, trials {study.trials}",
        f"  {'source':<14}{'variance':>12}{'% variation':>14}",
    ]
    for source in ("repeatability", "operator", "interaction", "grr", "part", "total"):
        variance = getattr(study.variances, source)
        lines.append(f"  {source.replace('grr', 'GRR'):<14}{variance:>12.5g}{study.percent(variance):>14.1f}")
    if study.interaction_p is not None:
        fate = "pooled into repeatability" if study.interaction_p > POOL_ABOVE else "kept"
        lines.append(f"the interaction of part and operator is {fate} (p = {study.interaction_p:.2g})")
    return "\n".join(lines)


def _read(
    arguments: argparse.Namespace, labels: tuple[str, ...] = (), optional: tuple[str, ...] = ()
) -> tuple[Table, list[float]]:
    table = read_table(arguments.file, (arguments.column, *labels), optional)
    for line in table.left_out:
        print(f"{arguments.file}:{line}: left out, as a note, units or a total", file=sys.stderr)
    return table, table.numbers(arguments.column, arguments.decimal, near=arguments.usl or arguments.lsl)


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, file) from None
