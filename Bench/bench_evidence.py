"""Compares Off's false-positive and detection rates with plain t-tests, on simulated users."""

import json
import os
import subprocess

from benchmark import Report
from harness import ROOT


def main() -> None:
    program = os.environ.get("OFF_BENCH_BINARY") or str(ROOT / ".build/release/OffBench")
    metrics = json.loads(subprocess.run([program, "evidence"], check=True, stdout=subprocess.PIPE).stdout)
    with Report("Evidence (share of simulated people)") as report:
        for suffix, label, max_false_positive_percent, min_detection_percent in [
            ("", "1,000 people, 90 days", 7, 85),
            ("Large", "20,000 people, 90 days", 7, 85),
            ("Short", "5,000 people, 30 days", 7, None),
            ("Long", "5,000 people, 180 days", 7, 85),
        ]:
            report.add_metric(
                f"{label}: any false claim", metrics[f"none{suffix}.off"], "%", maximum=max_false_positive_percent
            )
            report.add_metric("  with plain t-tests", metrics[f"none{suffix}.tTests"], "%")
            report.add_metric(
                f"{label}: true effect found", metrics[f"effect{suffix}.off"], "%", minimum=min_detection_percent
            )
            report.add_metric("  with plain t-tests", metrics[f"effect{suffix}.tTests"], "%")


if __name__ == "__main__":
    main()
