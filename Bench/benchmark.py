"""Shared benchmark support: a populated installation, timing functions and a report of metrics and targets."""

import contextlib
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from pathlib import Path

from harness import ROOT
from harness.command import Off
from harness.history import generate_history, make_largest_plan, make_watched_days


@contextlib.contextmanager
def create_installation(years: int, has_every_rule: bool = False) -> Iterator[Off]:
    """Yields an `Off` on the system clock, with `years` of generated history and watched Days."""
    with tempfile.TemporaryDirectory(prefix="off-bench-") as directory, Off(Path(directory)) as off:
        if years:
            records = generate_history(365 * years)
            first = records["plans"][0]["effectiveFrom"]
            plans = [make_largest_plan(first)] if has_every_rule else records["plans"]
            off.load(records | {"plans": plans, "watched": make_watched_days(date.fromisoformat(first), 365 * years)})
            # The first read of imported Days computes their cached summaries; exclude it from measurements.
            off.run("usage", "before", "120")
            off.run("status")
        yield off


def measure_milliseconds(operation: Callable[[], object], times: int = 1) -> list[float]:
    """Calls `operation` `times` times and returns each duration in milliseconds."""
    durations = []
    for _ in range(times):
        start = time.perf_counter()
        operation()
        durations.append((time.perf_counter() - start) * 1000)
    return durations


def run_swift_benchmark(name: str) -> dict[str, float]:
    """Runs one of OffBench's measurements."""
    program = os.environ.get("OFF_BENCH_BINARY") or str(ROOT / ".build/release/OffBench")
    return dict(json.loads(subprocess.run([program, name], check=True, stdout=subprocess.PIPE).stdout))


def compute_percentile(values: Sequence[float], rank: float) -> float:
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]


class Report:
    """Prints each metric with its target. Exiting the context manager exits with status 1 if a target was missed."""

    def __init__(self, title: str) -> None:
        self._has_missed_target = False
        print(f"\n{title}")

    def __enter__(self) -> "Report":
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._has_missed_target and not failure:
            sys.exit(1)

    def add_metric(
        self, name: str, value: float, unit: str, maximum: float | None = None, minimum: float | None = None
    ) -> None:
        missed = (maximum is not None and value > maximum) or (minimum is not None and value < minimum)
        self._has_missed_target |= missed
        targets = [
            f"at {word} {limit:g}" for word, limit in [("most", maximum), ("least", minimum)] if limit is not None
        ]
        verdict = f"{', '.join(targets):<16}{'MISSED' if missed else 'met'}" if targets else ""
        print(f"  {name:<56}{value:>10.2f} {unit:<6}{verdict}".rstrip(), flush=True)
