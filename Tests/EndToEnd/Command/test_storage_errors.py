"""Tests that storage failures produce specific errors and lose no data."""

import contextlib
import sqlite3
from datetime import date

import pytest

from harness.disk_failures import checkpoint_database, fill_disk, limit_file_size, make_data_read_only, mount_small_disk
from harness.history import generate_history, make_plan

CHECK_IN = ["check-in", "--kept", "yes"]


def connect_database(off):
    return contextlib.closing(sqlite3.connect(off.data / "off.sqlite", isolation_level=None))


def test_doctor_passes_on_valid_data(off):
    off.load(generate_history(3, date(2026, 3, 18)))
    report = off.json("doctor")
    details = {check["name"]: check["detail"] for check in report["checks"]}
    assert report["ok"]
    assert "3 check-ins, 9 pauses" in details["Database"]
    assert "SQLite 3." in details["Libraries"]


def test_read_only_directory_is_reported(new_off):
    off = new_off(now=None)
    off.load({"plans": [make_plan("2020-03-02")]})
    with make_data_read_only(off) as options:
        for command_line in [CHECK_IN, ["doctor"], ["serve", "--no-open", "--port", 0]]:
            error = off.error(*command_line, **options)
            assert error["code"] == "readOnly"
            assert str(off.data) in error["message"]
    off.run(*CHECK_IN)


def test_full_disk_is_reported_without_data_loss(off):
    with mount_small_disk(off):
        off.load({"plans": [make_plan("2026-03-02")]})
        before = off.export()
        filler = fill_disk(off)
        assert off.error(*CHECK_IN)["code"] == "diskFull"
        assert off.error("doctor")["code"] == "diskFull"
        filler.unlink()
        assert off.export() == before
        off.run(*CHECK_IN)


def test_export_over_quota_preserves_existing_file(off):
    off.load(generate_history(60, date(2026, 3, 18)))
    file = off.directory / "backup.json"
    off.run("export", "--output", file)
    earlier = file.read_text()
    error = off.error("export", "--output", file, **limit_file_size(100_000))
    assert error["code"] == "diskFull" and str(file) in error["message"]
    assert file.read_text() == earlier


def test_data_directory_path_that_is_a_file_is_rejected(off):
    off.data.write_text("mine")
    assert "not a folder" in off.error("status")["message"]
    assert off.data.read_text() == "mine"


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda complete_data: b"not a database" * 500, id="overwritten"),
        pytest.param(lambda complete_data: complete_data[: len(complete_data) // 2], id="cut short"),
        pytest.param(
            lambda complete_data: complete_data[:4096] + b"\xff" * (len(complete_data) - 4096), id="pages lost"
        ),
    ],
)
def test_corrupted_database_is_reported_and_not_modified(off, damage):
    off.load(generate_history(30, date(2026, 3, 18)))
    file = off.data / "off.sqlite"
    checkpoint_database(file)
    damaged = damage(file.read_bytes())
    file.write_bytes(damaged)
    for command_line in [["status"], CHECK_IN, ["export"], ["doctor"]]:
        assert off.error(*command_line)["code"] == "databaseDamaged"
    assert file.read_bytes() == damaged


def test_newer_database_is_rejected_and_not_modified(off):
    off.run("status")
    with connect_database(off) as database:
        database.execute("PRAGMA user_version = 999")
    before = (off.data / "off.sqlite").read_bytes()
    for command_line in [["status"], CHECK_IN, ["doctor"], ["serve", "--no-open", "--port", 0]]:
        assert off.error(*command_line)["code"] == "databaseTooNew"
    assert (off.data / "off.sqlite").read_bytes() == before


def test_concurrent_writers_succeed_on_new_directory(off):
    writers = [off.start("check-in", "--day", f"2026-03-{day}", "--focus", 5) for day in range(11, 19)]
    assert [(writer.communicate()[1], writer.returncode) for writer in writers] == [("", 0)] * 8
    assert len(off.export()["checkIns"]) == 8


def test_exactly_one_concurrent_check_in_per_day_succeeds(off):
    writers = {rating: off.start("check-in", "--focus", rating, "--json") for rating in range(1, 7)}
    winners = [rating for rating, writer in writers.items() if "alreadyCheckedIn" not in writer.communicate()[0]]
    assert [check_in["ratings"]["focus"] for check_in in off.export()["checkIns"]] == winners


def test_write_lock_blocks_writer_but_not_reader(off):
    off.run("status")
    with connect_database(off) as database:
        database.execute("BEGIN IMMEDIATE")
        writer = off.start("check-in", "--focus", 5)
        assert off.export()["checkIns"] == []
        assert writer.poll() is None
        database.execute("COMMIT")
    assert (writer.communicate()[1], writer.returncode) == ("", 0)
