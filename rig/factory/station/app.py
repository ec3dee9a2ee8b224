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
from rig.factory.records.delivery import Forwarder
from rig.factory.records.store import Store
from rig.factory.station import api, line
from rig.factory.station.web import render
from rig.web.access import Guard, Login


def create_app(
    store: Store,
    *,
    operator: APIRouter | None = None,
    login: Login | None = None,
    couriers: Sequence[Forwarder] = (),
    grids: Mapping[str, tuple[int, int]] | None = None,
) -> FastAPI:
    """`operator` serves `/`. `couriers` are shown, not started. `grids` has each product's rows and columns."""
    # FastAPI's own documentation pages load scripts from the internet.
    app = FastAPI(title="rig", version="1", docs_url=None, redoc_url=None, openapi_url="/api/v1/openapi.json")
    app.state.store, app.state.login, app.state.couriers, app.state.grids = store, login, couriers, grids or {}
    app.state.has_operator_page = operator is not None
    app.add_middleware(Guard, login=login)
    for kind in (RigError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    if operator is None:
        app.add_api_route("/", lambda: RedirectResponse("/line"), include_in_schema=False)
    else:
        app.include_router(operator)
    app.include_router(api.router)
    app.include_router(line.router)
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
    else:
        status, message = 400 if isinstance(error, InputError) else 503, str(error)
    message = message.encode(errors="replace").decode()
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": message}, status, headers)
    return render(request, "error.html", status=status, message=message)
