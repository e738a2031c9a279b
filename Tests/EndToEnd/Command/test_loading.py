"""A command reads only what it needs."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from harness.history import generate_history


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace, which only Linux has")
@pytest.mark.parametrize("command", [["gate", "instagram"], ["status"]])
def test_browser_directories_are_not_accessed(off, command):
    (off.home / ".mozilla/firefox/default").mkdir(parents=True)
    trace = off.directory / "trace"
    strace = ["strace", "-f", "-qq", "-e", "trace=%file", "-o", trace]
    subprocess.run([*strace, off.binary, *command], env=off.get_environment(), check=True, capture_output=True)
    paths = trace.read_text()
    assert "off.sqlite" in paths
    assert [
        name for name in ["firefox", "chrom", "Brave", "edge", "vivaldi"] if name in filter_home_paths(off, paths)
    ] == []


def filter_home_paths(off, paths):
    return "".join(line.partition(str(off.home))[2] for line in paths.splitlines())


@pytest.mark.parametrize(
    ("command", "unused_tables"),
    [(["gate", "instagram"], ["check_in", "baseline", "mood", "insight"]), (["status"], ["insight"])],
)
def test_command_does_not_read_unneeded_tables(new_off, command, unused_tables):
    off = new_off(now=None)
    off.load(generate_history(30))
    before = off.json(*command)
    with closing(sqlite3.connect(off.data / "off.sqlite")) as database:
        for table in unused_tables:
            database.execute(f"DROP TABLE {table}")
    assert off.json(*command) == before
    off.run("insight", status=1)
