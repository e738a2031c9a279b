"""Access control tests with a second OS account, over IPv4 and IPv6."""

import http.client
import re
import socket
import subprocess
import sys
from urllib.parse import urlencode

import pytest

from harness.disk_failures import checkpoint_database
from harness.history import make_plan
from harness.other_account import AVAILABLE, OtherAccountConnection
from harness.server import Response, wait_until

pytestmark = pytest.mark.skipif(not AVAILABLE, reason="only root can act as another account")

HTML_HEADERS = {"Accept": "text/html"}
PAGES = ["/", "/progress", "/library", "/settings", "/check-in", "/pause?app=instagram", "/gallery", "/unlock"]


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.fixture(params=["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def host(request):
    if ":" in request.param and not has_ipv6():
        pytest.skip("this machine has no IPv6")
    return request.param


def send_request(connection, method, path, body=None, headers=None):
    connection.request(method, path, body, {"Host": "localhost"} | (headers or {}))
    response = connection.getresponse()
    return Response(response.status, response.headers, response.read())


def request_as_other_account(server, method, path, body=None, headers=None, host="127.0.0.1"):
    with OtherAccountConnection(host, server.port) as connection:
        return send_request(connection, method, path, body, headers)


def get_cookie_header(response):
    return {"Cookie": response.headers["Set-Cookie"].split(";")[0]}


def assert_pairing_required(response):
    assert response.status == 401 and "Pair this device" in response.text and "data-tab" not in response.text


def test_other_account_is_denied_on_every_route(off, host):
    off.load({"plans": [make_plan("2026-03-02")]})
    server = off.serve()
    owner = http.client.HTTPConnection(host, server.port)
    home = send_request(owner, "GET", "/", headers=HTML_HEADERS)
    assert "19:00" in home.text and "off-device" not in str(home.headers)
    tab = re.search(r'data-tab="([^"]+)"', home.text)[1]

    for path in PAGES:
        assert_pairing_required(request_as_other_account(server, "GET", path, headers=HTML_HEADERS, host=host))
    calls = [("GET", path) for path in PAGES] + [("POST", "/unlock")]
    calls += [("GET", f"/tab/{name}?tab={tab}") for name in ["stream", "download"]]
    calls += [("POST", f"/tab/{name}?tab={tab}") for name in ["events", "upload", "close"]]
    for method, path in calls:
        assert request_as_other_account(server, method, path, host=host).json()["error"]["code"] == "notPaired", path
    for name in ["gate", "schedule", "heartbeat", "usage", "pauses", "pauses/walk-away", "passes"]:
        method = "GET" if name in ["gate", "schedule"] else "POST"
        assert request_as_other_account(server, method, f"/api/{name}", host=host).json()["error"]["code"] == "noToken"
    assert off.export()["urges"] == []

    owner.request("GET", f"/tab/stream?tab={tab}", headers={"Host": "localhost"})
    assert owner.getresponse().status == 200
    owner.close()


def test_keep_alive_connection_does_not_inherit_owner_access(off):
    server = off.serve()
    with OtherAccountConnection("127.0.0.1", server.port) as other:
        assert send_request(other, "GET", "/icon.svg").status == 200
        original_socket = other.sock
        assert server.get("/").status == 200
        assert other.sock is original_socket
        assert_pairing_required(send_request(other, "GET", "/", headers=HTML_HEADERS))


def test_other_account_can_be_paired_and_revoked(off):
    off.run("passcode", "set", input="2468\n")
    server = off.serve()
    assert "off devices pair --local" in request_as_other_account(server, "GET", "/pair").text
    # An unpaired client cannot exhaust the passcode attempt limit.
    assert {request_as_other_account(server, "POST", "/unlock", "passcode=0000").status for _ in range(6)} == {401}

    code = off.json("devices", "pair", "--local")["code"]
    paired = get_cookie_header(request_as_other_account(server, "POST", "/pair", urlencode({"code": code})))
    assert request_as_other_account(server, "GET", "/", headers=paired).json()["error"]["code"] == "locked"
    unlocked = get_cookie_header(request_as_other_account(server, "POST", "/unlock", "passcode=2468", paired))
    both = {"Cookie": f"{paired['Cookie']}; {unlocked['Cookie']}"}
    assert request_as_other_account(server, "GET", "/", headers=both).status == 200
    off.run("devices", "revoke", off.json("devices")["devices"][0]["id"])
    assert_pairing_required(request_as_other_account(server, "GET", "/", headers=both | HTML_HEADERS))


def test_token_works_from_any_account(off):
    token = off.json("devices", "token")["token"]
    assert (
        request_as_other_account(
            off.serve(), "GET", "/api/schedule", headers={"Authorization": f"Bearer {token}"}
        ).status
        == 200
    )


def test_launch_link_and_its_cookie_are_owner_only(off):
    opened, browser = off.directory / "opened", off.directory / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    off.env["BROWSER"] = str(browser)
    server = off.serve("--public-url", "https://off.test")
    wait_until(lambda: "/pair?code=" in server.output)
    off.run("serve")
    form = wait_until(lambda: opened.exists() and opened.read_text()).strip().split("?")[1].encode()

    assert request_as_other_account(server, "POST", "/pair", form).status == 403
    assert server.post("/pair", form, {"Host": "off.test", "X-Forwarded-For": "192.0.2.7"}).status == 403
    paired = get_cookie_header(server.post("/pair", form))
    assert server.get("/", paired).status == 200
    assert_pairing_required(request_as_other_account(server, "GET", "/", headers=paired | HTML_HEADERS))


def test_demo_is_owner_only(off):
    assert_pairing_required(request_as_other_account(off.serve(command="demo"), "GET", "/", headers=HTML_HEADERS))


def test_recovery_page_is_owner_only(off):
    off.load({"plans": [make_plan("2026-03-02")]})
    checkpoint_database(off.data / "off.sqlite")
    (off.data / "off.sqlite").write_bytes(b"not a database" * 400)
    server = off.serve()
    assert "can restore it" in server.output and server.get("/").status == 200
    assert_pairing_required(request_as_other_account(server, "GET", "/", headers=HTML_HEADERS))


def test_serve_fails_when_ipv6_loopback_port_is_occupied(off):
    if not has_ipv6():
        pytest.skip("this machine has no IPv6")
    with socket.create_server(("::1", 0), family=socket.AF_INET6) as occupied_socket:
        assert off.error("serve", "--no-open", "--port", occupied_socket.getsockname()[1])["code"] == "portInUse"


@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for a Linux without netlink")
def test_owner_must_pair_when_socket_owner_lookup_fails(off):
    source, library = off.directory / "no_netlink.c", off.directory / "no_netlink.so"
    source.write_text(
        "#include <sys/socket.h>\n#include <sys/syscall.h>\n#include <unistd.h>\n"
        "int socket(int family, int kind, int protocol) {\n"
        "    return family == AF_NETLINK ? -1 : syscall(SYS_socket, family, kind, protocol);\n}\n"
    )
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
    off.set_clock(None)
    off.env["LD_PRELOAD"] = str(library)
    server = off.serve()
    assert_pairing_required(server.get("/", HTML_HEADERS))
    form = urlencode({"code": off.json("devices", "pair", "--local")["code"]}).encode()
    assert server.get("/", get_cookie_header(server.post("/pair", form))).status == 200


def test_only_owner_extension_can_request_pairing(off):
    server = off.serve()
    path, body = "/api/pair/request", b'{"ticket": "0123456789abcdef0123456789abcdef"}'
    extension = {"Origin": "chrome-extension://abc"}
    refused = request_as_other_account(server, "POST", path, body, extension)
    assert (refused.status, refused.json()["error"]["code"]) == (403, "needsCode")
    for headers in [{}, {"Origin": "null"}, {"Origin": "https://site.test"}, {"Origin": server.url}]:
        assert server.post(path, body, headers).status == 403
    assert server.post(path, body, extension).json() == {"state": "waiting"}
    assert server.post(path, {"ticket": "short"}, extension).json()["error"]["code"] == "invalidTicket"
    server.stop()
    assert off.serve("--public-url", "https://off.test").post(path, body, extension).status == 403
