"""Drives a bench with no oracle."""

from rig.core.events import InstallClip, Observation, Play, Power


def collect(bench, until):
    events = bench.run(until)
    while bench.horizon < until:
        events += bench.run(until)
    return events


def play_a_clip(bench, length, unit=0):
    for action in (InstallClip("sweep", length), Power(True, test_mode=True), Play("sweep", 1)):
        bench.act(unit, action)


def observed(events):
    return [event for event in events if type(event) is Observation]
