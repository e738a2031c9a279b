"""Failure injection for the data directory."""

import contextlib
import os
import resource
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from harness.command import Off


def checkpoint_database(file: Path) -> None:
    """Checkpoints and truncates the WAL of `file`, so that WAL pages cannot mask corrupted ones."""
    with contextlib.closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextlib.contextmanager
def mount_small_disk(off: Off, megabytes: int = 4) -> Iterator[None]:
    """Mounts a tmpfs of `megabytes` on `off.data`. Skips the test if the mount fails."""
    off.data.mkdir(exist_ok=True)
    command = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m,mode=700", "tmpfs", str(off.data)]
    if subprocess.run(command, capture_output=True).returncode != 0:
        pytest.skip("a small disk needs the right to mount a tmpfs")
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", str(off.data)], check=True)


def fill_disk(off: Off) -> Path:
    """Fills the tmpfs on `off.data` and returns the path of the filler file."""
    assert os.path.ismount(off.data), "only a small disk may be filled"
    filler = off.data / "filler"
    with contextlib.suppress(OSError), filler.open("wb", buffering=0) as file:
        while file.write(bytes(4096)):
            pass
    return filler


def limit_file_size(size: int) -> dict[str, Any]:
    """Options for `Off.run` under which no file can grow beyond `size` bytes, as with a quota."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def limit_memory(size: int) -> dict[str, Any]:
    """Returns `Off.run` options that limit the address space to `size` bytes."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))}


@contextlib.contextmanager
def make_data_read_only(off: Off) -> Iterator[dict[str, Any]]:
    """Removes write permission from `off.data`. Yields `Off.run` options that drop root privileges, if any."""
    options: dict[str, Any] = {}
    data, binary, directory = off.data, off.binary, off.directory
    with tempfile.TemporaryDirectory() as accessible_directory:
        if os.geteuid() == 0:
            options = {"user": 65534, "group": 65534, "extra_groups": []}
            off.directory = Path(accessible_directory)
            off.directory.chmod(0o755)
            off.data = Path(shutil.copytree(data, off.directory / "data"))
            off.binary = Path(shutil.copy(binary, off.directory))
        paths = [off.data, *off.data.rglob("*")]
        for path in paths:
            path.chmod(0o555 if path.is_dir() else 0o444)
        try:
            yield options
        finally:
            for path in paths:
                path.chmod(0o700 if path.is_dir() else 0o600)
            off.data, off.binary, off.directory = data, binary, directory
