import hmac
import json
from contextlib import closing

import pytest

from rig.cli import main
from rig.core.errors import BenchError, InputError
from rig.factory.records.central import CentralStore
from rig.factory.records.delivery import Forwarder, deliver, waiting
from rig.factory.records.history import log_repair
from rig.factory.records.store import Store
from rig.factory.records.webhook import Webhook
from tests.support import durability, forwarding
from tests.support.plant import web_server
from tests.support.sample_line import fill, made_record, sample_line


@pytest.fixture
def receiver():
    with web_server() as server:
        yield server


def test_a_lost_acknowledgement_makes_no_duplicate(local, url, monkeypatch):
    fill(local, [*sample_line(60, 2), made_record("A1", [], 99, trace=b"\0\xff")])
    with closing(CentralStore(url)) as central:

        def send_then_fail(parcels):
            CentralStore.send(central, parcels)
            raise BenchError("the connection broke")

        with monkeypatch.context() as patch:
            patch.setattr(central, "send", send_then_fail)
            with pytest.raises(BenchError):
                deliver(local, central)
        assert waiting(local, central) == 61
        assert [deliver(local, central), deliver(local, central), waiting(local, central)] == [61, 0, 0]
    with Store(url) as line:
        assert list(line.records(traces=True)) == list(local.records(traces=True))


def test_a_central_store_that_was_replaced_is_filled_again(local, tmp_path):
    fill(local, sample_line(3, 1))
    for _ in range(2):
        assert main(["records", "forward", "--db", local.database.name, "--to", str(tmp_path / "central.db")]) == 0
        with Store(tmp_path / "central.db") as line:
            assert line.latest() == local.latest()
        (tmp_path / "central.db").unlink()


def test_a_webhook_is_retried_in_order_until_it_accepts(local, receiver):
    fill(local, sample_line(2, 1))
    first, second = (each.id for each in local.summaries())
    receiver.answers += [500, 0, 307, 404]
    with Forwarder(local, Webhook(receiver.url, "secret"), every_s=0.001) as courier:
        assert all(receiver.posted.acquire(timeout=60) for _ in range(6))
    assert (courier.waiting, courier.trouble) == (0, "")
    assert [json.loads(body)["id"] for _, _, body in receiver.posts] == [first] * 5 + [second]
    for path, headers, body in receiver.posts:
        assert path == "/hook?token=hush"
        assert headers["Idempotency-Key"] == json.loads(body)["id"]
        assert headers["Rig-Signature"] == "sha256=" + hmac.new(b"secret", body, "sha256").hexdigest()


def test_a_refusal_is_trouble_and_the_next_run_carries_on(local, receiver, capsys):
    fill(local, sample_line(3, 1))
    receiver.answers += [200, 503]
    command = ["records", "forward", "--db", local.database.name, "--webhook", receiver.url]
    assert [main(command), main(command), main(command)] == [3, 0, 0]
    assert len(receiver.posts) == 4
    messages = capsys.readouterr().err
    assert "answered 503" in messages
    assert "hush" not in messages


@pytest.mark.parametrize("address", ["", "hook", "file:///hook", "http://", "http://127.0.0.1:port/"])
def test_a_webhook_needs_a_web_address(address):
    with pytest.raises(InputError):
        Webhook(address)


def test_four_stations_outlast_an_outage(postgres, tmp_path):
    assert forwarding.prove(postgres, tmp_path, outages=1) == []


def test_kills_and_a_full_disk_lose_nothing(tmp_path):
    pytest.importorskip("resource")
    assert durability.kills(tmp_path, 2) + durability.full_disk(tmp_path, "--file-limit=600000") == []


def test_the_proof_would_see_a_lost_record_or_a_false_pass(local):
    fill(local, [made_record("K-7", [], outcome="PASS")])
    assert len(durability.violations(local.database.name, {"lost": "PASS"})) == 2


def test_repairs_reach_the_central_store_once(local, url):
    fill(local, sample_line(2, 1))
    with closing(CentralStore(url)) as central:
        for code in ("REFLOW", "LED"):
            log_repair(local, "OB-000001", code, "冷焊")
            deliver(local, central)
        central.send_entries(local.journal.latest())
    with Store(url) as line:
        assert line.journal.latest() == local.journal.latest() != []


@pytest.mark.parametrize(("status", "runs"), [(422, 1), (500, 5), (0, 10)])
def test_records_that_are_always_rejected_are_set_aside(local, receiver, capsys, status, runs):
    fill(local, [made_record(serial, []) for serial in ("A1", "BAD1", "BAD2", "A2", "A3")])
    receiver.rejects = {"BAD1": status, "BAD2": status}
    command = ["records", "forward", "--db", local.database.name, "--webhook", receiver.url]
    assert [main(command) for _ in range(runs)] == [3] * runs
    assert receiver.taken == ["A1", "A2", "A3"]
    assert "set aside: BAD2" in capsys.readouterr().err
    del receiver.rejects["BAD2"]
    assert [main([*command, "--again"]), receiver.taken[3:]] == [3, ["BAD2"]]
    receiver.rejects.clear()
    assert [main([*command, "--again"]), main(command), receiver.taken[4:]] == [0, 0, ["BAD1"]]


def test_a_server_that_rejects_everything_has_nothing_set_aside(local, receiver):
    fill(local, [made_record(serial, []) for serial in ("A1", "A2", "A3")])
    receiver.rejects = dict.fromkeys(("A1", "A2", "A3"), 400)
    with closing(Webhook(receiver.url)) as webhook:
        for _ in range(3):
            with pytest.raises(BenchError):
                deliver(local, webhook)
        receiver.rejects.clear()
        assert (deliver(local, webhook), receiver.taken) == (3, ["A1", "A2", "A3"])
