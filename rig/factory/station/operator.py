"""The operator's page. The server draws all of it; the script only sends scans and fetches what has changed."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from barcode import Code128  # type: ignore[import-untyped]
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import Field

from rig.core.face import Face
from rig.factory.records.record import Kind
from rig.factory.records.results import Outcome
from rig.factory.station.checks import Hold, calibration_notices
from rig.factory.station.deliveries import delivery_notices
from rig.factory.station.dispatcher import Dispatcher
from rig.factory.station.edits import EditWatch
from rig.factory.station.signing import SignOff, actor
from rig.factory.station.slot import Slot, UnitTest
from rig.factory.station.web import render
from rig.factory.station.words import Translatable

_AGAIN = Translatable("There is no verdict. Test it again, in the slot that is next.")
# Each state of a slot: its mark, its name, and what the operator is to do.
STATES: dict[str, tuple[str, Translatable, Translatable | None]] = {
    "READY": ("", Translatable("READY"), None),
    "CHECK": ("", Translatable("CHECK"), None),
    "HELD": ("!", Translatable("STOPPED"), None),
    "LID": ("", Translatable("CLOSE THE LID"), Translatable("The test starts when the lid closes on this unit.")),
    "TESTING": ("", Translatable("TESTING"), None),
    "PASS": ("✓", Translatable("PASS"), Translatable("Send it on.")),
    "FAIL": ("✕", Translatable("FAIL"), Translatable("Set it aside for repair.")),
    "ERROR": (
        "!",
        Translatable("ERROR"),
        Translatable("The bench had trouble, not the unit. Test it again, in the slot that is next."),
    ),
    "ABORTED": ("", Translatable("ABORTED"), _AGAIN),
    "REFUSED": ("!", Translatable("REFUSED"), Translatable("There is no verdict. Set it aside.")),
    "UNSAVED": ("!", Translatable("NOT SAVED"), Translatable("There is no verdict. Call the line engineer.")),
    "CHECKED": ("", Translatable("CHECK OK"), Translatable("Put the reference unit back. Do not ship it.")),
    "MISCHECKED": ("!", Translatable("CHECK FAILED"), Translatable("Call the line engineer.")),
}
_ANSWERS = {"YES": Translatable("Yes"), "NO": Translatable("No"), "STOP": Translatable("Stop")}


@dataclass(frozen=True)
class SlotView:
    """A slot at one instant. `state` is one of STATES."""

    slot: Slot
    state: str
    test: UnitTest | None
    hold: Hold | None


class _Scan(SignOff):
    """`slot` is the one that the page named. By `id` the page can tell that a scan whose answer it lost was taken."""

    text: str = Field(max_length=1000)
    slot: str = ""
    id: str = Field("", max_length=40)


def look_at(slot: Slot) -> SlotView:
    test = slot.test
    over = test is not None and test.over.is_set()
    hold = slot.check.hold()
    if test is None or (over and test.called_off):
        return SlotView(slot, "READY" if hold is None else "HELD" if hold.is_stop else "CHECK", None, hold)
    if not over:
        return SlotView(slot, "LID" if test.awaits_lid else "TESTING", test, None)
    if test.record is None:
        state = "UNSAVED"
    elif test.record.kind is not Kind.PRODUCTION and test.record.outcome in (Outcome.PASS, Outcome.FAIL):
        state = "CHECKED" if slot.check.as_known(test.record) else "MISCHECKED"
    else:
        state = test.record.outcome
    return SlotView(slot, state, test, hold)


def operator_router(desk: Dispatcher, face: Face, samples: Sequence[tuple[str, str]] = ()) -> APIRouter:
    """`samples` are a demo line's serial numbers, each with its fault."""
    router = APIRouter(include_in_schema=False)
    edits = EditWatch(desk.slot, desk.settings)
    taken: deque[str] = deque(maxlen=20)

    def draw(request: Request, template: str) -> HTMLResponse:
        next_slot = desk.slot
        context: dict[str, Any] = {
            "views": {name: look_at(slot) for name, slot in desk.slots.items()},
            "next": next_slot.name,
            "notices": [*edits.notices(), *calibration_notices(desk.settings)],
            "undelivered": delivery_notices(request),
            "taken": " ".join(taken.copy()),
        }
        return render(
            request, template, translated=True, desk=desk, face=face, samples=samples, states=STATES, **context
        )

    @router.get("/")
    def page(request: Request) -> HTMLResponse:
        return draw(request, "operator.html")

    @router.get("/station/view")
    def view(request: Request) -> HTMLResponse:
        return draw(request, "operator_view.html")

    @router.post("/station/scan")
    def scan(request: Request, scan: _Scan) -> dict[str, object]:
        answer = desk.scan(scan.text, actor(request, scan), scan.slot)
        taken.append(scan.id)
        return {"refused": answer.refused, "notice": str(answer.notice or ""), "needs": answer.needs}

    @router.get("/station/codes")
    def codes(request: Request) -> HTMLResponse:
        sheet = [(code, words, Code128(code).build()[0]) for code, words in _codes(desk).items() if code.isascii()]
        return render(request, "codes.html", translated=True, desk=desk, sheet=sheet)

    return router


def _codes(desk: Dispatcher) -> dict[str, list[Translatable]]:
    """Each code of the station, and its caption."""
    codes = {f"CMD:{word}": [caption] for word, caption in _ANSWERS.items()}
    codes |= {"CMD:RESUME": [Translatable("Resume")], "CMD:SHIFT": [Translatable("New shift")]}
    for name in desk.slots if len(desk.slots) > 1 else ():
        slot = Translatable("Slot {slot}", slot=name)
        codes[f"SLOT:{name}"] = [slot, Translatable("next unit")]
        codes |= {f"CMD:{word}:{name}": [slot, caption] for word, caption in _ANSWERS.items()}
    current = (("OP", desk.operator, Translatable("Operator")), ("LOT", desk.lot, Translatable("Lot")))
    return codes | {f"{prefix}:{name}": [caption] for prefix, name, caption in current if name}
