"""Tests of `off status`, including time zone and Day boundary cases."""

from harness.history import make_plan


def make_march_check_ins(adherence_codes, first=2, **fields):
    """Returns check-ins from March `first`, 2026, one per character: y (yes), p (partly), n (no) or . (none)."""
    labels = {"y": "yes", "p": "partly", "n": "no"}
    return [
        {"day": f"2026-03-{day:02}", "adherence": labels[letter], "updatedAt": f"2026-03-{day:02}T20:00:00Z", **fields}
        for day, letter in enumerate(adherence_codes, first)
        if letter in labels
    ]


def test_status_of_new_installation(off):
    status = off.json("status")
    assert [day["state"] for day in status.pop("week")] == ["rest"] * 3 + ["upcoming"] * 4
    assert status == {
        "protection": {"state": "none", "guards": []},
        "timeWonBack": None,
        "today": "2026-03-18",
        "state": "rest",
        "plan": None,
        "pendingPlan": None,
        "streak": {"current": 0, "bestEver": 0, "totalDaysFollowed": 0, "reserve": 0},
        "months": [],
        "scores": {},
    }


def test_status_reports_streak_week_months_and_scores(off):
    check_ins = (
        make_march_check_ins("yyyyyyy", ratings={"focus": 6})
        + make_march_check_ins("nypyyyy", 9, ratings={"focus": 7})
        + make_march_check_ins("p", 16)
    )
    off.load({"plans": [make_plan("2026-02-28")], "baseline": {"focus": 4, "drive": 3}, "checkIns": check_ins})
    status = off.json("status")
    assert status["state"] == "pending"
    assert status["streak"] == {"current": 12, "bestEver": 12, "totalDaysFollowed": 12, "reserve": 0}
    assert status["week"][0] == {"day": "2026-03-16", "state": "partly", "measured": None, "beyondMinutes": 0}
    assert status["week"][1]["state"] == "pending"
    assert status["months"] == [
        {"month": "2026-02", "kept": 0, "partly": 0, "broken": 0, "unknown": 1, "rate": None},
        {"month": "2026-03", "kept": 12, "partly": 2, "broken": 1, "unknown": 1, "rate": 0.8667},
    ]
    assert status["scores"] == {
        "focus": {"score": 6, "momentum": "rising"},
        "drive": {"score": 3, "momentum": "steady"},
    }

    text = off.run("status").stdout
    for labels in ["Wednesday 18 March", "Closed until 19:00", "12 days", "87%  12 kept, 2 partly", "6.0  rising"]:
        assert labels in text


def test_today_uses_local_zone_after_utc_midnight(new_off):
    off = new_off(zone="America/Chicago")
    off.run("plan", "set", "--preset", "evening", "--apps", "x")
    off.run("check-in", "--kept", "yes")
    off.set_clock("2026-03-18 21:00")
    status = off.json("status")
    assert (status["today"], status["state"]) == ("2026-03-18", "kept")


def test_westward_zone_change_keeps_check_in_and_streak(new_off):
    off = new_off(zone="Europe/London")
    off.load({"plans": [make_plan("2026-03-16")], "checkIns": make_march_check_ins("yy", 16)})
    off.run("check-in", "--kept", "yes")
    off.zone = "America/Los_Angeles"
    off.set_clock("2026-03-18 19:00")
    assert off.error("check-in", "--kept", "yes")["code"] == "alreadyCheckedIn"
    assert off.json("status")["streak"]["current"] == 3


def test_repeated_dst_hour_belongs_to_previous_day(new_off):
    off = new_off(zone="America/New_York")
    for instant in ["2026-11-01T01:30-04:00", "2026-11-01T01:30-05:00"]:
        off.set_clock(instant)
        assert off.json("status")["today"] == "2026-10-31"


def test_window_spans_midnight(off):
    off.run("plan", "set", "--apps", "x", "--windows", "22:00-01:00")
    for instant, decision in [("2026-03-19 00:30", "allow"), ("2026-03-19 01:00", "block")]:
        off.set_clock(instant)
        assert off.json("gate", "x.com")["decision"] == decision


def test_plan_change_preserves_past_day_states(off):
    off.load({"plans": [make_plan("2026-03-11")], "checkIns": make_march_check_ins("yyyyyyy", 11)})
    off.run("plan", "set", "--days", "sat,sun", "--minutes", "10")
    off.set_clock("2026-03-19 09:00")
    status = off.json("status")
    assert (status["state"], status["months"][0]["kept"], status["streak"]["current"]) == ("rest", 7, 7)


def test_broken_sunday_belongs_to_ending_week(new_off):
    off = new_off("2026-03-16 01:30")
    off.load({"plans": [make_plan("2026-03-09")]})
    off.run("check-in", "--kept", "no")
    assert off.json("status")["week"][6].items() >= {"day": "2026-03-15", "state": "broken"}.items()
    off.set_clock("2026-03-16 09:00")
    status = off.json("status")
    assert "broken" not in [day["state"] for day in status["week"]]
    assert status["months"][0]["broken"] == 1


def test_clock_change_does_not_modify_records(off):
    off.load({"plans": [make_plan("2026-03-02")], "checkIns": make_march_check_ins("yyyy")})
    before = off.export()
    for instant in ["1999-01-01 12:00", "2036-01-01 12:00"]:
        off.set_clock(instant)
        assert off.json("status")["today"] == instant[:10]
    off.set_clock("2026-03-18 09:00")
    assert off.export() == before
