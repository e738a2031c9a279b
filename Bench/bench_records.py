"""Measures export and restore of thirty years, migration of ten, and initial sync of many small files."""

import json
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmark import Report, create_installation, measure_milliseconds
from harness import ROOT, sync_files
from harness.command import Off
from harness.history import generate_history

INTERVAL_COUNT = 1_300_000


def measure_peak_megabytes(off: Off, *arguments: object) -> float:
    """Returns the command's peak RSS. An intermediate process keeps this process's memory out of `ru_maxrss`."""
    script = "import os, sys; print(os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[1:][1].ru_maxrss)"
    binary, off.binary = off.binary, Path(sys.executable)
    try:
        return int(off.run("-c", script, binary, *arguments, timeout=600).stdout.split()[-1]) / 1024
    finally:
        off.binary = binary


def measure_export_and_restore(report: Report) -> None:
    with create_installation(0) as off:
        backup = json.dumps(generate_history(365 * 30, intervals=0) | {"usage": None}).replace(
            '"usage": null}', '"usage": ['
        )
        first = datetime.now(UTC).replace(tzinfo=None, microsecond=0) - timedelta(days=365 * 30)
        with (off.directory / "long.json").open("w") as file:
            file.write(backup)
            for number in range(INTERVAL_COUNT):
                start = first + timedelta(minutes=12 * number)
                use = {"day": f"{start:%F}", "app": "x", "start": f"{start.isoformat()}Z", "source": "extension"}
                file.write("," * (number > 0) + json.dumps(use | {"end": f"{start.isoformat()}.500Z"}))
            file.write("]}")
        off.run("restore", "long.json", timeout=600)
        report.add_metric(
            "Export, thirty years", measure_peak_megabytes(off, "export", "--output", "out.json"), "MB", maximum=150
        )
        report.add_metric("  its file", (off.directory / "out.json").stat().st_size / 1e6, "MB")
        report.add_metric("Restore of that file", measure_peak_megabytes(off, "restore", "out.json"), "MB", maximum=150)
        assert len(off.json("backup", "list")["backups"]) == 2, "both restores should have worked"
        assert f"{INTERVAL_COUNT} sessions" in off.run("doctor", timeout=600).stdout


def create_format_5_database(off: Off) -> None:
    """Copies the 1.0.0 fixture to `off.data` and extends it to ten years, with a `sync_version` row per record."""
    off.data.mkdir(exist_ok=True)
    shutil.copy(ROOT / "Tests/Fixtures/Formats/1.0.0-synced/laptop/off.sqlite", off.data)
    with closing(sqlite3.connect(off.data / "off.sqlite")) as database, database:
        database.executescript("""
            CREATE TEMP TABLE n AS WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT 73000)
                SELECT i, 20400 - i / 20 AS day, (20400 - i / 20) * 86400000 + i % 20 * 3000000 AS at FROM n;
            INSERT OR IGNORE INTO usage SELECT day, at, at + 90000, 'instagram', 'extension', 0 FROM n;
            INSERT OR IGNORE INTO check_in SELECT day, 'yes', 5, 6, 7, 5, 6, 7, 1, 'A long walk instead.', at FROM n;
            INSERT INTO urge SELECT printf('00000000-0000-4000-8000-%012d', i), at, day, 'x', 'anxiety', 'resisted',
                NULL, NULL, NULL FROM n WHERE i % 20 < 3;
        """)
        for table, key in [("usage", "day, start_at, end_at, app, source"), ("check_in", "day"), ("urge", "id")]:
            columns = ", ".join(row[1] for row in database.execute(f"PRAGMA table_info({table})"))
            database.execute(f"""
                INSERT INTO sync_version SELECT '{table}', json_array({key}), hex(randomblob(8)), 1,
                    json_array({columns}), '', 'Laptop', 1, 'current' FROM {table} WHERE day <= 20400""")


def measure_migration(report: Report) -> None:
    with create_installation(0) as off:
        create_format_5_database(off)
        before = os.path.getsize(off.data / "off.sqlite")
        report.add_metric(
            "Migration, ten years", measure_milliseconds(lambda: off.run("plan"))[0] / 1000, "s", maximum=5
        )
        report.add_metric(
            "  the database against before", os.path.getsize(off.data / "off.sqlite") / before, "times", 2
        )


def measure_small_file_sync(report: Report) -> None:
    fields = ["day", "note", "updated_at"]
    for version in [1, 2]:
        with create_installation(0) as off:
            for day in range(2000):
                row = json.dumps([day, *[None] * 8, "A note", 1])
                old = {"kind": "check_in", "key": f"[{day}]", "id": f"{day}", "stamp": 1, "value": row, "ancestors": []}
                new = {
                    "kind": "check_in",
                    "origin": 0,
                    "removed": False,
                    "fields": fields,
                    "rows": [[day, "A note", 1]],
                }
                body = {"versions": [old | {"device": "other"}]} if version == 1 else {"undone": [], "parts": [new]}
                directory = f"other-0123abcd/{day // 500 + 1:04}"
                sync_files.write_sync_file(
                    off.directory / "place", {"format": version, "device": "other"} | body, directory
                )
            off.env["OFF_SYNC_PASSPHRASE"] = sync_files.PASSPHRASE
            seconds = measure_milliseconds(lambda: off.run("sync", "setup", "--folder", "place"))[0] / 1000
            assert len(off.export()["checkIns"]) == 2000
            report.add_metric(f"Joining 2,000 small files of format {version}", seconds, "s", maximum=5)


def main() -> None:
    with Report("Records") as report:
        measure_migration(report)
        measure_small_file_sync(report)
        measure_export_and_restore(report)


if __name__ == "__main__":
    main()
