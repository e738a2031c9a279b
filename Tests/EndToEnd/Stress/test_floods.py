"""Load and fuzz tests of the server."""

import contextlib
import itertools
import json
import random
import re
import select
import socket
import time

import pytest

from harness.history import generate_history
from harness.server import wait_until
from tab_client import Tab

# Allows for allocator retention. At full size, a leak of 100 bytes per event or 10 KB per tab exceeds it.
MAX_GROWTH_MEGABYTES = 6

EDGE_CASE_STRINGS = [
    "",
    " ",
    "-1",
    "1e999",
    "NaN",
    "9" * 30,
    "9223372036854775807",
    "-9223372036854775808",
    "0.5",
    "true",
]
EDGE_CASE_STRINGS += ["25:61", "0000-00-00", "9999-12-31", "9999-12-31T23:59:59Z", "0001-01-01T00:00:00+23:59"]
EDGE_CASE_STRINGS += ["\0", "\r\n", "<b>&'\"", "眠い🌙\u202e", "%zz", "http://", "x" * 5000]
EDGE_CASE_VALUES = [
    *EDGE_CASE_STRINGS,
    "\ud800",
    None,
    True,
    -1,
    0,
    2**63 - 1,
    -(2**63),
    2**64,
    1e308,
    0.5,
    [],
    {},
    [[None]],
]


@pytest.fixture
def server(off):
    off.load(generate_history(60))
    return off.serve()


def assert_memory_stable(server, operation, count, label):
    """Calls `operation` `count` times, and asserts that memory growth after the first third is below the limit."""
    for _ in range(count // 3):
        operation()
    warm_megabytes = server.get_resident_megabytes()
    for _ in range(count - count // 3):
        operation()
    end = server.get_resident_megabytes()
    print(f"\n{label}: {warm_megabytes:.1f} MB after the first third, {end:.1f} MB at the end")
    assert end - warm_megabytes < MAX_GROWTH_MEGABYTES
    server.stop()


def test_memory_is_stable_after_many_events(server, select_size):
    tab, rng, iterations = Tab(server), random.Random(1), select_size(6, 4000)
    screens = itertools.cycle(["Progress", "Library", "Settings"])

    def send_25_events():
        days = [tab.find_button_token(name) for name in ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]]
        tab.send(*[(rng.choice(days), "") for _ in range(21)])
        tab.click_button("Check in")
        tab.send(("back", "0"))
        tab.click_button(next(screens))
        tab.click_button("Home")

    assert_memory_stable(server, send_25_events, iterations, f"{iterations * 25} events")


def test_memory_is_stable_after_many_abandoned_tabs(server, select_size):
    paths, count = itertools.cycle(["/", "/settings"]), select_size(105, 1000)
    streaming_tab = Tab(server)

    def open_and_drop():
        Tab(server, next(paths)).open_stream().close()

    with streaming_tab.open_stream():
        for _ in range(40):
            open_and_drop()
        streaming_tab.click_button("Settings")
    assert_memory_stable(server, open_and_drop, count - 40, f"{count} tabs")


def mutate_json(rng, value):
    """The JSON of `value` with one part replaced or removed, or with its bytes damaged."""
    if rng.random() < 0.25:
        data = bytearray(json.dumps(value).encode())
        index = rng.randrange(len(data))
        data[index : index + rng.choice([0, 1, 9999])] = rng.choice([b"", rng.randbytes(3), b"[" * 2000])
        return bytes(data)

    def mutate_value(part):
        if not isinstance(part, dict | list) or not part or rng.random() < 0.1:
            return rng.choice(EDGE_CASE_VALUES)
        part, key = part.copy(), rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
        if rng.random() < 0.15:
            del part[key]
        else:
            part[key] = mutate_value(part[key])
        return part

    return json.dumps(mutate_value(value)).encode()


def test_malformed_events_do_not_crash_server(off, server, select_size):
    """Targets only input fields, never buttons, so that no event can configure or call a service."""
    rng, statuses = random.Random(2), set()
    forms = itertools.cycle([("/", "Check in"), ("/plan", "Edit "), ("/settings", "Breaks")])
    before = off.export()
    for _ in range(select_size(6, 200)):
        path, button = next(forms)
        tab = Tab(server, path)
        tab.click_button(button)
        fields = re.findall(r'<(?:input|select|textarea)[^>]* data-on="([^"]+)"', tab.html)
        assert fields
        for _ in range(25):
            token = rng.choice([*fields, "phase", "scheme", "file", "back", "unknown"])
            body = mutate_json(rng, tab.build_batch((token, rng.choice(EDGE_CASE_STRINGS))))
            statuses.add(tab.post(body))
            tab.send((rng.choice(fields), rng.choice(EDGE_CASE_STRINGS)))
    assert statuses == {200, 400}
    assert off.export() == before
    server.stop()


def test_malformed_api_bodies_do_not_crash_server(off, server, select_size):
    rng, tab, statuses = random.Random(3), Tab(server), set()
    headers = {"Authorization": f"Bearer {off.json('devices', 'token', '--name', 'Stress')['token']}"}
    pause = "5A4B3C2D-1E0F-4A9B-8C7D-6E5F4A3B2C1D"
    interval = {"app": "reddit", "start": "2026-03-18T08:00:00Z", "end": "2026-03-18T08:10:00Z"}
    calls = [
        ("/api/usage", {"source": "extension", "intervals": [interval]}),
        ("/api/pauses", {"address": "https://reddit.com/"}),
        ("/api/pauses/walk-away", {"pause": pause}),
        ("/api/passes", {"pause": pause, "minutes": 5}),
        ("/api/heartbeat", {"privateWindows": True, "sitesWithoutAccess": ["reddit"]}),
        ("/api/pair", {"code": "123456", "name": "Stress"}),
    ]
    for _ in range(select_size(300, 10_000)):
        path, body = rng.choice(calls)
        status, response_body = tab.request("POST", path, mutate_json(rng, body), headers)
        assert status < 400 or (status < 500 and json.loads(response_body)["error"]["message"]), response_body
        statuses.add(status)
    assert {200, 400} <= statuses
    server.stop()
    off.run("doctor")


def test_slow_and_oversized_requests_do_not_block_others(server, select_size):
    with contextlib.ExitStack() as stack:

        def open_connection(request):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=20))
            connection.sendall(request)
            return connection

        post = b"POST /tab/events HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
        request_prefixes = itertools.cycle([b"GET / HTTP/1.1\r\nX-Slow: ", post % 100_000])
        slow = []
        for number in range(200):
            slow.append(open_connection(next(request_prefixes)))
            if number % 20 == 0:
                assert open_connection(post % 10**12).recv(12) == b"HTTP/1.1 413"
                assert server.get("/", {"X-Long": "x" * 33_000}).status == 431
                assert server.get().status == 200

        def get_open_connections():
            closed = select.select(slow, [], [], 0)[0]
            return [connection for connection in slow if connection not in closed]

        wait_until(lambda: len(get_open_connections()) <= 128, timeout=10)
        # One byte per second would keep a connection open indefinitely under a plain idle timeout.
        for _ in range(select_size(0, 33)):
            for connection in get_open_connections():
                with contextlib.suppress(OSError):
                    connection.send(b"x")
            assert server.get().status == 200
            time.sleep(1)
        assert len(get_open_connections()) <= select_size(128, 0)
    server.stop()


def test_memory_is_stable_over_many_days_of_abandoned_tabs(server, off, select_size):
    server.stop()
    off.set_clock(off.now.isoformat())
    server, days, memory = off.serve(), select_size(36, 400), []
    for _ in range(days):
        assert server.get("/progress").status == 200
        memory.append(server.get_resident_megabytes())
        off.advance_clock(days=1)
    print(f"\n{days} days: {memory[2]:.1f} MB on the third, {memory[-1]:.1f} MB on the last")
    assert memory[-1] - memory[2] < MAX_GROWTH_MEGABYTES
