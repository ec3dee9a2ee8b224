from contextlib import closing
from pathlib import Path
from random import Random

import httpx
import pytest

from rig.core.errors import BenchError
from rig.core.findings import ALIVE, Finding
from rig.harness.target import Target
from rig.scenarios.script import load_scripts


def post(url, path, **body):
    return httpx.post(f"{url}/{path}", json=body, trust_env=False)


@pytest.mark.parametrize("product", ["oceanbattle", "advanced-mission"])
def test_a_saved_play_gives_the_same_timeline(serve, product):
    url, random = serve(product=product, seed=5), Random(1)
    play = serve.play
    face = play.product.face
    gestures = ["press"] * 20 + ["hold", "power"] + ["clockwise", "anticlockwise", "link"] * (face.dial is not None)
    for _ in range(150):
        serve.now += random.random() ** 3
        key = random.choice([face.dial or 0, random.randrange(len(face.keys))])
        unit = random.randrange(play.product.units)
        play.perform(unit, random.choice(gestures) if play.powered[unit] else "power", key)
    [script] = load_scripts(play.product, [post(url, "save", name="All sorts").json()["path"]])
    target = Target(product, seed=99)
    with closing(target.open_bench(play.product)) as bench:
        stand = target.stand(play.product, bench, "again")
        stand.play(script)
    assert not play.stopped
    assert len(play.session.events) > 150
    assert stand.sessions[0].events[: len(play.session.events)] == play.session.events


def test_time_follows_the_wall_only_while_a_page_watches(serve):
    url = serve()

    def time_after(seconds, **body):
        serve.now += seconds
        return post(url, "tick", **body).json()["time"]

    assert time_after(0.5) == 500
    assert time_after(3600, speed=0) == 1500
    assert time_after(0.5, skip=250, speed=4) == 1750
    assert time_after(0.5) == 3750


def test_a_name_stays_text_and_no_file_is_replaced(serve, tmp_path):
    url, name = serve(), '../<b>x: "y" #\x1b' + "海" * 150
    first, second = (Path(post(url, "save", name=name).json()["path"]) for _ in range(2))
    assert first != second
    assert first.parent == second.parent == tmp_path / "saved"
    assert load_scripts(serve.play.product, [first])[0].title == name.replace("\x1b", "\\x1b")


def test_a_failure_to_save_loses_nothing(serve, tmp_path):
    url = serve()
    (tmp_path / "saved").touch()
    assert "cannot save in" in post(url, "save", name="x").json()["detail"]
    (tmp_path / "saved").unlink()
    assert "power on" in post(url, "save", name="x").json()["text"]


@pytest.mark.parametrize("body", [{"unit": 2}, {"unit": -1}, {"key": 145}, {"key": "B2"}, {"gesture": "kick"}])
def test_a_bad_input_is_refused_and_changes_nothing(serve, body):
    url = serve()
    assert post(url, "input", **{"gesture": "press", **body}).status_code in (400, 422)
    assert len(serve.play.session.steps) == 2


def test_a_page_from_another_site_cannot_play_or_save(serve, tmp_path):
    url = serve()
    for headers in ({"Origin": "http://example.test"}, {"Host": "example.test"}):
        assert httpx.post(f"{url}/save", json={"name": "x"}, headers=headers, trust_env=False).status_code == 403
    assert not (tmp_path / "saved").exists()


def test_after_a_fault_the_panels_are_those_of_its_moment(serve):
    serve()
    play = serve.play
    play.skip(3000)
    title = play.panel(0).screen
    play.perform(0, "press", play.product.face.dial)
    play.skip(1000)
    assert play.panel(0).screen != title
    play.session.finding = Finding(ALIVE, "this", "that", time=2999)
    assert play.panel(0).screen == title


def test_trouble_with_the_bench_is_not_blamed_on_the_unit(serve, monkeypatch):
    def unplugged(_):
        raise BenchError("the cable fell out")

    url = serve()
    monkeypatch.setattr(serve.play.session.bench, "run", unplugged)
    state = post(url, "tick", skip=10).json()
    assert (state["trouble"], state["finding"]) == ("the cable fell out", None)
