"""One item of `steps`, read into something that can be performed."""

from functools import partial
from typing import Any

from rig.core.errors import BenchError
from rig.files.node import Node
from rig.scenarios.dialect import Dialect
from rig.scenarios.phrases import read_link, read_span, read_time, write_link, write_time
from rig.scenarios.script.actions import read_action
from rig.scenarios.script.expectations import Expectation
from rig.scenarios.script.performance import PATIENCE, Performance
from rig.scenarios.script.reading import Context, Step


def step_kinds(dialect: Dialect[Any]) -> list[str]:
    return [*dialect.actors, "expect", "wait", "wait until", *(["link"] if dialect.product.units > 1 else [])]


def read_step(reading: Context, node: Node) -> list[Step]:
    fields = node.fields(optional=[*step_kinds(reading.dialect), "takes"])
    takes = fields.pop("takes", None)
    if takes and "wait until" not in fields:
        raise takes.error('"takes" belongs to a "wait until"')
    if len(fields) != 1:
        second = list(fields.values())[1] if fields else node
        raise second.error('a step does one thing; start each with its own "-"')
    ((kind, value),) = fields.items()
    match kind:
        case "expect":
            return [_expect(Expectation(reading, value))]
        case "wait":
            duration = value.parse(read_time)
            return [lambda performance: performance.wait(duration)]
        case "wait until":
            expectation = Expectation(reading, value, timed=takes is not None)
            if expectation.counts:
                raise value.error('"sent" cannot be waited for; use "wait", and then "expect"')
            return [_wait_until(expectation, takes.parse(read_span) if takes else (0, PATIENCE))]
        case "link":
            if reading.opening.units < 2:
                raise value.error(f"there is no link in {reading.opening.title}")
            reading.units = max(reading.units, 2)
            reading.needs.add("link-faults")
            condition = value.parse(read_link)
            return [lambda performance: performance.link(condition, f"link: {write_link(condition)}")]
    unit = reading.unit(kind, value)
    steps = []
    for action in value.one_or_more():
        with action.blamed():
            steps.append(read_action(reading, kind, unit, action))
    return steps


def _expect(expectation: Expectation) -> Step:
    def expect(performance: Performance) -> None:
        performance.catch_up()
        if not expectation.holds(performance):
            late, came = performance.mark_doubt, partial(expectation.holds, performance)
            if late and performance.session.wait_until(partial(performance.look_for, came), late):
                raise BenchError(f"{expectation.place}: the input came up to {late} ms late, too late to judge this")
            expectation.fail(performance)

    return expect


def _wait_until(expectation: Expectation, span: tuple[int, int]) -> Step:
    least, most = span
    units = {unit for unit, _ in expectation.checks}
    wanted = f"{write_time(least)} to {write_time(most)}"

    def wait(performance: Performance) -> None:
        session, start = performance.session, performance.mark
        came = partial(performance.look_for, partial(expectation.holds, performance))
        if not session.wait_until(came, max(0, start + most + performance.leeway - session.now)):
            expectation.fail(performance, f", within {write_time(most)}")
        time, doubt = max((start, 0), *(performance.changes[unit] for unit in units))
        took, late = time - start, performance.mark_doubt
        if took + doubt < least or took - doubt - late > most:
            expectation.report(performance, min(units), f"it to take {wanted}", write_time(took))
        if (least and took - doubt - late < least) or took + doubt > most:
            timed = f"{max(0, took - doubt - late)} to {took + doubt} ms"
            raise BenchError(f"{expectation.place}: the bench timed {timed}, too loosely to judge {wanted}")
        performance.saw_change(time)

    return wait
