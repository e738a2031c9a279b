"""Full-text search over 1,000 articles of about 600 words each."""

from benchmark import Report, run_swift_benchmark


def main() -> None:
    metrics = run_swift_benchmark("library")
    with Report("Library (1,000 articles)") as report:
        report.add_metric("Search, median query", metrics["median"], "ms", maximum=10)
        report.add_metric("Search, slowest query", metrics["slowest"], "ms", maximum=10)
        report.add_metric("Building the index, once, at the first search", metrics["building"], "ms")


if __name__ == "__main__":
    main()
