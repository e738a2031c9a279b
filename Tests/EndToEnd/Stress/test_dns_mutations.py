"""Seeded mutations and floods at the DNS guard's listeners."""

import contextlib
import http.client
import random
import socket
import sys
import time

import pytest

from harness import dns
from harness.dns_guard import start_dns_guard

# Below the per-client rate limit, so that no message is dropped.
MESSAGES_PER_SECOND = 150
EDNS = b"\0\0\x29\x04\xd0\0\0\0\0\0\x0c\0\x0a\0\x08cookie!!"


@pytest.fixture
def guard(off):
    off.run("plan", "set", "--apps", "instagram", "--days", "all", "--never")
    with start_dns_guard(off) as guard:
        yield guard


def generate_mutations(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        name = rng.choice(["www.instagram.com", "x.com", ".".join(["a" * 60] * 4) + ".x.com", "work.example"])
        message = bytearray(dns.build_query(name, rng.choice([1, 28, 6, 41, 65, 250, 255]), rng.randrange(1, 0xFF00)))
        if rng.random() < 0.5:
            message[11] = 1
            message += EDNS[:2] + bytes([rng.choice([41, 41, rng.randrange(256)])]) + EDNS[3:]
        for _ in range(rng.randint(1, 3)):
            index = rng.randrange(len(message) + 1)
            match rng.randrange(6):
                case 0:
                    del message[index:]
                case 1:
                    message[index : index + 2] = bytes([0xC0, rng.choice([index % 256, 12, rng.randrange(256)])])
                case 2:
                    message[index:index] = rng.randbytes(rng.choice([1, 8, 300, 5000]))
                case 3:
                    message[index : index + 2] = b"\xff\xff"
                case _:
                    message[index : index + 1] = rng.randbytes(1)
        time.sleep(1 / MESSAGES_PER_SECOND)
        yield bytes(message)


def assert_valid_response(response, message):
    assert response[:2] == message[:2] and response[2] & 0x80 and len(response) <= 512, message.hex()


def assert_guard_healthy(guard, codes):
    assert {dns.FORMERR, dns.REFUSED, dns.NXDOMAIN} <= codes
    assert dns.run_dig(guard.port, "instagram.com").status == "NXDOMAIN"
    assert all(name == "x.com" or name.endswith(".x.com") for name in guard.upstream.queried_names)
    guard.server.stop()


def expects_response(message):
    return len(message) >= 12 and not message[2] & 0x80


def test_guard_survives_mutated_udp_queries(guard, select_size):
    codes = set()
    with dns.create_udp_client(guard.port) as client:
        for message in generate_mutations(1, select_size(300, 10_000)):
            client.send(message)
            if expects_response(message):
                assert_valid_response(response := client.recv(4096), message)
                codes.add(dns.get_response_code(response))
    assert_guard_healthy(guard, codes)


def test_guard_survives_mutated_tcp_queries(guard, select_size):
    codes = set()
    for message in generate_mutations(2, select_size(300, 5000)):
        with socket.create_connection(("127.0.0.1", guard.port), 30) as stream, stream.makefile("rb") as responses:
            response = b""
            with contextlib.suppress(ConnectionError):
                stream.sendall(dns.add_length_prefix(message))
                response = responses.read(int.from_bytes(responses.read(2)))
        assert bool(response) == (expects_response(message) and len(message) <= 4096), message.hex()
        if response:
            assert_valid_response(response, message)
            codes.add(dns.get_response_code(response))
    assert_guard_healthy(guard, codes)


def test_guard_survives_mutated_http_queries(guard, select_size):
    path, codes = guard.off.json("dns", "add")["path"], set()
    for message in generate_mutations(3, select_size(300, 5000)):
        response = guard.server.post(path, message, {"Content-Type": dns.MEDIA_TYPE})
        assert response.status == (413 if len(message) > 4096 else 200 if expects_response(message) else 400)
        if response.status == 200:
            assert_valid_response(response.body, message)
            codes.add(dns.get_response_code(response.body))
    assert_guard_healthy(guard, codes)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_flooding_client_is_rate_limited_without_affecting_others(guard, select_size):
    with contextlib.ExitStack() as stack:
        flood = stack.enter_context(dns.create_udp_client(guard.port, source="127.0.0.2"))
        flood.setblocking(False)
        for _ in range(100):
            idle = socket.create_connection(("127.0.0.1", guard.port), source_address=("127.0.0.2", 0))
            stack.enter_context(idle)
        start, sent, answered = time.monotonic(), 0, 0
        while sent < select_size(5000, 100_000):
            for _ in range(10):
                sent += bool(flood.send(dns.build_query("instagram.com")))
            time.sleep(0.002)
            with contextlib.suppress(BlockingIOError):
                while flood.recv(512):
                    answered += 1
        assert 0 < answered <= 200 * (time.monotonic() - start + 2)
        for transport in ["+notcp", "+tcp"]:
            assert dns.run_dig(guard.port, transport, "instagram.com").status == "NXDOMAIN"
        assert guard.server.get("/").status == 200


def test_slow_tcp_client_is_disconnected(guard):
    with socket.create_connection(("127.0.0.1", guard.port)) as stream, pytest.raises(ConnectionError):
        stream.sendall(b"\x0f\xff")
        for _ in range(300):
            stream.sendall(b"\0")
            time.sleep(0.1)


def test_rate_limited_device_gets_429(guard):
    path = guard.off.json("dns", "add")["path"] + "/ready"
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", guard.server.port)) as connection:

        def get_status():
            connection.request("GET", path)
            response = connection.getresponse()
            response.read()
            return response.status

        assert any(get_status() == 429 for _ in range(20_000))
