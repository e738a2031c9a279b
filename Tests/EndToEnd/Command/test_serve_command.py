import json
import signal
import socket

import pytest

from harness.history import make_plan
from harness.server import wait_until


def test_occupied_port_is_reported(off):
    with socket.create_server(("127.0.0.1", 0)) as occupied_socket:
        port = occupied_socket.getsockname()[1]
        error = off.error("serve", "--no-open", "--port", port)
    assert error["code"] == "portInUse"
    assert str(port) in error["message"]


def test_second_instance_opens_running_server_in_browser(off):
    opened, browser = off.directory / "opened", off.directory / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    off.env["BROWSER"] = str(browser)
    server = off.serve()
    assert not opened.exists()
    second = off.json("--port", 0)
    assert (second["url"], second["alreadyRunning"]) == (server.url, True)
    assert wait_until(lambda: opened.exists() and opened.read_text()).startswith(server.url)


def test_server_starts_after_previous_one_is_killed(off):
    server = off.serve("--json")
    server.kill()
    server.start()
    assert json.loads(server.output)["alreadyRunning"] is False


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_signal_stops_server_cleanly_with_connected_client(off, number):
    server = off.serve()
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(b"GET / HTTP/1.1\r\n")
        server.process.send_signal(number)
        assert server.process.wait(20) == 0


@pytest.mark.parametrize(
    "headers", [{"Host": "feed.test"}, {"Origin": "https://feed.test"}, {"X-Forwarded-For": "127.0.0.1"}]
)
def test_foreign_host_origin_and_proxy_headers_are_rejected(off, headers):
    server = off.serve()
    assert server.get("/", headers).status == 403
    assert server.get("/").status == 200


def test_page_reflects_command_writes_and_clock_changes(off):
    off.load({"plans": [make_plan("2026-03-02")]})
    server = off.serve()
    assert "until 19:00" in server.get().text
    off.run("plan", "set", "--windows", "20:15-20:45")
    assert "until 20:15" in server.get().text
    off.set_clock("2026-03-18 20:20")
    assert "until 20:45" in server.get().text


def test_demo_is_labelled_and_creates_no_data(off):
    server = off.serve(command="demo")
    assert "demo" in server.get().text.lower()
    server.stop()
    assert not off.data.exists()


def test_log_excludes_personal_data(off):
    off.load({"plans": [make_plan("2026-03-02", reason="PRIVATE reason", sites=["private.test"])]})
    server = off.serve()
    off.run("check-in", "--kept", "no", "--note", "PRIVATE note")
    for path in ["/", "/pause?url=https://private.test/PRIVATE", "/PRIVATE"]:
        server.get(path)
        server.post(path, b"PRIVATE")
        server.get(path, {"Host": "private.test"})
    server.stop()
    assert server.url in server.output
    assert "private" not in server.output.lower()
