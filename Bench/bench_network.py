"""Measures CPU time while a command waits for a slow service."""

import resource

from benchmark import Report, create_installation
from harness.mock_service import MockResponse, MockService
from harness.weeks import make_chat_response

DELAY_SECONDS = 8


def get_child_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    service = MockService()
    with (
        Report(f"Waiting {DELAY_SECONDS} s for a reply (CPU of the whole command)") as report,
        create_installation(1) as off,
    ):
        off.run("ai", "set", "--provider", "local", "--model", "slow", "--address", service.url)
        off.run("ai", "allow")
        cases = [
            (
                "off ai test (GET)",
                ["ai", "test"],
                MockResponse({"data": [{"id": "slow"}]}, delay=DELAY_SECONDS),
                "is ready",
            ),
            ("off insight (POST)", ["insight"], make_chat_response("Calm.", delay=DELAY_SECONDS), "Calm."),
        ]
        for name, command, response, expected in cases:
            service.queue(response)
            before = get_child_cpu_seconds()
            assert expected in off.run(*command).stdout
            report.add_metric(name, get_child_cpu_seconds() - before, "s", maximum=0.2)
    service.stop()


if __name__ == "__main__":
    main()
