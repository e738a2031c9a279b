"""The HTTP client, through the commands that use it, against servers on loopback."""

import contextlib
import signal
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from harness.certificates import create_self_signed_certificate
from harness.mock_service import MockResponse, MockService
from harness.server import wait_until
from harness.weeks import make_chat_response, make_two_week_backup

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these test libcurl's settings")
MODELS = {"data": [{"id": "tiny"}]}


def configure_model(off, address):
    off.run("ai", "set", "--provider", "local", "--model", "tiny", "--address", address)


@pytest.fixture
def proxy(off):
    service = MockService()
    service.fallback = lambda _: MockResponse(MODELS)
    off.env |= dict.fromkeys(["http_proxy", "https_proxy", "all_proxy", "ALL_PROXY"], service.url)
    yield service
    service.stop()


@contextlib.contextmanager
def start_keep_alive_server(handle_request, tls=None):
    """Yields the URL of a keep-alive server. `handle_request` returns (status, body), or None to disconnect."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def handle_any(self):
            response = handle_request(self, self.rfile.read(int(self.headers.get("Content-Length", 0))))
            self.close_connection = response is None
            if response:
                self.send_response(response[0])
                self.send_header("Content-Length", str(len(response[1])))
                self.end_headers()
                self.wfile.write(response[1])

        do_GET = do_PUT = do_PROPFIND = do_MKCOL = do_MOVE = handle_any

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "127.1"])
def test_loopback_requests_bypass_proxy(off, mock_service, proxy, host):
    mock_service.queue(MockResponse(MODELS))
    configure_model(off, f"http://{host}:{mock_service.port}")
    off.run("ai", "test")
    assert (len(mock_service.requests), proxy.requests) == (1, [])


def test_remote_requests_use_proxy(off, proxy):
    configure_model(off, "http://model.invalid")
    off.run("ai", "test")
    assert [request.path for request in proxy.requests] == ["http://model.invalid/v1/models"]


def test_non_utf_8_response_header_is_tolerated(off, mock_service):
    mock_service.queue(MockResponse(MODELS, headers={"X-Served-By": "caf\xe9"}))
    configure_model(off, mock_service.url)
    assert "is ready" in off.run("ai", "test").stdout


def test_private_ca_is_trusted_only_when_configured(new_off, tmp_path):
    certificate, key = create_self_signed_certificate(tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    off = new_off(now=None)
    with start_keep_alive_server(lambda *_: (200, b'{"data": [{"id": "tiny"}]}'), tls) as url:
        configure_model(off, url)
        assert off.error("ai", "test")["code"] == "untrusted"
        for name in ["SSL_CERT_FILE", "CURL_CA_BUNDLE"]:
            off.env = {name: str(tmp_path / "missing.pem")}
            assert off.error("ai", "test")["code"] == "unreadableAuthorities"
            off.env = {name: str(certificate)}
            off.run("ai", "test")
        configure_model(off, url.replace("127.0.0.1", "localhost"))
        assert off.error("ai", "test")["code"] == "untrusted"


def test_request_body_is_resent_after_keep_alive_disconnect(off):
    uploads, ports = [], set()

    def handle_request(handler, body):
        ports.add(handler.client_address[1])
        if handler.command == "PUT":
            uploads.append(body)
            return (201, b"") if len(uploads) > 1 else None
        return (207, b'<multistatus xmlns="DAV:"></multistatus>') if handler.command == "PROPFIND" else (201, b"")

    off.env["OFF_SYNC_PASSPHRASE"] = "otter lantern maple drum"
    with start_keep_alive_server(handle_request) as url:
        off.run("sync", "setup", "--webdav", url, timeout=25)
    assert len(uploads) == 2 and uploads[0] == uploads[1] != b""
    assert len(ports) == 2


def test_sigint_interrupts_pending_request(off, mock_service):
    off.load(make_two_week_backup())
    configure_model(off, mock_service.url)
    off.run("ai", "allow")
    mock_service.queue(make_chat_response("Too late.", delay=600))
    # Reset SIGINT, because a shell starts background jobs with it ignored.
    with off.start("insight", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        wait_until(lambda: mock_service.requests)
        process.send_signal(signal.SIGINT)
        assert process.wait(20) != 0


def test_foundation_networking_is_not_linked(off):
    libraries = subprocess.run(["ldd", off.binary], capture_output=True, text=True, check=True).stdout
    assert "libcurl" in libraries and "FoundationNetworking" not in libraries
