"""Reading and erasing on a full or read-only data disk."""

import contextlib
import os
import shutil
import sqlite3
import subprocess
from datetime import date
from pathlib import Path

import pytest

from harness import ROOT
from harness.disk_failures import checkpoint_database, fill_disk, mount_small_disk
from harness.history import generate_history

READ_COMMANDS = [
    *["status", "journal", "plan", "plan history", "quiet", "gate instagram", "usage", "insight", "trial", "ai"],
    *["imports", "backup list", "sync status", "reminders", "devices", "passcode", "clock", "dns"],
]


def make_read_only(off):
    subprocess.run(["mount", "-o", "remount,ro", off.data], check=True)


for_each_failure = pytest.mark.parametrize(
    ("inject_failure", "code"), [(fill_disk, "diskFull"), (make_read_only, "readOnly")]
)


@pytest.fixture(autouse=True)
def mounted_disk(off):
    with mount_small_disk(off, megabytes=16):
        yield


def load_history(off, day_count=60):
    records = generate_history(day_count, date(2026, 3, 17))
    for check_in in records["checkIns"]:
        check_in["note"] = "telltale " * 200
    off.load(records)


def find_files_with_notes(off):
    return [file for file in off.data.rglob("*") if file.is_file() and b"telltale" in file.read_bytes()]


@for_each_failure
def test_read_commands_return_the_same_output(off, new_off, inject_failure, code):
    load_history(off)
    off.run("devices", "token")
    reference = new_off()
    shutil.copytree(off.data, reference.data)
    inject_failure(off)
    for command in READ_COMMANDS:
        assert off.json(*command.split()) == reference.json(*command.split()), command
    assert off.run("export", "--format", "csv").stdout == reference.run("export", "--format", "csv").stdout
    assert off.error("check-in", "--kept", "yes")["code"] == code
    assert off.error("backup")["code"] == code


@for_each_failure
@pytest.mark.parametrize("command", ["export", "backup"])
def test_output_on_another_disk_includes_saves_that_are_only_in_the_log(off, new_off, inject_failure, code, command):
    load_history(off)
    server = off.serve()
    off.run("plan", "set", "--reason", "Only in the log")
    expected = off.export()
    server.kill()
    assert (off.data / "off.sqlite-wal").stat().st_size > 0
    (off.data / "off.sqlite-shm").unlink()
    inject_failure(off)
    off.run(command, "--output", off.home / "rescued")
    assert [file.name for file in off.home.iterdir()] == ["rescued"]
    other = new_off()
    other.run("restore", off.home / "rescued")
    assert other.export() == expected
    assert off.error("check-in", "--kept", "yes")["code"] == code


@for_each_failure
def test_a_database_in_an_older_format_is_read_without_a_migration_on_disk(off, inject_failure, code):
    original = ROOT / "Tests/Fixtures/Formats/1.0.0/off.sqlite"
    shutil.copy(original, off.data)
    inject_failure(off)
    assert off.json("status")["streak"]["current"] == 9
    assert off.error("plan", "set", "--reason", "New")["code"] == code
    assert (off.data / "off.sqlite").read_bytes() == original.read_bytes()


@pytest.mark.parametrize("free_bytes", [0, 100_000])
@pytest.mark.parametrize("has_backup", [False, True])
def test_erase_succeeds_on_full_disk(off, free_bytes, has_backup):
    load_history(off, 600)
    off.env["OFF_SYNC_PASSPHRASE"] = "otter lantern maple drum"
    off.run("sync", "setup", "--folder", off.home / "shared")
    if has_backup:
        off.run("backup")
    filler = fill_disk(off)
    os.truncate(filler, filler.stat().st_size - free_bytes)
    assert off.json("erase", "--yes") == {"erased": True}
    assert find_files_with_notes(off) == []
    assert (off.export()["checkIns"], off.json("sync", "status")["on"]) == ([], False)


def test_erase_finishes_while_another_process_has_the_database_open(off):
    load_history(off, 600)
    # The import can exit before its log is checkpointed, and a checkpoint needs as much free space as the log.
    checkpoint_database(off.data / "off.sqlite")
    with contextlib.closing(sqlite3.connect(off.data / "off.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM check_in").fetchall()[0][0] > 500
        filler = fill_disk(off)
        os.truncate(filler, filler.stat().st_size - 100_000)
        off.run("erase", "--yes")
        assert database.execute("SELECT count(*) FROM check_in").fetchall() == [(0,)]
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert find_files_with_notes(off) == []


def test_erase_of_a_newer_database_removes_nothing(off):
    load_history(off)
    backup = Path(off.json("backup")["file"])
    with contextlib.closing(sqlite3.connect(off.data / "off.sqlite")) as database:
        database.execute("PRAGMA user_version = 999")
    fill_disk(off)
    assert off.error("erase", "--yes")["code"] == "databaseTooNew"
    assert backup.exists()
