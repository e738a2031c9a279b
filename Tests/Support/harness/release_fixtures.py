"""Generates a Tests/Fixtures/Formats directory: two synced devices with every record kind, and their command outputs.

OFF_BINARY=path/to/released/off PYTHONPATH=Tests/Support python -m harness.release_fixtures Tests/Fixtures/Formats/NAME
"""

import json
import shutil
import sqlite3
import sys
import tempfile
import zipfile
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from harness import sync_files
from harness.command import Off
from harness.exports import generate_visits, write_chromium_history
from harness.history import generate_history

NOW = "2026-03-18 22:00"
READ_COMMANDS = [
    *["status", "plan", "plan history", "quiet", "trial", "journal", "usage", "insight"],
    *["imports", "devices", "gate instagram", "export"],
]
TABLES = ["check-ins", "usage", "pauses", "moods"]


def is_superset(actual: Any, expected: Any) -> bool:
    """Returns whether `actual` equals `expected`, ignoring dictionary keys that only `actual` has."""
    if isinstance(expected, dict):
        return all(key in actual and is_superset(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(is_superset, actual, expected))
    return bool(actual == expected)


def collect_command_outputs(off: Off) -> dict[str, Any]:
    outputs = {command: off.json(*command.split()) for command in READ_COMMANDS}
    return outputs | {f"{table}.csv": off.run("export", "--format", "csv", "--table", table).stdout for table in TABLES}


def _import_from_other_apps(off: Off) -> None:
    for moods in [["good", "meh"], ["good", "rad", "bad"]]:
        rows = [f"2026-03-0{day},March {day},Monday,20:00,{mood},,," for day, mood in enumerate(moods, 2)]
        (off.directory / "daylio.csv").write_text(
            "\n".join(["full_date,date,weekday,time,mood,activities,note_title,note", *rows])
        )
        off.run("import", "daylio.csv")
    for marks in [[2, 0, 2, 3, 2], [2, 2, 2, 2, 2, 2]]:
        with zipfile.ZipFile(off.directory / "loop.zip", "w") as archive:
            archive.writestr(
                "Habits.csv",
                "Position,Name,Type\n001,No scrolling,YES_NO\n",
            )
            rows = [f"{date(2026, 2, 2) + timedelta(day)},{mark}" for day, mark in enumerate(marks)]
            archive.writestr("001 No scrolling/Checkmarks.csv", "\n".join(rows))
        off.run("import", "loop.zip")
    off.run(
        "import",
        write_chromium_history(off.directory / "History", generate_visits(30, off.now.timestamp() - 86_400 * 40)),
    )


def _record_guard_activity(off: Off) -> None:
    headers = {"Authorization": f"Bearer {off.json('devices', 'token', '--name', 'Phone')['token']}"}
    server = off.serve()
    pause = server.post("/api/pauses", {"app": "instagram"}, headers).json()
    off.advance_clock(minutes=1)
    assert server.post("/api/passes", {"pause": pause["id"], "minutes": 5}, headers).status == 200
    start = off.now.replace(microsecond=0)
    for minutes in [2, 4]:
        off.advance_clock(minutes=2)
        use = {"app": "instagram", "start": start.isoformat(), "end": (start + timedelta(minutes=minutes)).isoformat()}
        assert server.post("/api/usage", {"source": "phone", "intervals": [use]}, headers).status == 200
        off.run("sync")
    server.stop()


def _simulate_usage(laptop: Off, desktop: Off, sync_directory: Path) -> None:
    backup = generate_history(24, date(2026, 3, 16), intervals=3)
    backup["settings"] = {"dayStart": "05:00"}
    backup["preferences"] = [{"key": "appearance", "value": '"dark"', "updatedAt": "2026-03-01T10:00:00Z"}]
    backup["insights"] = [{"week": "2026-03-02", "text": "A steady week.", "wordedBy": "off"}]
    laptop.load(backup)
    _import_from_other_apps(laptop)
    for off, name in [(laptop, "Laptop"), (desktop, "Desktop")]:
        off.env["OFF_SYNC_PASSPHRASE"] = sync_files.PASSPHRASE
        off.run("sync", "setup", "--folder", sync_directory, "--name", name)
    _record_guard_activity(laptop)

    def run_at(time: str, off: Off, *command: object, sync: bool = True) -> None:
        off.set_clock(f"2026-03-{time}")
        off.run(*command)
        for device in [off, laptop, desktop] if sync else []:
            device.run("sync")

    run_at("16 21:00", laptop, "check-in", "--kept", "yes", "--focus", 4, "--note", "First thoughts")
    run_at("16 21:30", desktop, "check-in", "--edit", "--note", 'Second thoughts, "quoted"\n眠い café 🌙')
    run_at("17 09:00", laptop, "plan", "set", "--minutes", 45, "--sites", "news.example.org", "--feeds-only", "youtube")
    run_at(
        "17 09:02", laptop, "plan", "set", "--rule", "shorts", "--sites", "youtube.com/shorts", "--never", "--strict"
    )
    run_at(
        "17 09:04", desktop, "plan", "set", "--rule", "night", "--whole-plan", "--closed", "23:00-04:00", "--passes", 1
    )
    run_at("17 09:06", desktop, "trial", "start", "--measure", "focus")
    run_at("17 09:08", desktop, "usage", "before", 90)
    run_at("17 09:10", laptop, "plan", "break", "--from", "2026-04-03", "--through", "2026-04-06")
    run_at("17 09:20", laptop, "plan", "break", "--from", "2026-05-01")
    run_at("17 21:00", laptop, "check-in", "--kept", "partly", "--focus", 3, "--note", "From the laptop", sync=False)
    run_at("17 21:30", desktop, "check-in", "--kept", "yes", "--focus", 8, "--note", "From the desktop")
    run_at("18 09:00", laptop, "plan", "set", "--minutes", 90)
    run_at("18 09:10", laptop, "plan", "set", "--minutes", 60)
    run_at("18 20:00", laptop, "check-in", "--kept", "yes", "--energy", 6, "--mood", 4, "--note", "Synced")
    run_at("18 20:10", laptop, "check-in", "--day", "2026-03-16", "--edit", "--measurement-wrong")
    run_at("18 20:20", laptop, "quiet", "--minutes", 180)
    desktop.run("sync")
    run_at("18 21:00", desktop, "check-in", "--edit", "--note", "Not sent yet", sync=False)
    run_at("18 21:10", desktop, "plan", "resume", "--day", "2026-05-01", sync=False)
    laptop.run("passcode", "set", input="correct horse\n")


def write_fixtures(target: Path) -> None:
    with tempfile.TemporaryDirectory() as directory:
        sync_directory = Path(directory) / "place"
        laptop, desktop = (Off(Path(directory) / name, "2026-03-16 09:00") for name in ["laptop", "desktop"])
        with laptop, desktop:
            _simulate_usage(laptop, desktop, sync_directory)
        shutil.copytree(sync_directory, target / "place")
        decrypted_files = {
            str(file.relative_to(sync_directory)): sync_files.read_sync_file(file)
            for file in sorted(sync_directory.rglob("*.offsync"))
        }
        (target / "place-opened.json").write_text(json.dumps(decrypted_files, ensure_ascii=False) + "\n")
        for off in [laptop, desktop]:
            off.set_clock(NOW)
            device_directory = target / off.directory.name
            device_directory.mkdir()
            (device_directory / "answers.json").write_text(
                json.dumps(collect_command_outputs(off), ensure_ascii=False) + "\n"
            )
            off.run("export", "--output", device_directory / "export.json")
            setup = json.loads((off.data / "secrets/sync").read_text())
            (device_directory / "sync-setup.json").write_text(json.dumps(setup | {"place": ""}) + "\n")
            for file in off.data.glob("*.sqlite"):
                with closing(sqlite3.connect(file)) as database:
                    database.execute("VACUUM INTO ?", [str(device_directory / file.name)])


if __name__ == "__main__":
    write_fixtures(Path(sys.argv[1]).resolve())
