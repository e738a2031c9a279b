"""Two isolated network namespaces, a computer and a phone, connected by a veth pair."""

import contextlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness.command import Off
from harness.server import wait_until

COMPUTER, PHONE = "192.168.77.1", "192.168.77.2"
LINK = "wifi"

# Writes captured frames to argv[2], and exits when stdin is closed and no frame is pending.
_CAPTURE = """
import select, socket, sys
link = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(3))
link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 24)
link.bind((sys.argv[1], 0))
with open(sys.argv[2], "wb") as file:
    print(flush=True)
    while link in select.select([link, sys.stdin], [], [])[0]:
        file.write(link.recv(1 << 17))
"""


def are_supported() -> bool:
    if not all(map(shutil.which, ["unshare", "nsenter", "ip"])):
        return False
    probe_command = [
        "unshare",
        "--map-root-user",
        "--net",
        "ip",
        "link",
        "add",
        LINK,
        "type",
        "veth",
        "peer",
        "name",
        "other",
    ]
    return subprocess.run(probe_command, capture_output=True).returncode == 0


@dataclass
class Machine:
    pid: int
    directory: Path

    @property
    def prefix(self) -> list[str]:
        return ["nsenter", "--target", str(self.pid), "--user", "--net", "--preserve-credentials"]

    def run(self, *command: object, check: bool = True) -> subprocess.CompletedProcess[str]:
        arguments = [*self.prefix, *map(str, command)]
        result = subprocess.run(arguments, capture_output=True, text=True, timeout=60, env={"PATH": os.environ["PATH"]})
        assert not check or result.returncode == 0, f"{command} exited {result.returncode}\n{result.stderr}"
        return result

    def create_wrapper(self, executable: str | Path) -> Path:
        """Returns the path of a script that runs `executable` in this namespace."""
        script = self.directory / f"{Path(executable).name}-{self.pid}"
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*self.prefix, str(executable)])} "$@"\n')
        script.chmod(0o700)
        return script

    def install(self, off: Off) -> None:
        """Makes subsequent commands and servers of `off` run in this namespace."""
        off.binary = self.create_wrapper(off.binary)

    def set_address(self, address: str) -> None:
        self.run("sh", "-c", f"ip -4 address flush dev {LINK} && ip address add {address}/24 dev {LINK}")

    @contextlib.contextmanager
    def capture_frames(self, file: Path) -> Iterator[None]:
        """Writes every frame on the link, in both directions, to `file`."""
        command = [*self.prefix, sys.executable, "-c", _CAPTURE, LINK, str(file)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as capture:
            assert capture.stdout and capture.stdout.readline(), "the capture did not start"
            yield


@dataclass
class Network:
    computer: Machine
    phone: Machine


@contextlib.contextmanager
def _create_machine(directory: Path, *unshare: str) -> Iterator[Machine]:
    command = [*unshare, "sh", "-c", "ip link set lo up && echo && read -r _"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder_process:
        assert holder_process.stdout and holder_process.stdout.readline(), "the namespace could not be made"
        yield Machine(holder_process.pid, directory)


@contextlib.contextmanager
def create_home_network(directory: Path) -> Iterator[Network]:
    with (
        _create_machine(directory, "unshare", "--map-root-user", "--net") as computer,
        _create_machine(directory, *computer.prefix, "unshare", "--net") as phone,
    ):
        computer.run("ip", "link", "add", LINK, "type", "veth", "peer", "name", LINK, "netns", phone.pid)
        for machine, address in [(computer, COMPUTER), (phone, PHONE)]:
            machine.set_address(address)
            # Disable IPv6 autoconfiguration: Chromium aborts requests when an address is added.
            machine.run("ip", "link", "set", LINK, "addrgenmode", "none", check=False)
            machine.run("ip", "link", "set", LINK, "up")
        wait_until(lambda: "state UP" in phone.run("ip", "link", "show", LINK).stdout)
        yield Network(computer, phone)
