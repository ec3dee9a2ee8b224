"""The operator's page. The server draws all of it; the script only sends scans and fetches what has changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from barcode import Code128  # type: ignore[import-untyped]
from fastapi import APIRouter, Body, Request
from fastapi.responses import HTMLResponse

from rig.core.face import Face
from rig.factory.records.record import Kind
from rig.factory.records.results import Outcome
from rig.factory.station.checks import calibration_notices
from rig.factory.station.dispatcher import Dispatcher
from rig.factory.station.slot import Slot, UnitTest
from rig.factory.station.web import render
from rig.factory.station.words import LANGUAGES, Phrase, translate


@dataclass(frozen=True)
class SlotView:
    """A slot at one instant. `state` is a key of the words."""

    slot: Slot
    state: str
    test: UnitTest | None
    hold: Phrase | None


def look_at(slot: Slot) -> SlotView:
    test = slot.test
    test = None if test and test.dismissed else test
    over = test is not None and test.over.is_set()
    hold = slot.check.hold()
    if test is None:
        state = "READY" if hold is None else "CHECK" if hold.key.startswith("scan") else "HELD"
    elif not over:
        state = "TESTING"
    elif test.record is None:
        state = "UNSAVED"
    elif test.record.kind is not Kind.PRODUCTION and test.record.outcome in (Outcome.PASS, Outcome.FAIL):
        state = "CHECKED" if slot.check.as_known(test.record) else "MISCHECKED"
    else:
        state = test.record.outcome
    return SlotView(slot, state, test, None if state == "TESTING" else hold)


def operator_router(desk: Dispatcher, face: Face, samples: Sequence[tuple[str, str]] = ()) -> APIRouter:
    """`samples` are a demo line's serial numbers, each with its fault."""
    router = APIRouter(include_in_schema=False)

    def draw(request: Request, template: str, **context: Any) -> HTMLResponse:
        asked = request.query_params.get("lang") or request.cookies.get("rig-language", "")
        language = asked if asked in LANGUAGES else desk.settings.language
        couriers = request.app.state.couriers
        undelivered = [Phrase("undelivered", to=each.destination.name) for each in couriers if each.trouble]
        response = render(
            request,
            template,
            desk=desk,
            face=face,
            samples=samples,
            views=[look_at(slot) for slot in desk.slots.values()],
            notices=[*calibration_notices(desk.settings), *undelivered],
            language=language,
            languages=LANGUAGES,
            say=lambda key, **values: Phrase(key, **values).said(language),
            translate=lambda text: translate(language, text),
            **context,
        )
        if request.query_params.get("lang") in LANGUAGES:
            response.set_cookie("rig-language", language, max_age=400 * 86400, httponly=True, samesite="strict")
        return response

    @router.get("/")
    def page(request: Request) -> HTMLResponse:
        return draw(request, "operator.html")

    @router.get("/station/view")
    def view(request: Request) -> HTMLResponse:
        return draw(request, "operator_view.html")

    @router.post("/station/scan")
    def scan(text: Annotated[str, Body(embed=True, max_length=1000)]) -> dict[str, object]:
        refused, notice = desk.scan(text)
        return {"refused": refused, "notice": str(notice or "")}

    @router.get("/station/codes")
    def codes(request: Request) -> HTMLResponse:
        labels = {f"CMD:{word}": word for word in ("YES", "NO", "STOP", "RESUME", "SHIFT")}
        for name in desk.slots if len(desk.slots) > 1 else ():
            labels |= {f"SLOT:{name}": "", **{f"CMD:{word}:{name}": word for word in ("YES", "NO", "STOP")}}
        labels |= {f"{prefix}:{name}": "" for prefix, name in (("OP", desk.operator), ("LOT", desk.lot)) if name}
        sheet = [(code, label, Code128(code).build()[0]) for code, label in labels.items() if code.isascii()]
        return draw(request, "codes.html", sheet=sheet)

    return router
