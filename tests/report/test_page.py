from dataclasses import replace
from xml.etree import ElementTree

import pytest

from rig.core.events import DARK, Light, Observation, Power, Press, Screen, Sound, Stimulus
from rig.core.face import Face, Key
from rig.core.findings import Finding, Picture, Requirement
from rig.core.panel import PanelState
from rig.core.results import Difference, Place, Result, Run
from rig.core.trace import Recording
from rig.files.trace import encode, keep_trace, read_trace
from rig.harness.conclusion import ending
from rig.harness.session import judge
from rig.report.folder import publish
from rig.report.summary import read_run
from rig.report.terminal import closing_words

HOSTILE = '</script><img src=x onerror="throw Error(1)"><script>throw Error(2)</script>\0\x1b[2J\ud800\uffff]]>&'
A, B = Requirement("A-1", "manual", "one"), Requirement("B-1", "ruling", "two")


def run_of(*tests, **details):
    return Run("rig run", "toy", "Toy", 0, (A, B), tests, **details)


@pytest.mark.parametrize(
    ("outcomes", "details", "verdict"),
    [
        (["passed", "skipped"], {}, "PASS"),
        (["passed", "skipped"], {"strict": True}, "ERROR"),
        (["passed"], {"trouble": "stopped"}, "ERROR"),
        (["passed", "cut off"], {}, "ERROR"),
        (["passed", "error"], {}, "ERROR"),
        (["skipped"], {}, "ERROR"),
        ([], {}, "ERROR"),
        (["failed", "error", "cut off"], {}, "FAIL"),
    ],
)
def test_the_verdict(outcomes, details, verdict):
    assert run_of(*(Result(each, each, each) for each in outcomes), **details).verdict == verdict


def test_a_requirement_passes_only_if_its_check_fired_and_it_never_failed():
    held = Result("held", "held", "passed", checks={"A-1": 1}, covers=("A-1", "B-1"))
    assert run_of(held).requirements == {A: "passed", B: "not checked"}
    assert run_of(replace(held, outcome="error")).requirements[A] == "not checked"
    assert run_of(Result("broke", "broke", "failed", broke=A), held).requirements[A] == "failed"
    assert "held covers B-1, whose check never fired" in closing_words(run_of(held), None)


def test_an_exception_inside_the_rig_is_not_the_units_fault():
    with pytest.raises(AttributeError) as mistake:
        judge(None, [Stimulus(0, 0, 0, Power(True))])
    assert ending(None, mistake.value).outcome == "error"
    assert ending(None, AssertionError().with_traceback(mistake.tb)).outcome == "error"


@pytest.fixture
def opened(page):
    """Opens a run's page. It must ask for nothing else."""
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    def open_page(folder):
        page.goto((folder / "report.html").as_uri())
        return page

    yield open_page
    assert all(url.startswith("file:") and "report.html" in url for url in requests)


def test_the_page_opens_on_the_verdict_the_grid_and_the_requirements(opened, passing):
    page = opened(passing)
    assert page.locator("h1:visible").first.inner_text() == "✓ PASS 4 passed"
    assert "Emulated" in page.locator(".verdict").inner_text()
    assert page.locator("#grid td.is-passed").all_inner_texts() == ["✓"] * 4
    assert "not checked" in page.locator("#requirements tr", has_text="VIEW-5").inner_text()
    assert page.locator("#requirements").bounding_box()["y"] < 400
    assert page.locator("#tests tbody .is-passed").count() == 4
    page.get_by_label("Filter the tests").fill("SOLO-salvo")
    assert page.locator("#tests summary:visible").all_inner_texts() == ["6x6-solo-salvo"]


def test_a_failure_shows_both_boards_and_a_timeline_to_scrub(opened, failing):
    page, tests = opened(failing), read_run(failing).tests
    page.locator("#grid td.is-failed a").last.click()
    case = page.locator(".case:target")
    [test] = [each for each in tests if each.title in case.locator("summary").inner_text()]
    trace = read_trace(failing / test.trace)
    key = trace.face.keys[trace.finding.wrong_lights[0]].name
    pictures, number = (trace.finding.expected_picture, trace.finding.seen_picture), trace.finding.wrong_lights[0]
    wanted, seen = (f"{key} {dict(trace.looks)[picture.lights[number]]}" for picture in pictures)
    assert wanted != seen
    assert case.locator(".expected .ringed").get_attribute("title") == wanted
    assert case.locator(".seen .ringed").get_attribute("title") == seen
    assert test.again in case.inner_text()
    assert key in case.locator(".steps [aria-current]").inner_text()
    session, looks = trace.sessions[-1], dict(trace.looks)
    for time in (100, session.judged_until // 2, session.judged_until - 1):
        case.get_by_label("Time").fill(str(time))
        for unit in range(len(session.who)):
            panel, figure = PanelState(unit, 144), case.locator(".stage figure").nth(unit)
            panel.follow(event for event in session.events if event.time <= time)
            titles = figure.locator(".key").evaluate_all("keys => keys.map(key => key.title.replace(/^\\S+ /, ''))")
            assert titles == [looks[light] for light in panel.lights]
            assert figure.locator(".screen").inner_text().split() == " ".join(panel.screen).split()
    case.get_by_text("Go to the failure").click()
    assert case.locator("output").inner_text() == f"{trace.finding.time / 1000:.3f} s"


def test_each_difference_and_each_error_is_told_once(opened, tmp_path):
    hint, colour = Difference(B, "hint", "a hint", "none"), Difference(B, "colour", "red", "blue")
    tests = [
        Result(f"d{n}", f"d{n}", "failed", "differs", B, differences=(hint._replace(saw=f"none {n}"),)) for n in "123"
    ]
    tests += [Result("both", "both", "failed", "broke", A, differences=(hint, colour), section="Firing")]
    tests += [Result(f"e{n}", f"e{n}", "error", f"the menus are unknown; run rig learn\n  screen {n}") for n in "12345"]
    publish(run := run_of(*tests), tmp_path)
    said, page = closing_words(run, None), opened(tmp_path)
    assert "B-1 (ruling): two · hint · 4 tests\n    expected  a hint\n    saw       none 1" in said
    assert (said.count("B-1 (ruling): two"), said.count("the menus are unknown")) == (2, 1)
    assert "5 tests in error" in said
    assert page.locator("#differences summary").all_inner_texts() == ["4 tests", "1 test"]
    assert "see “Firing” in the manual" in page.locator(".verdict").inner_text()
    assert "and 4 more tests with this error" in page.locator(".case", has_text="unknown").text_content()


def test_what_limits_a_pass_is_in_the_terminal_and_on_the_page(opened, tmp_path):
    tests = [Result(name, name, "passed", place=Place(name, "row", name), games=name == "a") for name in "ab"]
    details = {"manual_only": True, "revision": "a 9 × 9 board", "warnings": ("aim is too loose",)}
    publish(run := run_of(*tests, unchecked={"B-1": "it is a ruling"}, **details), tmp_path)
    for text in (closing_words(run, None), opened(tmp_path).inner_text("main")):
        for fact in (
            "--manual-only",
            "a 9 × 9 board",
            "aim is too loose",
            "it is a ruling",
            "no test of this run came",
        ):
            assert fact in text
        assert "1 of 2 configurations played to the end" in text


@pytest.mark.parametrize("alike", [False, True])
def test_the_page_draws_what_a_finding_carries(opened, failing, tmp_path, alike):
    """The finding is in the first of two sessions, and the consoles have changed roles since."""
    trace = read_trace(min(failing.glob("traces/*")))
    seen = Picture((DARK,) * 144, ("SAME", "SEEN"))
    expected = seen if alike else Picture((DARK, Light(9, 9, 200), *seen.lights[2:]), ("SAME", "WANTED"))
    finding = Finding(A, "this", "that", 500, 1, "host", expected_picture=expected, seen_picture=seen)
    sessions = [Recording(0, ("host", "guest"), 1000, True)] * 2
    trace = replace(trace, finding=finding, sessions=sessions, failed_session=0)
    publish(run_of(Result("t", "t", "failed", trace=keep_trace(encode(trace), tmp_path, "t"))), tmp_path)
    page = opened(tmp_path)
    assert page.inner_text(".seen figcaption") == "Seen on console 2 (host)"
    captions = page.locator(".stage figcaption").all_inner_texts()
    assert [each.removesuffix(" (off)") for each in captions] == ["console 1 (host at the end)", "console 2 (host)"]
    assert page.locator(".viewer > .units mark").all_inner_texts() == ([] if alike else ["WANTED", "SEEN"])
    assert page.locator(".viewer > .units .ringed").count() == (0 if alike else 2)
    assert page.get_by_label("Session").input_value() == "session 1 of 2"
    page.get_by_label("Session").select_option(index=1)
    assert page.inner_text("output") == "0.500 s"


def test_a_unit_with_nothing_to_see_gets_a_transcript(opened, failing, tmp_path):
    events = [Stimulus(time, 0, 0, Press(time, 30)) for time in (0, 1)]
    events += [Observation(500, 0, 0, "sound", Sound("speech", 5, "Miss")), Observation(900, 0, 0, "sound", None)]
    trace = replace(
        read_trace(next(failing.glob("traces/*"))),
        face=Face((Key(0, "B", 0, 0), Key(1, "fire", 1, 0))),
        finding=None,
        sessions=[Recording(0, ("console",), 1000, True, events)],
    )
    publish(run_of(Result("t", "t", "failed", trace=keep_trace(encode(trace), tmp_path, "t"))), tmp_path)
    page = opened(tmp_path)
    page.get_by_text("“Miss”").click()
    assert page.locator(".steps").inner_text().split("\n") == ["0.000 s", "press B, fire", "0.500 s", "“Miss”"]
    assert page.locator(".sound").inner_text() == "Sound: “Miss”"


def test_text_from_users_and_units_stays_text(opened, failing, tmp_path):
    run = read_run(failing)
    trace, requirement = read_trace(failing / run.tests[0].trace), Requirement(HOSTILE, "manual", HOSTILE)
    events = [Observation(0, 0, 0, "screen", Screen((HOSTILE,))), Observation(0, 0, 0, "sound", Sound(HOSTILE, 1))]
    trace = replace(
        trace,
        finding=replace(trace.finding, who=HOSTILE, seen_picture=Picture((), (HOSTILE,))),
        sessions=[Recording(0, (HOSTILE,), 10, False, events, [(0, 0, HOSTILE)])],
    )
    failed = Result(HOSTILE, HOSTILE, "failed", HOSTILE, requirement, HOSTILE, Place(HOSTILE, HOSTILE, HOSTILE))
    tests = (
        replace(failed, trace=keep_trace(encode(trace), tmp_path, HOSTILE)),
        Result(f"{HOSTILE}2", HOSTILE, "passed", covers=(HOSTILE, "other"), checks={HOSTILE: 1}),
        Result(f"{HOSTILE}3", HOSTILE, "skipped", HOSTILE),
    )
    bench = replace(run.bench, name=HOSTILE, builds=(HOSTILE,))
    run = replace(run, title=HOSTILE, tests=tests, bench=bench, faults=(HOSTILE,), trouble=HOSTILE)
    publish(run, tmp_path)
    page = opened(tmp_path)
    assert "<script>throw" in page.locator(".stage .screen").inner_text()
    page.locator("#tests summary").first.click()
    assert "<script>throw" in page.locator("#tests pre").first.inner_text()
    assert page.locator("img[onerror]").count() == 0
    assert "<script>throw" in ElementTree.parse(tmp_path / "junit.xml").find(".//failure").text
    assert closing_words(run, tmp_path).replace("\n", "").isprintable()
    assert read_run(tmp_path) == run


def test_a_page_holds_only_so_many_traces(failing, copy_of, monkeypatch):
    out = copy_of(failing)
    monkeypatch.setattr("rig.report.page._MOST_EMBEDDED", (out / read_run(out).tests[0].trace).stat().st_size)
    publish(read_run(out), out)
    page = (out / "report.html").read_text()
    assert (page.count('data-trace="'), page.count("This trace is not in the page")) == (1, 3)
