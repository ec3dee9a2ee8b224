"""A unit that dies in a short cut takes its events with it. Playing the session again, step by step, finds them."""

from collections.abc import Sequence

from rig.core.bench import Bench
from rig.core.events import Death, Event, Observation, Stimulus


def last_moments(
    bench: Bench, seed: int, past: list[Event], plan: Sequence[Stimulus], until: int, death: Death
) -> list[Event]:
    """What followed `past`, as `plan` was carried out until the unit answered. It always ends in a death."""
    bench.reset(seed)
    again: list[Event] = []
    for event in past:
        if type(event) is Stimulus:
            again += _run(bench, event.time)
            bench.act(event.unit, event.action)
    again += _run(bench, plan[0].time)
    events: list[Event] = []
    for stimulus in plan:
        events += _run(bench, stimulus.time)
        if any(type(event) is Observation for event in events):
            break
        bench.act(stimulus.unit, stimulus.action)
    while not _has_died(events) and bench.now < until:
        events += bench.run(until)
    if again == past and _has_died(events):
        return events
    cause = f"{death.cause}, at or after this time; it did not do the same when the session was played again"
    return [Observation(plan[0].time, 0, plan[0].unit, "death", Death(cause))]


def _run(bench: Bench, until: int) -> list[Event]:
    events = bench.run(until)
    while bench.now < until and not _has_died(events[-1:]):
        events += bench.run(until)
    return events


def _has_died(events: list[Event]) -> bool:
    return any(type(event) is Observation and type(event.value) is Death for event in events)
