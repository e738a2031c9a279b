"""Reminders through a real ntfy server, started here on loopback."""

import json
import os
import socket
import subprocess
import urllib.request

import pytest

from harness.server import wait_until


@pytest.fixture
def ntfy(tmp_path):
    """The URL of an ntfy server with anonymous read access, and a token with write access."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    config = tmp_path / "ntfy.yml"
    config.write_text(f"listen-http: 127.0.0.1:{port}\nauth-file: {tmp_path}/auth.db\nauth-default-access: read-only\n")
    environment = {"PATH": os.environ["PATH"], "NTFY_CONFIG_FILE": str(config), "NTFY_PASSWORD": "unused"}

    def run_ntfy(*arguments):
        return subprocess.run(["ntfy", *arguments], env=environment, check=True, capture_output=True, text=True)

    def is_listening():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(["ntfy", "serve"], env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            wait_until(is_listening)
            run_ntfy("user", "add", "--role=admin", "owner")
            added = run_ntfy("token", "add", "owner")
            arguments = (added.stdout + added.stderr).split()
            yield f"http://127.0.0.1:{port}", next(word for word in arguments if word.startswith("tk_"))
        finally:
            server.terminate()


def test_ntfy_server_delivers_reminder(off, ntfy):
    address, token = ntfy

    def fetch_messages():
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"{address}/evenings/json?poll=1") as response:
            return [(message["title"], message["message"]) for message in map(json.loads, response)]

    off.run("reminders", "set", "--ntfy", f"{address}/evenings", "--wording", "眠い, café\n🌙")
    off.run("doctor")
    assert "access token" in off.error("reminders", "test")["message"]
    off.run("reminders", "set", "--ntfy-token-stdin", input=token)
    off.set_clock("2026-03-18 21:00")
    off.serve()
    assert wait_until(fetch_messages, interval=0.75) == [("Time to check in", "眠い, café\n🌙")]
