"""Read marks of articles from several devices and from earlier releases."""

import json
import shutil
import sqlite3
from contextlib import closing

from harness import ROOT


def make_setting(key, value, hour):
    return {"key": key, "value": json.dumps(value), "updatedAt": f"2026-03-17T{hour}:00:00Z"}


def get_read_marks(off):
    settings = [item for item in off.export()["preferences"] if item["key"].startswith("articlesRead.")]
    return {item["key"].removeprefix("articlesRead."): json.loads(item["value"]) for item in settings}


def test_legacy_lists_of_two_devices_both_survive_sync(off, new_off, tmp_path):
    other = new_off()
    for device, article_id, hour in [(off, "first", 10), (other, "second", 11)]:
        device.load({"preferences": [make_setting("articlesRead", [article_id], hour)]})
        device.env["OFF_SYNC_PASSPHRASE"] = "otter lantern maple drum"
        device.run("sync", "setup", "--folder", tmp_path / "shared")
    off.run("sync")
    assert get_read_marks(off) == get_read_marks(other) == {"first": True, "second": True}


def test_older_legacy_list_does_not_restore_a_removed_mark(off):
    off.load({"preferences": [make_setting("articlesRead.first", False, 11)]})
    off.load({"preferences": [make_setting("articlesRead", ["first", "second"], 10)]})
    assert get_read_marks(off) == {"first": False, "second": True}


def test_migration_gives_each_listed_article_its_own_mark(off):
    off.data.mkdir(mode=0o700, exist_ok=True)
    database_path = shutil.copy(ROOT / "Tests/Fixtures/Formats/2.0.0-synced/desktop/off.sqlite", off.data)
    with closing(sqlite3.connect(database_path)) as database, database:
        database.execute("REPLACE INTO setting (key, value, updated_at) VALUES ('articlesRead', ?, 1)", ['["a","b"]'])
    assert get_read_marks(off) == {"a": True, "b": True}
