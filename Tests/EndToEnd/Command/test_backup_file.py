"""`off export` and `off import`, with Off's own backup."""

import json
import os
import stat
from datetime import date

import pytest

from harness.history import generate_history, make_plan

TODAY = date(2026, 3, 18)
VALID_BACKUP = json.dumps(generate_history(3, TODAY))


def test_backup_round_trips_and_reimport_is_idempotent(off, new_off):
    backup = generate_history(30, TODAY)
    backup["checkIns"][0]["note"] = '=1+1, "quoted"\n眠い café 🌙'
    off.load(backup)
    off.run("export", "--output", "backup.json")
    file = off.directory / "backup.json"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert json.loads(file.read_text())["checkIns"] == backup["checkIns"]

    other = new_off()
    first = other.json("import", file)
    assert (first["format"], first["added"], first["updated"], first["skipped"]) == ("off-backup", 721, 0, [])
    assert other.run("export").stdout == file.read_text()
    second = other.json("import", file)
    assert (second["added"], second["updated"], second["unchanged"]) == (0, 0, 721)


def test_dry_run_does_not_modify_data(off):
    (off.directory / "backup.json").write_text(VALID_BACKUP)
    assert off.json("import", "backup.json", "--dry-run")["added"] == 73
    assert off.export()["plans"] == []


def test_import_keeps_latest_note_and_records_conflicts(off):
    def make_backup_at(hour):
        return {"checkIns": [{"day": "2026-03-02", "note": f"at {hour}", "updatedAt": f"2026-03-02T{hour}:00:00Z"}]}

    off.load(make_backup_at(20))
    assert off.load(make_backup_at(19))["updated"] == 1
    assert off.load(make_backup_at(19))["unchanged"] == 1
    assert off.export()["checkIns"][0]["note"] == "at 20"
    assert off.load(make_backup_at(21))["updated"] == 1
    (check_in,) = off.export()["checkIns"]
    assert check_in["note"] == "at 21"
    assert [other["value"] for other in check_in["history"]["others"]] == ["at 19", "at 20"]


def make_invalid_backup():
    backup = json.loads(VALID_BACKUP)
    backup["checkIns"][2]["ratings"]["focus"] = 11
    return json.dumps(backup)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("", "empty", id="empty"),
        pytest.param(VALID_BACKUP[:-200], "cut short", id="cut short"),
        pytest.param(VALID_BACKUP.replace('"version": 1', '"version": 4'), "newer", id="newer"),
        pytest.param(VALID_BACKUP[:-1] + ', "x": ' + "[" * 100_000 + "]" * 100_000 + "}", "too deep", id="too deep"),
        pytest.param(make_invalid_backup(), "checkIns[2]", id="one bad record"),
    ],
)
def test_invalid_backup_is_rejected_atomically_with_cause(off, text, cause):
    off.load({"plans": [make_plan("2026-03-02")]})
    before = off.export()
    (off.directory / "file.json").write_text(text)
    assert cause in off.error("import", "file.json")["message"]
    assert off.export() == before


def test_oversized_backup_is_rejected_before_reading(off):
    file = off.directory / "file.json"
    file.write_text(VALID_BACKUP)
    os.truncate(file, 3 << 30)
    assert "too large" in off.error("import", file, timeout=20)["message"]


def test_missing_file_error_includes_path(off):
    assert "nowhere.json" in off.error("import", "nowhere.json")["message"]
    assert "nowhere" in off.error("export", "--output", "nowhere/backup.json")["message"]


def test_export_does_not_overwrite_database(off):
    off.load({"plans": [make_plan("2026-03-02")]})
    assert off.error("export", "--output", off.data / "off.sqlite")["code"] == "cannotWrite"
    assert len(off.export()["plans"]) == 1


def test_export_writes_to_named_pipe(off):
    pipe = off.directory / "pipe"
    os.mkfifo(pipe)
    with off.start("export", "--output", pipe):
        assert json.loads(pipe.read_text())["format"] == "off-backup"
    assert pipe.is_fifo()
