"""Compares trial verdicts with the observational comparison, on simulated users with known effects."""

import json
import os
import subprocess

from benchmark import Report
from harness import ROOT


def main() -> None:
    program = os.environ.get("OFF_BENCH_BINARY") or str(ROOT / ".build/release/OffBench")
    metrics = json.loads(subprocess.run([program, "trial"], check=True, stdout=subprocess.PIPE).stdout)
    with Report(f"Trials (share of {metrics['people']:,.0f} simulated people)") as report:
        for weeks, min_detection_percent in [(8, 74), (12, 90)]:
            for scenario, label in [("none", "no effect"), ("reversed", "good days cause kept and rated days")]:
                report.add_metric(
                    f"{weeks} weeks, {label}: false claim", metrics[f"{scenario}.{weeks}.claimed"], "%", maximum=6
                )
                report.add_metric("  by the everyday comparison", metrics[f"{scenario}.{weeks}.everyday"], "%")
            report.add_metric(
                f"{weeks} weeks: 1 point found", metrics[f"one.{weeks}.found"], "%", minimum=min_detection_percent
            )
            report.add_metric("  and inside the interval", metrics[f"one.{weeks}.covered"], "%", minimum=93)
            for scenario, label in [
                ("large", "1.5 points"),
                ("half", "0.5 points"),
                ("lagging", "1 point, 30% of it a day late,"),
                ("attribute", "1 point on one attribute"),
            ]:
                report.add_metric(f"  {label} found", metrics[f"{scenario}.{weeks}.found"], "%")
                # A lagged effect has no single true value, so interval coverage is undefined.
                if scenario != "lagging":
                    report.add_metric(
                        "    and inside the interval", metrics[f"{scenario}.{weeks}.covered"], "%", minimum=93
                    )
        report.add_metric("A result, 99th percentile", metrics["milliseconds"], "ms", maximum=100)


if __name__ == "__main__":
    main()
