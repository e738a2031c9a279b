"""Imports real exports from other apps and compares the results with independently computed values."""

import json
import shutil
import zipfile
from collections import Counter
from datetime import datetime, timedelta

import pytest


@pytest.fixture
def off(new_off):
    """An installation whose Day starts at midnight UTC, as the expected values assume."""
    off = new_off(now="2027-01-01 12:00")
    off.load({"settings": {"dayStart": "00:00"}})
    return off


@pytest.fixture
def import_sample(off, samples):
    """A function that imports the sample at `path` and returns its expected values."""

    def import_file(path, *options):
        file = samples / path
        assert off.json("import", file, *options)["skipped"] == []
        return json.loads((file.parent / "answers.json").read_text())["files"][file.name]

    return import_file


def get_seconds_per_app(off):
    totals = Counter()
    for use in off.export()["usage"]:
        totals[use["app"]] += (
            datetime.fromisoformat(use["end"]) - datetime.fromisoformat(use["start"])
        ).total_seconds()
    return dict(totals)


def assert_days(records, expected_values):
    days = sorted({record["day"] for record in records})
    assert (len(days), days[0], days[-1]) == (
        expected_values["distinct_days"],
        expected_values["first_day"],
        expected_values["last_day"],
    )


@pytest.mark.parametrize("name", ["chromium-156-History", "firefox-153-places.sqlite"])
def test_browser_history_imports_foreground_time(off, import_sample, name):
    expected_values = import_sample(f"browser-history/{name}")
    assert get_seconds_per_app(off) == pytest.approx(expected_values["foreground_seconds_per_site"], abs=0.003)
    expected = {(day, app, False) for day, apps in expected_values["page_visits_per_day"].items() for app in apps}
    assert {(row["day"], row["app"], row["estimated"]) for row in off.json("usage")["days"]} == expected


def test_history_without_social_visits_imports_nothing(off, import_sample):
    assert import_sample("browser-history/chrome-2021-History")["social_page_visits"] == len(off.export()["usage"]) == 0


def test_safari_history_imports_estimated_usage(off, import_sample):
    expected_values = import_sample("browser-history/safari-2021-History.db")
    assert_days(off.export()["usage"], expected_values)
    assert get_seconds_per_app(off) == pytest.approx({"instagram": 30.89}, abs=0.002)
    assert [row["estimated"] for row in off.json("usage")["days"]] == [True]


def test_activitywatch_imports_focused_active_or_audible_time(off, import_sample):
    expected_values = import_sample("activitywatch/aw-buckets-export.json")
    assert get_seconds_per_app(off) == pytest.approx(
        expected_values["focused_and_present_or_audible_seconds_per_site"], abs=0.1
    )


@pytest.mark.parametrize(
    "path",
    [
        "tiktok/tiktok-2022.zip",
        "tiktok/derived-user_data_tiktok.json",
        "instagram/posts_viewed.json",
        "instagram/videos_watched.json",
    ],
)
def test_platform_export_imports_expected_days(off, import_sample, path):
    expected_values = import_sample(path)
    # Exclude the 30-second estimate of a view that extends past midnight.
    usage = [use for use in off.export()["usage"] if use["end"] >= f"{use['day']}T00:00:30Z"]
    assert_days(usage, expected_values)


def test_youtube_import_excludes_music(off, import_sample):
    expected_values = import_sample("youtube/watch-history-es.json")
    assert {row["day"]: row["opens"] for row in off.json("usage")["days"]} == expected_values["videos_per_day"]


@pytest.mark.parametrize(
    "name", ["12h-mixed.csv", "custom-moods-12h.csv", "custom-moods-24h.csv", "scales-2026.csv", "backup-v15.daylio"]
)
def test_daylio_imports_one_mood_per_day(new_off, off, samples, import_sample, name):
    moods = json.loads((samples / "daylio/answers.json").read_text())["files"][name].get("moods", {})
    default_moods = {"awful": 1, "bad": 2, "meh": 3, "good": 4, "rad": 5}
    options = [f"--mood={mood}=2" for mood in moods if mood not in default_moods]
    expected_values = import_sample(f"daylio/{name}", *options)
    assert_days(off.export()["moods"], expected_values)

    entries = Counter(time[:10] for time in expected_values["local_times"])
    levels = {
        6 - int(group): count for group, count in expected_values.get("entries_per_mood_group_1_is_best", {}).items()
    }
    total = sum(default_moods.get(mood, 2) * count for mood, count in moods.items()) + sum(
        a * b for a, b in levels.items()
    )
    assert sum(mood["value"] * entries[mood["day"]] for mood in off.export()["moods"]) == pytest.approx(total)

    from_four = new_off()
    from_four.json("import", samples / "daylio" / name, *options)
    days = {str((datetime.fromisoformat(time) - timedelta(hours=4)).date()) for time in expected_values["local_times"]}
    assert {mood["day"] for mood in from_four.export()["moods"]} == days


@pytest.mark.parametrize("name", ["loop-csv-v2.2.0.zip", "loop-csv-v2.3.1.zip"])
def test_loop_import_preserves_streak(new_off, samples, tmp_path, name):
    off = new_off(now="2015-01-26 09:00", zone="America/Los_Angeles")
    off.run("plan", "set", "--preset", "evening", "--apps", "reddit")
    assert off.json("import", samples / "loop-habits" / name, "--habit", "Meditate")["added"] == 0
    assert off.json("import", samples / "loop-habits" / name, "--habit", "Wake up early")["added"] == 10
    status = off.json("status")
    assert status["streak"] == {"current": 1, "bestEver": 5, "totalDaysFollowed": 6, "reserve": 0}
    assert [status["months"][0][state] for state in ("kept", "broken", "unknown")] == [6, 1, 0]

    zipfile.ZipFile(samples / "loop-habits" / name).extractall(tmp_path / "unpacked")
    tarball = shutil.make_archive(tmp_path / "loop", "gztar", tmp_path / "unpacked")
    for repeated in (tmp_path / "unpacked", tarball):
        assert off.json("import", repeated, "--habit", "wake up early")["unchanged"] == 10


def test_loop_dates_are_not_converted_to_local_time(new_off, samples):
    off = new_off(zone="America/Los_Angeles")
    off.json("import", samples / "loop-habits/backup-schema22.db", "--habit", "Work out")
    assert [(entry["day"], entry["adherence"]) for entry in off.export()["checkIns"]] == [("2020-01-01", "yes")]
