"""Runs the `off` executable with an isolated data directory, home directory and clock."""

import json
import os
import subprocess
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Self
from zoneinfo import ZoneInfo

from harness import ROOT
from harness.clock import Clock
from harness.server import Server

BINARY = Path(os.environ.get("OFF_BINARY") or ROOT / ".build/debug/off").resolve()


class Off:
    """An isolated installation. Exiting the context manager kills the servers that it started."""

    def __init__(self, directory: Path, now: str | None = None, zone: str = "UTC") -> None:
        self.directory = directory
        self.data = directory / "data"
        self.home = directory / "home"
        self.temporary = directory / "temporary"
        self.binary = BINARY
        self.zone = zone
        # Extra environment variables for subsequent commands. Only PATH is inherited from the test process.
        self.env: dict[str, str] = {}
        self._servers: list[Server] = []
        self._clock = Clock(directory / "clock")
        self.home.mkdir(parents=True, exist_ok=True)
        self.temporary.mkdir(exist_ok=True)
        self.set_clock(now)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for server in self._servers:
            server.kill()

    def set_clock(self, now: str | None) -> None:
        """Sets the clock, also for running servers, to ISO time `now` (default zone: `zone`). None is system time."""
        instant = datetime.fromisoformat(now) if now else None
        self._clock.set(instant and (instant if instant.tzinfo else instant.replace(tzinfo=ZoneInfo(self.zone))))

    def advance_clock(self, **amount: float) -> None:
        """Advances the clock by `timedelta(**amount)`. Does not affect a server that was started on system time."""
        self._clock.set(self.now + timedelta(**amount))

    @property
    def now(self) -> datetime:
        return datetime.fromtimestamp(self._clock.timestamp(), ZoneInfo(self.zone))

    def get_environment(self) -> dict[str, str]:
        own_values = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "OFF_DATA_DIR": str(self.data),
            "TZ": self.zone,
        }
        return own_values | {"TMPDIR": str(self.temporary)} | self._clock.get_environment() | self.env

    def start(self, *arguments: object, **options: Any) -> subprocess.Popen[str]:
        """Starts a command without waiting for it. `options` go to `subprocess.Popen`."""
        pipes: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [str(self.binary), *map(str, arguments)]
        return subprocess.Popen(command, env=self.get_environment(), cwd=self.directory, text=True, **(pipes | options))

    def run(
        self, *arguments: object, status: int | None = 0, input: str | None = None, timeout: float = 60, **options: Any
    ) -> subprocess.CompletedProcess[str]:
        """Runs a command and checks its exit status, unless `status` is None."""
        if input is not None:
            options["stdin"] = subprocess.PIPE
        with self.start(*arguments, **options) as process:
            try:
                output, errors = process.communicate(input, timeout)
            finally:
                process.kill()
        assert status in (None, process.returncode), f"{arguments} exited {process.returncode}\n{output}{errors}"
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)

    def json(self, *arguments: object, **options: Any) -> Any:
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def error(self, *arguments: object, status: int = 1, **options: Any) -> dict[str, str]:
        """Runs a command that must exit with `status`, and returns the error's `code` and `message`."""
        result = self.run(*arguments, "--json", status=status, **options)
        error: dict[str, str] = json.loads(result.stdout)["error"]
        assert error["message"] in result.stderr
        return error

    def load(self, backup: dict[str, Any]) -> Any:
        """Imports a backup. Its `format` and `version` may be left out."""
        file = self.directory / "loaded.json"
        file.write_text(json.dumps({"format": "off-backup", "version": 1} | backup))
        return self.json("import", file)

    def export(self) -> Any:
        return json.loads(self.run("export").stdout)

    def serve(self, *arguments: object, command: str = "serve", port: int = 0) -> Server:
        """Starts `off serve` (or `off demo`) and waits until it has printed its address."""
        server = Server(
            lambda port, log: self.start(command, "--no-open", "--port", port, *arguments, stdout=log, stderr=log),
            self.directory / f"server-{len(self._servers)}.log",
        )
        self._servers.append(server)
        server.start(port)
        return server
