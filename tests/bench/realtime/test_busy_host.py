"""Units with the feature `timed`, on a host that stalls. The clock is simulated."""

import pytest

from rig.bench.realtime.forecast import forecast
from rig.core.errors import BenchError
from rig.core.events import Death, Power, Press, Stimulus, Turn
from rig.core.findings import UnitFailure
from rig.harness.product import load_product
from rig.harness.stand import Stand
from rig.scenarios.script import load_scripts, parse_scripts
from tests.support.simulated_host import BENCHES, World, outcome, scenario, scripted_bench, simulate
from tests.support.timelines import collect, observed, play_a_clip
from tests.support.units import LATE_AIM, edited, on_a_push

ALONE = {"emulated": False, "units": 1}
WITH_TIMED = [name for name, settings in BENCHES.items() if settings.get("timed", True)]
DIAL = 144


@pytest.fixture(scope="module")
def late_aim(tmp_path_factory):
    return edited(tmp_path_factory.mktemp("late aim"), LATE_AIM)


@pytest.mark.parametrize("name", WITH_TIMED)
def test_half_second_stalls_neither_stop_a_run_nor_hide_a_late_aim(product, later, late_aim, name):
    aim_fades = scenario(product, "aim-fades")
    assert simulate(product, [aim_fades], range(3), name, [(1000, 500)]) == {"PASS": 3}
    bench = later(scripted_bench(product, World(1, 1000, 500), firmware=late_aim, **BENCHES[name]))
    with pytest.raises(UnitFailure, match="FIRE-5"):
        Stand(product, bench, 1, brief=True).play(aim_fades)


@pytest.mark.parametrize("name", BENCHES)
def test_no_stall_fails_a_sound_unit(product, name):
    outcomes = simulate(product, load_scripts(product)[::5], range(8), name)
    assert (outcomes["FAIL"], outcomes["PASS"] > 0) == (0, True)


def test_inputs_keep_their_spacing_through_stalls(bench, world):
    world.every, world.longest = 1000, 500
    bench = bench(**ALONE)
    bench.act(0, Power(True))
    meant, events = [], []
    for _ in range(100):  # more than the unit can hold
        meant.append(bench.now)
        bench.act(0, Press(0, 10))
        while bench.now < meant[-1] + 30:
            events += bench.run(meant[-1] + 30)
    events += collect(bench, bench.now)
    while bench.horizon < meant[-1] + 30:
        events += bench.run(bench.now + 10)
    came = [event.time for event in events if type(event) is Stimulus and event.action == Press(0, 10)]
    assert came == pytest.approx(meant, abs=5)


def test_on_a_quiet_host_no_input_waits(bench, world):
    bench = bench(**ALONE)
    bench.act(0, Power(True))
    collect(bench, bench.now + 100)
    assert bench.now == bench.horizon <= world.now


def test_a_unit_is_switched_off_at_the_time_meant_and_nothing_before_is_lost(bench, world):
    world.every, world.longest = 1000, 500
    bench = bench(**ALONE)
    bench.act(0, Power(True))
    bench.act(0, Press(DIAL, 30))
    end, events = bench.now + 40, []
    while bench.now < end:
        events += bench.run(end)
    bench.act(0, Power(False))
    events += collect(bench, bench.now + 100)
    assert (events[-1].action, events[-1].time) == (Power(False), pytest.approx(end, abs=10))
    assert any(end - 50 <= event.time <= end for event in observed(events))


def test_a_stall_beyond_the_lead_is_an_error(bench, world):
    bench = bench(**ALONE)
    bench.act(0, Power(True))
    world.now += 2000
    with pytest.raises(BenchError, match="ms late"):
        bench.act(0, Press(0, 30))


def test_units_that_depend_on_the_host_wait_for_it(bench, world):
    bench = bench()
    play_a_clip(bench, 500)
    (start,) = observed(collect(bench, 100))
    world.now += 5000
    (end,) = observed(collect(bench, 600))
    assert (end.time - start.time, end.uncertainty) == (500, 16)
    assert world.now == pytest.approx(5600, abs=100)


def test_a_wrong_clock_is_found_though_the_unit_keeps_the_time(bench):
    real = bench(emulated=False, rate=0.9)
    real.act(0, Power(True))
    assert observed(collect(real, 1000))[-1].value == Death("its clock runs at 90% of the true rate")
    emulated = bench(rate=0.9)
    emulated.act(0, Power(True))
    with pytest.raises(BenchError, match="use clock: virtual"):
        collect(emulated, 1000)


def test_a_firmware_that_blocks_cannot_hide_behind_a_tunnel(bench, tmp_path):
    blocks = on_a_push("{ extern void block_for(unsigned); block_for(300); }")
    bench = bench(emulated=False, firmware=edited(tmp_path, blocks))
    bench.act(0, Power(True))
    bench.act(0, Press(DIAL, 30))
    with pytest.raises(BenchError, match="took 300 ms"):
        collect(bench, 1000)


@pytest.mark.parametrize("settings", [{}, ALONE], ids=["waiting for the host", "running freely"])
def test_a_crash_in_real_time_is_the_units_fault(bench, tmp_path, settings):
    bench = bench(firmware=edited(tmp_path, on_a_push("__builtin_trap();")), **settings)
    bench.act(0, Power(True))
    bench.act(0, Press(DIAL, 30))
    assert "crashed" in observed(collect(bench, bench.now + 50))[-1].value.cause


@pytest.mark.parametrize(
    ("settings", "stalls", "finishes"),
    [
        (ALONE, (1000, 500), True),
        ({"emulated": False}, (1000, 500), True),
        ({**ALONE, "timed": False}, (300, 15), True),
        ({**ALONE, "timed": False}, (1000, 500), False),
        ({"emulated": False, "timed": False}, (1000, 100), False),
    ],
)
def test_the_forecast_comes_true(product, later, settings, stalls, finishes):
    bench = later(scripted_bench(product, world := World(1, *stalls), **settings))
    check = forecast(bench, world.host, DIAL)
    assert check.ok == finishes, check.found
    assert finishes or ("update the test port" in check.mend) == ("timed" in settings)
    game = next(case for case in product.cases() if case.id == "6x6-solo-one-hit-sink")
    assert outcome(product, bench, game, 1) == ("PASS" if finishes else "ERROR")


def a_turn_takes(span):
    step = f"{{wait until: {{host: {{screen: VOLUME 6}}}}, takes: {span}}}"
    return Turn(1), f"given: {{mode: solo, until: title}}\nsteps: [host: turn dial 1, {step}]"


def an_aim_fades_to(look):
    return Press(
        13, 30
    ), f"given: {{mode: solo}}\nsteps: [host: press B2, wait: 5.1 s, expect: {{host: {{B2: {look}}}}}]"


@pytest.mark.parametrize(
    ("test", "stall", "expected"),
    [
        (a_turn_takes("0 s to 100 ms"), 0, "PASS"),
        (a_turn_takes("0 s to 100 ms"), 200, "ERROR"),
        (a_turn_takes("150 ms to 1 s"), 0, "FAIL"),
        (a_turn_takes("150 ms to 1 s"), 200, "ERROR"),
        (an_aim_fades_to("water"), 0, "PASS"),
        (an_aim_fades_to("water"), 200, "ERROR"),
        (an_aim_fades_to("hit"), 200, "FAIL"),
    ],
)
def test_an_input_that_comes_late_is_not_counted_as_the_units_time(product, later, world, test, stall, expected):
    bench = later(scripted_bench(product, world, timed=False, **ALONE))
    act, (stalled, text) = bench.act, test

    def act_late(unit, action):
        world.now += stall * (action == stalled)
        act(unit, action)

    bench.act = act_late
    assert outcome(product, bench, *parse_scripts(product, text), 1) == expected


@pytest.mark.parametrize("name", ["one console", "two emulated"])
def test_the_talking_consoles_player_hears_each_answer_though_inputs_go_ahead(name):
    talker = load_product("advanced-mission")
    assert simulate(talker, [scenario(talker, "custom-fleet")], range(1), name, [(1000, 500)]) == {"PASS": 1}
