"""Measures time to first page, resident memory, and the latency of `off status` and `off gate`."""

import time
from functools import partial
from statistics import median

from benchmark import Report, create_installation, measure_milliseconds
from harness.command import Off


def measure_first_page(off: Off) -> tuple[float, float]:
    """Milliseconds until the page has arrived, and resident megabytes once start-up work has had time to finish."""
    start = time.perf_counter()
    server = off.serve()
    page = server.request("GET", "/", None, {"Accept-Language": "en-GB"})
    elapsed = (time.perf_counter() - start) * 1000
    assert page.status == 200 and "19:00" in page.text, "the first page should show the plan"
    time.sleep(0.5)
    memory = server.get_resident_megabytes()
    server.stop()
    return elapsed, memory


def compare_history_sizes(
    report: Report, name: str, pair: tuple[Off, Off], arguments: list[str], maximum: float
) -> None:
    """Times `arguments` on both installations in `pair`, interleaved so that system load affects both equally."""
    samples = [[measure_milliseconds(partial(off.run, *arguments, "--json"))[0] for off in pair] for _ in range(21)]
    one_year, ten_years = (median(times) for times in zip(*samples, strict=True))
    report.add_metric(f"{name}, one year", one_year, "ms")
    report.add_metric(f"{name}, ten years", ten_years, "ms")
    report.add_metric(f"{name}, ten years against one", ten_years / one_year, "times", maximum=maximum)


def main() -> None:
    with Report("Starting (medians)") as report:
        with create_installation(1) as one_year, create_installation(10) as ten_years:
            for off, label in [(one_year, "one year"), (ten_years, "ten years")]:
                times, memory = zip(*(measure_first_page(off) for _ in range(9)), strict=True)
                report.add_metric(f"Start to first page, {label}", median(times), "ms", maximum=150)
                report.add_metric(f"Resident memory, {label}", median(memory), "MB", maximum=50)
            compare_history_sizes(report, "off gate", (one_year, ten_years), ["gate", "instagram"], maximum=1.25)
        with (
            create_installation(1, has_every_rule=True) as one_year,
            create_installation(10, has_every_rule=True) as ten_years,
        ):
            compare_history_sizes(report, "off status, 20 rules", (one_year, ten_years), ["status"], maximum=1.5)


if __name__ == "__main__":
    main()
