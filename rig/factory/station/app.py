"""The application factory."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from rig.core.errors import InputError, RigError
from rig.core.face import Face
from rig.factory.evidence.folder import EvidenceFolder
from rig.factory.records.delivery import Forwarder
from rig.factory.records.store import Store
from rig.factory.station import api, deliveries, line, repair, signing
from rig.factory.station.languages import read_languages
from rig.factory.station.settings import Settings
from rig.factory.station.users import RoleError, Users
from rig.factory.station.web import language_of, render
from rig.factory.station.words import ENGLISH, TurnedAwayError
from rig.web.access import Guard, Login


def create_app(
    store: Store,
    *,
    settings: Settings | None = None,
    users: Users | None = None,
    operator: APIRouter | None = None,
    login: Login | None = None,
    forwarders: Sequence[Forwarder] = (),
    faces: Mapping[str, Face] | None = None,
) -> FastAPI:
    """With no `settings` it only reads. `operator` serves `/`. `forwarders` are shown, not started."""
    # FastAPI's own documentation pages load scripts from the internet.
    app = FastAPI(title="rig", version="1", docs_url=None, redoc_url=None, openapi_url="/api/v1/openapi.json")
    state = app.state
    state.store, state.login, state.forwarders, state.faces = store, login, forwarders, faces or {}
    state.users = users or (Users(settings.users) if settings and settings.users else None)
    state.repairs = settings and repair.RepairDesk(settings.name, settings.repair_codes)
    state.languages = read_languages(settings.translations if settings else ())
    state.language = settings.language if settings else ENGLISH
    state.evidence = (settings.evidence if settings else EvidenceFolder()).for_store(store.database.file)
    state.has_operator_page = operator is not None
    app.add_middleware(Guard, login=login)
    for kind in (RigError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    if operator is None:
        app.add_api_route("/", lambda: RedirectResponse("/line"), include_in_schema=False)
    else:
        app.include_router(operator)
    for router in (api.router, line.router, deliveries.router, repair.router, signing.router):
        app.include_router(router)
    app.add_api_route("/static/plotly.js", _plotly, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    return app


def _plotly() -> Response:
    script = files("plotly") / "package_data" / "plotly.min.js"
    return FileResponse(str(script), media_type="text/javascript", headers={"Cache-Control": "private, max-age=86400"})


def _explain(request: Request, error: Exception) -> Response:
    headers = None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        status, message = 400, "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors())
    elif isinstance(error, TurnedAwayError):
        status, message = 403, language_of(request).say(error.phrase)
    else:
        status, message = 400 if isinstance(error, InputError) else 503, str(error)
    message = message.encode(errors="replace").decode()
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": message}, status, headers)
    if request.method == "POST":
        needs = error.role if isinstance(error, RoleError) else None
        return JSONResponse({"refused": True, "notice": message, "needs": needs}, status, headers)
    return render(request, "error.html", status=status, message=message)
