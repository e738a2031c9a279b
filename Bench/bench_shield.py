"""Measures the shield table's size and one monitor reconciliation, for a maximum-size plan."""

from benchmark import Report, run_swift_benchmark


def main() -> None:
    metrics = run_swift_benchmark("shield")
    with Report("Shields (20 rules of 12 windows, a pending change, a year's break, 50 tokens, 50 sites)") as report:
        report.add_metric("The table", metrics["kilobytes"], "KB", maximum=64)
        report.add_metric("Reconcile from the files, median", metrics["median"], "ms", maximum=5)
        report.add_metric("Reconcile from the files, 95th percentile", metrics["p95"], "ms", maximum=5)
        report.add_metric("Making the table, in the app", metrics["making"], "ms")


if __name__ == "__main__":
    main()
