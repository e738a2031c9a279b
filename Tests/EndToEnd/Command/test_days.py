"""Tests of watched Days, their effect on adherence, and protection status, through the command and the API."""

import csv
import io
from datetime import date, datetime

import pytest

from harness.history import make_check_in, make_plan, make_usage, make_watched_days

HEARTBEAT = {"privateWindows": True, "sitesWithoutAccess": []}


class Guard:
    def __init__(self, off, server, name="Firefox"):
        self.device = off.json("devices", "token", "--scope", "guard", "--name", name)
        self.server = server

    def post(self, path, body, status=200):
        response = self.server.request("POST", path, body, {"Authorization": f"Bearer {self.device['token']}"})
        assert response.status == status, response.text
        return response.json()

    def send_heartbeat(self, **overrides):
        return self.post("/api/heartbeat", HEARTBEAT | overrides)


def get_week_states(off):
    return {item["day"][-2:]: (item["state"], item["measured"]) for item in off.json("status")["week"][:3]}


def test_measured_overuse_downgrades_yes_to_partly_unless_disputed(off):
    usage = [make_usage("2026-03-16", "10:00", 5), make_usage("2026-03-17", "10:00", 40)]
    off.load({"plans": [make_plan("2026-03-15")], "usage": usage, "watched": make_watched_days(date(2026, 3, 16), 2)})
    off.run("check-in", "--day", "2026-03-16", "--kept", "yes")
    output = off.run("check-in", "--day", "yesterday", "--kept", "yes").stdout
    assert "40 minutes, all beyond your plan" in output and "partly kept" in output
    assert get_week_states(off) == {"16": ("kept", "within"), "17": ("partly", "beyond"), "18": ("pending", None)}
    assert [item["beyondMinutes"] for item in off.json("status")["week"][:3]] == [5, 40, 0]
    rows = list(csv.DictReader(io.StringIO(off.run("export", "--format", "csv").stdout.lstrip("\ufeff"))))
    assert [(row["adherence"], row["state"], row["measured"]) for row in rows][1] == ("yes", "partly", "beyond")

    assert off.json("check-in", "--day", "yesterday", "--edit", "--measurement-wrong")["streak"]["current"] == 2
    assert get_week_states(off)["17"] == ("kept", "beyond")


def test_confirm_measured_extends_streak_over_unanswered_days(off):
    check_ins = [make_check_in(item["day"]) for item in make_watched_days(date(2026, 2, 17), 19)]
    off.load(
        {"plans": [make_plan("2026-02-17")], "checkIns": check_ins, "watched": make_watched_days(date(2026, 3, 8), 11)}
    )
    assert off.json("status")["streak"]["current"] == 19
    assert off.error("check-in", "--confirm-measured", "--kept", "no", status=2)
    done = off.json("check-in", "--confirm-measured")
    assert (len(done["confirmed"]), done["streak"]["current"]) == (10, 29)
    assert off.json("check-in", "--confirm-measured")["confirmed"] == []


def test_undoing_usage_import_restores_day_state(off):
    off.load(
        {
            "plans": [make_plan("2026-02-01")],
            "checkIns": [make_check_in("2026-02-01")],
            "watched": make_watched_days(date(2026, 2, 1), 1),
        }
    )

    def get_february_counts():
        month = off.json("status")["months"][0]
        return month["kept"], month["partly"]

    assert get_february_counts() == (1, 0)
    off.load({"usage": [make_usage("2026-02-01", "10:00", 30)]})
    assert get_february_counts() == (0, 1)
    off.run("imports", "undo")
    assert get_february_counts() == (1, 0)


def test_zero_usage_days_count_and_time_won_back_requires_baseline(off):
    usage = [make_usage("2026-03-11", "19:00", 42)]
    off.load({"plans": [make_plan("2026-03-09")], "usage": usage, "watched": make_watched_days(date(2026, 3, 9), 7)})
    assert off.json("usage")["summary"] == {"days": 7, "minutesPerDay": 6}
    assert off.json("usage", "--from", "2026-03-17")["summary"] == {"days": 0, "minutesPerDay": None}
    assert off.json("status")["timeWonBack"] is None
    assert off.error("usage", "before", "2000")["code"] == "invalidEarlierUse"
    off.run("usage", "before", "66")
    won = off.json("status")["timeWonBack"]
    assert (won["minutes"], won["basis"]) == (420, "stated")
    assert "7 h won back" in off.run("status").stdout


def test_protection_follows_heartbeat_and_zone_change_keeps_day_state(off):
    off.load({"plans": [make_plan("2026-03-02")]})
    assert off.json("status")["protection"] == {"state": "none", "guards": []}
    guard = Guard(off, off.serve())
    assert off.json("status")["protection"] == {"state": "silent", "guards": ["Firefox"]}
    guard.send_heartbeat(watchedDays=["2026-03-17", "2031-01-01"])
    evening = {"app": "instagram", "start": "2026-03-17T19:00:00Z", "end": "2026-03-17T20:00:00Z"}
    guard.post("/api/usage", {"source": "extension", "intervals": [evening]})
    assert off.json("status")["protection"] == {"state": "on", "guards": ["Firefox"]}
    assert [item["day"] for item in off.export()["watched"]] == ["2026-03-17", "2026-03-18"]
    too_many = HEARTBEAT | {"watchedDays": ["2026-03-01"] * 4001}
    assert guard.post("/api/heartbeat", too_many, status=400)["error"]["code"] == "tooManyWatchedDays"

    off.zone = "Asia/Tokyo"
    assert get_week_states(off)["17"] == ("pending", "within")
    off.advance_clock(hours=49)
    assert off.json("status")["protection"]["state"] == "silent"
    assert "since Wednesday 18 March" in off.run("status").stdout


def test_disconnect_cancels_watched_day_for_that_device(off):
    off.load({"plans": [make_plan("2026-03-02")]})
    server = off.serve()
    guard = Guard(off, server)
    guard.send_heartbeat(watchedDays=["2026-03-17"])
    assert guard.post("/api/disconnect", {}) == {"effectiveFrom": None}
    assert off.json("status")["protection"]["state"] == "none"
    assert "Firefox was disconnected" in off.run("check-in", "--kept", "yes").stdout
    Guard(off, server).send_heartbeat()
    assert get_week_states(off) == {"16": ("unknown", None), "17": ("pending", "within"), "18": ("kept", None)}

    other = Guard(off, server, "Chromium")
    other.send_heartbeat()
    assert get_week_states(off)["18"] == ("kept", "within")
    off.run("devices", "revoke", other.device["id"])
    assert get_week_states(off)["18"] == ("kept", None)


def test_strict_rule_defers_disconnect_across_restart(off):
    off.load({"plans": [make_plan("2026-03-02", strict=True)]})
    guard = Guard(off, off.serve())
    tomorrow = datetime.fromisoformat("2026-03-19T04:00:00Z").timestamp() * 1000
    for _ in range(2):
        assert guard.post("/api/disconnect", {}) == {"effectiveFrom": tomorrow}
    assert off.json("status")["protection"]["state"] == "on"
    guard.server.stop()
    off.set_clock("2026-03-19 04:01")
    assert off.json("status")["protection"]["state"] == "none"
    guard.server = off.serve()
    assert guard.post("/api/disconnect", {}) == {"effectiveFrom": None}
    assert off.json("devices")["devices"] == []


def test_watched_days_are_synced(off, new_off, tmp_path):
    usage = [make_usage("2026-03-17", "10:00", 40)]
    off.load({"plans": [make_plan("2026-03-02")], "usage": usage, "watched": make_watched_days(date(2026, 3, 16), 2)})
    other = new_off()
    set_up_sync(tmp_path, off, other)
    assert (
        get_week_states(other)
        == get_week_states(off)
        == {"16": ("unknown", "within"), "17": ("pending", "beyond"), "18": ("pending", None)}
    )
    assert other.json("status")["protection"]["state"] == "none"


def set_up_sync(tmp_path, *devices):
    for device in devices:
        device.env["OFF_SYNC_PASSPHRASE"] = "a long enough passphrase"
        device.run("sync", "setup", "--folder", tmp_path / "shared")


def test_manual_check_in_wins_over_confirmation_and_import_in_sync(off, new_off, tmp_path):
    off.load({"plans": [make_plan("2026-03-02")], "watched": make_watched_days(date(2026, 3, 16), 1)})
    other = new_off()
    set_up_sync(tmp_path, off, other)
    other.run("check-in", "--day", "2026-03-16", "--kept", "no", "--mood", 2)
    off.advance_clock(hours=1)
    off.run("check-in", "--confirm-measured")
    (off.directory / "daylio.csv").write_text("full_date,date,weekday,time,mood,activities\n2026-03-16,,,20:00,rad,\n")
    off.run("import", "daylio.csv")
    for device in (off, other, off):
        device.run("sync")
    assert get_week_states(off)["16"] == get_week_states(other)["16"] == ("broken", "within")
    assert [mood["value"] for mood in off.export()["moods"]] == [2]


def test_confirmed_day_is_editable_at_any_age(off):
    off.load(
        {
            "plans": [make_plan("2026-02-20")],
            "checkIns": [make_check_in("2026-02-20")],
            "watched": make_watched_days(date(2026, 2, 20), 3),
        }
    )
    off.run("check-in", "--confirm-measured")
    for adherence, state in [("no", "broken"), ("partly", "partly")]:
        assert off.json("check-in", "--day", "2026-02-21", "--edit", "--kept", adherence)["state"] == state
    assert off.error("check-in", "--day", "2026-02-20", "--edit", "--kept", "no")["code"] == "dayTooOld"


def test_insight_survives_zone_change_and_includes_late_usage(off):
    days = [item["day"] for item in make_watched_days(date(2026, 3, 9), 7)]
    usage = [make_usage(day, "19:10", 30) for day in days]
    off.load({"plans": [make_plan("2026-03-02")], "checkIns": [make_check_in(day) for day in days], "usage": usage})
    off.zone = "America/New_York"
    assert "Every plan day kept" in off.run("insight").stdout
    off.advance_clock(days=9)
    off.load({"usage": [make_usage(day, "12:00", 130) for day in days]})
    assert "910 minutes beyond the plan" in off.json("insight", "--week", "2026-03-09")["insight"]["text"]


def test_restore_keeps_current_watched_day(off):
    off.load({"plans": [make_plan("2026-03-02")], "checkIns": [make_check_in("2026-03-18")]})
    off.run("backup", "--output", "earlier.sqlite")
    morning = {"app": "instagram", "start": "2026-03-18T07:00:00Z", "end": "2026-03-18T08:00:00Z"}
    Guard(off, off.serve()).post("/api/usage", {"source": "extension", "intervals": [morning]})
    off.run("restore", "earlier.sqlite")
    assert get_week_states(off)["18"] == ("partly", "beyond")


def test_estimate_stays_tied_to_the_apps_of_its_plan(off):
    off.run("plan", "set", "--preset", "evening", "--apps", "instagram,youtube")
    off.run("usage", "before", "120")
    off.run("plan", "set", "--apps", "instagram")
    off.set_clock("2026-03-26 09:00")
    off.load({"watched": make_watched_days(date(2026, 3, 19), 7)})
    assert off.json("status")["timeWonBack"] is None
    assert {item["key"]: item["value"] for item in off.export()["preferences"]}["earlierMinutes"] == "120"
    off.run("usage", "before", "10")
    assert off.json("status")["timeWonBack"]["minutes"] == 70


@pytest.mark.parametrize("option", [["--feeds-only", "youtube"], ["--except", "youtube.com/watch"]])
def test_estimate_is_not_compared_with_a_part_of_its_apps(off, option):
    off.run("plan", "set", "--preset", "evening", "--apps", "reddit,youtube")
    off.run("usage", "before", "120")
    off.run("plan", "set", *option)
    off.set_clock("2026-03-26 09:00")
    off.load({"watched": make_watched_days(date(2026, 3, 19), 7)})
    assert off.json("status")["timeWonBack"] is None
    off.run("usage", "before", "10")
    assert off.json("status")["timeWonBack"]["minutes"] == 70


def test_estimate_without_a_scope_uses_the_plan_at_its_timestamp(off):
    plans = [make_plan("2026-03-02", apps=["instagram", "youtube"]), make_plan("2026-03-11", apps=["instagram"])]
    estimate = {"key": "earlierMinutes", "value": "120", "updatedAt": "2026-03-03T10:00:00Z"}
    off.load({"plans": plans, "preferences": [estimate], "watched": make_watched_days(date(2026, 3, 9), 7)})
    assert off.json("status")["timeWonBack"]["days"] == 2


def test_time_won_back_excludes_contradicted_days_and_names_its_source(off):
    check_ins = [make_check_in(f"2026-03-{day}", "no") for day in range(10, 17)]
    off.load(
        {"plans": [make_plan("2026-03-09")], "checkIns": check_ins, "watched": make_watched_days(date(2026, 3, 10), 7)}
    )
    off.run("usage", "before", "180")
    assert off.json("status")["timeWonBack"] is None
    off.run("check-in", "--day", "2026-03-16", "--edit", "--kept", "yes")
    assert off.json("status")["timeWonBack"]["measuredBy"] == "extension"
    output = " ".join(off.run("status").stdout.split())
    assert "3 h won back. Over 1 day, the browser extension measured 0 min a day" in output
    assert "That leaves out 6 days" in output


def test_cancelled_disconnection_keeps_the_guard_on(off):
    off.load({"plans": [make_plan("2026-03-02", strict=True)]})
    guard = Guard(off, off.serve())
    assert guard.post("/api/disconnect", {})["effectiveFrom"] is not None
    assert guard.post("/api/disconnect/cancel", {}) == {"connected": True}
    off.set_clock("2026-03-19 04:01")
    assert off.json("status")["protection"]["state"] == "on"
