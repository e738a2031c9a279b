import pytest

from harness.history import WEEKDAYS, make_plan


def set_plan(off, command_line):
    return off.json("plan", "set", *command_line.split())


@pytest.fixture
def off_with_plan(off):
    """Skips the plan's first Day, on which every change applies immediately."""
    off.load({"plans": [make_plan("2026-03-02")]})
    return off


def test_new_installation_has_no_plan(off):
    assert off.json("plan") == {"plan": None, "pendingPlan": None, "breaks": []}
    assert "off plan set" in off.run("plan").stdout


def test_plan_set_options_map_to_every_field(off):
    saved = off.json(
        *["plan", "set", "--name", "Mine", "--apps", "YouTube, x", "--feeds-only", "youtube", "--days", "fri-mon,wed"],
        *["--sites", "https://www.News.example.org/a?b", "--windows", "12:00-13:00,22:00-01:00", "--minutes", "45"],
        *["--opens=4", "--strict", "--reason", "--sleep, 眠い", "--replacement", "Read"],
    )["plan"]
    del saved["id"], saved["createdAt"]
    windows = [{"start": "12:00", "end": "13:00"}, {"start": "22:00", "end": "01:00"}]
    assert saved == {
        "effectiveFrom": "2026-03-18",
        "name": "Mine",
        "apps": ["youtube", "x"],
        "feedsOnly": ["youtube"],
        "sites": ["news.example.org/a"],
        "ruleName": "main",
        "otherRules": [],
        "wholePlan": False,
        "except": [],
        "pauseFirst": False,
        "hideSuggestions": False,
        "days": ["mon", "wed", "fri", "sat", "sun"],
        "boundary": {"kind": "windows", "windows": windows},
        "dailyMinutes": 45,
        "dailyOpens": 4,
        "strict": True,
        "reason": "--sleep, 眠い",
        "replacement": "Read",
    }

    changed = set_plan(off, "--apps x --sites= --days all --after 12:00 --minutes none --no-strict")["plan"]
    assert (changed["feedsOnly"], changed["sites"], changed["days"], changed["strict"]) == ([], [], WEEKDAYS, False)
    assert changed["boundary"] == {"kind": "after", "time": "12:00"}
    assert (changed.get("dailyMinutes"), changed["dailyOpens"], changed["name"]) == (None, 4, "Mine")


def test_limit_without_hours_defaults_to_anytime(off):
    assert set_plan(off, "--apps x --minutes 20")["plan"]["boundary"] == {"kind": "anytime"}


def test_stricter_change_applies_today(off_with_plan):
    result = set_plan(off_with_plan, "--windows 19:00-20:00")
    assert (result["plan"]["effectiveFrom"], result["pendingPlan"]) == ("2026-03-18", None)
    assert [version["effectiveFrom"] for version in off_with_plan.json("plan", "history")["plans"]] == [
        "2026-03-18",
        "2026-03-02",
    ]


def test_looser_change_applies_next_day(off_with_plan):
    assert "waits for tomorrow" in off_with_plan.run("plan", "set", "--preset", "sleep").stdout
    off_with_plan.set_clock("2026-03-19 03:58")
    assert off_with_plan.json("status")["pendingPlan"]["effectiveFrom"] == "2026-03-19"
    off_with_plan.set_clock("2026-03-19 04:00")
    result = off_with_plan.json("plan")
    assert (result["plan"]["name"], result["pendingPlan"]) == ("Better sleep", None)


def test_pending_change_can_be_replaced_and_cancelled(off_with_plan):
    set_plan(off_with_plan, "--preset sleep")
    assert set_plan(off_with_plan, "--preset lunch")["pendingPlan"]["name"] == "Lunch break"
    assert off_with_plan.json("plan", "cancel")["pendingPlan"] is None
    assert off_with_plan.error("plan", "cancel")["code"] == "noPendingChange"
    assert len(off_with_plan.export()["plans"]) == 1


def test_break_suspends_plan_and_resume_applies_immediately(off_with_plan):
    off_with_plan.run("plan", "break", "--through", "2026-03-25")
    off_with_plan.set_clock("2026-03-21 09:00")
    assert off_with_plan.json("gate", "instagram.com")["reason"] == "restDay"
    off_with_plan.run("plan", "resume")
    assert off_with_plan.json("gate", "instagram.com")["reason"] == "outsideHours"
    assert [day["state"] for day in off_with_plan.json("status")["week"][3:6]] == ["rest", "rest", "pending"]


@pytest.mark.parametrize(
    ("command_line", "code"),
    [
        ("set --apps=", "noApps"),
        ("set --days=", "noDays"),
        ("set --anytime", "anytimeNeedsLimit"),
        ("set --windows 19:00-19:00", "emptyWindow"),
        ("set --minutes -5", "invalidMinutes"),
        ("set --opens 0", "invalidOpens"),
        ("set --sites nodot", "invalidSite"),
        ("set --feeds-only tiktok", "feedsOnlyWithoutApp"),
        ("break --from today", "breakTooSoon"),
        ("break --from 2026-04-03 --through 2026-04-01", "breakEndsBeforeStart"),
        ("resume", "noSuchBreak"),
    ],
)
def test_invalid_plan_command_returns_error_code_without_changes(off_with_plan, command_line, code):
    before = off_with_plan.export()
    assert off_with_plan.error("plan", *command_line.split())["code"] == code
    assert off_with_plan.export() == before


def test_gate_returns_local_offset_and_writes_nothing(new_off):
    off = new_off(zone="Europe/Berlin")
    set_plan(off, "--preset evening --apps instagram")
    before = off.export()
    assert off.json("gate", "https://WWW.Instagram.com.:443/reels") == {
        "decision": "block",
        "reason": "outsideHours",
        "app": "instagram",
        "rule": "main",
        "until": "2026-03-18T19:00:00+01:00",
    }
    assert off.json("gate", "example.org") == {
        "decision": "allow",
        "reason": "notCovered",
        "app": None,
        "rule": None,
        "until": None,
    }
    assert off.run("gate", "instagram").stdout == "Instagram: Closed until 19:00, as it is outside your hours.\n"
    assert "Did you mean 'instagram'?" in off.error("gate", "instagrm")["message"]
    assert off.json("gate", " Instagram ")["decision"] == "block"
    assert off.error("gate", "not an address")["code"] == "invalidAddress"
    assert off.export() == before
