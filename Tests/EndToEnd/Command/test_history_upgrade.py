"""An edit that a device made before its update merges with the edits of a device that was updated earlier."""

import json
import shutil
import sqlite3
import uuid
from contextlib import closing

from harness import ROOT

FIXTURE = ROOT / "Tests/Fixtures/Formats/2.0.0-synced"
NOW = "2026-03-19 10:00"


def install_device(new_off, name, sync_location):
    off = new_off(NOW)
    (off.data / "secrets").mkdir(parents=True)
    shutil.copy(FIXTURE / name / "off.sqlite", off.data)
    setup = json.loads((FIXTURE / name / "sync-setup.json").read_text())
    (off.data / "secrets/sync").write_text(json.dumps(setup | {"place": str(sync_location)}))
    return off


def save_reason_in_format_6(off, reason):
    """Adds an unsent plan version as release 2.0.0 does: a whole copy of the latest one, with `reason` changed."""
    version_id = str(uuid.uuid4()).upper()
    with closing(sqlite3.connect(off.data / "off.sqlite")) as database, database:
        database.execute(
            """INSERT INTO plan (id, created_at, effective_from, name, rules, reason, replacement)
            SELECT ?, ?, effective_from, name, rules, ?, replacement FROM plan
            ORDER BY effective_from DESC, created_at DESC LIMIT 1""",
            [version_id, int(off.now.timestamp() + 3600) * 1000, reason],
        )
        database.execute("INSERT INTO sync_outbox VALUES ('plan', ?, 'new')", [version_id])


def test_an_edit_from_before_the_update_does_not_replace_a_newer_rule(new_off, tmp_path):
    sync_location = shutil.copytree(FIXTURE / "place", tmp_path / "location")
    laptop, desktop = (install_device(new_off, name, sync_location) for name in ["laptop", "desktop"])
    laptop.run("plan", "set", "--rule", "tiktok", "--apps", "tiktok", "--never", "--strict")
    save_reason_in_format_6(desktop, "Sleep")
    for off in [laptop, desktop, laptop]:
        off.run("sync")
    for off in [laptop, desktop]:
        off.set_clock("2026-03-21 10:00")
        report = off.json("plan")
        assert (report["plan"]["reason"], report["plan"]["otherRules"][-1]["name"]) == ("Sleep", "tiktok")
        assert "conflicts" not in report
