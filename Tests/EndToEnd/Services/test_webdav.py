"""Sync tests against `rclone serve webdav` on loopback, and against a mock that returns errors."""

import re
import subprocess
from datetime import date

import pytest

from harness.history import generate_history
from harness.mock_service import MockResponse
from harness.server import wait_until

TODAY = date(2026, 3, 18)


class Rclone:
    def __init__(self, directory):
        self.root, self.log, self.port = directory / "served", directory / "rclone.log", 0
        self.root.mkdir()

    def start(self, *flags, password="app password"):
        command = ["rclone", "serve", "webdav", self.root, "--addr", f"127.0.0.1:{self.port}", "--config", ""]
        command += ["--user", "ana", "--pass", password, "--dir-cache-time", "0s", *flags]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        self.port = int(wait_until(lambda: re.search(r"127\.0\.0\.1:(\d+)/", self.log.read_text()))[1])

    def stop(self):
        self.process.kill()
        self.process.wait()

    def read_files(self):
        return {file: file.read_bytes() for file in self.root.rglob("*") if file.is_file()}


@pytest.fixture
def rclone(tmp_path):
    server = Rclone(tmp_path)
    server.start()
    yield server
    server.stop()


def build_setup_arguments(off, url, name, passphrase="otter lantern maple drum"):
    off.env |= {"OFF_SYNC_PASSPHRASE": passphrase, "OFF_SYNC_PASSWORD": "app password"}
    return ["sync", "setup", "--webdav", url, "--user", "ana", "--name", name]


@pytest.fixture
def device_pair(new_off, rclone):
    laptop, desktop = new_off(), new_off()
    laptop.load(generate_history(60, TODAY))
    for off, name in [(laptop, "laptop"), (desktop, "desktop")]:
        off.run(*build_setup_arguments(off, f"http://127.0.0.1:{rclone.port}/my café", name))
    return laptop, desktop


def test_devices_converge_and_only_append_own_encrypted_files(device_pair, rclone):
    laptop, desktop = device_pair
    assert desktop.export() == laptop.export()
    laptop.run("plan", "break", "--from", "2026-04-03")
    laptop.run("sync")
    before = rclone.read_files()

    assert desktop.json("sync")["received"] == 1
    desktop.run("plan", "resume")
    desktop.run("check-in", "--kept", "yes", "--note", "a telltale note")
    assert desktop.json("sync")["sent"] == 2
    laptop.run("sync")

    assert laptop.export() == desktop.export() and laptop.export()["breaks"] == []
    after = rclone.read_files()
    (added,) = after.keys() - before.keys()
    assert before.items() <= after.items() and added.parent.parent.name.startswith("desktop-")
    assert added.is_relative_to(rclone.root / "my café/off-sync")
    assert not any(word in content for content in after.values() for word in [b"telltale", b"instagram"])
    assert "Sync" in laptop.run("doctor").stdout


def test_writer_resends_a_file_with_a_flipped_bit(device_pair, rclone):
    laptop, desktop = device_pair
    earlier_files = rclone.read_files()
    laptop.run("check-in", "--kept", "yes", "--note", "Resent")
    laptop.run("sync")
    (file,) = rclone.read_files().keys() - earlier_files.keys()
    contents = bytearray(file.read_bytes())
    contents[100] ^= 1
    file.write_bytes(contents)
    assert desktop.error("sync")["code"] == "damagedSyncFile"
    laptop.run("sync")
    desktop.run("sync")
    assert desktop.export()["checkIns"][-1]["note"] == "Resent"


def test_sync_errors_change_nothing_and_sync_recovers(device_pair, rclone, new_off):
    laptop, desktop = device_pair
    before = rclone.read_files()
    laptop.run("check-in", "--kept", "yes")
    laptop.run("sync")
    (file,) = rclone.read_files().keys() - before.keys()
    complete_data = file.read_bytes()
    desktop.run("plan", "break", "--from", "2026-04-03")
    initial_state = desktop.export(), desktop.json("sync", "status")

    def get_error_code(command="sync"):
        code = desktop.error(command)["code"]
        assert (desktop.export(), desktop.json("sync", "status")) == initial_state
        return code

    for content in [complete_data[:100], complete_data[:100] + bytes([complete_data[100] ^ 1]) + complete_data[101:]]:
        file.write_bytes(content)
        assert get_error_code() == "damagedSyncFile"
    file.write_bytes(complete_data)
    rclone.stop()
    assert get_error_code() == "unreachable"
    rclone.start(password="changed")
    assert get_error_code() == get_error_code("doctor") == "signInRefused"
    rclone.stop()
    rclone.start("--read-only")
    assert get_error_code() == "placeFailed"
    rclone.stop()
    rclone.start()

    unknown_device = new_off()
    url = f"http://127.0.0.1:{rclone.port}/my%20caf%C3%A9/"
    assert (
        unknown_device.error(*build_setup_arguments(unknown_device, url, "stranger", "another passphrase"))["code"]
        == "wrongPassphrase"
    )
    assert unknown_device.export()["checkIns"] == [] and not list(rclone.root.rglob("stranger*"))
    desktop.run("sync")
    laptop.run("sync")
    assert laptop.export() == desktop.export() != initial_state[0]


def make_webdav_handler(**by_method):
    listing = MockResponse('<multistatus xmlns="DAV:"></multistatus>', 207)
    return lambda request: ({"PROPFIND": listing} | by_method).get(request.method, MockResponse(status=201))


def test_full_server_is_reported_and_failed_auth_is_not_retried(off, mock_service):
    mock_service.fallback = make_webdav_handler(PUT=MockResponse(status=507))
    assert off.error(*build_setup_arguments(off, mock_service.url, "laptop"))["code"] == "placeFull"
    mock_service.requests.clear()
    mock_service.fallback = make_webdav_handler(
        PROPFIND=MockResponse(status=401, headers={"WWW-Authenticate": 'Basic realm="x"'})
    )
    assert off.error(*build_setup_arguments(off, mock_service.url, "laptop"))["code"] == "signInRefused"
    assert len(mock_service.requests) == 1 and not off.json("sync", "status")["on"]


def test_save_is_not_blocked_by_unresponsive_server(off, mock_service):
    mock_service.fallback = make_webdav_handler()
    off.run(*build_setup_arguments(off, mock_service.url, "laptop"))
    mock_service.requests.clear()
    mock_service.fallback = make_webdav_handler(PUT=MockResponse(delay=600))
    server = off.serve()
    wait_until(lambda: any(request.method == "PUT" for request in mock_service.requests))

    off.run("plan", "set", "--preset", "evening", "--apps", "x")
    assert "19:00" in server.get().text
    server.stop()


def test_disabled_sync_flag_prevents_requests(off, mock_service):
    mock_service.fallback = make_webdav_handler()
    off.run(*build_setup_arguments(off, mock_service.url, "laptop"))
    off.run("plan", "set", "--preset", "evening", "--apps", "x")
    (off.data / "config.json").write_text('{"sync": false}')
    mock_service.requests.clear()
    server = off.serve()
    # The daily backup starts at the same tick as sync would.
    wait_until(lambda: off.json("backup", "list")["backups"])
    off.run("doctor")
    assert mock_service.requests == [] and "Last synced" not in server.get("/settings").text
