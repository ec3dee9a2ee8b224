"""`rig accept`: the factory test of one unit, with no page."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rig.cli._factory import LineSetup, add_line, check_benches, create_store, read_line
from rig.cli._secret import signed_name
from rig.core.errors import BenchError, ExitStatus, InputError, suggest
from rig.core.signals import always
from rig.factory.records.document import dump_record
from rig.factory.records.export import write_file
from rig.factory.records.record import Record
from rig.factory.records.results import Outcome
from rig.factory.station.users import Role, read_name
from rig.factory.worker.process import Worker
from rig.files.words import printable, quoted

if TYPE_CHECKING:
    from rig.factory.station.admission import Admission
    from rig.factory.station.slot import UnitTest

_STATUS = {Outcome.PASS: ExitStatus.PASSED, Outcome.FAIL: ExitStatus.FAILED}
_FORMAT = 1  # of the JSON


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("serial", metavar="SERIAL", help="the unit's serial number, as typed or scanned")
    add_line(parser)
    parser.add_argument("--slot", metavar="NAME", help="which slot of the station file")
    parser.add_argument("--resume", action="store_true", help="test although the slot has stopped for bench errors")
    parser.add_argument("--retest", action="store_true", help="as an engineer, test a unit that has no retests left")
    parser.add_argument("--out", metavar="DIR", type=Path, help="also leave a copy of the record and its trace here")
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")


def run(arguments: argparse.Namespace) -> ExitStatus:
    line = read_line(arguments)
    with closing(Worker(line.plan, attended=False, only_one=True)) as worker:
        worker.launch(arguments.child)
        test = _admit_and_test(arguments, line, worker)
    if (record := test.record) is None:
        if arguments.json:
            _print_untested(test.setup.serial, Outcome.ERROR, test.problem)
        raise BenchError(f"{test.setup.serial} has no verdict: {test.problem}")
    if arguments.out:
        _copy(record, arguments.out)
    said = (
        json.dumps(_verdict(record, test.evidence))
        if arguments.json
        else "\n".join(map(printable, _lines(record, test.evidence)))
    )
    _print(said, f"{record.serial} is stored as {record.outcome}, in record {record.id}")
    if record.outcome is Outcome.REFUSED:
        raise InputError(f"{record.serial} was refused: {printable(record.refusal)}")
    return _STATUS.get(record.outcome, ExitStatus.NO_VERDICT)


def _admit_and_test(arguments: argparse.Namespace, line: LineSetup, worker: Worker) -> "UnitTest":
    from rig.factory.station.admission import GateRefusalError, admit, allow_retest, pass_gate, read_serial
    from rig.factory.station.hooks import Hooks
    from rig.factory.station.slot import Slot

    settings = line.settings if arguments.station else replace(line.settings, retests=None, stop_after_errors=None)
    serial, lot = read_serial(arguments.serial, settings), read_name(arguments.lot)
    if arguments.retest and not settings.users:
        raise InputError("--retest is for an engineer, so it needs a station file with users")
    role = Role.ENGINEER if arguments.resume or arguments.retest else Role.OPERATOR
    operator = signed_name(settings.users, arguments.operator, role, "--operator")
    name = _slot_name(arguments.slot, list(settings.slots))
    check_benches(line)
    with create_store(arguments) as store, Hooks(settings, store) as hooks:
        slot = Slot(name, settings, line.plan, store, line.target, attended=False, then=hooks.follow)
        slot.worker = worker
        worker.prepare()
        if arguments.resume:
            slot.check.resume(operator)
        if arguments.retest:
            allow_retest(store, settings, slot, serial, operator)
        try:
            admission = pass_gate(store, settings, admit(store, settings, slot, serial, operator, lot))
        except GateRefusalError as error:
            if arguments.json:
                _print_untested(serial, Outcome.REFUSED, str(error))
            raise
        test = _test(admission)
    for notice in filter(None, (admission.lot_notice(lot), *(each.phrase for each in hooks.troubles))):
        print(f"rig: {notice}", file=sys.stderr)
    return test


def _print(text: str, what_stands: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        # Python's last flush would fail too, unless it has somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise BenchError(f"cannot write to standard output ({error.strerror}); {what_stands}") from None


def _slot_name(typed: str | None, names: list[str]) -> str:
    if typed is None and len(names) > 1:
        raise InputError(f"say with --slot where the unit is: {', '.join(names)}")
    if typed is not None and typed.upper() not in names:
        raise InputError(f"the station has no slot {quoted(typed)}; {suggest(typed, names)}")
    return names[0] if typed is None else typed.upper()


def _print_untested(serial: str, outcome: Outcome, why: str) -> None:
    said = {"format": _FORMAT, "serial": serial, "outcome": outcome, "failures": [], "troubles": [why]}
    _print(json.dumps(said), "there is no verdict")


def _test(admission: "Admission") -> "UnitTest":
    slot = admission.slot
    with suppress(KeyboardInterrupt), always(slot.close):
        test = admission.start(last=True)
        while not test.over.wait(0.5):  # on Windows, no signal ends an endless wait
            pass
    if slot.test is None:
        raise KeyboardInterrupt
    return slot.test


def _verdict(record: Record, evidence: Path | None) -> dict[str, object]:
    return {
        "format": _FORMAT,
        "serial": record.serial,
        "outcome": Outcome.ERROR if record.outcome is Outcome.ABORTED else record.outcome,
        "failures": [str(each) for each in record.failures],
        "troubles": record.troubles,
        "unsensed": record.unsensed,
        "record": record.id,
        "evidence": evidence and str(evidence),
    }


def _lines(record: Record, evidence: Path | None) -> Iterator[str]:
    yield f"{record.outcome}  {record.serial}"
    yield from (f"  {reason}" for reason in (*record.troubles, *record.failures))
    if record.unsensed and record.outcome is Outcome.PASS:
        yield f"  not verified: {', '.join(record.unsensed)}"
    yield ""
    for step in record.steps:
        only_acted = step.tries and step.tries[-1].only_acted
        yield f"  {step.outcome.replace('_', ' '):8} {step.name}" + (" (it checked nothing)" if only_acted else "")
    yield ""
    yield from (f"bench  {each.identity}" for each in record.instruments if each.role == "bench")
    yield f"record {record.id}"
    if evidence:
        yield f"again  rig replay {evidence}"


def _copy(record: Record, folder: Path) -> None:
    try:
        write_file(folder / f"{record.id}.json", [json.dumps(dump_record(record), indent=1)])
        if record.trace:
            write_file(folder / f"{record.id}.trace.gz", [record.trace])
    except (InputError, BenchError) as error:  # the verdict is stored, and stands
        print(f"rig: {error}", file=sys.stderr)
