"""Stand-ins for a plant's own systems, on loopback: a web server, and a label printer."""

import json
import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseRequestHandler, ThreadingTCPServer
from typing import Any


class _Posted(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        server: Any = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        server.posts.append((self.path, self.headers, body))
        serial = json.loads(body)["serial"]
        server.awake.wait()
        status = server.answers.pop(0) if server.answers else server.rejects.get(serial, 200)
        server.taken += [serial] * (status == 200)
        if status:
            with suppress(OSError):  # it was not waited for
                self.send_response(status)
                self.send_header("Location", "/elsewhere")
                self.end_headers()
                self.wfile.write(server.replies.get(serial, b'{"allow": true}'))
        server.posted.release()

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def web_server() -> Iterator[Any]:
    """It gives the statuses in `answers` first, and then by serial number those in `rejects`. For 0 it hangs up.

    `replies` has the bodies by serial number. While `awake` is cleared, it is silent.
    """
    server: Any = ThreadingHTTPServer(("127.0.0.1", 0), _Posted)
    server.posts, server.taken, server.answers, server.rejects, server.replies = [], [], [], {}, {}
    server.posted, server.awake = threading.Semaphore(0), threading.Event()
    server.url = f"http://127.0.0.1:{server.server_port}/hook?token=hush"
    server.awake.set()
    with serving(server):
        yield server
        server.awake.set()


class _Printed(BaseRequestHandler):
    def handle(self) -> None:
        server: Any = self.server
        received = b""
        while data := self.request.recv(4096):
            received += data
            if received == b"~HS":
                self.request.sendall(server.status)
                received = b""
        if received:
            server.labels.put(received.decode())


def printer_status(paper_out: int = 0, head_up: int = 0) -> bytes:
    lines = (f"030,{paper_out},0,1245,000,0,0,0,000,0,0,0", f"001,0,{head_up},0,1,2,6,0,00000000,1,000", "1234,0")
    return "".join(f"\x02{line}\x03\r\n" for line in lines).encode()


@contextmanager
def label_printer(port: int = 0) -> Iterator[Any]:
    """What it is sent goes into the queue `labels`. It answers a request for its status with `status`."""
    server: Any = type("Printer", (ThreadingTCPServer,), {"allow_reuse_address": True})(("127.0.0.1", port), _Printed)
    server.labels, server.status, server.port = queue.Queue(), printer_status(), server.server_address[1]
    server.url = f"socket://127.0.0.1:{server.port}"
    with serving(server):
        yield server


@contextmanager
def serving(server: Any) -> Iterator[None]:
    server.daemon_threads = True
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()
