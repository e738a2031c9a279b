"""No sync, restore, import or clock change rewrites a completed day or loosens today."""

import json
import uuid
import zipfile
from datetime import date, timedelta

import pytest

from harness import sync_files
from harness.history import WEEKDAYS, make_check_in, make_plan, make_trial, make_usage

TODAY = date(2026, 3, 18)


def make_kept_history(day_count, **plan_fields):
    """Returns a backup in which each plan day of the last `day_count` days was kept."""
    days = [TODAY - timedelta(offset) for offset in range(day_count, 0, -1)]
    weekdays = plan_fields.get("days", WEEKDAYS)
    return {
        "plans": [make_plan(days[0].isoformat(), **plan_fields)],
        "checkIns": [make_check_in(day.isoformat()) for day in days if WEEKDAYS[day.weekday()] in weekdays],
    }


@pytest.fixture
def join_sync(tmp_path):
    def join(off, name, *options):
        off.env["OFF_SYNC_PASSPHRASE"] = sync_files.PASSPHRASE
        return off.json("sync", "setup", "--folder", tmp_path / "shared", "--name", name, *options)

    return join


@pytest.fixture
def devices(new_off, join_sync):
    """Two synced devices with 52 kept days."""
    laptop, desktop = new_off(), new_off()
    laptop.load(make_kept_history(52))
    join_sync(laptop, "Laptop")
    join_sync(desktop, "Desktop")
    return laptop, desktop


def sync_both(first, second):
    for off in [first, second, first, second]:
        off.run("sync")


def set_clocks(devices, time):
    for off in devices:
        off.set_clock(time)


def get_streak(off):
    return off.json("status")["streak"]["current"]


def get_decision(off, app):
    return off.json("gate", app, status=None)["decision"]


def get_rules(plan_record):
    first = plan_record | {"name": plan_record["ruleName"]}
    return {rule["name"]: rule for rule in [first, *plan_record["otherRules"]]}


def test_clock_confirm_rejects_clock_that_is_behind(devices):
    laptop, desktop = devices
    laptop.load({"trials": [make_trial(TODAY - timedelta(10))]})
    laptop.run("check-in", "--kept", "yes")
    sync_both(laptop, desktop)
    expected = laptop.export()
    laptop.set_clock("2025-01-18 09:00")
    for options in [[], ["--delete-future"]]:
        error = laptop.error("clock", "confirm", *options)
        assert error["code"] == "clockBehind"
        assert "53 check-ins" in error["message"]
    laptop.set_clock("2026-03-18 10:00")
    sync_both(laptop, desktop)
    for off in devices:
        assert (get_streak(off), off.json("trial")["trial"]["state"]) == (53, "running")
        assert off.export() == expected


def test_edit_with_clock_behind_is_rejected_without_earlier_save(devices):
    _, desktop = devices
    desktop.set_clock("2026-02-10 09:00")
    assert desktop.error("plan", "set", "--days", "sun")["code"] == "clockBehind"
    assert desktop.error("plan", "break", "--through", "2026-03-30")["code"] == "clockBehind"


@pytest.mark.parametrize("has_pending_edit", [False, True])
def test_concurrent_edits_of_different_fields_are_merged(devices, has_pending_edit):
    laptop, desktop = devices
    if has_pending_edit:
        desktop.run("plan", "set", "--windows", "18:00-22:00")
    laptop.advance_clock(minutes=1)
    laptop.run("plan", "set", "--rule", "tiktok", "--apps", "tiktok", "--never", "--strict")
    desktop.advance_clock(minutes=2)
    desktop.run("plan", "set", "--reason", "Sleep")
    sync_both(laptop, desktop)
    for time in ["2026-03-18 18:30", "2026-03-19 18:30"]:
        set_clocks(devices, time)
        for off in devices:
            report = off.json("plan")
            assert (report["plan"]["reason"], report.get("conflicts")) == ("Sleep", None)
            assert get_rules(report["plan"])["tiktok"]["strict"]
            assert get_decision(off, "tiktok") == "block"
    assert get_decision(laptop, "reddit") == ("allow" if has_pending_edit else "block")


def test_concurrent_edits_of_one_rule_both_apply_today_and_the_later_from_tomorrow(devices):
    laptop, desktop = devices
    laptop.run("plan", "set", "--apps", "instagram,youtube,reddit,tiktok")
    desktop.advance_clock(minutes=1)
    desktop.run("plan", "set", "--apps", "instagram,youtube,reddit,x")
    sync_both(laptop, desktop)
    for off in devices:
        assert (get_decision(off, "tiktok"), get_decision(off, "x")) == ("block", "block")
    set_clocks(devices, "2026-03-19 09:00")
    desktop.run("plan", "set", "--reason", "An edit of another part")
    sync_both(desktop, laptop)
    for off in devices:
        assert (get_decision(off, "tiktok"), get_decision(off, "x")) == ("allow", "block")
        (conflict,) = off.json("plan")["conflicts"]
        assert (conflict["part"], conflict["plan"]["apps"][-1]) == ("rule:main", "tiktok")
    laptop.run("plan", "dismiss")
    sync_both(laptop, desktop)
    assert "conflicts" not in desktop.json("plan")
    assert desktop.error("plan", "dismiss")["code"] == "noConflict"


def test_late_synced_edit_does_not_change_completed_days(new_off, join_sync):
    laptop, desktop = new_off(), new_off()
    laptop.load(make_kept_history(14, days=WEEKDAYS[:5]))
    join_sync(laptop, "Laptop")
    join_sync(desktop, "Desktop")
    desktop.run("plan", "set", "--days", "all")
    for day in (TODAY + timedelta(offset) for offset in range(14)):
        laptop.set_clock(f"{day} 21:00")
        if day.weekday() < 5:
            laptop.run("check-in", "--kept", "yes")
    desktop.set_clock(laptop.now.isoformat())
    for off in [desktop, laptop, desktop]:
        off.run("sync")
    assert get_streak(laptop) == get_streak(desktop) == 20


@pytest.mark.parametrize("choice", [None, "remote", "local"])
@pytest.mark.parametrize("weekdays", [WEEKDAYS, WEEKDAYS[:5]], ids=["daily", "weekdays"])
def test_joining_keeps_completed_days_and_defers_a_looser_plan(new_off, join_sync, choice, weekdays):
    abandoned, computer = new_off(), new_off()
    abandoned.load(
        {"plans": [make_plan("2025-11-02", days=["sun"]), make_plan("2026-02-01", days=["sun"], reason="Later")]}
    )
    join_sync(abandoned, "Abandoned")
    computer.load(make_kept_history(60, days=weekdays))
    expected_streak = get_streak(computer)
    report = join_sync(computer, "Computer", *(["--plan", choice] if choice else []))
    assert report["kept"] == ([] if choice == "local" else ["plan"])
    assert (get_streak(computer), get_decision(computer, "reddit")) == (expected_streak, "block")
    computer.run("check-in", "--kept", "yes")
    sync_both(computer, abandoned)
    set_clocks([computer, abandoned], "2026-03-19 09:00")
    for off in [computer, abandoned]:
        assert get_streak(off) == expected_streak + 1
        assert get_decision(off, "reddit") == ("block" if choice == "local" else "allow")

    computer.run("restore", report["backup"])
    sync_both(computer, abandoned)
    for off in [computer, abandoned]:
        assert (get_streak(off), off.json("plan")["plan"]["days"]) == (expected_streak + 1, weekdays)


def test_joining_with_unused_plan_does_not_change_days_of_other_devices(devices, new_off, join_sync):
    abandoned = new_off()
    abandoned.load({"plans": [make_plan("2026-02-15", days=["sun"])]})
    join_sync(abandoned, "Abandoned")
    for off in [abandoned, *devices]:
        off.run("sync")
        assert (get_streak(off), off.json("plan")["plan"]["days"]) == (52, WEEKDAYS)


def test_restoring_backup_without_plan_does_not_reset_first_day(off):
    off.set_clock("2026-03-10 09:00")
    off.run("check-in", "--focus", 5)
    backup = off.json("backup")["file"]
    off.run("plan", "set", "--apps", "instagram", "--never", "--strict")
    off.set_clock("2026-03-18 09:00")
    off.run("restore", backup)
    for apps in ["tumblr", "twitch"]:
        assert off.json("plan", "set", "--apps", apps)["pendingPlan"]["effectiveFrom"] == "2026-03-19"
        assert get_decision(off, "instagram") == get_decision(off, "tumblr") == "block"
    off.set_clock("2026-03-19 09:00")
    assert [get_decision(off, app) for app in ["instagram", "tumblr", "twitch"]] == ["allow", "allow", "block"]


def test_a_restored_rule_survives_the_next_sync(devices):
    laptop, desktop = devices
    laptop.run("plan", "set", "--rule", "tiktok", "--apps", "tiktok", "--never")
    backup = laptop.json("backup")["file"]
    laptop.run("plan", "remove", "tiktok")
    sync_both(laptop, desktop)
    set_clocks(devices, "2026-03-19 09:00")
    desktop.run("plan", "set", "--rule", "x", "--apps", "x", "--never")
    laptop.run("restore", backup)
    sync_both(laptop, desktop)
    set_clocks(devices, "2026-03-20 09:00")
    for off in devices:
        assert set(get_rules(off.json("plan")["plan"])) == {"main", "tiktok", "x"}


def test_an_import_does_not_change_the_rules_of_completed_days(off):
    off.load(make_kept_history(20))
    off.load({"plans": [make_plan("2026-03-05", days=["sun"])]})
    off.load({"breaks": [{"id": str(uuid.uuid4()), "from": "2026-03-01", "through": "2026-03-18"}]})
    assert (get_streak(off), get_decision(off, "reddit")) == (20, "block")


@pytest.mark.parametrize("has_saved_today", [False, True])
def test_a_change_of_zone_cannot_start_a_break_today(new_off, has_saved_today):
    off = new_off("2026-03-17 10:00", "Europe/Berlin")
    off.load(make_kept_history(5) | {"checkIns": []})
    off.run("check-in", "--kept", "yes")
    off.set_clock("2026-03-18 10:00")
    if has_saved_today:
        off.run("check-in", "--kept", "yes")
    off.zone = "Pacific/Honolulu"
    assert off.run("status").stderr == ""
    off.run("clock", "confirm")
    assert off.json("plan", "break")["breaks"][0]["from"] == "2026-03-19"
    off.zone = "Europe/Berlin"
    assert get_decision(off, "reddit") == "block"
    assert len(off.export()["checkIns"]) == 1 + has_saved_today


def test_an_imported_quiet_time_is_clamped_once_to_24_hours(devices):
    laptop, desktop = devices
    quiet_time = {"id": str(uuid.uuid4()), "start": "2026-03-18T08:00:00Z", "end": "2036-03-18T08:00:00Z"}
    laptop.load({"quietTimes": [quiet_time]})
    laptop.set_clock("2026-03-18 20:00")
    laptop.load({"quietTimes": [quiet_time]})
    sync_both(laptop, desktop)
    for off in devices:
        assert off.export()["quietTimes"][0]["end"].startswith("2026-03-19T09:00:")
        off.set_clock("2026-03-19 19:30")
        assert get_decision(off, "reddit") == "allow"


def test_clock_confirm_preserves_duration_of_future_quiet_time(off):
    off.load(make_kept_history(5))
    off.set_clock("2026-03-19 19:00")
    off.run("quiet", "--minutes", 30)
    off.set_clock("2026-03-18 09:00")
    assert "quiet time" in off.run("clock").stdout
    off.run("clock", "confirm")
    assert off.json("gate", "reddit", status=None)["reason"] == "quietTime"
    for time in ["2026-03-18 09:30", "2026-03-19 19:10"]:
        off.set_clock(time)
        assert off.json("quiet")["quiet"] is None


@pytest.mark.parametrize("deletes", [False, True])
def test_clock_confirm_moves_or_deletes_future_check_in(devices, deletes):
    laptop, desktop = devices
    laptop.run("check-in", "--kept", "yes", "--focus", 4)
    laptop.set_clock("2026-03-25 09:00")
    laptop.run("check-in", "--kept", "no", "--energy", 7, "--mood", 2)
    laptop.load({"usage": [make_usage("2026-03-25", "08:00", 10)]})
    laptop.run("sync")
    desktop.run("sync")
    laptop.set_clock("2026-03-18 10:00")
    assert "25 March 2026 moves to today" in laptop.run("clock").stdout
    laptop.run("clock", "confirm", *(["--delete-future"] if deletes else []))
    (backup,) = (item["file"] for item in laptop.json("backup", "list")["backups"] if item["reason"] == "beforeRemoval")
    sync_both(laptop, desktop)
    expected = ("yes", {"focus": 4}) if deletes else ("no", {"focus": 4, "energy": 7})
    for off in devices:
        records = off.export()
        last = records["checkIns"][-1]
        assert (last["day"], last["adherence"], last["ratings"]) == ("2026-03-18", *expected)
        assert [mood["day"] for mood in records["moods"]] == ([] if deletes else ["2026-03-18"])
        assert len(records["usage"]) == (0 if deletes else 1)
    laptop.run("restore", backup)
    sync_both(laptop, desktop)
    assert desktop.export()["checkIns"][-1]["day"] == "2026-03-25"


def test_days_between_an_imported_habit_and_the_first_plan_are_rest_days(off):
    off.set_clock("2026-05-31 09:00")
    with zipfile.ZipFile(off.directory / "loop.zip", "w") as archive:
        archive.writestr("Habits.csv", "Position,Name,Type\n001,No scrolling,YES_NO\n")
        rows = [f"{date(2026, 5, day)},2" for day in range(1, 31)]
        archive.writestr("001 No scrolling/Checkmarks.csv", "\n".join(rows))
    off.run("import", "loop.zip")
    off.set_clock("2026-06-07 09:00")
    assert get_streak(off) == 30
    off.run("plan", "set", "--preset", "evening", "--apps", "reddit")
    status = off.json("status")
    assert status["streak"]["current"] == 30
    assert [day["state"] for day in status["week"]] == ["rest"] * 6 + ["pending"]


def test_resuming_ends_every_break_over_today(devices):
    laptop, desktop = devices
    for off in devices:
        off.run("plan", "break", "--through", "2026-03-25")
    sync_both(laptop, desktop)
    set_clocks(devices, "2026-03-21 09:00")
    assert laptop.json("plan", "resume")["breaks"] == []
    sync_both(laptop, desktop)
    for off in devices:
        states = [day["state"] for day in off.json("status")["week"][3:6]]
        assert (states, get_decision(off, "reddit")) == (["rest", "rest", "pending"], "block")


def test_an_export_with_rule_sets_restores_the_same_days(off, new_off):
    off.load(make_kept_history(20))
    off.load({"plans": [make_plan("2026-03-05", days=["sun"])]})
    off.set_clock("2026-03-19 09:00")
    exported = off.export()
    assert exported["version"] == 3
    assert exported["enforcedRuleSets"]
    copy = new_off("2026-03-19 09:00")
    (copy.directory / "export.json").write_text(json.dumps(exported))
    copy.run("restore", "export.json")
    assert copy.export() == exported
    assert copy.json("status")["months"] == off.json("status")["months"]


@pytest.mark.parametrize("days_behind", [1, 2, 9])
def test_confirming_a_clock_that_is_a_few_days_behind_keeps_the_streak(off, days_behind):
    off.load(make_kept_history(8))
    off.run("check-in", "--kept", "yes")
    off.advance_clock(days=-days_behind)
    assert off.error("clock", "confirm")["code"] == "clockBehind"
    assert "off clock confirm" not in off.run("status").stderr
    if days_behind > 2:
        assert off.error("clock", "confirm", "--delete-future")["code"] == "clockBehind"
    off.advance_clock(days=days_behind)
    assert get_streak(off) == 9


def test_a_restored_habit_does_not_become_part_of_the_plan(off):
    habit = make_plan(
        "2026-02-01", source="loop", boundary={"kind": "anytime"}, dailyMinutes=1440, apps=["x", "tumblr"]
    )
    off.load({"plans": [habit]})
    backup = off.json("backup")["file"]
    off.run("plan", "set", "--apps", "instagram", "--never", "--strict")
    off.advance_clock(days=3)
    off.run("restore", backup)
    off.run("plan", "set", "--apps", "tumblr")
    assert get_decision(off, "instagram") == "block"
    off.advance_clock(days=1)
    assert (get_decision(off, "instagram"), get_decision(off, "tumblr")) == ("allow", "block")


def test_cancelling_after_a_conflict_keeps_both_rules_under_lasting_names(devices):
    laptop, desktop = devices
    laptop.run("plan", "set", "--windows", "19:00-20:00")
    desktop.advance_clock(minutes=1)
    desktop.run("plan", "set", "--minutes", 15)
    sync_both(laptop, desktop)
    assert set(get_rules(laptop.json("plan")["plan"])) == {"main", "main (today only)"}
    laptop.run("plan", "cancel")
    laptop.advance_clock(days=2)
    assert set(get_rules(laptop.json("plan")["plan"])) == {"main", "main 2"}
