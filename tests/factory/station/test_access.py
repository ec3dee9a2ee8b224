"""Other computers and host names are only pretended, by calling the application with no socket."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fastapi import APIRouter, FastAPI
from fastapi.responses import HTMLResponse

from rig.core.errors import InputError
from rig.factory.station.app import create_app
from rig.web.access import Guard, Login
from rig.web.server import serving

LOGIN = Login("engineer", "correct hörse battery")
LINK = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate", "Sec-Fetch-Dest": "document"}


def run(coroutine):
    with ThreadPoolExecutor(1) as pool:  # Playwright may have an event loop running in this thread
        return pool.submit(asyncio.run, coroutine).result()


def status(app, method="GET", path="/api/v1/records", client="127.0.0.1", **request):
    transport = httpx.ASGITransport(app, client=(client, 1))
    session = httpx.AsyncClient(transport=transport, base_url="http://localhost:8000")
    return run(session.request(method, path, **request)).status_code


@pytest.fixture
def started():
    return []


@pytest.fixture
def operator(started):
    router = APIRouter()
    router.add_api_route("/start", lambda: started.append(1), methods=["POST"])
    return router


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({}, 200),
        ({"Host": "[::1]:8000", "Origin": "http://[::1]:8000", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "rebound.invalid:8000", "Origin": "http://rebound.invalid:8000"}, 403),
        ({"Host": "127.0.0.1.rebound.invalid"}, 403),
        ({"Host": "localhost:8000@rebound.invalid"}, 400),
        ({"Origin": "http://localhost:8001"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        (LINK | {"Sec-Fetch-Dest": "iframe"}, 403),
    ],
)
def test_only_the_stations_own_pages_may_read_or_start(store, operator, started, headers, expected):
    app = create_app(store, operator=operator)
    assert [status(app, headers=headers), status(app, "POST", "/start", headers=headers)] == [expected] * 2
    assert bool(started) == (expected == 200)


def test_a_link_may_be_followed_but_a_form_not_sent(store, operator):
    app = create_app(store, operator=operator)
    assert [status(app, headers=LINK), status(app, "POST", "/start", headers=LINK)] == [200, 403]
    assert status(app, "POST", "/start", content=bytes(1_000_001)) == 413


def test_another_computer_needs_the_login(store):
    assert status(create_app(store), client="192.0.2.1") == 403
    app, remote = create_app(store, login=LOGIN), {"client": "192.0.2.1", "headers": {"Host": "line.invalid"}}
    for path in ("/api/v1/records", "/line", "/static/station.css", "/api/v1/openapi.json"):
        tries = [None, (LOGIN.user, "wrong"), (LOGIN.user, LOGIN.password)]
        assert [status(app, path=path, auth=auth, **remote) for auth in tries] == [401, 401, 200]
    assert status(app, auth=tries[-1], headers={"Origin": "http://other.invalid"}) == 403


def test_a_websocket_is_guarded_too():
    sent = []

    async def send(message):
        sent.append(message["type"])

    scope = {"type": "websocket", "headers": [(b"host", b"localhost"), (b"origin", b"http://other.invalid")]}
    run(Guard(None, None)(scope, None, send))
    assert sent == ["websocket.close"]


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "line.invalid"])
def test_no_other_address_is_bound_without_a_login(store, host, monkeypatch):
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("it tried to listen"))
    with pytest.raises(InputError, match="RIG_LOGIN"), serving(create_app(store), host):
        pass


def test_a_port_in_use_or_a_missing_certificate_is_bad_input(store, line_url, tmp_path):
    with pytest.raises(InputError, match="cannot listen"), serving(create_app(store), port=httpx.URL(line_url).port):
        pass
    with pytest.raises(InputError, match="certificate"), serving(create_app(store), tls=tmp_path / "none.pem"):
        pass


@pytest.mark.parametrize("typed", ["engineer", "engineer:short", ":a long enough password"])
def test_a_weak_login_is_refused(typed, monkeypatch):
    monkeypatch.setenv("RIG_LOGIN", typed)
    with pytest.raises(InputError, match="USER:PASSWORD"):
        Login.from_environment()


def test_in_a_browser_another_site_gets_nothing(page, store, operator, started):
    other = FastAPI()
    other.state.login = None
    other.add_api_route("/", lambda: HTMLResponse("another site"))
    attempt = """async url => [
        await fetch(url + "/start", {method: "POST", mode: "no-cors"}).then(() => "sent", () => "refused"),
        await fetch(url + "/api/v1/records").then(reply => reply.status, () => "refused")]"""
    with serving(create_app(store, operator=operator)) as url, serving(other) as other_url:
        page.goto(other_url)
        assert (page.evaluate(attempt, url)[1], started) == ("refused", [])
        page.goto(f"{url}/line/records")
        assert (page.evaluate(attempt, url)[1], started) == (200, [1])
