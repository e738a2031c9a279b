"""A fake wall clock for Off's processes, adjustable while they run."""

import atexit
import functools
import itertools
import math
import os
import shutil
import subprocess
import tempfile
import time
from datetime import datetime
from pathlib import Path


@functools.cache
def _get_preload_environment() -> dict[str, str]:
    """Returns the preload variables of a `faketime` process that runs until the tests exit.

    Using `faketime` as a wrapper would intercept signals, and preloading only its library leaks shared memory on
    SIGKILL.
    """
    command = ["faketime", "-m", "-f", "+0", "sh", "-c", "env; echo; read -r _"]
    path = {"PATH": os.environ["PATH"]}
    faketime_process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=path)
    atexit.register(faketime_process.communicate)
    assert faketime_process.stdout
    pairs = (line.strip().partition("=") for line in itertools.takewhile(str.strip, faketime_process.stdout))
    variables = {name: value for name, _, value in pairs if name.startswith(("LD_PRELOAD", "DYLD_", "FAKETIME_SHARED"))}
    if "LD_PRELOAD" in variables:
        variables["LD_PRELOAD"] = f"{_build_real_timers_library()}:{variables['LD_PRELOAD']}"
    return variables


def _build_real_timers_library() -> Path:
    library = Path(tempfile.mkdtemp(prefix="off-clock-")) / "real_timers.so"
    atexit.register(shutil.rmtree, library.parent)
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_name("real_timers.c")], check=True)
    return library


class Clock:
    """A clock with an adjustable offset from system time. Changing the offset does not fire timers."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._offset: int | None = None

    def set(self, instant: datetime | None) -> None:
        self._offset = None if instant is None else math.ceil(instant.timestamp() - time.time())
        temporary_file = self._file.with_suffix(".new")
        temporary_file.write_text(f"{self._offset or 0:+d}\n")
        temporary_file.replace(self._file)

    def timestamp(self) -> float:
        return time.time() + (self._offset or 0)

    def get_environment(self) -> dict[str, str]:
        if self._offset is None:
            return {}
        return _get_preload_environment() | {
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "NO_FAKE_STAT": "1",
        }
