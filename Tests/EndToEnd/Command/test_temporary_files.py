"""Tests that temporary files with personal data are removed, and that output never overwrites Off's files."""

import os
import signal
import stat
import subprocess
from datetime import date

import pytest

from harness.history import generate_history
from harness.server import wait_until

SECRET = "a-private-address"


def list_files(*directories):
    return [
        os.path.join(directory, name) for top in directories for directory, _, names in os.walk(top) for name in names
    ]


def find_files_with_secret(*directories):
    return subprocess.run(["grep", "-rl", SECRET, *directories], capture_output=True, text=True).stdout.split()


def start_stalled_import(off, **options):
    """Starts an import from a pipe, and returns the process once it has copied the partial input."""
    process = off.start("import", "-", stdin=subprocess.PIPE, **options)
    process.stdin.write(f'[{{"titleUrl": "{SECRET}"')
    process.stdin.flush()
    wait_until(lambda: find_files_with_secret(off.temporary))
    return process


def suspend_command_when(off, *command_line, condition):
    """Runs `command_line` repeatedly until SIGSTOP suspends it while `condition` is true. Returns the process."""

    def try_suspend():
        process = off.start(*command_line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            if condition():
                process.send_signal(signal.SIGSTOP)
                if condition() and process.poll() is None:
                    return process
                process.send_signal(signal.SIGCONT)
        return None

    return wait_until(try_suspend, timeout=120)


@pytest.fixture
def off_with_history(off):
    off.load(generate_history(30, date(2026, 3, 18)))
    off.run("check-in", "--day", "yesterday", "--edit", "--kept", "yes", "--note", SECRET)
    return off


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_interrupted_import_removes_temporary_copy(off, signal_number):
    with start_stalled_import(off, preexec_fn=lambda: signal.signal(signal_number, signal.SIG_DFL)) as process:
        assert {stat.S_IMODE(path.stat().st_mode) for path in off.temporary.rglob("*")} == {0o700, 0o600}
        process.send_signal(signal_number)
        assert process.wait(30) == -signal_number
    assert list(off.temporary.iterdir()) == []


def test_next_run_removes_temporary_files_only_of_dead_processes(off):
    (off.temporary / "off-working-notes.partial").write_text("mine")
    with start_stalled_import(off) as process:
        off.run("status")
        assert find_files_with_secret(off.temporary)
        process.kill()
    off.run("status")
    assert [path.name for path in off.temporary.iterdir()] == ["off-working-notes.partial"]


def test_inherited_sighup_ignore_is_preserved(off):
    with start_stalled_import(off, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as process:
        process.send_signal(signal.SIGHUP)
        assert "cut short" in process.communicate()[1]


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGKILL])
def test_erase_removes_notes_from_interrupted_backup(off_with_history, signal_number):
    process = suspend_command_when(
        off_with_history, "backup", condition=lambda: list_files(*off_with_history.data.glob("backups/off-working-*"))
    )
    process.send_signal(signal_number)
    process.send_signal(signal.SIGCONT)
    process.wait(30)
    assert bool(list(off_with_history.data.glob("backups/off-working-*"))) == (signal_number == signal.SIGKILL)
    off_with_history.run("erase", "--yes")
    assert find_files_with_secret(off_with_history.data, off_with_history.temporary) == []


def test_next_run_removes_partial_export(off_with_history):
    command_line = ("export", "--output", off_with_history.home / "out.json")
    process = suspend_command_when(
        off_with_history,
        *command_line,
        condition=lambda: any(path.is_symlink() for path in off_with_history.data.glob("*.partial")),
    )
    process.kill()
    process.wait()
    off_with_history.run("status")
    assert [*off_with_history.home.glob("*.partial"), *off_with_history.data.glob("*.partial")] == []


def test_erase_removes_temporary_files_of_first_release(off_with_history):
    unique = "0F8FAD5B-D9CB-469F-A165-70867728950E"
    for file in (
        off_with_history.temporary / f"off-import-{unique}/1",
        off_with_history.data / f"backups/off-2026-03-18T09.00.00Z-manual.sqlite.{unique}.partial",
        off_with_history.data / "backups/off-workshop/backup.sqlite",
        off_with_history.data / f"off.sqlite.format-4.{unique}.partial",
        off_with_history.data / "uploads/off-upload-a1B2c3",
    ):
        file.parent.mkdir(exist_ok=True)
        file.write_text(SECRET)
    off_with_history.run("erase", "--yes")
    assert find_files_with_secret(off_with_history.data, off_with_history.temporary) == []


@pytest.mark.parametrize("command", ["export", "reminders calendar", "backup"])
def test_output_into_data_directory_is_rejected(off_with_history, command):
    (off_with_history.directory / "alias").symlink_to(off_with_history.data)
    (off_with_history.directory / "link").symlink_to(off_with_history.data / "access.sqlite")
    (off_with_history.home / "flags.json").write_text("{}")
    (off_with_history.data / "config.json").symlink_to(off_with_history.home / "flags.json")
    off_with_history.run("passcode", "set", input="correct horse\n")
    before = (off_with_history.data / "access.sqlite").read_bytes()
    for target in ("data/access.sqlite", "alias/services.json", "link", "home/flags.json", "data/backups/x"):
        assert off_with_history.error(*command.split(), "--output", target)["code"] in (
            "cannotWrite",
            "ownDatabase",
            "ownFolder",
        )
    assert (off_with_history.data / "access.sqlite").read_bytes() == before
    assert (off_with_history.home / "flags.json").read_text() == "{}"
