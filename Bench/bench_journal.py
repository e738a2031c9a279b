"""Full-text search over ten years with a note on every Day."""

from benchmark import Report, run_swift_benchmark


def main() -> None:
    metrics = run_swift_benchmark("journal")
    with Report("Journal (3,652 notes)") as report:
        report.add_metric("Search, median query", metrics["median"], "ms", maximum=20)
        report.add_metric("Search, slowest query", metrics["slowest"], "ms", maximum=20)
        report.add_metric("Building the index, as the journal opens or in the command", metrics["first"], "ms")


if __name__ == "__main__":
    main()
