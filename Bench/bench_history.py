"""The cost of a long plan history: a version each week, each with 20 rules and 190 sites."""

import contextlib
import shutil
import sqlite3
import statistics
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from bench_records import measure_peak_megabytes
from benchmark import Report, create_installation, measure_milliseconds
from harness import ROOT
from harness.command import Off
from harness.history import generate_history, make_plan, make_watched_days

RUN_COUNT = 3
GATE_RUN_COUNT = 41


def make_weekly_plan(day: date, week: int) -> dict[str, Any]:
    """Returns a plan version in which every rule differs from that of the week before."""
    sites = [f"site{number}.test{'/feed' * (number % 2)}" for number in range(190)]
    limits = {"boundary": {"kind": "anytime"}, "dailyMinutes": 30 + week % 50}
    other_rules = [{"name": f"Rule {index}", "sites": sites[index::19]} | limits for index in range(19)]
    return make_plan(day.isoformat(), otherRules=other_rules, dailyMinutes=30 + week % 50)


@contextlib.contextmanager
def import_history(years: int) -> Iterator[Off]:
    """Yields an installation right after the import, before any command has summarized its days."""
    records = generate_history(365 * years)
    first_day = date.fromisoformat(records["plans"][0]["effectiveFrom"])
    plans = [make_weekly_plan(first_day + timedelta(weeks=week), week) for week in range(365 * years // 7)]
    with create_installation(0) as off:
        off.load(records | {"plans": plans, "watched": make_watched_days(first_day, 365 * years)})
        yield off


def measure_first_status(off: Off) -> float:
    """Returns the milliseconds that `status` takes with no day's summary cached, as after an import."""
    with contextlib.closing(sqlite3.connect(off.data / "off.sqlite")) as database, database:
        database.execute("DELETE FROM day_tally")
    return measure_milliseconds(lambda: off.run("status"))[0]


def measure_gate(off: Off) -> float:
    return measure_milliseconds(lambda: off.run("gate", "site7.test/feed", status=None))[0]


def convert_to_format_6(off: Off) -> None:
    """Replaces the database with one of the released format 6 that holds the same records."""
    current, released = off.data / "off.sqlite", off.directory / "format-6.sqlite"
    shutil.copy(ROOT / "Tests/Fixtures/Formats/2.0.0-synced/laptop/off.sqlite", released)
    with contextlib.closing(sqlite3.connect(released)) as database, database:
        database.execute("ATTACH ? AS source", [str(current)])
        for table in ["plan", "check_in", "urge", "usage", "watch"]:
            columns = ", ".join(row[1] for row in database.execute(f"PRAGMA main.table_info({table})"))
            database.execute(f"DELETE FROM main.{table}")
            database.execute(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM source.{table}")
    for file in off.data.glob("off.sqlite*"):
        file.unlink()
    shutil.copy(released, current)


def main() -> None:
    with Report("Plan history") as report, import_history(1) as one_year, import_history(10) as ten_years:
        pairs = [(measure_first_status(one_year), measure_first_status(ten_years)) for _ in range(RUN_COUNT)]
        one_year_median, ten_year_median = map(statistics.median, zip(*pairs, strict=True))
        report.add_metric("First status after an import, ten years", ten_year_median / 1000, "s", maximum=2)
        report.add_metric("  against one year", ten_year_median / one_year_median, "times", maximum=12)
        report.add_metric(
            "Later status, ten years", statistics.median(measure_milliseconds(lambda: ten_years.run("status"), 9)), "ms"
        )

        pairs = [(measure_gate(one_year), measure_gate(ten_years)) for _ in range(GATE_RUN_COUNT)]
        one_year_median, ten_year_median = map(statistics.median, zip(*pairs, strict=True))
        report.add_metric("Gate, ten years", ten_year_median, "ms")
        report.add_metric("  against one year", ten_year_median / one_year_median, "times", maximum=1.25)

        convert_to_format_6(ten_years)
        megabytes: list[float] = []
        duration = measure_milliseconds(lambda: megabytes.append(measure_peak_megabytes(ten_years, "plan")))[0]
        assert (ten_years.data / "off.sqlite.format-6").exists(), "the command should have migrated the database"
        report.add_metric("Migration from database 6, ten years", duration / 1000, "s", maximum=5)
        report.add_metric("  its memory", megabytes[0], "MB", maximum=150)


if __name__ == "__main__":
    main()
