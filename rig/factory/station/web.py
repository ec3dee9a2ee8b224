"""What every router shares: the store, the filters and the templates."""

import math
from datetime import datetime
from typing import Annotated, Any
from urllib.parse import urlencode

import jinja2
from fastapi import Depends, HTTPException, Query, Request
from fastapi.responses import HTMLResponse

from rig.factory.records.history import UnitHistory
from rig.factory.records.record import Record
from rig.factory.records.selection import Selection
from rig.factory.records.store import Store
from rig.factory.station.languages import Language
from rig.factory.station.picture import marks, telling
from rig.factory.station.signing import signed_in

_LANGUAGE_COOKIE = "rig-language"
_DETAILED = 50


def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


def _selection(
    since: Annotated[str, Query(description="ISO 8601; UTC unless it names a zone")] = "",
    until: Annotated[str, Query(description="Exclusive, but a bare date includes that day")] = "",
    product: str = "",
    variant: str = "",
    lot: str = "",
    station: str = "",
    firmware: str = "",
) -> Selection:
    return Selection.parse(locals())


TheStore = Annotated[Store, Depends(_store)]
Selected = Annotated[Selection, Depends(_selection)]


def _listed(selection: Selected, serial: str = "", outcome: str = "") -> Selection:
    """Only lists take these two, since a yield of just the passed units would mean nothing."""
    return selection.narrowed(serial, outcome)


def _record(store: TheStore, record_id: str) -> Record:
    if (record := store.get(record_id)) is None:
        raise HTTPException(404, f"no record has the id {record_id!r}")
    return record


Listed = Annotated[Selection, Depends(_listed)]
TheRecord = Annotated[Record, Depends(_record)]


def language_of(request: Request) -> Language:
    """The one in the address, or else the browser's last choice, or else the station's."""
    languages: dict[str, Language] = request.app.state.languages
    asked = request.query_params.get("lang") or request.cookies.get(_LANGUAGE_COOKIE, "")
    return languages.get(asked) or languages[request.app.state.language]


def latest_records(store: Store, unit: UnitHistory) -> dict[str, Record]:
    """By id: those whose faults a unit's history spells out."""
    return {test.id: record for test in unit.tests[-_DETAILED:] if (record := store.get(test.id))}


def render(
    request: Request, template: str, *, status: int = 200, translated: bool = False, **context: Any
) -> HTMLResponse:
    """A page from `templates/`, with every value escaped. The line engineer's are not `translated`."""
    kept = {name: value for name, value in request.query_params.items() if name in _FILTERS}

    def link(path: str, **changes: object) -> str:
        """The address of a page, with the filters now in force."""
        query = urlencode({name: value for name, value in (kept | changes).items() if value or name == "unit"})
        return f"{path}?{query}" if query else path

    language = language_of(request) if translated else Language()
    context |= {"language": language, "say": language.say, "translated": translated, "user": signed_in(request)}
    page = _TEMPLATES.get_template(template).render(request=request, link=link, **context)
    response = HTMLResponse(page.encode(errors="replace"), status)
    if request.query_params.get("lang") == language.code:
        response.set_cookie(_LANGUAGE_COOKIE, language.code, max_age=400 * 86400, httponly=True, samesite="strict")
    return response


def _percent(share: float | None) -> str:
    """Rounded down, so that 100% means every one."""
    return "–" if share is None else f"{math.floor(share * 1000 + 1e-9) / 10:.1f}%"


def _figure(value: float | None, form: str = ".5g") -> str:
    return "–" if value is None else format(value, form)


def _time(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M:%S} UTC"


_FILTERS = ("since", "until", "product", "variant", "lot", "station", "firmware")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("rig.factory.station"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(marks=marks, telling=telling)
_TEMPLATES.filters.update(percent=_percent, figure=_figure, time=_time, thousands="{:,}".format)
