"""`rig stats fixture`."""

import argparse
from collections.abc import Iterator
from typing import Any

from rig.cli._stored import add_filters, add_store_option, open_store, selection
from rig.factory.records.fixture_study import Fit, FixtureStudy, study_fixture
from rig.files.words import printable

_WORDS = {Fit.FITS: "fits", Fit.UNSURE: "unsure", Fit.MISFITS: "does not fit"}
_SHORTFALLS = {
    Fit.FITS: "",
    Fit.UNSURE: "these units are too few to show that the fixture fits the limits; test more",
    Fit.MISFITS: "the fixture would reject good units; mend it (rig doctor) or the limits (rig stats limits)",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--slot", type=str.upper, default="", metavar="NAME", help="only the tests in this slot")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    add_store_option(parser)
    add_filters(parser)
    parser.set_defaults(study=_study, lsl=None, usl=None)


def _study(arguments: argparse.Namespace) -> tuple[dict[str, Any], str, str]:
    with open_store(arguments) as store:
        study = study_fixture(store.records(selection(arguments)))
    names = ("unit", "units", "mean", "sigma", "ppk", "least_ppk", "outside")
    readings = {
        each.name: {name: getattr(each, name) for name in names} | {"fit": _WORDS[each.fit]} for each in study.readings
    }
    figures = {"fit": _WORDS[study.fit], "units": study.units, "readings": readings, "not_passed": study.mishaps}
    return figures, "\n".join(map(printable, _lines(study))), _SHORTFALLS[study.fit]


def _lines(study: FixtureStudy) -> Iterator[str]:
    yield f"{_WORDS[study.fit].upper()}  by {study.units} units, taken to be good"
    yield from (f"  {each}" for each in study.mishaps)
    yield ""
    yield f"  {'':13}{'reading':26}{'mean':>9}{'sigma':>9}  {'limits':16}{'Ppk':>6}{'at least':>10}"
    for each in sorted(study.readings, key=lambda each: (-each.fit, each.ppk is None, each.least_ppk)):
        ppk, least = ("–" if figure is None else f"{figure:.2f}" for figure in (each.ppk, each.least_ppk))
        name = f"{each.name} ({each.unit})" if each.unit else each.name
        spread = f"{each.mean:9.4g}{each.sigma:9.3g}"
        yield f"  {_WORDS[each.fit]:13}{name:26}{spread}  {each.limits!s:16}{ppk:>6}{least:>10}"
