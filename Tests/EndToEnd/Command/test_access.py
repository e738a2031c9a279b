"""Access control tests for tokens, pairing, the passcode and proxies. All clients use loopback."""

import http.client
import re
from urllib.parse import urlencode

import pytest

from harness.history import make_plan
from harness.server import wait_until

HTML_HEADERS = {"Accept": "text/html"}
PUBLIC = ["--public-url", "https://off.test"]
# Authorization precedes routing, so status 404 means that the request was authorized.
API = "/api/nothing"


def make_bearer_header(token):
    return {"Authorization": f"Bearer {token}"}


def submit_form(server, path, headers=None, **fields):
    return server.post(path, urlencode(fields).encode(), headers)


def get_cookie_header(response):
    return {"Cookie": response.headers["Set-Cookie"].split(";")[0]}


def get_status_and_code(response):
    return response.status, response.json()["error"]["code"]


def pair_browser(off, server):
    return get_cookie_header(submit_form(server, "/pair", code=off.json("devices", "pair")["code"], name="Phone"))


def list_devices(off):
    return off.json("devices")["devices"]


def open_stream(server, headers):
    tab = re.search(r'data-tab="([^"]+)"', server.get("/", headers).text)[1]
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request("GET", f"/tab/stream?tab={tab}", headers=headers)
    stream = connection.getresponse()
    assert stream.status == 200
    return stream


def test_api_requires_token_on_loopback(off):
    server = off.serve()
    assert server.get("/").status == 200
    assert get_status_and_code(server.get(API)) == (401, "noToken")
    assert get_status_and_code(server.get("/%61pi/nothing")) == (401, "noToken")
    assert get_status_and_code(server.get(API, make_bearer_header("made-up"))) == (401, "unknownToken")

    device = off.json("devices", "token", "--name", "Shortcuts")
    assert server.get(API, make_bearer_header(device["token"])).status == 404
    assert get_status_and_code(
        server.get(API, make_bearer_header(device["token"]) | {"Origin": "https://feed.test"})
    ) == (403, "foreignOrigin")
    off.run("devices", "revoke", device["id"].lower())
    assert get_status_and_code(server.get(API, make_bearer_header(device["token"]))) == (401, "unknownToken")
    assert off.error("devices", "revoke", device["id"])["code"] == "unknownDevice"


def test_extension_pairing_code_is_single_use(off):
    server = off.serve()
    body = {"code": off.json("devices", "pair", "--scope", "guard")["code"], "name": "Firefox"}
    assert get_status_and_code(server.post("/api/pair", body, {"Origin": "https://feed.test"})) == (
        403,
        "foreignOrigin",
    )
    assert server.post("/api/pair", body, {"Origin": "null", "Content-Type": "text/plain"}).status == 400
    assert server.post("/api/pair", [body]).status == 400
    assert submit_form(server, "/pair", **body).status == 403
    assert list_devices(off) == []

    token = server.post("/api/pair", body, {"Origin": "moz-extension://1234"}).json()["token"]
    assert server.get(API, make_bearer_header(token)).status == 404
    assert get_status_and_code(server.post("/api/pair", body)) == (403, "invalidCode")
    assert [(device["name"], device["scope"]) for device in list_devices(off)] == [("Firefox", "guard")]


def test_api_request_updates_device_last_seen_time(off):
    token = off.json("devices", "token")["token"]
    server = off.serve()
    off.set_clock("2026-03-18 12:00")
    wait_until(
        lambda: (
            server.get(API, make_bearer_header(token))
            and list_devices(off)[0]["lastHeardAt"].startswith("2026-03-18T12")
        )
    )


def test_public_url_requires_pairing_on_loopback(off):
    off.load({"plans": [make_plan("2026-03-02", reason="A private reason")]})
    server = off.serve(*PUBLIC)
    for path in ["/", "/settings", "/pause?site=x.com", "/tab/stream", "/unlock"]:
        assert get_status_and_code(server.get(path)) == (401, "notPaired")
        assert "A private reason" not in server.get(path, HTML_HEADERS).text
    assert server.get("/manifest.webmanifest").json()["display"] == "standalone"

    for output in [lambda: server.output, lambda: off.run("serve", "--no-open").stdout]:
        secret = wait_until(lambda text=output: re.search(r"/pair\?code=([\w-]{43})", text()))[1]
        # A GET request, such as a link preview, must not consume the code.
        assert server.get(f"/pair?code={secret}").status == 200
        assert server.get("/", get_cookie_header(submit_form(server, "/pair", code=secret))).status == 200
        assert submit_form(server, "/pair", code=secret).status == 403
    assert len(list_devices(off)) == 2


def test_proxy_sets_secure_cookie_and_rejects_foreign_origins(off):
    server = off.serve(*PUBLIC)
    proxy = {"Host": "off.test", "X-Forwarded-For": "192.0.2.7"}
    invitation = off.json("devices", "pair")
    assert invitation["url"].startswith("https://off.test/pair?code=")
    assert "not encrypted" not in server.get("/", HTML_HEADERS | proxy).text
    assert submit_form(server, "/pair", proxy | {"Origin": "https://feed.test"}, code=invitation["code"]).status == 403
    assert get_status_and_code(server.get("/", {"Host": "feed.test"})) == (403, "foreignHost")

    response = submit_form(server, "/pair", proxy | {"Origin": "https://off.test"}, code=invitation["code"])
    assert {"HttpOnly", "SameSite=Lax", "Secure"} <= set(response.headers["Set-Cookie"].split("; "))
    assert server.get("/", proxy | get_cookie_header(response)).status == 200


def test_token_is_limited_to_its_scope(off):
    server = off.serve(*PUBLIC)
    browser = pair_browser(off, server)
    guard = off.json("devices", "token", "--scope", "guard")["token"]
    assert server.get("/", make_bearer_header(guard)).status == 401
    assert server.get("/", {"Cookie": f"off-device={guard}"}).status == 401
    assert server.get(API, browser).status == 401
    assert server.get(API, make_bearer_header(browser["Cookie"].split("=")[1])).status == 401


def test_pairing_code_expires(off):
    server = off.serve(*PUBLIC)
    code = off.json("devices", "pair")["code"]
    off.advance_clock(minutes=10, seconds=5)
    assert submit_form(server, "/pair", code=code).status == 403
    assert list_devices(off) == []


def test_revoking_device_closes_stream(off):
    server = off.serve(*PUBLIC)
    browser = pair_browser(off, server)
    server.restart()
    stream = open_stream(server, browser)
    off.run("devices", "revoke", list_devices(off)[0]["id"])
    stream.read()
    assert get_status_and_code(server.get("/", browser)) == (401, "notPaired")


def test_passcode_locks_pages_but_not_api_or_commands(off):
    server = off.serve()
    token = off.json("devices", "token")["token"]
    stream = open_stream(server, {})
    off.run("passcode", "set", input="眠い 2468\n")
    stream.read()
    assert get_status_and_code(server.get("/")) == (401, "locked")
    assert server.get(API, make_bearer_header(token)).status == 404
    off.run("status")

    assert submit_form(server, "/unlock", passcode="2468").status == 403
    response = submit_form(server, "/unlock", passcode="眠い 2468", next="/pause?a=1&q=x%26y")
    assert response.headers["Location"] == "/pause?a=1&q=x%26y"
    assert response.headers["Set-Cookie"].endswith("; Path=/; HttpOnly; SameSite=Lax")
    assert server.get("/", get_cookie_header(response)).status == 200
    for address in ["https://feed.test", "//feed.test", "/\\feed.test", "/\t/feed.test"]:
        assert submit_form(server, "/unlock", passcode="眠い 2468", next=address).headers["Location"] == "/"


def test_passcode_throttling_persists_across_restart_until_reset(off):
    off.run("passcode", "set", input="2468\n")
    server = off.serve()
    assert [submit_form(server, "/unlock", passcode="0000").status for _ in range(5)] == [403] * 5
    server.restart()
    response = submit_form(server, "/unlock", passcode="2468")
    assert response.status == 429
    assert 0 < int(response.headers["Retry-After"]) <= 30
    assert off.error("passcode", "set", input="1\n")["code"] == "invalidPasscode"
    assert off.json("passcode", "reset") == {"passcode": False}
    assert server.get("/").status == 200


def test_secrets_are_hashed_and_not_exported(off):
    off.run("passcode", "set", input="correct horse\n")
    token = off.json("devices", "token", "--name", "Kitchen tablet")["token"]
    assert "Kitchen tablet" not in off.run("export").stdout
    for file in filter(lambda path: path.is_file(), off.data.rglob("*")):
        assert file.stat().st_mode & 0o077 == 0
        assert token.encode() not in file.read_bytes() and b"correct horse" not in file.read_bytes()
        assert file.name.startswith("access.sqlite") or b"$argon2id$" not in file.read_bytes()


def test_corrupted_access_database_prevents_startup(off):
    off.run("passcode", "set", input="2468\n")
    (off.data / "access.sqlite").write_bytes(b"not a database" * 400)
    assert "delete it and pair again" in off.error("serve", "--no-open", "--port", 0)["message"]


def test_pairing_form_escapes_input(off):
    server = off.serve(*PUBLIC)
    markup = '"><script>'
    assert markup not in server.get("/pair?" + urlencode({"code": markup})).text
    assert markup not in submit_form(server, "/pair", code="0", name=markup, next="/" + markup).text


@pytest.mark.parametrize(
    "arguments",
    [
        ["--public-url", "off.test"],
        ["--public-url", "https://off.test/off"],
        ["--unencrypted"],
        ["--lan", "--unencrypted", "--tls-port", "6343"],
        ["--lan", "--public-url", "http://laptop.local:6330"],
        ["--lan", "--tls-certificate", "cert.pem"],
        ["--tls-certificate", "cert.pem", "--tls-key", "key.pem"],
    ],
)
def test_invalid_network_options_are_argument_errors(off, arguments):
    assert off.error("serve", "--no-open", *arguments, status=2)["code"] == "wrongCall"


def test_local_server_is_not_reported_as_reachable(off):
    off.serve()
    assert off.error("serve", "--no-open", "--lan")["code"] == "alreadyRunning"
    assert off.error("devices", "pair")["code"] == "notReachable"
