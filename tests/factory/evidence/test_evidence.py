"""A test leaves its frames and sound, and they are judged again with no unit."""

import io
import json
import os
import shutil
import uuid
import zipfile
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from fastapi.testclient import TestClient

from rig.cli import main
from rig.core.bundled import FIXTURES
from rig.core.errors import BenchError, InputError
from rig.factory.evidence.folder import MEGABYTE, SUFFIX, EvidenceFolder
from rig.factory.records.store import Store
from rig.factory.station.app import create_app
from rig.factory.station.settings import read_settings

PLAN = """\
product: oceanbattle
version: 1
suites: [standard]
steps:
  lights: {limits: {dimmest die: {low: %d}}}
  screen: {}
  dial: {}
  speaker: {}
  clock: {}
  firmware: {}
  supply current: {waived: yes}
  keys: {waived: yes}
  link: {waived: yes}
  short game: {waived: yes}
"""


def rig(*words):
    with redirect_stdout(io.StringIO()) as printed:
        status = main([*map(str, words), "--json"])
    return status, json.loads(printed.getvalue() or "null")


def accept(home, *flags):
    (home / "plan.yaml").write_text(PLAN % 65)
    return rig("accept", "SN1", "--db", home / "line.db", "--plan", home / "plan.yaml", *flags)


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    home = tmp_path_factory.mktemp("line")
    status, verdict = accept(home, "--fault", "dim-led:C7/blue@0.5", "--fault", "quiet-speaker")
    assert status == 1
    return SimpleNamespace(home=home, file=Path(verdict["evidence"]), record=verdict["record"])


def rewritten(source, target, **changes):
    """`changes` maps the start of an entry's name to what becomes of its content."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            change = next((change for start, change in changes.items() if name.startswith(start)), lambda same: same)
            new.writestr(name, change(old.read(name)))
    return target


def test_a_replay_gives_the_very_readings_of_the_record(failed):
    assert failed.file.parent == failed.home / "line-evidence"
    status, again = rig("replay", failed.file)
    assert (status, again["outcome"], again["serial"]) == (1, "FAIL", "SN1")
    assert [text.partition(" (")[0].partition(":")[0] for text in again["failures"]] == ["C7", "speaker"]
    with Store(failed.home / "line.db") as store:
        steps = {step.name: step.tries[-1].measurements for step in store.get(failed.record).steps}
    assert set(again["judged"]) == {"lights", "screen", "speaker", "clock"}
    for name, judged in again["judged"].items():
        assert judged["readings"] == pytest.approx({each.name: each.value for each in steps[name]}, abs=0.002)


def test_other_limits_give_another_verdict(failed, tmp_path):
    (plan := tmp_path / "lenient.yaml").write_text(PLAN % 30)
    judged = rig("replay", failed.file, "--plan", plan)[1]["judged"]
    assert (judged["lights"]["was"], judged["lights"]["outcome"]) == ("FAIL", "PASS")
    assert rig("replay", failed.file, "--plan", FIXTURES / "plans/advanced-mission.yaml")[0] == 2


def test_the_photo_rings_the_fault(failed, tmp_path):
    def marked(folder):
        blue, green, red = cv2.split(cv2.imread(str(folder / "photo.jpg")))
        return np.count_nonzero((blue < 60) & (green > 200) & (red > 220))

    (plan := tmp_path / "lenient.yaml").write_text(PLAN % 30)
    rig("replay", failed.file, "--out", tmp_path / "fault")
    rig("replay", failed.file, "--out", tmp_path / "sound", "--plan", plan)
    assert marked(tmp_path / "fault") > 100
    assert marked(tmp_path / "sound") == 0


def test_the_records_page_has_the_photo_and_the_file(failed):
    with Store(failed.home / "line.db") as store:
        client = TestClient(create_app(store), "http://localhost", client=("127.0.0.1", 1))
        api = f"/api/v1/records/{failed.record}"
        assert f'src="{api}/photo"' in client.get(f"/line/records/{failed.record}").text
        assert client.get(f"{api}/photo").content.startswith(b"\xff\xd8")
        assert client.get(f"{api}/evidence").content == failed.file.read_bytes()
        client.app.state.evidence = EvidenceFolder(str(failed.home))
        assert "photo" not in client.get(f"/line/records/{failed.record}").text
        assert {client.get(f"{api}/{what}").status_code for what in ("photo", "evidence")} == {404}


def test_a_pass_leaves_evidence_only_on_request(tmp_path):
    assert accept(tmp_path)[1]["evidence"] is None
    status, again = rig("replay", accept(tmp_path, "--evidence", "all")[1]["evidence"])
    assert (status, again["outcome"]) == (0, "PASS")


@pytest.mark.parametrize(
    ("fault", "status", "reason"), [("reversed-dial", 1, "dial"), ("covered-camera:20", 3, "the camera was covered")]
)
def test_a_test_that_did_not_pass_does_not_pass_at_the_desk(tmp_path, fault, status, reason):
    verdict = accept(tmp_path, "--fault", fault)
    again = rig("replay", verdict[1]["evidence"])
    assert (verdict[0], again[0]) == (status, status)
    assert reason in [*again[1]["failures"], *again[1]["troubles"]][0]
    assert all(reason in trouble for trouble in again[1]["troubles"])


def test_evidence_that_cannot_be_written_changes_no_verdict(tmp_path, capfd):
    (tmp_path / "line-evidence").write_text("a file where the folder should be")
    status, verdict = accept(tmp_path, "--fault", "dead-led:C7")
    assert (status, verdict["outcome"], verdict["evidence"]) == (1, "FAIL", None)
    assert "no evidence is kept of SN1, and its verdict stands: cannot write to" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"evidence": lambda text: text.replace(b'"format":1', b'"format":2')}, "update the rig"),
        ({"evidence": lambda text: b'{"format": 1, "name": "something else"}'}, "is not the rig's"),
        ({"evidence": lambda text: text.replace(b"oceanbattle", b"advanced-mission")}, "not of the lights"),
        ({"evidence": lambda text: text.replace(b"/007.png", b"/999.png")}, "damaged"),
        ({"camera-1/007": lambda picture: picture[:16] + b"\xff" * 8 + picture[24:]}, "not a PNG"),
        ({"microphone-1/1": lambda sound: sound[:900]}, "not a recording"),
        ({"microphone-1/1": lambda sound: b"text"}, "damaged"),
        ({"microphone-1/cal": lambda text: b"[]"}, "not a calibration"),
    ],
)
def test_a_foreign_file_is_refused(failed, tmp_path, capsys, changes, message):
    assert rig("replay", rewritten(failed.file, tmp_path / "other.zip", **changes)) == (2, None)
    assert message in (said := capsys.readouterr().err)
    assert "other.zip" in said


def test_a_file_that_is_cut_short_or_damaged_is_refused(failed, tmp_path, capsys):
    content, chance, path = failed.file.read_bytes(), Random(0), tmp_path / failed.file.name
    flipped = bytearray(content)
    flipped[len(content) // 3] ^= 0xFF
    for damaged in (b"", content[:-1], flipped, *(content[: chance.randrange(len(content))] for _ in range(5))):
        path.write_bytes(damaged)
        assert rig("replay", path) == (2, None)
        assert "cut short or damaged" in capsys.readouterr().err
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("notes.txt", "holiday")
    assert rig("replay", path) == (2, None)
    assert "not the rig's evidence" in capsys.readouterr().err


def test_the_oldest_evidence_makes_room_and_nothing_else(tmp_path):
    folder, records = EvidenceFolder(str(tmp_path), cap_mb=1), [str(uuid.uuid4()) for _ in range(5)]
    (tmp_path / "notes.zip").write_bytes(bytes(MEGABYTE))
    for age, record in enumerate(records):
        folder.add(record, bytes(300_000))
        os.utime(folder.find(record), (age, age))
    with pytest.raises(BenchError, match="more than the cap of 1 MB"):
        folder.add(records[0], bytes(MEGABYTE + 1))
    assert {file.name for file in tmp_path.glob("*.zip")} == {"notes.zip", *(each + SUFFIX for each in records[2:])}


def test_evidence_leaves_the_last_of_a_disk_to_the_records(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=150 * MEGABYTE))
    with pytest.raises(BenchError, match="nearly full, with 150 MB free"):
        EvidenceFolder(str(tmp_path)).add(str(uuid.uuid4()), b"frames")


def test_a_disk_that_fills_leaves_no_part_of_a_file(tmp_path, monkeypatch):
    def fill(path, content):
        path.write_text("the start")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(BenchError, match="No space left"):
        EvidenceFolder(str(tmp_path)).add(str(uuid.uuid4()), b"frames")
    assert {file.name for file in tmp_path.iterdir()} <= {".lock"}


def test_a_station_file_sets_the_folder_and_the_cap(tmp_path):
    page = (Path(__file__).parents[3] / "docs/evidence.md").read_text(encoding="utf-8")
    (path := tmp_path / "station.yaml").write_text(example := page.split("```yaml\n")[1].split("```")[0])
    assert read_settings(str(path)).evidence == EvidenceFolder(str(tmp_path / "evidence"), "failures", 2000)
    path.write_text(example.replace("2000", "2 GB"))
    with pytest.raises(InputError, match=r"station.yaml:4"):
        read_settings(str(path))
