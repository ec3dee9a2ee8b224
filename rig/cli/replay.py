"""`rig replay`: judge a trace, or a factory test's evidence, again with no console."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from time import monotonic

from rig.cli import _options
from rig.core.errors import ExitStatus, InputError
from rig.core.trace import Trace
from rig.factory.evidence.folder import is_evidence
from rig.files.trace import encode, keep_trace, read_trace
from rig.harness.job import Job
from rig.harness.product import Product, load_product, product_class
from rig.harness.replay import replay
from rig.harness.target import Target
from rig.report.folder import publish, utc_now, write
from rig.report.terminal import harmless


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("trace", type=Path, metavar="TRACE", help="a file from the folder traces of a run, or one of evidence")
    add("--plan", type=Path, metavar="FILE", help="for evidence: judge by this plan's limits, and not by the test's")
    add("--profile", type=Path, metavar="FILE", help="judge by this profile, and not by the one in the trace")
    add("--manual-only", action="store_true", help="check no ruling")
    add("--out", type=Path, metavar="DIR", help="leave the reports here; the page has the timeline")
    add("--vcd", type=Path, metavar="FILE", help="export the trace for GTKWave or PulseView")
    add("--wires-only", action="store_true", help="leave colours and texts out of the export, for PulseView")
    add("--json", action="store_true", help="print summary.json")
    parser.set_defaults(leaves_reports=True)


def run(arguments: argparse.Namespace) -> ExitStatus:
    if is_evidence(arguments.trace):
        from rig.cli import _evidence

        return _evidence.run(arguments)
    if arguments.plan:
        raise InputError("--plan is for evidence, and this is not", arguments.trace)
    started, clock, out = utc_now(), monotonic(), arguments.out
    _options.claim_out(arguments, [arguments.trace])
    trace = read_trace(arguments.trace)
    product = _options.warn_of(_product(trace, arguments.trace, arguments.profile))
    product.manual_only = arguments.manual_only or trace.manual_only
    result, judged = replay(trace, product)
    if arguments.vcd:
        from rig.report.vcd import vcd

        if arguments.vcd.exists() and arguments.vcd.samefile(arguments.trace):
            raise InputError("the export would replace the trace; name another file", arguments.vcd)
        whole = replace(trace, finding=judged.finding) if len(judged.sessions) == len(trace.sessions) else judged
        write(arguments.vcd, vcd(whole, wires_only=arguments.wires_only), InputError)
    if out:
        result = replace(result, trace=keep_trace(encode(judged), out, "replayed"))
    job = Job("rig replay", Target(product.name, seed=trace.seed))
    done = job.run(product, trace.bench, [result], started=started, seconds=round(monotonic() - clock, 3))
    if out:
        publish(done, out)
    if result.message:
        print(f"{harmless(result.message)}\n", file=sys.stderr if arguments.json else sys.stdout)
    return _options.announce(done, arguments)


def _product(trace: Trace, path: Path, profile: Path | None) -> Product:
    try:
        kind = product_class(trace.product)
    except InputError as error:
        raise InputError(error.cause, path) from None
    if (len(trace.face.keys), trace.face.lights) != (len(kind.face.keys), kind.face.lights) or any(
        len(session.who) > kind.units for session in trace.sessions
    ):
        raise InputError(f"the trace's units, keys or lights are not those of {kind.title}", path)
    return load_product(kind.name, profile) if profile else kind(trace.profile, f"the profile in {path}")
