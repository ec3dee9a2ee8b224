"""The page of records that have not reached a central store or a webhook."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from rig.factory.station.signing import SignOff, authorise
from rig.factory.station.users import Role
from rig.factory.station.web import render
from rig.factory.station.words import Translatable

router = APIRouter(prefix="/line/deliveries", include_in_schema=False)


def delivery_notices(request: Request) -> list[Translatable]:
    notices = []
    for forwarder in request.app.state.forwarders:
        to = forwarder.destination.name
        if forwarder.trouble:
            notices.append(Translatable("Records are safe here, but have not reached {to}.", to=to))
        if count := len(forwarder.set_aside):
            notices.append(
                Translatable("Records that {to} rejects, and that are set aside: {count}.", to=to, count=count)
            )
    return notices


@router.get("")
def page(request: Request) -> HTMLResponse:
    return render(request, "deliveries.html", translated=True, forwarders=request.app.state.forwarders)


@router.post("/again")
def send_again(request: Request, signature: SignOff) -> dict[str, bool]:
    authorise(request, signature, Role.ENGINEER)
    for forwarder in request.app.state.forwarders:
        forwarder.send_again()
    return {"refused": False}
