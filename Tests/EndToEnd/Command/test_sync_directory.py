"""Tests of `off sync` through a shared directory."""

import json
import os
import shutil
from datetime import date

import pytest

from harness.history import generate_history, make_plan
from harness.server import wait_until

PASSPHRASE = "otter lantern maple drum"


@pytest.fixture
def new_synced_device(new_off, tmp_path):
    def create_device(name):
        off = new_off()
        off.env["OFF_SYNC_PASSPHRASE"] = PASSPHRASE
        off.run("sync", "setup", "--folder", tmp_path / "shared", "--name", name)
        return off

    return create_device


def get_notes(off):
    return [check_in["note"] for check_in in off.export()["checkIns"]]


def test_later_edit_wins_and_conflict_is_listed(new_synced_device):
    laptop, desktop = new_synced_device("Laptop"), new_synced_device("Desktop")
    laptop.run("check-in", "--focus", 3, "--note", "earlier")
    desktop.advance_clock(hours=1)
    desktop.run("check-in", "--focus", 8, "--note", "later")
    for off in [desktop, laptop, desktop]:
        off.run("sync")

    for off in [laptop, desktop]:
        (conflict,) = off.json("sync", "status")["conflicts"]
        assert (get_notes(off), conflict["device"], conflict["checkIn"]["note"]) == (["later"], "Laptop", "earlier")
    assert "Focus 3\n  earlier" in desktop.run("sync", "status").stdout


def test_server_syncs_saves_automatically(new_synced_device):
    laptop, desktop = new_synced_device("Laptop"), new_synced_device("Desktop")
    first = laptop.json("sync", "status")["lastSuccess"]
    laptop.advance_clock(minutes=1)
    laptop.serve()
    wait_until(lambda: laptop.json("sync", "status")["lastSuccess"] != first)
    laptop.run("check-in", "--note", "sent unasked")
    laptop.advance_clock(seconds=10)
    wait_until(lambda: desktop.json("sync")["received"], interval=0.2)
    assert get_notes(desktop) == ["sent unasked"]


@pytest.mark.parametrize("limit", [{"dailyMinutes": 10}, {"dailyOpens": 1}])
def test_exhausted_limit_blocks_other_device_within_one_minute(new_synced_device, tmp_path, limit):
    laptop = new_synced_device("Laptop")
    laptop.load({"plans": [make_plan("2026-03-02", boundary={"kind": "anytime"}, **limit)]})
    laptop.run("sync")
    desktop = new_synced_device("Desktop")
    token = laptop.json("devices", "token", "--name", "Phone")["token"]
    servers = []
    for off in [laptop, desktop]:
        first = off.json("sync", "status")["lastSuccess"]
        off.advance_clock(minutes=1)
        servers.append(off.serve())
        wait_until(lambda off=off, first=first: off.json("sync", "status")["lastSuccess"] != first)
    assert desktop.json("gate", "instagram", status=None)["decision"] == "allow"

    sent = set((tmp_path / "shared").rglob("*.offsync"))
    use = {"app": "instagram", "start": "2026-03-18T08:40:00Z", "end": "2026-03-18T08:50:00Z"}
    report = {"source": "phone", "intervals": [use]}
    assert servers[0].request("POST", "/api/usage", report, {"Authorization": f"Bearer {token}"}).status == 200
    wait_until(lambda: set((tmp_path / "shared").rglob("*.offsync")) - sent)
    desktop.advance_clock(seconds=45)
    wait_until(lambda: desktop.json("gate", "instagram", status=None)["decision"] == "block")


def test_concurrent_syncs_are_serialized(new_synced_device):
    laptop = new_synced_device("Laptop")
    laptop.load(generate_history(10, date(2026, 3, 18), intervals=0))
    runs = [laptop.start("sync", "--json") for _ in range(3)]
    assert sorted(json.loads(run.communicate()[0])["sent"] for run in runs) == [0, 0, 47]


def test_passphrase_file_accepts_utf_16_and_crlf(new_synced_device, off, tmp_path):
    new_synced_device("Laptop")
    setup = ["sync", "setup", "--folder", tmp_path / "shared"]
    assert off.error(*setup, status=2)["code"] == "wrongCall"
    for text, status in [("not the passphrase", 1), (PASSPHRASE, 0)]:
        (tmp_path / "secret").write_bytes(f"{text}\r\n".encode("utf-16"))
        off.run(*setup, "--passphrase-file", tmp_path / "secret", status=status)
        assert off.json("sync", "status")["on"] == (status == 0)
    assert PASSPHRASE not in off.run("export").stdout + off.run("sync", "status", "--json").stdout


def test_terminal_passphrase_mismatch_is_rejected(off, tmp_path):
    keyboard, terminal = os.openpty()
    setup = ["sync", "setup", "--folder", tmp_path / "shared", "--json"]
    with off.start(*setup, stdin=terminal, start_new_session=True) as command:
        for prompt, typed in [("Passphrase: ", PASSPHRASE), ("Once more: ", "otter lantern maple drun")]:
            assert command.stderr.read(len(prompt) + prompt.startswith("Once")).endswith(prompt)
            os.write(keyboard, f"{typed}\n".encode())
        assert json.loads(command.stdout.read())["error"]["code"] == "passphrasesDiffer"
    os.close(keyboard)
    os.close(terminal)
    assert not (tmp_path / "shared").exists()


def test_passphrase_mismatch_is_recoverable_by_error_instructions(new_synced_device, off, tmp_path):
    laptop = new_synced_device("Laptop")
    off.run("check-in", "--note", "made on the desktop")
    off.env["OFF_SYNC_PASSPHRASE"] = "another passphrase"
    off.run("sync", "setup", "--folder", tmp_path / "not-yet-shared", "--name", "Desktop")
    shutil.copytree(tmp_path / "not-yet-shared", tmp_path / "shared", dirs_exist_ok=True)
    assert "delete its folder" in laptop.error("sync")["message"]

    off.run("sync", "stop")
    shutil.rmtree(next((tmp_path / "shared/off-sync").glob("desktop-*")))
    off.env["OFF_SYNC_PASSPHRASE"] = PASSPHRASE
    off.run("sync", "setup", "--folder", tmp_path / "shared", "--name", "Desktop")
    laptop.run("sync")
    assert get_notes(laptop) == ["made on the desktop"]


def test_remote_undo_creates_restorable_backup(new_synced_device):
    laptop, desktop = new_synced_device("Laptop"), new_synced_device("Desktop")
    laptop.load(generate_history(10, date(2026, 3, 18)))
    for off in [laptop, desktop]:
        off.run("sync")
    complete_data = desktop.export()
    assert "A backup was made first" in laptop.run("imports", "undo").stdout
    laptop.run("sync")
    backup = desktop.json("sync")["backup"]
    assert get_notes(desktop) == []
    assert "Backup before a removal" in desktop.run("sync", "status").stdout

    desktop.run("restore", backup)
    for off in [desktop, laptop]:
        off.run("sync")
        assert off.export() == complete_data


def test_setup_keeps_existing_synced_plan(new_synced_device, off, tmp_path):
    laptop = new_synced_device("Laptop")
    laptop.run("plan", "set", "--preset", "evening", "--apps", "x")
    laptop.run("sync")
    off.run("plan", "set", "--preset", "lunch", "--apps", "reddit")
    off.env["OFF_SYNC_PASSPHRASE"] = PASSPHRASE
    assert "kept the plan of your other devices" in off.run("sync", "setup", "--folder", tmp_path / "shared").stdout
    laptop.run("sync")
    assert [item.json("status")["plan"]["name"] for item in [off, laptop]] == ["Evenings only"] * 2


def test_sync_stop_keeps_records_and_flag_disables_feature(new_synced_device):
    laptop = new_synced_device("Laptop")
    laptop.run("check-in", "--note", "mine")
    assert not laptop.json("sync", "stop")["on"]
    assert (laptop.error("sync")["code"], get_notes(laptop)) == ("syncNotSetUp", ["mine"])
    (laptop.data / "config.json").write_text('{"sync": false}')
    assert laptop.error("sync")["code"] == "featureOff"
