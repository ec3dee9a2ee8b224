"""Running the application."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from rig.core.errors import BenchError, InputError
from rig.web.access import is_loopback


@contextmanager
def serving(app: FastAPI, host: str = "127.0.0.1", port: int = 0, tls: Path | None = None) -> Iterator[str]:
    """Serve from a thread, and give the URL. Signals stay with the caller, which has a bench to make safe."""
    if app.state.login is None and not is_loopback(host):
        raise InputError(f"other computers could reach {host or 'that address'}; set RIG_LOGIN to USER:PASSWORD")
    config = uvicorn.Config(app, log_level="warning", ssl_certfile=tls, lifespan="on", timeout_graceful_shutdown=3)
    try:
        config.load()
    except OSError as error:
        raise InputError(f"cannot read a private key and certificate from it: {error}", tls) from None
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host} port {port}: {error}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="web server", daemon=True)
    with listener:
        thread.start()
        try:
            while not server.started:
                thread.join(0.01)
                if not thread.is_alive():
                    raise BenchError("the web server did not start")
            name = f"[{host}]" if ":" in host else host
            yield f"{'https' if tls else 'http'}://{name}:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
