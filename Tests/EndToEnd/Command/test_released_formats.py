"""Tests that databases and exports from earlier releases load without data loss.

Each Tests/Fixtures/Formats directory contains the databases and export of one release, with the same records
in both. Never modify those files: a release that changes a format adds a directory.
"""

import json
import shutil

import pytest

from harness import ROOT
from harness.release_fixtures import is_superset

RELEASES = sorted(file.parent for file in (ROOT / "Tests/Fixtures/Formats").glob("*/backup.json"))
for_each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda directory: directory.name)


def assert_all_records_present(off, release):
    exported = off.export()
    for key, records in json.loads((release / "backup.json").read_text()).items():
        assert key == "version" or is_superset(exported[key], records), key
    status = off.json("status")
    assert status["streak"] == {"current": 9, "bestEver": 9, "totalDaysFollowed": 9, "reserve": 0}
    assert status["pendingPlan"]["effectiveFrom"] == "2026-03-19"


@for_each_release
def test_released_data_directory_loads_all_records(off, release):
    shutil.copytree(release, off.data, ignore=shutil.ignore_patterns("*.json"), dirs_exist_ok=True)
    assert_all_records_present(off, release)
    assert [device["name"] for device in off.json("devices")["devices"]] == ["Phone"]
    assert [entry["format"] for entry in off.json("imports")["imports"]] == ["daylio", "off-backup"]


@for_each_release
def test_released_database_restores_all_records(off, release, tmp_path):
    off.run("restore", shutil.copy(release / "off.sqlite", tmp_path))
    assert_all_records_present(off, release)


@for_each_release
def test_released_export_imports_all_records(off, release):
    off.run("import", release / "backup.json")
    assert_all_records_present(off, release)
