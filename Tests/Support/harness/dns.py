"""DNS message helpers, a mock upstream and a `dig` wrapper. `dns.py PORT ADDRESS` runs the mock upstream."""

import base64
import contextlib
import re
import socket
import socketserver
import struct
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

A, MX, TXT, AAAA, SRV = 1, 15, 16, 28, 33
NOERROR, FORMERR, SERVFAIL, NXDOMAIN, REFUSED = 0, 1, 2, 3, 5
MEDIA_TYPE = "application/dns-message"


def encode_name(name: str) -> bytes:
    return b"".join(bytes([len(label)]) + label.encode() for label in name.split(".")) + b"\0"


def build_query(name: str, record_type: int = A, query_id: int = 1) -> bytes:
    return struct.pack("!6H", query_id, 0x0100, 1, 0, 0, 0) + encode_name(name) + struct.pack("!2H", record_type, 1)


def get_response_code(response: bytes) -> int:
    return response[3] & 0x0F


def add_length_prefix(message: bytes) -> bytes:
    return struct.pack("!H", len(message)) + message


def encode_query_parameter(message: bytes) -> str:
    return "?dns=" + base64.urlsafe_b64encode(message).decode().rstrip("=")


def create_udp_client(port: int, source: str = "127.0.0.1") -> socket.socket:
    """Returns a UDP socket bound to `source` and connected to `port` on loopback."""
    udp_socket = socket.socket(type=socket.SOCK_DGRAM)
    udp_socket.settimeout(30)
    udp_socket.bind((source, 0))
    udp_socket.connect(("127.0.0.1", port))
    return udp_socket


def send_query(port: int, message: bytes) -> bytes:
    with create_udp_client(port) as client_socket:
        client_socket.send(message)
        return client_socket.recv(4096)


def find_free_port() -> int:
    """Returns a loopback port that is free for both UDP and TCP."""
    while True:
        with socket.socket() as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp, contextlib.suppress(OSError):
            tcp.bind(("127.0.0.1", 0))
            udp.bind(tcp.getsockname())
            return int(tcp.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as tcp:
        return tcp.connect_ex(("127.0.0.1", port)) == 0


@dataclass
class DigResult:
    # The response code, or "silence" if there was no response.
    status: str
    # TTL, type and first RDATA field of each record in the answer and authority sections.
    records: list[tuple[int, str, str]]


def run_dig(port: int, *arguments: str, server: str = "127.0.0.1", prefix: Sequence[str] = ()) -> DigResult:
    options = ["-r", f"@{server}", "-p", str(port), "+tries=1", "+timeout=15", "+noall", "+comments", "+answer"]
    text = subprocess.run([*prefix, "dig", *options, "+authority", *arguments], capture_output=True, text=True).stdout
    assert "malformed" not in text, text
    status = re.search(r"status: (\w+)", text)
    rows = [line.split() for line in text.splitlines() if line and not line.startswith(";")]
    return DigResult(status[1] if status else "silence", [(int(row[1]), row[3], row[4]) for row in rows])


class MockUpstream:
    """A loopback resolver that resolves every name to a CNAME (TTL 3600) of a host at `address`.

    The first label selects the behaviour: `slow` gets no response, `gone` gets NXDOMAIN, `forged` gets a wrong ID,
    `long` needs TCP, `large` has 765 bytes of TXT data, and `loop` goes to `forward`.
    """

    def __init__(self, port: int | None = None, address: str = "127.0.0.1") -> None:
        self.port = port or find_free_port()
        self.queried_names: list[str] = []
        self.forward: Callable[[bytes], bytes] = lambda _: b""
        self._address = address
        upstream = self

        class UDPHandler(socketserver.BaseRequestHandler):
            def handle(self) -> None:
                with contextlib.suppress(OSError):
                    if response := upstream._build_response(self.request[0], is_stream=False):
                        self.request[1].sendto(response, self.client_address)

        class TCPHandler(socketserver.StreamRequestHandler):
            def handle(self) -> None:
                message = self.rfile.read(int.from_bytes(self.rfile.read(2)))
                self.wfile.write(add_length_prefix(upstream._build_response(message, is_stream=True)))

        self._servers: list[socketserver.ThreadingUDPServer | socketserver.ThreadingTCPServer] = [
            socketserver.ThreadingUDPServer(("127.0.0.1", self.port), UDPHandler),
            socketserver.ThreadingTCPServer(("127.0.0.1", self.port), TCPHandler),
        ]
        for server in self._servers:
            server.daemon_threads = True
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()

    def close(self) -> None:
        for server in self._servers:
            server.shutdown()
            server.server_close()

    def _build_response(self, message: bytes, is_stream: bool) -> bytes:
        labels, end = [], 12
        while length := message[end]:
            labels.append(message[end + 1 : end + 1 + length].decode("latin-1").lower())
            end += 1 + length
        self.queried_names.append(".".join(labels))
        first_label, query_id, record_type = (
            "".join(labels[:1]),
            int.from_bytes(message[:2]),
            int.from_bytes(message[end + 1 : end + 3]),
        )
        if first_label in ("slow", "loop"):
            return self.forward(message) if first_label == "loop" else b""

        def encode_record(owner: bytes, record_type: int, data: bytes) -> bytes:
            return owner + struct.pack("!HHIH", record_type, 1, 3600, len(data)) + data

        host = encode_name("edge.facebook.com")
        address = socket.inet_aton(self._address) if record_type == A else socket.inet_pton(socket.AF_INET6, "::1")
        text = (b"\xfe" + b"t" * 254) * 3 if first_label == "large" else b"\x02ok"
        data = {A: address, AAAA: address, MX: b"\0\x0a" + host, SRV: struct.pack("!3H", 1, 2, 443) + host, TXT: text}
        records = [encode_record(b"\xc0\x0c", 5, host)] + (
            [encode_record(host, record_type, data[record_type])] if record_type in data else []
        )
        flags = 0x8180 | NXDOMAIN * (first_label == "gone") | 0x0200 * (first_label == "long" and not is_stream)
        records = records if flags == 0x8180 else []
        header = struct.pack("!6H", query_id ^ (first_label == "forged"), flags, 1, len(records), 0, 0)
        return header + message[12 : end + 5] + b"".join(records)


if __name__ == "__main__":
    MockUpstream(int(sys.argv[1]), sys.argv[2])
    print(flush=True)
    sys.stdin.read()
