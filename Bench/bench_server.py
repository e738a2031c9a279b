"""Measures the connection overhead of the socket owner check, and long-term server memory growth."""

import http.client
from statistics import median

from benchmark import Report, create_installation, measure_milliseconds
from harness.server import Server

DAY_COUNT = 400


def measure_connection_overhead(server: Server) -> float:
    """Returns the median latency difference, in milliseconds, between a new and a reused connection."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port)

    def send_request() -> None:
        connection.request("GET", "/unlock")
        response = connection.getresponse()
        response.read()
        assert response.status == 303, "only the owner is sent on to Home"

    differences = []
    for _ in range(1000):
        connection.close()
        first, second = measure_milliseconds(send_request, times=2)
        differences.append(first - second)
    connection.close()
    return median(differences)


def main() -> None:
    with Report("The server") as report, create_installation(years=1) as off:
        server = off.serve()
        report.add_metric(
            "A new connection with its owner check, median", measure_connection_overhead(server), "ms", maximum=1
        )
        server.stop()

        off.set_clock(off.now.isoformat())
        server = off.serve()
        memory = []
        for _ in range(DAY_COUNT):
            off.run("check-in", "--kept", "yes", "--focus", "7")
            # These tabs never send a close request, as after a browser crash.
            assert [server.get(path).status for path in ["/", "/progress"]] == [200, 200]
            memory.append(server.get_resident_megabytes())
            off.advance_clock(days=1)
        report.add_metric("Resident memory after 3 days of use", memory[2], "MB")
        report.add_metric(f"Its growth by day {DAY_COUNT}", memory[-1] - memory[2], "MB", maximum=8)


if __name__ == "__main__":
    main()
