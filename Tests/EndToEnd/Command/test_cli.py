"""Tests of behaviour common to all commands: help, argument errors, the data directory and terminal output."""

import json
import os
import pty
import re
import shlex
import stat
from pathlib import Path

import pytest

from harness.history import make_plan


def get_command_names(off):
    table = off.run("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    return re.findall(r"^  (\S+(?: \S+)?)  ", table, re.MULTILINE)


def test_help_works_for_every_command_without_creating_data(off):
    names = get_command_names(off)
    assert {"serve", "demo", "status", "plan", "plan set", "check-in", "gate", "export", "import"} <= set(names)
    assert len(names) == len(set(names))
    for name in names:
        assert f"Usage: off {name}" in off.run(*name.split(), "--help").stdout
    assert off.run("help", "plan", "set").stdout == off.run("plan", "set", "-h").stdout
    assert not off.data.exists()


def test_help_examples_run_successfully(off):
    off.load({"plans": [make_plan("2026-03-02")]})
    for name in ["plan set", "plan break", "check-in", "gate"]:
        for example in off.run(*name.split(), "--help").stdout.split("Examples:\n")[1].splitlines():
            off.run(*shlex.split(example)[1:])


def test_version_flag_prints_version(off):
    version = off.json("--version")["version"]
    assert re.fullmatch(r"\d+\.\d+\.\d+", version)
    assert off.run("status", "--version").stdout == f"off {version}\n"


@pytest.mark.parametrize(
    ("command_line", "message"),
    [
        ("stauts", "Did you mean 'status'?"),
        ("checkin", "Did you mean 'check-in'?"),
        ("plan ste", "Did you mean 'set'?"),
        ("frobnicate", "'off --help' lists the commands"),
        ("check-in --fcous 3", "Did you mean '--focus'?"),
        ("check-in --kept partyl", "Did you mean 'partly'?"),
        ("check-in --kept maybe", "yes, partly, no"),
        ("check-in --focus high", "whole number from 1 to 10, not 'high'"),
        ("check-in --day 2026-02-30", "a date such as"),
        ("check-in --note", "--note needs a value"),
        ("check-in --focus 3 --focus 4", "given twice"),
        ("check-in --edit=yes", "takes no value"),
        ("plan set", "Say what to set"),
        ("plan set --preset evenin --apps x", "Did you mean 'evening'?"),
        ("plan set --preset evening --apps instagran", "Did you mean 'instagram'?"),
        ("plan set --apps x", "A new rule needs its hours"),
        ("plan set --apps x --never --after 12:00", "do not go together"),
        ("plan set --apps x --windows 19:00-25:00", "such as 19:00-21:00"),
        ("plan set --apps x --never --days mon-", "Unknown day"),
        ("gate", "ADDRESS is missing"),
        ("status now", "Unexpected 'now'"),
        ("serve --port 70000", "0 to 65535"),
        ("status --data-dir=", "needs a path"),
        ("service", "install, status, remove"),
    ],
)
def test_argument_error_exits_with_2_and_suggests_correction(off, command_line, message):
    error = off.error(*command_line.split(), status=2)
    assert error["code"] == "wrongCall"
    assert message in error["message"]


def test_error_without_json_goes_only_to_stderr(off):
    result = off.run("check-in", status=1)
    assert result.stdout == ""
    assert "empty" in result.stderr


def test_data_directory_precedence_is_flag_environment_default(off):
    off.run("--data-dir", "relative/flag", "status")
    assert (off.directory / "relative/flag/off.sqlite").exists()
    assert not off.data.exists()
    off.run("status")
    assert stat.S_IMODE(off.data.stat().st_mode) == 0o700
    assert stat.S_IMODE((off.data / "off.sqlite").stat().st_mode) == 0o600
    if os.uname().sysname == "Linux":
        off.env["OFF_DATA_DIR"] = ""
        off.run("status")
        assert (off.home / ".local/share/off/off.sqlite").exists()
        off.env["XDG_DATA_HOME"] = str(off.directory / "xdg")
        off.run("status")
        assert (off.directory / "xdg/off/off.sqlite").exists()


def run_on_terminal(off, *command_line):
    reader, terminal = pty.openpty()
    off.run(*command_line, stdout=terminal)
    text = os.read(reader, 65536).decode()
    os.close(terminal)
    os.close(reader)
    return text


def test_colour_requires_terminal_and_respects_no_color(off):
    assert "\x1b[" not in off.run("status").stdout
    assert "\x1b[1m" in run_on_terminal(off, "status")
    off.env["NO_COLOR"] = "1"
    assert "\x1b" not in run_on_terminal(off, "status")


def test_user_text_control_characters_are_replaced_on_terminal(off):
    off.load({"plans": [make_plan("2026-03-02", reason="calm\x1b[2J\x07")]})
    assert "calm\ufffd[2J\ufffd" in run_on_terminal(off, "plan")
    assert off.json("plan")["plan"]["reason"] == "calm\x1b[2J\x07"


@pytest.mark.parametrize(
    "command_line", ["export", "export --format csv", "export --format csv --output /dev/stdout", "plan"]
)
def test_all_output_formats_strip_terminal_control_characters(off, command_line):
    text = "a\x1b[31m\x07\x9b\u202e\rz"
    check_in = {"day": "2026-03-17", "adherence": "yes", "note": text, "updatedAt": "2026-03-17T20:00:00Z"}
    off.load({"plans": [make_plan("2026-03-02", reason=text)], "checkIns": [check_in]})
    displayed_text = run_on_terminal(off, *command_line.split())
    assert "[31m" in displayed_text
    assert not any(control in displayed_text for control in ("\x1b[31m", "\x07", "\x9b", "\u202e", "\rz"))


def test_terminal_json_escapes_control_characters(off):
    off.load({"plans": [make_plan("2026-03-02", reason="a\x9b\u202ez")]})
    for command_line in (["plan", "--json"], ["export"]):
        displayed_text = run_on_terminal(off, *command_line)
        assert r"a\u009b\u202ez" in displayed_text and json.loads(displayed_text)


def test_newline_in_name_is_replaced_in_output(off):
    off.load({"plans": [make_plan("2026-03-02", name="Calm\nStreak  999 days")]})
    for command_line in (["status"], ["plan"], ["plan", "history"]):
        assert "Calm Streak  999 days" in off.run(*command_line).stdout


def test_text_options_accept_stdin(off):
    assert off.json("check-in", "--note", "-", input="Two\nlines, 眠い\n")["checkIn"]["note"] == "Two\nlines, 眠い"
    saved = off.json("plan", "set", "--preset", "evening", "--apps", "x", "--reason=-", input="Sleep\n")
    assert saved["plan"]["reason"] == "Sleep"
    assert "Only one" in off.error("plan", "set", "--reason", "-", "--name", "-", status=2)["message"]
    assert off.error("check-in", "--edit", "--kept", "no", "--note", "-", input="a" * 2001)["code"] == "noteTooLong"
    with Path("/dev/zero").open() as endless:
        assert "1 MB" in off.error("check-in", "--edit", "--note", "-", status=2, stdin=endless)["message"]


def test_closed_stdout_pipe_is_not_an_error(off):
    reader, writer = os.pipe()
    os.close(reader)
    assert off.run("export", stdout=writer).stderr == ""
    os.close(writer)
