"""The web application. Its handlers are coroutines that never wait, so they reach the play one at a time."""

import re
from functools import cache
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Body, FastAPI, Request, Response
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import NonNegativeInt

from rig.core.errors import BenchError, InputError, RigError
from rig.files.words import command_line, printable
from rig.play import view
from rig.play.live import Gesture, LivePlay
from rig.sensors.audio.clips import wav_bytes
from rig.web.access import Guard

_LONGEST_SKIP = 600_000
_LONGEST_NAME = 200
_LONGEST_STEM = 60  # characters, of up to four bytes each

State = dict[str, Any]
_Known = Annotated[tuple[NonNegativeInt, ...], Body()]


def create_app(play: LivePlay, out: Path) -> FastAPI:
    """Scenarios are saved in `out`."""
    app = FastAPI(openapi_url=None)
    app.state.login = None
    app.add_middleware(Guard, login=None)
    synthesised = cache(wav_bytes)
    flags = [word for flag in play.target.flags() if flag[0] != "--seed" for word in flag]  # A scenario has its own.

    @app.exception_handler(RigError)
    async def refuse(_: Request, error: RigError) -> Response:
        return JSONResponse({"detail": str(error)}, 400 if isinstance(error, InputError) else 500)

    @app.get("/face")
    async def face() -> State:
        return view.face(play.product)

    @app.get("/clip")
    async def clip(name: str) -> Response:
        if name not in (clips := play.product.clips()):
            return Response(status_code=404)
        return Response(synthesised(name, clips[name]), media_type="audio/wav")

    @app.post("/tick")
    async def tick(
        skip: Annotated[int, Body(ge=0, le=_LONGEST_SKIP)] = 0,
        speed: Annotated[Literal[0, 1, 4] | None, Body()] = None,
        known: _Known = (),
    ) -> State:
        play.catch_up()
        play.skip(skip)
        play.speed = play.speed if speed is None else speed
        return view.state(play, known)

    @app.post("/input")
    async def perform(
        gesture: Annotated[Gesture, Body()],
        unit: Annotated[int, Body()] = 0,
        key: Annotated[int, Body()] = 0,
        known: _Known = (),
    ) -> State:
        play.perform(unit, gesture, key)
        return view.state(play, known)

    @app.post("/restart")
    async def restart() -> State:
        play.restart()
        return view.state(play)

    @app.post("/save")
    async def save(name: Annotated[str, Body(embed=True, max_length=_LONGEST_NAME)] = "") -> dict[str, str]:
        finding = play.finding
        name = printable(" ".join(name.split())) or (finding.headline if finding else "Played in the browser")
        text = play.scenario(name)
        path = _save_as_new(out, name, text)
        return {"path": str(path), "command": command_line(["rig", "run", str(path), *flags]), "text": text}

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _save_as_new(folder: Path, name: str, text: str) -> Path:
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:_LONGEST_STEM].rstrip("-") or "play"
    paths = (folder / (f"{stem}-{number}.yaml" if number > 1 else f"{stem}.yaml") for number in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(path for path in paths if not path.exists())
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise BenchError(f"cannot save in {folder}: {error.strerror}; mend that and save again") from error
    return path
