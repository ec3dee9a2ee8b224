"""Signing in from a browser. A session is a cookie. An engineer can also sign for a single action."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from rig.factory.station.users import Role, User, Users, require_role
from rig.factory.station.words import TurnedAwayError

router = APIRouter(include_in_schema=False)


class SignOff(BaseModel):
    """In the body of any action. With no `name`, it is done by whoever has signed in."""

    name: str = Field("", max_length=1000)
    secret: str = Field("", max_length=1000)


def signed_in(request: Request, *, acting: bool = False) -> User | None:
    users: Users | None = request.app.state.users
    return users.signed_in(request.cookies.get(_cookie(request), ""), acting=acting) if users else None


def actor(request: Request, signature: SignOff) -> User | None:
    users: Users | None = request.app.state.users
    if users and signature.name:
        return users.verify(signature.name, signature.secret)
    return signed_in(request, acting=True)


def authorise(request: Request, signature: SignOff, role: Role) -> str:
    """The name of who may do it. With no users anyone may, and nobody is named."""
    return require_role(actor(request, signature), role).name if request.app.state.users else ""


@router.post("/sign-in")
def sign_in(request: Request, signature: SignOff) -> JSONResponse:
    users: Users | None = request.app.state.users
    if users is None:
        raise TurnedAwayError("This station has no users.")
    token = users.sign_in(signature.name, signature.secret)
    response = sign_out(request)
    response.set_cookie(_cookie(request), token, httponly=True, samesite="strict", secure=request.url.scheme == "https")
    return response


@router.post("/sign-out")
def sign_out(request: Request) -> JSONResponse:
    if users := request.app.state.users:
        users.sign_out(request.cookies.get(_cookie(request), ""))
    return JSONResponse({"refused": False})


def _cookie(request: Request) -> str:
    """A browser shares its cookies among the ports of a computer, which may run two stations."""
    return f"rig-session-{request.url.port}"
