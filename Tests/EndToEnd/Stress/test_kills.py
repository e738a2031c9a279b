"""Sends SIGKILL at random times, and checks durability, atomicity and database integrity."""

import contextlib
import http.client
import json
import random
import shutil
import sqlite3
import threading
import time
from collections import Counter

import pytest

from harness import ROOT
from harness.history import generate_history, make_plan
from tab_client import Tab


@pytest.fixture
def iterations(select_size):
    """Six tests make over 2,000 kills."""
    return range(select_size(3, 334))


def connect_database(file):
    return contextlib.closing(sqlite3.connect(file, isolation_level=None))


def export_and_check_integrity(off):
    """Returns the export, then runs `PRAGMA integrity_check`, so that Off itself performs the crash recovery."""
    records = off.export()
    with connect_database(off.data / "off.sqlite") as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return records


class Killer:
    """Kills a command at a random time after it opens the database. The first run completes, to measure its
    duration."""

    def __init__(self, seed):
        self._rng = random.Random(seed)
        self._duration = None

    def run(self, off, *command_line):
        """Returns whether the command printed a confirmation. If it exits before SIGKILL, the next delay is shorter."""
        with off.start(*command_line) as process:
            while process.poll() is None and not (off.data / "off.sqlite-wal").exists():
                time.sleep(0.0002)
            start = time.monotonic()
            if self._duration is not None:
                time.sleep(self._rng.uniform(0, self._duration))
                process.kill()
            output, errors = process.communicate()
        assert process.returncode in (0, -9), errors
        self.has_killed = process.returncode == -9
        if self._duration is None:
            self._duration = time.monotonic() - start
        else:
            # Increase the maximum delay after each kill, so that kills keep reaching the commit at the end.
            self._duration *= 1.02 if self.has_killed else 0.9
        return bool(output)

    def iterate_attempts(self, iterations):
        """Yields attempt numbers until `len(iterations)` runs have been killed."""
        number = kills = 0
        while kills < len(iterations):
            yield number
            number, kills = number + 1, kills + self.has_killed


def snapshot_directories(*directories):
    """Copies `directories`, and returns a function that restores them from the copies."""
    copies = {directory: shutil.copytree(directory, directory.with_suffix(".kept")) for directory in directories}

    def restore_snapshot():
        for directory, copy in copies.items():
            shutil.rmtree(directory)
            shutil.copytree(copy, directory)

    return restore_snapshot


def test_kill_during_command_save_is_atomic(off, iterations):
    killer, outcomes, saved_note = Killer(1), Counter(), None
    for number in killer.iterate_attempts(iterations):
        confirmed = killer.run(off, "check-in", "--edit", "--note", number, "--focus", number % 10 + 1)
        [saved] = export_and_check_integrity(off)["checkIns"]
        assert saved["note"] in ([str(number)] if confirmed else [str(number), saved_note])
        assert saved["ratings"] == {"focus": int(saved["note"]) % 10 + 1}
        saved_note = saved["note"]
        outcomes["saved" if saved_note == str(number) else "not saved"] += killer.has_killed
    print(f"\nKilled during a check-in: {dict(outcomes)}")


def test_kill_during_page_saves_keeps_confirmed_records(off, iterations):
    off.load({"plans": [make_plan("2026-03-02")]})
    rng, saved = random.Random(2), 0
    for _ in iterations:
        server = off.serve()
        tab = Tab(server)
        tab.walk_away()
        confirmed = saved + 1
        threading.Timer(rng.uniform(0, 0.1), server.process.kill).start()
        with contextlib.suppress(OSError, http.client.HTTPException):
            while True:
                tab.walk_away()
                confirmed += 1
        assert server.process.wait() == -9
        saved = sum(urge["outcome"] == "resisted" for urge in export_and_check_integrity(off)["urges"])
        assert saved - confirmed in (0, 1)
    print(f"\nKilled {len(iterations)} times while a page saved {saved} pauses")


def assert_atomic_under_kills(off, iterations, seed, *command_line, assert_complete=lambda: None):
    """Asserts that each kill leaves all of the command's changes or none. Returns the count of each outcome."""
    before, restore_snapshot = off.export(), snapshot_directories(off.data)
    killer, outcomes, complete_data = Killer(seed), Counter(), None
    for _ in killer.iterate_attempts(iterations):
        restore_snapshot()
        confirmed = killer.run(off, *command_line)
        after = export_and_check_integrity(off)
        complete_data = complete_data or after
        assert complete_data != before
        assert after == complete_data or (after == before and not confirmed)
        if after == complete_data:
            assert_complete()
        outcomes["all" if after == complete_data else "nothing"] += killer.has_killed
    return dict(outcomes)


def test_kill_during_import_is_atomic(off, iterations, select_size):
    off.run("check-in", "--focus", 5)
    (off.directory / "backup.json").write_text(json.dumps(generate_history(select_size(20, 200))))
    outcomes = assert_atomic_under_kills(off, iterations, 3, "import", "backup.json")
    print(f"\nKilled during an import: {outcomes}")


def test_kill_during_restore_is_atomic(off, iterations, select_size):
    off.load(generate_history(select_size(10, 60)))
    off.run("backup", "--output", "earlier.sqlite")
    off.run("check-in", "--kept", "no", "--note", "made after the backup")
    check_ins = len(off.export()["checkIns"])

    def assert_backed_up_first():
        [replaced] = off.data.glob("backups/*beforeRestore*.sqlite")
        with connect_database(replaced) as copy:
            assert copy.execute("SELECT count(*) FROM check_in").fetchone() == (check_ins,)

    outcomes = assert_atomic_under_kills(
        off, iterations, 6, "restore", "earlier.sqlite", assert_complete=assert_backed_up_first
    )
    print(f"\nKilled during a restore: {outcomes}")


@pytest.mark.parametrize(("release", "version"), [("1.0.0", 5), ("2.0.0", 6)])
def test_kill_during_migration_preserves_records(off, iterations, release, version):
    off.data.mkdir()
    shutil.copy(ROOT / f"Tests/Fixtures/Formats/{release}-synced/laptop/off.sqlite", off.data)
    killer, outcomes, restore_snapshot = Killer(4), Counter(), snapshot_directories(off.data)
    complete_data = off.export()
    for _ in killer.iterate_attempts(iterations):
        restore_snapshot()
        killer.run(off, "plan")
        outcomes["copied" if (off.data / f"off.sqlite.format-{version}").exists() else "not yet copied"] += (
            killer.has_killed
        )
        assert export_and_check_integrity(off) == complete_data
        with connect_database(off.data / f"off.sqlite.format-{version}") as copy:
            assert copy.execute("SELECT count(*) FROM check_in").fetchone() == (len(complete_data["checkIns"]),)
    print(f"\nKilled during a migration: {dict(outcomes)}")


def test_kill_during_sync_preserves_records_and_converges(new_off, tmp_path, iterations, select_size):
    laptop, desktop, shared = new_off(), new_off(), tmp_path / "shared"
    for off in [laptop, desktop]:
        off.env["OFF_SYNC_PASSPHRASE"] = "otter lantern maple drum"
        off.run("sync", "setup", "--folder", shared)
    desktop.load(generate_history(select_size(10, 60)))
    desktop.run("sync")
    laptop.run("check-in", "--note", "from the laptop")
    before, restore_snapshot = laptop.export(), snapshot_directories(laptop.data, desktop.data, shared)
    complete_data = desktop.export()
    complete_data["checkIns"] += before["checkIns"]

    killer, outcomes = Killer(5), Counter()
    for _ in killer.iterate_attempts(iterations):
        restore_snapshot()
        confirmed = killer.run(laptop, "sync")
        after = export_and_check_integrity(laptop)
        assert after == complete_data or not confirmed
        # Each file is merged in its own transaction, so a kill may leave some remote records unmerged.
        for kind in ["plans", "checkIns", "urges", "usage"]:
            initial_records, current_records, final_records = (
                {json.dumps(record) for record in item[kind]} for item in [before, after, complete_data]
            )
            assert initial_records <= current_records <= final_records
        outcomes["all" if after == complete_data else "nothing" if after == before else "some files"] += (
            killer.has_killed
        )
        for off in [desktop, laptop, desktop]:
            off.run("sync")
        assert laptop.export() == desktop.export() == complete_data
    print(f"\nKilled during a sync: {dict(outcomes)}")
