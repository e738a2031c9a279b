"""A loopback HTTPS server that mocks every host name for the test browser."""

import contextlib
import io
import shlex
import ssl
import subprocess
import threading
import wave
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

PAGE = """<!doctype html><title>Mock</title><link rel="icon" href="data:,"><h1>The feed</h1>
<audio src="/sound.wav" loop preload="none"></audio>"""
WORKER = """addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) =>
  event.respondWith(new Response("<h1>The cached feed</h1>", {headers: {"Content-Type": "text/html"}})));"""


def _generate_wav() -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 1, 8000, 0, "NONE", ""))
        writer.writeframes((b"\x60" * 10 + b"\xa0" * 10) * 800)
    return file.getvalue()


class MockSites:
    """Serves a feed page for any path. Redirects for `?then=URL` and for each URL in `redirects`."""

    def __init__(self, directory: Path) -> None:
        self.requests: list[str] = []
        self.redirects: dict[str, str] = {}
        certificate, key = directory / "sites.crt", directory / "sites.key"
        command = shlex.split("openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=sites.test")
        subprocess.run([*command, "-keyout", key, "-out", certificate], check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        sites = self

        class Handler(BaseHTTPRequestHandler):
            def handle(self) -> None:
                with contextlib.suppress(OSError):
                    super().handle()

            def do_GET(self) -> None:
                sites._send_response(self)

            def log_message(self, format: str, *args: Any) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True, do_handshake_on_connect=False)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def get_requests_to(self, host: str) -> list[str]:
        return [address for address in self.requests if urlsplit(address).hostname == host]

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _send_response(self, handler: BaseHTTPRequestHandler) -> None:
        address = f"https://{handler.headers['Host']}{handler.path}"
        self.requests.append(address)
        parts = urlsplit(address)
        files = {"/worker.js": ("text/javascript", WORKER.encode()), "/sound.wav": ("audio/wav", _generate_wav())}
        content_type, body = files.get(parts.path, ("text/html", PAGE.encode()))
        target = self.redirects.get(address) or parse_qs(parts.query).get("then", [""])[0]
        handler.send_response(302 if target else 200)
        for name, value in {"Content-Type": content_type, "Content-Length": str(len(body)), "Location": target}.items():
            if value:
                handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(body)
