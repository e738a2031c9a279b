"""Starts Off with the DNS guard enabled, a mock upstream and mock sites."""

import contextlib
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from harness import dns
from harness.command import Off
from harness.dns import MockUpstream, find_free_port
from harness.namespaces import COMPUTER, Machine
from harness.server import Server


@dataclass
class DNSGuard:
    off: Off
    server: Server
    upstream: MockUpstream
    # The UDP and TCP port of the plain DNS listener.
    port: int

    def take_pass(self, app: str) -> None:
        """Creates a pause for `app`, advances the clock past `waitSeconds`, and takes a 5-minute pass."""
        headers = {"Authorization": "Bearer " + self.off.json("devices", "token")["token"]}
        pause = self.server.post("/api/pauses", {"app": app}, headers).json()
        self.off.advance_clock(seconds=pause["waitSeconds"] + 1)
        response = self.server.post("/api/passes", {"pause": pause["id"], "minutes": 5}, headers)
        assert response.status == 200, response.text


@contextlib.contextmanager
def start_dns_guard(off: Off) -> Iterator[DNSGuard]:
    with contextlib.closing(MockUpstream()) as upstream:
        port = find_free_port()
        off.run("dns", "set", "--listen", f"127.0.0.1:{port}", "--upstream", f"127.0.0.1:{upstream.port}")
        yield DNSGuard(off, off.serve(), upstream, port)


@contextlib.contextmanager
def start_mock_internet(off: Off, computer: Machine) -> Iterator[None]:
    """Sets the upstream of `off` to a mock that resolves every name to an HTTP server on port 80 of `computer`."""
    site = off.directory / "site"
    site.mkdir()
    (site / "index.html").write_text("<title>Mock</title><h1>The feed</h1>")
    # Use socketserver, because http.server performs a reverse DNS lookup at startup.
    server_script = (
        "import http.server, socketserver; "
        f"server = socketserver.ThreadingTCPServer(('{COMPUTER}', 80), http.server.SimpleHTTPRequestHandler); "
        "print(flush=True); server.serve_forever()"
    )
    with contextlib.ExitStack() as stack:
        for arguments in [["-I", dns.__file__, "5300", COMPUTER], ["-c", server_script]]:
            command = [*computer.prefix, sys.executable, *arguments]
            mock = stack.enter_context(
                subprocess.Popen(command, cwd=site, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            )
            stack.callback(mock.kill)
            assert mock.stdout and mock.stdout.readline(), "the mock did not start"
        off.run("dns", "set", "--upstream", "127.0.0.1:5300")
        yield
