"""A loopback HTTP server that returns scripted responses and records requests."""

import contextlib
import json
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


@dataclass
class Request:
    method: str
    path: str
    headers: Message
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


@dataclass
class MockResponse:
    """A `body` other than bytes or str is sent as JSON. `is_truncated` closes the connection after half of it."""

    body: object = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0
    is_truncated: bool = False

    def encode_body(self) -> tuple[bytes, str]:
        if isinstance(self.body, bytes):
            return self.body, "application/octet-stream"
        if isinstance(self.body, str):
            return self.body.encode(), "text/html; charset=utf-8"
        return json.dumps(self.body).encode(), "application/json"


class MockService:
    """Returns the queued responses in order, then `fallback(request)`.

    Ollama's `/api/tags`, which precedes each call to a local model, gets `tags_response` and is not in `requests`.
    """

    def __init__(self) -> None:
        self.requests: list[Request] = []
        self.fallback: Callable[[Request], MockResponse] = lambda _: MockResponse(status=404)
        self.tags_response = MockResponse(status=404)
        self._queue: list[MockResponse] = []
        self._stopping = threading.Event()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def __getattr__(self, name: str) -> Callable[[], None]:
                if not name.startswith("do_"):
                    raise AttributeError(name)
                return lambda: service._send_response(self)

            def log_message(self, format: str, *args: Any) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def queue(self, *responses: MockResponse) -> None:
        self._queue += responses

    def stop(self) -> None:
        """Stops the server. Connections to `url` are refused afterwards."""
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()

    def _send_response(self, handler: BaseHTTPRequestHandler) -> None:
        request_body = handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        request = Request(handler.command, handler.path, handler.headers, request_body)
        if request.path.endswith("/api/tags"):
            response = self.tags_response
        else:
            self.requests.append(request)
            response = self._queue.pop(0) if self._queue else self.fallback(request)
        if self._stopping.wait(response.delay):
            return
        body, content_type = response.encode_body()
        with contextlib.suppress(ConnectionError):
            handler.send_response(response.status)
            for name, value in (
                {"Content-Type": content_type, "Content-Length": str(len(body))} | response.headers
            ).items():
                handler.send_header(name, value)
            handler.end_headers()
            handler.wfile.write(body[: len(body) // 2] if response.is_truncated else body)
