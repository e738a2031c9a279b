"""Measures import time and memory for large histories, and page latency during an import."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmark import Report, compute_percentile, create_installation, measure_milliseconds
from harness.exports import (
    ZIP_BOMBS,
    generate_visits,
    write_chromium_history,
    write_youtube_html,
    write_youtube_json,
    write_zip_bomb,
)


def measure_import(file: Path, must_add: bool = True) -> tuple[float, float]:
    """Returns the seconds and peak megabytes of importing `file` into one year of data."""
    with create_installation(years=1) as off:
        start = time.perf_counter()
        with off.start("import", file, "--json") as process:
            assert process.stdout
            result = json.loads(process.stdout.read())
            assert not must_add or result["added"] > 0
            usage = os.wait4(process.pid, 0)[2]
        return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure_pages_during_import(file: Path) -> list[float]:
    with create_installation(years=1) as off:
        server = off.serve()
        times = []
        with off.start("import", file) as process:
            while process.poll() is None:
                times += measure_milliseconds(lambda: server.get().text.index("19:00"))
                time.sleep(0.05)
        assert process.returncode == 0
        return times


def main() -> None:
    now = time.time()
    kinds: list[tuple[str, int, Callable[[Path, int], Path]]] = [
        ("visits", 500_000, lambda file, count: write_chromium_history(file, generate_visits(count, now))),
        ("YouTube rows", 200_000, lambda file, count: write_youtube_json(file, count, now)),
        ("YouTube rows in HTML", 200_000, lambda file, count: write_youtube_html(file, count, now)),
    ]
    with Report("Importing (best of three)") as report, tempfile.TemporaryDirectory(prefix="off-bench-") as directory:
        for name, count, write in kinds:
            small, large = (write(Path(directory, f"{name} {size}"), size) for size in (count // 10, count))
            baseline_seconds = min(measure_import(small) for _ in range(3))[0]
            seconds, memory = min(measure_import(large) for _ in range(3))
            report.add_metric(f"{count:,} {name}", seconds, "s", maximum=5)
            report.add_metric(f"{count:,} {name}, peak memory", memory, "MB", maximum=300)
            report.add_metric(f"{count:,} {name} against a tenth", seconds / baseline_seconds, "times", maximum=12)
            p95_milliseconds = compute_percentile(measure_pages_during_import(large), 95)
            report.add_metric("A page meanwhile, 95th percentile", p95_milliseconds, "ms", maximum=500)
        costs = [
            measure_import(write_zip_bomb(Path(directory, "small.zip"), kind), must_add=False) for kind in ZIP_BOMBS
        ]
        report.add_metric("A small archive that swells, slowest kind", max(cost[0] for cost in costs), "s", maximum=10)
        report.add_metric("A small archive that swells, peak memory", max(cost[1] for cost in costs), "MB", maximum=300)


if __name__ == "__main__":
    main()
