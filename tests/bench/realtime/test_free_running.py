"""Units that run freely, on a simulated clock, so that no test depends on this machine's load."""

from functools import partial
from random import Random

import pytest

from rig.bench.realtime.clock import UnitClock
from rig.bench.realtime.hold_ups import BusyHostError
from rig.core.backlog import Backlog
from rig.core.events import LinkCondition, Observation, Play, Power, Press, Stimulus
from rig.core.findings import UnitFailure
from rig.harness.stand import Stand
from tests.support.simulated_host import scenario
from tests.support.timelines import collect, observed, play_a_clip
from tests.support.units import edited


@pytest.fixture
def bench(bench):
    """Units with the first test port, which neither wait for the host nor take inputs ahead."""
    return partial(bench, timed=False)


@pytest.mark.parametrize("drift", [-0.015, -0.0001, 0, 0.015])
def test_the_true_time_lies_within_the_uncertainty_and_the_drift_is_found(drift):
    clock, random, host = UnitClock(), Random(1), 5000.0
    for _ in range(2000):
        out, back = (random.uniform(1, 3) + 200 * (random.random() < 0.02) for _ in range(2))
        made = host + out
        now = int((made - 5000) / (1 + drift))
        clock.sample(host, now, host := made + back)
        moment, doubt = clock.host_time(now)
        assert abs(moment - made) <= doubt + 1
    assert doubt < 3
    assert abs(clock.drift - drift) <= clock.drift_error < 0.0005


def test_an_event_that_is_learnt_too_late_keeps_the_order_and_says_so():
    backlog, event = Backlog(), Observation(7, 1, 0, "sound", None)
    backlog.release(10)
    backlog.add([event._replace(time=12), event])
    assert backlog.release(11) == [event._replace(time=10, uncertainty=4)]
    assert backlog.first_observed == 12


def test_times_compare_across_units_that_started_apart(bench):
    bench = bench()
    play_a_clip(bench, 1000)
    events = collect(bench, 400)
    play_a_clip(bench, 600, unit=1)
    events += collect(bench, 1200)
    first, second = (event for event in observed(events) if event.value is None)
    assert abs(first.time - second.time) < 20
    assert [event.time for event in events] == sorted(event.time for event in events)
    assert all(0 < event.uncertainty < 20 for event in observed(events))


def test_a_duration_is_measured_on_the_hosts_clock_and_not_the_units(bench):
    bench = bench(rate=1.015)
    play_a_clip(bench, 5000)
    start, end = observed(collect(bench, 5100))
    assert end.time - start.time == pytest.approx(5000 / 1.015, abs=4)


def test_a_stall_in_which_nothing_happens_does_no_harm(bench, world):
    bench = bench()
    play_a_clip(bench, 2000)
    collect(bench, 100)
    world.now += 1000
    (end,) = observed(collect(bench, 2100))
    assert end.uncertainty < 20


def test_a_change_during_a_stall_cannot_be_judged(bench, world):
    bench = bench()
    play_a_clip(bench, 500)
    collect(bench, 100)
    world.now += 1000
    with pytest.raises(BusyHostError, match="the limit is 50 ms"):
        collect(bench, 2000)


def test_real_units_on_their_own_wire_are_judged_through_a_stall(bench, world):
    bench = bench(emulated=False, tunnel=False)
    play_a_clip(bench, 500)
    (start,) = observed(collect(bench, 400))
    world.now += 300
    assert observed(collect(bench, 450)) == []
    (end,) = observed(collect(bench, 1000))
    assert abs(end.time - start.time - 500) <= start.uncertainty + end.uncertainty < 20


def test_a_late_press_is_dated_when_it_came_until_the_lateness_adds_up(bench, world):
    bench = bench(emulated=False, tunnel=False)
    bench.act(0, Power(True))
    collect(bench, 100)
    world.now += 200
    bench.act(0, Press(0, 30))
    (press,) = (event for event in collect(bench, 400) if type(event) is Stimulus)
    assert 300 <= press.time <= 315
    world.now += 200
    with pytest.raises(BusyHostError, match="late"):
        bench.act(0, Press(0, 30))


def test_a_test_may_pause_while_no_game_runs(bench, world):
    bench = bench()
    bench.act(0, Power(True, test_mode=True))
    collect(bench, 100)
    world.now += 30_000
    bench.act(0, Play("sweep", 1))
    assert observed(collect(bench, bench.now))[0].time > 30_000


@pytest.mark.parametrize("trip", [1, 16], ids=["a quick adapter", "one that holds each reply for 16 ms"])
def test_115200_baud_is_enough_for_the_largest_board(product, bench, trip):
    stand = Stand(product, bench(emulated=False, tunnel=False, baud=115200, trip=trip), 1, brief=True)
    stand.play(next(case for case in product.cases() if case.id == "12x12-solo-one-hit-sink"))
    assert stand.sessions[0].oracle.games


def test_a_cut_link_is_lost_in_real_time(product, bench):
    table = product.game(Stand(product, bench(), 1), 2, board=6)
    table.link(LinkCondition(connected=False))
    table.wait(seconds=3.2)
    assert table.host.shows("LINK LOST")


def test_a_beat_that_is_too_long_fails_in_real_time(product, bench, tmp_path):
    firmware = edited(tmp_path, ("oceanbattle/ob_style.h", "OB_QUIET_BEAT_MS = 400", "OB_QUIET_BEAT_MS = 500"))
    Stand(product, bench(), 1).play(scenario(product, "muted"))
    with pytest.raises(UnitFailure, match="SOUND"):
        Stand(product, bench(firmware=firmware), 1).play(scenario(product, "muted"))
