import pytest

from harness.history import make_plan

RULES = [
    "--apps tiktok --never",
    "--rule instagram --apps instagram --windows 19:00-23:00 --minutes 20",
    "--rule shorts --sites youtube.com/shorts --never --strict",
    "--rule youtube --apps youtube --days mon-fri --anytime --minutes 45",
    "--rule work --apps reddit --sites news.example --except reddit.com/r/swift --days mon-fri --closed 09:00-17:00",
    "--rule night --whole-plan --closed 23:00-04:00 --passes 1",
]


def query_gate(off, address):
    result = off.json("gate", address)
    return result["reason"], result["rule"]


@pytest.fixture
def off_with_rules(off):
    """The six rules, on their second Day."""
    off.set_clock("2026-03-17T10:00")
    for rule in RULES:
        off.run("plan", "set", *rule.split())
    off.set_clock("2026-03-18T10:00")
    return off


def test_multiple_rules_apply_and_round_trip_through_export(off_with_rules, new_off):
    saved = off_with_rules.json("plan")["plan"]
    assert (saved["ruleName"], saved["apps"]) == ("main", ["tiktok"])
    assert [rule["name"] for rule in saved["otherRules"]] == ["instagram", "shorts", "youtube", "work", "night"]
    assert query_gate(off_with_rules, "youtube.com/shorts/1") == ("outsideHours", "shorts")
    assert (
        query_gate(off_with_rules, "youtube.com/watch")
        == query_gate(off_with_rules, "reddit.com/r/swift")
        == ("withinPlan", None)
    )
    assert "Closed until 17:00" in off_with_rules.run("status").stdout

    other = new_off()
    other.load(off_with_rules.export())
    assert other.json("plan")["plan"] == saved


def test_removed_rule_applies_until_next_day(off_with_rules):
    assert "The rule “work” ends" in off_with_rules.run("plan", "remove", "WORK").stdout
    assert query_gate(off_with_rules, "reddit.com") == ("outsideHours", "work")
    off_with_rules.advance_clock(days=1)
    assert query_gate(off_with_rules, "reddit.com") == ("notCovered", None)


def test_invalid_rule_input_returns_error_without_changes(off_with_rules):
    before = off_with_rules.export()
    for command_line, code, expected_text in [
        ("remove play", "noSuchRule", "play"),
        ("set --rule empty --never", "noApps", "empty"),
        ("set --rule work --except x.com", "exceptionOutsideRule", "x.com"),
        ("set --rule work --sites nonsense", "invalidSite", "nonsense"),
        ("set --rule work --passes -1", "invalidPasses", "-1"),
    ]:
        error = off_with_rules.error("plan", *command_line.split())
        assert (error["code"], expected_text in error["message"]) == (code, True)
    assert off_with_rules.export() == before


def test_quiet_time_survives_restore(off_with_rules):
    backup = off_with_rules.json("backup")["file"]
    assert off_with_rules.json("quiet") == {"quiet": None}
    assert off_with_rules.json("quiet", "--until", "17:00")["quiet"]["end"] == "2026-03-18T17:00:00Z"
    off_with_rules.advance_clock(minutes=2)
    assert off_with_rules.error("quiet", "end")["code"] == "quietCannotEnd"
    off_with_rules.run("restore", backup)
    assert query_gate(off_with_rules, "youtube.com") == ("quietTime", None)


def test_zone_change_cannot_start_break_today(new_off):
    off = new_off(zone="Europe/Berlin")
    off.load({"plans": [make_plan("2026-03-02")]})
    off.set_clock("2026-03-18T10:00")
    off.run("check-in", "--kept", "yes")
    off.zone = "Pacific/Honolulu"
    assert off.json("plan", "break")["breaks"][0]["from"] == "2026-03-19"


def test_clock_confirm_clears_future_day_warning(off):
    off.load({"plans": [make_plan("2026-03-02")]})
    off.set_clock("2027-03-18T10:00")
    off.run("check-in", "--kept", "yes")
    off.set_clock("2026-03-18T10:00")
    assert "off clock confirm" in off.run("status").stderr
    assert off.json("clock", "confirm") == {"today": "2026-03-18", "latestDay": "2026-03-18"}
    assert off.run("status").stderr == ""
    assert len(off.export()["checkIns"]) == 1
