"""Loopback HTTP connections owned by a second OS account."""

import contextlib
import http.client
import os
import signal
import socket
import subprocess

# Only root can start a process as another user.
AVAILABLE = os.geteuid() == 0
_RELAY = 'exec 3<>"/dev/tcp/$0/$1" || exit; { cat <&3; kill 0; } & cat >&3'


class OtherAccountConnection(http.client.HTTPConnection):
    """An HTTP connection whose socket is owned by a relay process running as `nobody`."""

    _relay: subprocess.Popen[bytes] | None = None

    def connect(self) -> None:
        own_socket, relay_socket = socket.socketpair()
        with relay_socket:
            self._relay = subprocess.Popen(
                ["/bin/bash", "--norc", "-c", _RELAY, self.host, str(self.port)],
                stdin=relay_socket.fileno(),
                stdout=relay_socket.fileno(),
                user="nobody",
                cwd="/",
                env={"PATH": os.defpath},
                start_new_session=True,
            )
        own_socket.settimeout(60)
        self.sock = own_socket

    def __enter__(self) -> "OtherAccountConnection":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        if self._relay:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self._relay.pid, signal.SIGKILL)
            self._relay.wait()
