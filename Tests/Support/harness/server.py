"""A running `off serve`."""

import http.client
import json
import re
import subprocess
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeVar

Value = TypeVar("Value")


def wait_until(condition: Callable[[], Value | None], timeout: float = 30, interval: float = 0.02) -> Value:
    """Polls `condition` every `interval` seconds and returns its first truthy value. Fails after `timeout`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"condition was not met within {timeout} s"
        time.sleep(interval)
    return value


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode()

    def json(self) -> Any:
        return json.loads(self.body)


class Server:
    process: subprocess.Popen[str]
    url: str
    port: int

    def __init__(self, launch: Callable[[int, IO[str]], subprocess.Popen[str]], log: Path) -> None:
        self._launch = launch
        self._log = log

    @property
    def output(self) -> str:
        """The stdout and stderr since the last start."""
        return self._log.read_text()

    def start(self, port: int | None = None) -> None:
        """Starts the server on `port`. The default is the previous port, so that open pages reconnect."""
        with self._log.open("w") as log:
            self.process = self._launch(self.port if port is None else port, log)

        def find_address() -> re.Match[str] | None:
            assert self.process.poll() is None, f"the server ended with {self.process.returncode}:\n{self.output}"
            return re.search(r"(https?://[\w.]+:(\d+))\D", self.output)

        match = wait_until(find_address, timeout=60, interval=0.002)
        self.url, self.port = match[1], int(match[2])

    def stop(self) -> None:
        """Sends SIGTERM, and checks that the server ends cleanly."""
        self.process.terminate()
        assert self.process.wait(30) == 0, self.output

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def restart(self) -> None:
        self.stop()
        self.start()

    def request(
        self, method: str, path: str, body: object = None, headers: Mapping[str, str] | None = None
    ) -> Response:
        """One plain HTTP request, following no redirect. A body that is not bytes is sent as JSON."""
        if not (body is None or isinstance(body, bytes)):
            body, headers = json.dumps(body).encode(), {"Content-Type": "application/json", **(headers or {})}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, dict(headers or {}))
            response = connection.getresponse()
            return Response(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path: str = "/", headers: Mapping[str, str] | None = None) -> Response:
        return self.request("GET", path, headers=headers)

    def post(self, path: str, body: object = b"", headers: Mapping[str, str] | None = None) -> Response:
        return self.request("POST", path, body, headers)

    def get_resident_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status")
        if status.exists():
            return int(status.read_text().split("VmRSS:")[1].split()[0]) / 1024
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1024
