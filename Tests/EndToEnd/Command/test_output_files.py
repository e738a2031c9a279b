"""`--output` replaces only Off's own earlier output in the same format."""

import shutil
from pathlib import Path

import pytest

from harness import ROOT

COMMANDS = ["export", "export --format csv", "backup", "reminders calendar", "extension"]


@pytest.fixture(autouse=True)
def create_plan(off):
    off.run("plan", "set", "--preset", "evening", "--apps", "instagram")


@pytest.mark.parametrize("command", COMMANDS)
def test_output_replaces_only_empty_file_or_same_format(off, command):
    file = off.home / "output.zip"
    file.touch()
    for _ in range(2):
        off.run(*command.split(), "--output", file)
    earlier_output = file.read_bytes()
    for other_command in set(COMMANDS) - {command}:
        assert off.error(*other_command.split(), "--output", file)["code"] == "outputExists"
    assert file.read_bytes() == earlier_output != b""


@pytest.mark.parametrize("command", [*COMMANDS, "dns profile ID"])
def test_output_preserves_unrelated_file_and_symlink_target(off, command):
    document, link = off.home / "thesis.zip", off.home / "link.zip"
    document.write_text('{\n  "title": "My thesis"\n}\n')
    link.symlink_to(document)
    for path in [document, link]:
        assert off.error(*command.split(), "--output", path)["code"] == "outputExists"
    assert "My thesis" in document.read_text()


def test_backup_keeps_the_database_of_another_data_directory(off, new_off):
    other = new_off()
    other.run("check-in", "--note", "Mine")
    assert off.error("backup", "--output", other.data / "off.sqlite")["code"] == "outputExists"
    assert other.export()["checkIns"][0]["note"] == "Mine"


def test_export_replaces_an_export_of_the_first_release(off):
    file = Path(shutil.copy(ROOT / "Tests/Fixtures/Formats/1.0.0/backup.json", off.home))
    off.run("export", "--output", file)
    assert file.read_text() == off.run("export").stdout


@pytest.mark.parametrize("table", ["check-ins", "usage", "pauses", "moods"])
def test_each_csv_table_replaces_itself(off, table):
    for _ in range(2):
        off.run("export", "--format", "csv", "--table", table, "--output", "table.csv")
    assert (off.directory / "table.csv").read_text(encoding="utf-8-sig").startswith("day,")
