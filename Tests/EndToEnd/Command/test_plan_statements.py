"""Tests that command output about the plan is consistent with the gate and the records."""

import pytest

from harness.history import make_plan


def test_status_gives_the_gates_closing_time_for_a_covered_rule(off):
    night = {"name": "Not in bed", "apps": ["reddit"], "boundary": make_closed_boundary("23:00", "04:00")}
    work_plan = make_plan(
        "2026-03-02", apps=["reddit"], boundary=make_closed_boundary("09:00", "17:00"), otherRules=[night]
    )
    off.load({"plans": [work_plan]})
    off.set_clock("2026-03-18 21:30")
    assert off.json("gate", "reddit")["until"].startswith("2026-03-18T23:00")
    assert off.run("status").stdout.count("Open until 23:00") == 2


@pytest.mark.parametrize("separator", ["\N{IDEOGRAPHIC COMMA}", "\N{FULLWIDTH COMMA}", "\N{ARABIC COMMA}", " "])
def test_sites_split_at_the_commas_of_other_scripts(off, separator):
    off.run("plan", "set", "--preset", "evening", "--sites", f"5ch.net{separator}nicovideo.jp")
    assert off.export()["plans"][0]["sites"] == ["5ch.net", "nicovideo.jp"]


def test_sites_joined_by_other_punctuation_are_rejected(off):
    sites = "5ch.net\N{KATAKANA MIDDLE DOT}nicovideo.jp"
    assert off.error("plan", "set", "--preset", "evening", "--sites", sites)["code"] == "invalidSite"


def test_check_in_before_the_first_plan_says_that_there_was_no_plan(off):
    off.run("plan", "set", "--preset", "evening", "--apps", "instagram")
    arguments = ["check-in", "--day", "yesterday", "--kept", "yes"]
    error = off.error(*arguments)
    assert error["code"] == "emptyCheckIn"
    assert "17 March had no plan" in error["message"]
    assert "17 March had no plan" in off.run(*arguments, "--mood", "3").stdout


def make_closed_boundary(start, end):
    return {"kind": "closed", "windows": [{"start": start, "end": end}]}
