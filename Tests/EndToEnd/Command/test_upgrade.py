"""Upgrade tests for the pairs of synced devices in Tests/Fixtures/Formats."""

import contextlib
import csv
import io
import json
import shutil
import sqlite3

import pytest

from harness import ROOT, sync_files
from harness.release_fixtures import NOW, collect_command_outputs, is_superset

RELEASE_DIRECTORIES = sorted((ROOT / "Tests/Fixtures/Formats").glob("*-synced"))
for_each_release = pytest.mark.parametrize(
    "release_directory", RELEASE_DIRECTORIES, ids=lambda directory: directory.name
)


@pytest.fixture
def release_directory():
    """The fixture directory of Off 1.0. `for_each_release` overrides it."""
    return RELEASE_DIRECTORIES[0]


@pytest.fixture
def sync_directory(release_directory, tmp_path):
    return shutil.copytree(release_directory / "place", tmp_path / "place")


@pytest.fixture
def new_computer(release_directory, new_off, sync_directory):
    def create_computer(name):
        off = new_off(NOW)
        (off.data / "secrets").mkdir(parents=True)
        for file in (release_directory / name).glob("*.sqlite"):
            shutil.copy(file, off.data)
        setup = json.loads((release_directory / name / "sync-setup.json").read_text())
        (off.data / "secrets/sync").write_text(json.dumps(setup | {"place": str(sync_directory)}))
        return off

    return create_computer


def parse_csv(text):
    return list(csv.DictReader(io.StringIO(text)))


def get_notes(off):
    return {item["day"]: item["note"] for item in off.export()["checkIns"] if item["day"] > "2026-03-15"}


def get_conflicts(off):
    return [(item["device"], item["checkIn"]["note"]) for item in off.json("sync", "status")["conflicts"]]


@for_each_release
@pytest.mark.parametrize("name", ["laptop", "desktop"])
def test_command_outputs_match_release(release_directory, new_computer, name):
    off = new_computer(name)
    expected, actual = json.loads((release_directory / name / "answers.json").read_text()), collect_command_outputs(off)
    del expected["export"]["version"]
    # Last week's insight is regenerated, and an abandoned pause now counts as resisted.
    for outputs in (expected, actual):
        insight = outputs["insight"]["insight"]
        insight["facts"] = [
            fact for fact in insight["facts"] if fact["name"] not in ("Urges resisted", "Beyond the plan")
        ]
        assert "kept your plan on 5 of 7 days" in insight.pop("text")
        outputs["export"]["insights"] = [
            item for item in outputs["export"]["insights"] if item["week"] != insight["week"]
        ]
    for command, expected_output in expected.items():
        read = parse_csv if command.endswith(".csv") else lambda same: same
        assert is_superset(read(actual[command]), read(expected_output)), command
    assert get_conflicts(off) == [("Laptop", "From the laptop")]
    assert (off.data / "off.sqlite.format-5").exists() == (release_directory == RELEASE_DIRECTORIES[0])


@for_each_release
def test_passcode_survives_upgrade(new_computer):
    assert new_computer("laptop").json("passcode")["passcode"]


@for_each_release
@pytest.mark.parametrize("command", ["import", "restore"])
def test_released_export_loads_all_records(release_directory, new_off, command):
    off = new_off(NOW)
    off.run(command, release_directory / "laptop/export.json")
    expected = json.loads((release_directory / "laptop/answers.json").read_text())
    assert is_superset(off.export() | {"version": expected["export"]["version"]}, expected["export"])
    assert off.json("status")["streak"] == expected["status"]["streak"]


@for_each_release
@pytest.mark.parametrize("is_reencrypted", [False, True], ids=["encrypted", "plain"])
def test_new_device_reads_released_sync_files(release_directory, new_off, sync_directory, tmp_path, is_reencrypted):
    if is_reencrypted:
        sync_directory = tmp_path / "sealed-anew"
        for path, content in json.loads((release_directory / "place-opened.json").read_text()).items():
            sync_files.write_sync_file(sync_directory, content, "/".join(path.split("/")[1:3]))
    off = new_off(NOW)
    off.env["OFF_SYNC_PASSPHRASE"] = sync_files.PASSPHRASE
    off.run("sync", "setup", "--folder", sync_directory)
    expected = json.loads((release_directory / "laptop/answers.json").read_text())
    del expected["export"]["insights"][-1]  # Written after the last sync.
    assert is_superset(off.export() | {"version": expected["export"]["version"]}, expected["export"])
    assert get_conflicts(off) == [("Laptop", "From the laptop")]


@pytest.mark.parametrize("has_synced_since", [False, True])
def test_undo_rejects_import_synced_by_first_release(new_computer, has_synced_since):
    off = new_computer("laptop")
    if has_synced_since:
        off.run("sync")
    expected = off.export(), off.json("imports")
    for entry in expected[1]["imports"]:
        error = off.error("imports", "undo", entry["id"])
        assert error["code"] == "importCannotBeUndone" and "Off 1.0 synced it" in error["message"]
    assert (off.export(), off.json("imports")) == expected and len(expected[1]["imports"]) == 6


def test_unsynced_released_imports_can_be_undone(new_computer):
    off = new_computer("laptop")
    with contextlib.closing(sqlite3.connect(off.data / "off.sqlite")) as database, database:
        database.execute("UPDATE sync_run SET last_success = (SELECT min(imported_at) - 1 FROM past_import)")

    def undo_and_summarize():
        off.run("imports", "undo")
        records = off.export()
        habit = [item["adherence"] for item in records["checkIns"] if item.get("source") == "loop"]
        return len(records["usage"]), habit, [item["value"] for item in records["moods"]]

    assert undo_and_summarize() == (73, ["yes"] * 6, [4, 5, 2])
    assert undo_and_summarize() == (73, ["yes", "no", "yes", "yes"], [4, 5, 2])
    assert undo_and_summarize() == (73, [], [4, 5, 2])
    assert undo_and_summarize() == (73, [], [4, 3])
    assert undo_and_summarize() == (73, [], [])


def assert_devices_converge(laptop, desktop):
    for off in [desktop, laptop, desktop]:
        off.run("sync")
    assert laptop.export() == desktop.export()
    assert get_notes(laptop) == {
        "2026-03-16": 'Second thoughts, "quoted"\n眠い café 🌙',
        "2026-03-17": "From the desktop",
        "2026-03-18": "Not sent yet",
    }
    records = laptop.export()
    assert records["checkIns"][-1]["ratings"] == {"energy": 9}
    assert [item["from"] for item in records["breaks"] if "source" not in item] == ["2026-04-03"]
    assert get_conflicts(laptop) == get_conflicts(desktop) == [("Laptop", "From the laptop")]


@for_each_release
def test_changes_saved_before_upgrade_are_synced(new_computer):
    laptop = new_computer("laptop")
    laptop.run("check-in", "--edit", "--energy", 9)
    laptop.run("sync")
    assert_devices_converge(laptop, new_computer("desktop"))


@for_each_release
def test_first_sync_after_upgrade_writes_format_3(new_computer, sync_directory):
    earlier_files = set(sync_directory.rglob("*.offsync"))
    new_computer("laptop").run("sync")
    assert {
        sync_files.read_sync_file(file)["format"] for file in set(sync_directory.rglob("*.offsync")) - earlier_files
    } == {3}
