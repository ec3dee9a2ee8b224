"""The rules for commands, time and inputs, with the game running."""

import time

from rig.core.events import Value
from rig.testport.conformance.examiner import BreachError, Examiner, insist, rule, shown

_START_UP = 2000
_CLOCK_RUN = 1.0  # seconds
_CLOCK_ERROR = 0.02
_HOLD = 0.1  # seconds
_MOST_WAITING = 32


@rule("state", "DO before BOOT or after HALT, and a test-mode action in a game, get ERR state", "clock")
def _state(unit: Examiner) -> None:
    unit.expect("HALT", "OK")
    unit.expect("DO 0 0", "ERR state")
    unit.boot()
    if "test" in unit.features:
        unit.expect(unit.do("Q"), "ERR state")
    unit.expect("HALT", "OK")
    unit.expect("DO 0 0", "ERR state")


@rule("syntax", "an unknown word or an argument out of range gets ERR syntax, and no part is carried out", "clock")
def _syntax(unit: Examiner) -> None:
    unit.boot()
    keys, boot = unit.greeting.keys, f"{unit.clock} wire game"
    for body in ("HELP", "HALT now", "MORE 1", "DO", "DO 2 1", f"BOOT 4294967296 {boot}", "BOOT 1 sundial wire game"):
        unit.expect(body, "ERR syntax")
    for action in ("Z", f"P{keys},30", f"D{keys}", "P0,0", "P0,60001", "P0", "T33", "T-33", " ".join(["P0,99"] * 9)):
        unit.expect(unit.do(f"F {action}"), "ERR syntax")
    events = unit.status(unit.do()).events
    insist(b"|f" not in events and b"|t" not in events, "the F of a refused request was carried out")
    unit.status(unit.do(f"P{keys - 1},60000 " + " ".join(["P0,1"] * 7)))
    unit.boot(seed=4294967295)
    for body in ("HELLO 127", "HELLO 4097"):
        unit.expect(body, "ERR syntax")


@rule("features", "a request that needs a feature which HELLO did not name gets ERR unsupported", "clock")
def _features(unit: Examiner) -> None:
    unit.boot()
    requests = {
        "switches": unit.do("p0,30"),
        "clips": "CLIP sweep 100",
        "virtual": "BOOT 1 virtual wire game",
        "real": "BOOT 1 real wire game",
        "tunnel": f"BOOT 1 {unit.clock} tunnel game",
        "test": f"BOOT 1 {unit.clock} wire test",
    }
    for feature, body in requests.items():
        if feature not in unit.greeting.features:
            unit.expect(body, "ERR unsupported")


@rule("full frame", "F reports every light once, and agrees with the changes reported since BOOT", "clock")
def _full_frame(unit: Examiner) -> None:
    for _ in range(2):
        unit.boot()
        unit.wait(100)
        unit.act(f"P{unit.greeting.keys - 1},40")
        unit.wait(100)
        parts = unit.status(unit.do("F")).events.split(b"|")
        lights = b"".join(bytes.fromhex(part.partition(b" ")[2].decode()) for part in parts if part[:1] == b"f")
        insist(sorted(lights) == list(range(unit.greeting.lights)), f"it lists {len(lights)} lights")


@rule("keys", "an injected key reaches the firmware, whether by P or by D and U", "clock")
def _keys(unit: Examiner) -> None:
    keys = unit.greeting.keys
    for held in (False, True):
        unit.boot()
        unit.wait(_START_UP)
        before = len(unit.seen)
        for key in reversed(range(keys)):
            unit.act(f"D{key}" if held else f"P{key},40")
            unit.wait(40)
            unit.act(f"U{key}" if held else "")
            unit.wait(40)
            if len(unit.seen) > before:
                break
        insist(len(unit.seen) > before, f"none of the {keys} keys changed anything after power-on")


@rule("virtual time", "time moves only in DO, from `at` to the first event or else to `until`", "virtual")
def _virtual_time(unit: Examiner) -> None:
    insist(unit.boot().now == 0, "BOOT did not set the time to 0")
    for _ in range(20):
        at, until = unit.last.now, unit.last.now + 700
        status = unit.status(f"DO {at} {until}")
        stamps = [int(part[1:]) for part in status.events.split(b"|") if part[:1] == b"@"]
        insist([status.now] == (stamps or [until]), f"DO {at} {until} ran to {status.now}, with events at {stamps}")
    now = unit.status(unit.do("P0,30")).now
    insist(unit.last.wake <= now + 30, f"the wake time {unit.last.wake} is after a key's release at {now + 30}")
    unit.expect(f"DO {now - 1} {now}", "ERR syntax")
    unit.expect(f"DO {unit.last.wake + 1} {unit.last.wake + 1}", "ERR syntax")
    insist(unit.status("MORE").now == now, "time moved outside DO")


@rule("seed", "BOOT forgets all, so the same seed and inputs give the same events", "virtual", "seed")
def _seed(unit: Examiner) -> None:
    def play() -> list[tuple[int, Value]]:
        unit.boot(seed=7)
        for _ in range(6):
            unit.act(f"P{unit.greeting.keys - 1},30")
            unit.wait(200)
        unit.act(f"D{unit.greeting.keys - 1}")
        return unit.seen

    insist(play() == play(), "the second run differed from the first")


@rule("typing", "TYPE gives the same events as the same presses by DO", "virtual", "seed", "typing")
def _typing(unit: Examiner) -> None:
    unit.boot()
    unit.wait(_START_UP)
    keys, pressed = [*reversed(range(unit.greeting.keys))], list[tuple[int, int]]()
    while keys:
        at, group = unit.last.now, keys[:3]
        status = unit.status(f"TYPE {at} {at + 9000} 90 40 {' '.join(map(str, group))}")
        first = int(status.events.split(b"|")[1][1:]) if status.events else status.now
        times = range(at, first + 1, 90)[: len(group)]
        insist(times, f"TYPE at {at} ms gave the time {first}")
        insist(status.events or first == times[-1] + 89, f"TYPE at {at} ms, with a gap of 90, ran silently to {first}")
        pressed += zip(times, group, strict=False)
        del keys[: len(times)]
        unit.wait(100)
    typed, end = unit.seen, unit.last.now
    for arguments in ("90 40", "90 91 0", f"90 40 {unit.greeting.keys}", "90 40" + " 0" * 9):
        unit.expect(f"TYPE {end} {end + 9000} {arguments}", "ERR syntax")
    unit.boot()
    for at, key in pressed:
        unit.wait(at - unit.last.now)
        unit.act(f"P{key},40")
    unit.wait(end - unit.last.now)
    insist(unit.seen == typed, "the events differ")


@rule("real time", "on its own clock the unit counts ms from BOOT, within 2%", "real")
def _real_time(unit: Examiner) -> None:
    before_boot = time.perf_counter()
    start = unit.boot(clock="real").now
    after_boot = time.perf_counter()
    if "timed" not in unit.features:
        unit.expect("DO 0 1", "ERR syntax")
    time.sleep(_CLOCK_RUN)
    before = time.perf_counter()
    counted = unit.status("DO 0 0").now - start
    least, most = 1000 * (before - after_boot), 1000 * (time.perf_counter() - before_boot)
    insist(start <= 1000 * (after_boot - before_boot) + 1, f"its time just after BOOT was {start} ms")
    holds = least * (1 - _CLOCK_ERROR) - 1 <= counted <= most * (1 + _CLOCK_ERROR) + 1
    insist(holds, f"it counted {counted} ms in {least:.0f} to {most:.0f} ms")
    reply = unit.ask("MORE")
    insist(reply.startswith(b"OK "), f"MORE with nothing left was answered with {shown(reply)}")


@rule("sent ahead", "on its own clock an input waits for its moment, and the unit says when it came", "real", "timed")
def _sent_ahead(unit: Examiner) -> None:
    unit.boot(clock="held")
    for _ in range(_MOST_WAITING):
        insist(b"|A" not in unit.ask("DO 20 0 U0"), "an input for 20 ms was applied at once")
    unit.expect("DO 21 0 U0", "ERR state")
    events = _run_to(unit, 19)
    insist(b"|A" not in events, "an input for 20 ms was applied by 19 ms")
    applied = _run_to(unit, 20).count(b"|A20")
    insist(applied == _MOST_WAITING, f"{applied} of {_MOST_WAITING} inputs for 20 ms were reported as applied then")
    insist(b"|A20" in unit.ask("DO 5 0 U0"), "an overdue input was not applied at once, and dated then")


@rule("held clock", "the clock waits at `until`, and goes on from there, while CLOCK counts on", "real", "timed")
def _held_clock(unit: Examiner) -> None:
    unit.boot(clock="held")
    _run_to(unit, 10)
    time.sleep(_HOLD)
    insist((now := unit.status("DO 0 5000").now) == 10, f"a clock that was to wait at 10 ms showed {now}")
    now = unit.status("DO 0 0").now
    counted = unit.ask("CLOCK").split()
    insist(len(counted) == 3 and counted[1].isdigit() and counted[2].isdigit(), "CLOCK was not answered with two times")
    insist(int(counted[1]) - now >= 900 * _HOLD, f"after the wait it showed {now} ms, and CLOCK {int(counted[1])}")


def _run_to(unit: Examiner, until: int) -> bytes:
    """The events meanwhile."""
    events = b""
    for _ in range(1000):
        status = unit.status(f"DO 0 {until}")
        events += status.events
        insist(status.now <= until, f"a clock that was to wait at {until} ms showed {status.now}")
        if status.now == until:
            return events
        time.sleep(0.002)
    raise BreachError(f"the clock stands at {unit.last.now} ms, and was let run to {until}")


RULES = (
    *(_state, _syntax, _features, _full_frame, _keys),
    *(_virtual_time, _seed, _typing, _real_time, _sent_ahead, _held_clock),
)
