"""Tests of backup, restore and erase, with valid and corrupted data."""

import ctypes
import os
import shlex
import signal
import sqlite3
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from harness.disk_failures import checkpoint_database, limit_file_size
from harness.history import generate_history, make_plan
from harness.server import wait_until

TODAY = date(2026, 3, 18)


def truncate_file(file):
    checkpoint_database(file)
    os.truncate(file, file.stat().st_size // 3)


def overwrite_header(file):
    checkpoint_database(file)
    with file.open("r+b") as opened:
        opened.write(b"\xff" * 200)


def overwrite_check_ins(file):
    checkpoint_database(file)
    with closing(sqlite3.connect(file)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'check_in'").fetchone()
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(b"\xff" * 4096)


def empty_file(file):
    checkpoint_database(file)
    os.truncate(file, 0)


CORRUPTIONS = [truncate_file, overwrite_header, overwrite_check_ins]


@pytest.fixture
def off(off):
    off.load(generate_history(30, TODAY))
    return off


def get_backup_reasons(off):
    return [backup["reason"] for backup in off.json("backup", "list")["backups"]]


def test_restore_recovers_data_and_is_reversible(off):
    before = off.export()
    backup = off.json("backup")["file"]
    off.run("check-in", "--kept", "no", "--note", "since the backup")
    after = off.export()

    report = off.json("restore", backup)
    assert (report["checkIns"], report["wasDamaged"], off.export()) == (30, False, before)
    off.run("restore", Path(report["replaced"]).name)
    assert off.export() == after


def test_backup_and_export_restore_on_another_installation(off, new_off, tmp_path):
    off.run("backup", "--output", tmp_path / "copy.sqlite")
    off.run("export", "--output", tmp_path / "copy.json")
    assert (tmp_path / "copy.sqlite").stat().st_mode & 0o777 == 0o600
    for name in ["copy.sqlite", "copy.json"]:
        other = new_off()
        other.run("plan", "set", "--preset", "lunch", "--apps", "x")
        other.run("restore", tmp_path / name)
        assert other.export() == off.export()


def test_check_in_and_server_create_daily_backup(off):
    off.run("check-in", "--kept", "yes")
    off.run("check-in", "--kept", "no", "--edit")
    assert get_backup_reasons(off) == ["daily"]
    off.advance_clock(days=1)
    off.serve()
    wait_until(lambda: get_backup_reasons(off) == ["daily", "daily"])


def test_restore_rejects_invalid_file_without_changes(off, tmp_path):
    complete_data = Path(off.json("backup")["file"]).read_bytes()
    files = {
        "empty": b"",
        "text": b"hello",
        "cut": complete_data[: len(complete_data) // 2],
        "newer": complete_data,
        "foreign": b"",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    for name, statement in [("newer", "PRAGMA user_version = 999"), ("foreign", "CREATE TABLE urls (url)")]:
        with closing(sqlite3.connect(tmp_path / name)) as database:
            database.execute(statement)
    before = off.export()

    codes = {name: off.error("restore", tmp_path / name)["code"] for name in [*files, "missing", "."]}
    assert codes == {
        "empty": "notABackup",
        "text": "notABackup",
        "cut": "damagedBackup",
        "newer": "newerBackup",
        "foreign": "notABackup",
        "missing": "unreadableFile",
        ".": "unreadableFile",
    }
    assert off.error("restore", off.data / "off.sqlite")["code"] == "ownDatabase"
    assert off.error("backup", "--output", off.data / "off.sqlite")["code"] == "ownDatabase"
    assert (off.export(), get_backup_reasons(off)) == (before, ["manual"])


def test_backup_rejects_missing_directory_and_access_database_paths(off, tmp_path):
    assert "No such file" in off.error("backup", "--output", f"{tmp_path}/usb/")["message"]
    assert not (tmp_path / "usb").exists()
    off.run("passcode", "set", input="2468\n")
    assert off.error("backup", "--output", off.data / "access.sqlite")["code"] == "ownDatabase"
    assert off.json("passcode") == {"passcode": True}


def test_failed_backup_leaves_no_partial_file(off):
    assert off.error("backup", **limit_file_size(60_000))["code"] == "diskFull"
    assert list((off.data / "backups").iterdir()) == []


@pytest.mark.parametrize("corrupt", [*CORRUPTIONS, empty_file])
def test_corruption_error_suggests_latest_valid_backup_and_restore_keeps_file(off, corrupt):
    before = off.export()
    good = off.json("backup")["file"]
    truncate_file(Path(off.json("backup")["file"]))
    corrupt(off.data / "off.sqlite")
    damaged = (off.data / "off.sqlite").read_bytes()

    error = off.error("status")
    offer = shlex.split(error["message"].splitlines()[-1])
    assert (error["code"], offer) == ("databaseDamaged", ["off", "restore", good])
    report = off.json(*offer[1:])
    assert report["wasDamaged"] and Path(report["replaced"]).read_bytes() == damaged
    assert off.export() == before


def test_deleted_database_is_reported_until_erase(off):
    off.run("backup")
    (off.data / "off.sqlite").unlink()
    assert "off restore" in off.error("status")["message"]
    off.run("erase", "--yes")
    assert off.json("status")["plan"] is None


def test_corruption_error_reports_missing_backup(off):
    overwrite_header(off.data / "off.sqlite")
    assert "no good backup" in off.error("status")["message"]


@pytest.mark.parametrize("corrupt", [None, *CORRUPTIONS])
def test_running_server_reloads_after_restore(off, corrupt):
    backup = off.json("backup")["file"]
    off.load({"plans": [make_plan("2026-03-10", name="Changed since")]})
    server = off.serve()
    wait_until(lambda: "daily" in get_backup_reasons(off))
    assert "Changed since" in server.get().text
    if corrupt:
        corrupt(off.data / "off.sqlite")

    assert off.json("restore", backup)["wasDamaged"] == bool(corrupt)
    assert "Evenings only" in server.get().text
    off.load({"plans": [make_plan("2026-03-11", name="After the restore")]})
    assert "After the restore" in server.get().text
    server.stop()
    off.run("doctor")


def test_recovery_page_switches_to_app_after_restore(off):
    backup = off.json("backup")["file"]
    overwrite_header(off.data / "off.sqlite")
    server = off.serve()
    assert "Your data is damaged" in server.get().text and backup in server.output
    server.stop()

    server.start()
    off.run("restore", backup)
    wait_until(lambda: "Off is running at" in server.output)
    assert "Evenings only" in server.get().text
    assert off.json("serve", "--no-open")["url"] == server.url
    server.stop()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can signal one thread of another process")
def test_sigterm_on_main_thread_stops_server_after_recovery(off):
    backup = off.json("backup")["file"]
    overwrite_header(off.data / "off.sqlite")
    server = off.serve()
    off.run("restore", backup)
    wait_until(lambda: "Off is running at" in server.output)
    # Signal the main thread: Dispatch may consume a process-directed signal first, which would mask a broken handler.
    assert ctypes.CDLL(None).tgkill(server.process.pid, server.process.pid, signal.SIGTERM) == 0
    assert server.process.wait(20) == 0


def test_recovery_page_requires_passcode(off):
    off.run("passcode", "set", input="a long passcode\n")
    overwrite_header(off.data / "off.sqlite")
    page = off.serve().get().text
    assert "passcode" in page.lower() and "Your data is damaged" not in page


def test_doctor_detects_corrupted_backup(off):
    overwrite_check_ins(Path(off.json("backup")["file"]))
    assert off.error("doctor")["code"] == "damagedBackup"


@pytest.mark.parametrize("corrupt", [None, overwrite_header])
def test_erase_requires_confirmation_and_removes_all_personal_data(off, corrupt):
    off.run("check-in", "--kept", "yes", "--note", "a telltale note")
    off.env["OFF_SYNC_PASSPHRASE"] = "a telltale passphrase"
    off.run("sync", "setup", "--folder", off.directory / "shared")
    (off.data / "backups/mine.txt").write_text("not made by Off")
    assert off.error("erase")["code"] == "notConfirmed" and len(off.export()["checkIns"]) == 31
    if corrupt:
        corrupt(off.data / "off.sqlite")
    else:
        off.serve()

    off.run("erase", "--yes")
    assert (off.export()["checkIns"], get_backup_reasons(off), off.json("sync", "status")["on"]) == ([], [], False)
    assert [file for file in off.data.rglob("*") if file.is_file() and b"telltale" in file.read_bytes()] == []
    assert (off.data / "backups/mine.txt").exists()
