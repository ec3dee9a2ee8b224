import gzip
import json
from dataclasses import replace
from random import Random

import pytest
from vcd.reader import TokenKind, tokenize

from rig.core import events
from rig.core.bundled import FIXTURES
from rig.core.errors import InputError
from rig.core.events import Light, Lit, Observation, Press, Stimulus
from rig.files import trace as trace_file
from rig.files.trace import decode, encode, read_trace

NAME = "traces/6x6-duel-default.trace.gz"


@pytest.fixture(scope="module")
def trace(passing):
    return read_trace(passing / NAME)


@pytest.fixture(scope="module")
def lines(passing):
    return gzip.decompress((passing / NAME).read_bytes()).splitlines(keepends=True)


@pytest.fixture
def replay(rig, tmp_path):
    def call(content, *words):
        (tmp_path / "t.trace.gz").write_bytes(content if isinstance(content, bytes) else encode(content))
        return rig("replay", "t.trace.gz", *words)

    return call


def with_session(trace, **changes):
    return replace(trace, sessions=[replace(trace.sessions[0], **changes)])


def test_every_kind_of_event_is_read_back_as_it_was(trace):
    light = Light(1, 2, 3, "pulse", 40)
    actions = [
        *(events.Power(True, 7, True), Press(3, None, True), events.Release(3), events.Turn(-1)),
        *(events.InstallClip("a", 5), events.Illuminate(light, b"\0\n")),
        events.LinkCondition(False, 0.5, 0.1, 0.2, 7, 0.3, 0.4, 1),
        *(events.FillScreen(2), events.Play(None), events.Transmit(b"\xff")),
    ]
    seen = [
        *(("lights", Lit(light, b"\0\x8f")), ("screen", events.Screen(("\0\x1b\ud800\n",))), ("sound", None)),
        *(("sound", events.Sound("a", 3, "hit")), ("probe", events.Probe("received", b"1"))),
        *(("probe", events.Probe("closed", 1)), ("death", events.Death("hung"))),
    ]
    timeline = [Stimulus(1, 2, 0, each) for each in actions] + [Observation(2, 9, 1, *each, "sensed") for each in seen]
    made = with_session(trace, events=timeline, steps=[(0, None, "wait")])
    assert repr(decode(encode(made)).sessions) == repr(made.sessions)


def test_a_replay_needs_no_console_and_checks_the_same(rig, passing, summary, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    done = rig("replay", passing / NAME, "--json")
    [replayed], live = json.loads(done.out)["tests"], summary(passing)["tests"][0]
    assert done.status == 0
    assert all(replayed[name] == live[name] for name in ("checks", "durations", "shots", "games"))


def test_a_failure_is_found_again_even_if_the_trace_says_that_it_passed(replay, failing, summary):
    done = replay(replace(read_trace(failing / NAME), outcome="passed", message="", finding=None, by_oracle=False))
    assert done.status == 1
    assert summary(failing)["tests"][0]["message"] in done.out


def test_another_profile_can_fail_a_trace_but_never_pass_one_that_stops_early(rig, passing, tmp_path):
    ours = FIXTURES / "profiles/oceanbattle.yaml"
    (tmp_path / "slower.yaml").write_text(ours.read_text().replace("blink: 500 ms", "blink: 900 ms"))
    assert rig("replay", passing / NAME, "--profile", "slower.yaml", "--out", "failed").status == 1
    done = rig("replay", tmp_path / "failed/traces/replayed.trace.gz", "--profile", ours)
    assert done.status == 3
    assert "no longer found" in done.out


def test_a_trace_that_holds_too_little_is_no_pass(replay, trace):
    assert replay(replace(trace, sessions=[])).status == 3
    assert replay(with_session(trace, events=[], judged_until=0)).status == 3
    assert replay(with_session(trace, finished=False)).status == 3


def test_a_trace_may_be_unpacked_and_saved_by_an_editor(replay, lines):
    assert replay(b"\xef\xbb\xbf" + b"".join(lines).replace(b"\n", b"\r\n") + b"\r\n").status == 0


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: [], "empty"),
        (lambda lines: [b"%PDF-1.7"], "not a trace"),
        (lambda lines: [b"PK\3\4"], "or is not evidence"),
        (lambda lines: [lines[0].replace(b'"format":1', b'"format":2')], 'format "2"'),
        (lambda lines: [lines[0].replace(b'"oceanbattle"', b'"chess"'), *lines[1:]], "no product"),
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: [gzip.compress(b"".join(lines))[:-20]], "cut short"),
        (lambda lines: lines[:-9] + lines[-8:], "lost"),
        (lambda lines: lines + lines, "after the trace's end"),
        (lambda lines: [*lines[:2], b'[0,0,5,"turn",{"direction":1}]\n'], ":3: the trace is damaged"),
        (lambda lines: [*lines[:2], b'[0,0,0,"lights",[[0,0,0],"/w=="],"reported"]\n'], "no such unit, light or key"),
        (lambda lines: [*lines[:2], b'[0,0,0,"press",{"key":"A1"}]\n'], ":3: the trace is damaged"),
        (lambda lines: [*lines[:-1], b'[0,0,0,"turn",{"direction":1}]\n'], "out of order"),
        (lambda lines: [*lines[:2], b"[" * 500], "nested"),
        (lambda lines: [gzip.compress(b"\n" * (trace_file.MOST_LINES + 1))], "limit"),
        (lambda lines: [gzip.compress(bytes(1 << 20)) * 129], "limit"),
    ],
)
def test_a_damaged_trace_gets_one_message(replay, lines, spoil, cause):
    done = replay(b"".join(spoil(lines)))
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err


def test_no_flipped_byte_breaks_the_reader(lines):
    random, data, refused = Random(1), b"".join([lines[0], lines[1], *lines[-40:-1], b'{"end":40}']), 0
    assert decode(data).sessions
    for _ in range(300):
        place = random.randrange(len(lines[0]), len(data))
        try:
            decode(data[:place] + bytes([random.randrange(256)]) + data[place + 1 :])
        except InputError:
            refused += 1
    assert refused > 200


def test_a_replay_does_not_clear_the_run_that_its_trace_is_from(rig, passing, copy_of):
    out = copy_of(passing)
    assert rig("replay", out / NAME, "--out", out).status == 2
    assert rig("replay", out / NAME, "--vcd", out / NAME).status == 2
    assert (out / NAME).read_bytes() == (passing / NAME).read_bytes()


def waves(path):
    """Each signal's changes, by its name alone, as PulseView shows it."""
    names, changes, now = {}, {}, 0
    with path.open("rb") as stream:
        for kind, _, data in tokenize(stream):
            if kind is TokenKind.VAR:
                assert data.reference not in names.values()
                names[data.id_code] = data.reference
            elif kind is TokenKind.CHANGE_TIME:
                now = data
            elif kind.name.startswith("CHANGE_"):
                changes.setdefault(names[data.id_code], []).append((now, data.value))
    return changes


def test_a_dump_has_the_presses_lights_and_screens_at_their_times(rig, failing, tmp_path):
    trace = read_trace(failing / NAME)
    assert rig("replay", failing / NAME, "--vcd", "t.vcd").status == 1
    dump = waves(tmp_path / "t.vcd")
    press = next(e for e in trace.sessions[0].events if isinstance(e, Stimulus) and isinstance(e.action, Press))
    key = f"console{press.unit + 1}_keys_{trace.face.keys[press.action.key].name}"
    assert dump[key][:3] == [(0, "0"), (press.time, "1"), (press.time + press.action.duration, "0")]
    wrong = trace.face.keys[trace.finding.wrong_lights[0]].name
    assert dump[f"console{trace.finding.unit + 1}_colours_{wrong}"][-1][1] == 0x00FFFF
    assert "OCEANBATTLE" in dict(dump["console1_screen_line1"]).values()
    assert dump["rig_failed"][-1] == (trace.finding.time, "1")


def test_a_dump_can_hold_only_single_wires(rig, passing, tmp_path):
    assert rig("replay", passing / NAME, "--vcd", "t.vcd", "--wires-only").status == 0
    assert {value for changes in waves(tmp_path / "t.vcd").values() for _, value in changes} == {"0", "1"}
