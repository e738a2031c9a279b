"""Measures DNS guard latency for a blocked name, with 20 rules, 200 sites and ten years of usage."""

import contextlib
import http.client
import ssl
import time
from collections.abc import Callable
from datetime import timedelta
from statistics import median
from urllib.parse import urlsplit

from benchmark import Report, compute_percentile, create_installation, measure_milliseconds
from harness import dns
from harness.certificates import create_self_signed_certificate
from harness.dns_guard import start_dns_guard
from harness.history import generate_history, make_largest_plan

BLOCKED_QUERY = dns.build_query("api16.tiktokv.com")


def measure_latency(report: Report, name: str, send_query: Callable[[], bytes], times: int = 1000) -> None:
    """Calls `send_query` `times` times, 6 ms apart to stay under the per-client rate limit."""
    assert dns.get_response_code(send_query()) == dns.NXDOMAIN
    durations = []
    for _ in range(times):
        durations += measure_milliseconds(send_query)
        time.sleep(0.006)
    report.add_metric(f"{name}, median", median(durations), "ms")
    report.add_metric(f"{name}, 95th percentile", compute_percentile(durations, 95), "ms", maximum=2)


def main() -> None:
    with (
        Report("The DNS guard, with 20 rules, 200 sites and ten years of use") as report,
        create_installation(years=0) as off,
    ):
        records = generate_history(3650)
        records["plans"].append(make_largest_plan((off.now - timedelta(days=7)).date().isoformat()))
        off.load(records)
        with (
            start_dns_guard(off) as guard,
            dns.create_udp_client(guard.port) as client,
            dns.create_udp_client(guard.port) as stalled_client,
        ):

            def query_over_udp(message: bytes = BLOCKED_QUERY) -> bytes:
                client.send(message)
                return client.recv(512)

            measure_latency(report, "A closed app over UDP", query_over_udp)
            measure_latency(
                report, "A closed site over UDP", lambda: query_over_udp(dns.build_query("www.site18.test"))
            )
            for number in range(50):
                stalled_client.send(dns.build_query(f"slow.{number}.x.com"))
            measure_latency(report, "With 50 lookups stuck upstream", query_over_udp, times=300)
            assert dns.get_response_code(query_over_udp(dns.build_query("twimg.com"))) == dns.NOERROR
            off.run("plan", "set", "--rule", "Rule 18", "--apps", "tiktok,x")
            stale = dns.get_response_code(query_over_udp(dns.build_query("twimg.com"))) != dns.NXDOMAIN
            report.add_metric("Answers from before a change of plan", stale, "", maximum=0)

            guard.server.stop()
            certificate, key = create_self_signed_certificate(off.directory)
            off.serve("--lan", "--tls-certificate", certificate, "--tls-key", key, "--tls-port", 0)
            url = urlsplit(off.json("dns", "add")["url"])
            tls_context = ssl.create_default_context(cafile=certificate)
            with contextlib.closing(
                http.client.HTTPSConnection("127.0.0.1", url.port, context=tls_context)
            ) as connection:

                def query_over_https() -> bytes:
                    connection.request("GET", url.path + dns.encode_query_parameter(BLOCKED_QUERY))
                    return connection.getresponse().read()

                measure_latency(report, "A closed app over HTTPS", query_over_https)


if __name__ == "__main__":
    main()
