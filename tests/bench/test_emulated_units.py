"""Building the firmware, running it as a process, and the virtual clock."""

import os
import signal
import sys

import pytest

from rig.bench import open_bench
from rig.bench.cable import LATENCY, Cable
from rig.bench.virtual import VirtualBench
from rig.core.errors import BenchError, InputError
from rig.core.events import Death, LinkCondition, Observation, Power, Press, Screen
from rig.drivers.port import Port
from rig.drivers.process import ProcessTransport
from rig.firmware.build import build, build_for_host
from rig.firmware.compiler import find_compiler
from rig.firmware.image import build_id
from rig.testport.replies import ProtocolError
from tests.support.processes import descendants
from tests.support.units import Fake, command_of, edited, on_a_push

DIAL = 144


def screens(bench, until):
    events = bench.run(until)
    while bench.now < until:
        events += bench.run(until)
    return [(each.time, each.unit, each.value.lines[0]) for each in events if type(each[-2]) is Screen]


def test_a_build_is_kept_until_its_source_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("RIG_CACHE", str(tmp_path / "cache"))
    (folder := tmp_path / "a b").mkdir()
    (folder / "main.c").write_text("int main(void) { return 0; }")
    first = build([folder], find_compiler(), [])
    written = first.program.stat().st_mtime_ns
    assert build([folder], find_compiler(), []).program.stat().st_mtime_ns == written
    (folder / "style.h").write_text("")
    assert build([folder], find_compiler(), []).id != first.id
    (folder / "main.c").write_text("\nint main(void) { return nothing; }")
    with pytest.raises(InputError, match=r"does not compile:\n.*main\.c:2"):
        build([folder], find_compiler(), [])


def test_what_cannot_be_built_says_why(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no C source in oceanbattle/"):
        build_for_host("oceanbattle", tmp_path)
    monkeypatch.setenv("CC", "no-such-cc")
    with pytest.raises(BenchError, match="mend or unset CC"):
        build_for_host("oceanbattle")


def test_a_unit_reports_the_id_that_its_image_holds(program, later):
    assert Port(later(ProcessTransport([program])), "unit").hello().build == build_id(program)


@pytest.fixture(scope="module")
def doomed(tmp_path_factory):
    """A push crashes it with the seed 1, and hangs it with any other."""
    statement = "{ if (hal_seed() == 1) __builtin_trap(); for (volatile int spin = 0;; spin = 0) continue; }"
    return edited(tmp_path_factory.mktemp("doomed"), on_a_push(statement))


@pytest.mark.parametrize("name", ["emulated", "qemu"])
def test_a_crash_or_a_hang_is_observed_and_the_unit_starts_again(request, product, doomed, later, name):
    if name == "qemu":
        request.getfixturevalue("qemu")
    bench = later(open_bench(name, product.name, product.face, 1, firmware=doomed))
    for seed, cause in ((1, "crashed"), (2, "hung"), (1, "crashed")):
        bench.reset(0)
        bench.act(0, Power(True, seed))
        assert screens(bench, 100) == [(0, 0, "OCEANBATTLE")]
        bench.act(0, Press(DIAL, 30))
        (death,) = (event for event in bench.run(200) if type(event) is Observation)
        assert (death.time, type(death.value)) == (100, Death)
        assert cause in death.value.cause


def test_a_console_that_is_killed_from_outside_is_not_blamed(program, later):
    before = set(descendants(os.getpid()))
    port = Port(later(ProcessTransport([program])), "unit")
    port.hello()
    (child,) = set(descendants(os.getpid())) - before
    assert str(program) in command_of(child)
    os.kill(child, signal.SIGKILL)
    with pytest.raises(BenchError, match="from outside, by SIGKILL"):
        port.command(b"HALT")


def test_a_process_that_never_answers_is_given_up(later):
    silent = later(ProcessTransport([sys.executable, "-c", "import sys; sys.stdin.read()"], patience=0.05))
    with pytest.raises(BenchError, match="did not answer"):
        Port(silent, "unit").hello()


def test_the_virtual_clock_carries_the_link_with_its_delay(product, later):
    bench = later(open_bench("emulated", product.name, product.face, 2))
    bench.reset(0)
    bench.act(0, Power(True, 1))
    screens(bench, 300)
    bench.act(1, Power(True, 2))
    assert screens(bench, 1000) == [(300, 1, "OCEANBATTLE")]
    bench.act(0, LinkCondition(delay=20))
    bench.act(1, Press(DIAL, 30))
    hop = 20 + LATENCY
    assert screens(bench, 2000) == [(1000 + hop, 0, "WAITING FOR HOST"), (1000 + 2 * hop, 1, "SELECT MODE")]


def test_a_unit_whose_time_runs_ahead_breaks_the_protocol():
    greeting = b"OK 1 oceanbattle b 145 144 virtual"
    bench = VirtualBench("fake", [Port(Fake(lambda body: greeting if b"HELLO" in body else b"OK 5 9 "), "unit")])
    with pytest.raises(ProtocolError, match="gave the times 5 and 9"):
        bench.act(0, Power(True))


def test_the_cable_does_each_harm_as_often_as_asked():
    def carried(**condition):
        cable = Cable(1)
        cable.condition = LinkCondition(**condition)
        return [frame for _ in range(1000) for _, frame in cable.carry(b"frame", 0)]

    assert carried() == [b"frame"] * 1000
    assert carried(connected=False) == []
    assert 650 < len(carried(lose=0.3)) < 750
    assert 1250 < len(carried(repeat=0.3)) < 1350
    assert 650 < carried(corrupt=0.3).count(b"frame") < 750
    assert carried(corrupt=0.3) == carried(corrupt=0.3)
    assert set(carried(truncate=1)) == {b"f", b"fr", b"fra"}
    noisy = carried(noise=0.3)
    assert noisy.count(b"frame") == 1000
    assert 1500 < len(noisy) < 1700
    assert max(map(len, noisy)) == 96
    assert carried(connected=False, sender=0) == []
    assert carried(connected=False, sender=1) == [b"frame"] * 1000
