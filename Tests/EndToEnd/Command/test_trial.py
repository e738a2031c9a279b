"""`off trial`, and trials in backups and sync."""

import json
from datetime import date

import pytest

from harness.history import generate_history, make_plan, make_rated_trial_backup, make_trial

TODAY = date(2026, 3, 18)
PLAN = {"plans": [make_plan("2026-03-02")]}


def test_trial_start_reports_power_and_stop_has_no_verdict(off):
    assert off.json("trial") == {"trial": None}
    assert off.error("trial", "start")["code"] == "noPlan"
    off.load(PLAN)
    assert "8 or 12" in off.error("trial", "start", "--weeks", "9", status=2)["message"]
    assert "finds that about 3 times in 4" in off.run("trial", "start").stdout
    assert off.json("trial")["trial"] == {
        "from": "2026-03-19",
        "weeks": 8,
        "measure": "wellbeing",
        "state": "running",
        "today": None,
        "result": None,
    }
    assert off.error("trial", "start")["code"] == "trialRunning"
    off.advance_clock(days=1)
    kind = "stricter" if off.export()["trials"][0]["stricterFirst"][0] else "usual"
    assert f"Today is a {kind} day. This is day 1 of 56" in off.run("status").stdout
    stopped = off.json("trial", "stop")["trial"]
    assert (stopped["state"], stopped["today"], stopped["result"]) == ("stopped", kind, None)
    assert off.export()["trials"][0]["stoppedFrom"] == "2026-03-20"


def test_trial_accepts_custom_rule_and_warns_on_redundant_rule(off):
    off.load(PLAN)
    off.run("trial", "start", "--weeks", "12", "--measure", "focus", "--apps", "x", "--minutes", "10")
    [record] = off.export()["trials"]
    assert (record["measure"], len(record["stricterFirst"])) == ("focus", 21)
    assert [record["rule"][key] for key in ["apps", "wholePlan", "boundary"]] == [["x"], False, {"kind": "anytime"}]
    off.run("trial", "stop")
    assert off.error("trial", "keep")["code"] == "trialNotOver"
    assert "already closes" in off.run("trial", "start", "--closed", "09:00-10:00").stderr


def test_result_updates_after_edit_and_rule_can_be_kept(off):
    off.load(make_rated_trial_backup(date(2026, 1, 20)))
    before = off.export()["trials"]
    assert off.json("trial")["trial"]["result"] == {"verdict": "higher", "difference": 2, "low": 2, "high": 2}
    assert "the extra rule raised your wellbeing by about 2.0 points" in off.run("insight").stdout
    output = off.run("trial").stdout
    assert "You knew which day was which" in output and "off trial keep" in output and "unclear" not in output
    off.run("check-in", "--day", "2026-03-16", "--edit", "--focus", "10")
    assert off.json("trial")["trial"]["result"]["difference"] < 2
    assert off.export()["trials"] == before
    off.run("trial", "keep")
    off.run("trial", "keep")
    assert [rule["name"] for rule in off.json("status")["plan"]["otherRules"]] == ["From my trial"]
    assert "off trial keep" not in off.run("trial").stdout


def test_cancelled_trial_does_not_hide_earlier_result(off):
    off.load(make_rated_trial_backup(date(2026, 1, 20)))
    off.run("trial", "start", "--apps", "x", "--never")
    off.run("trial", "stop")
    assert "the extra rule raised your wellbeing" in off.run("trial").stdout
    off.run("trial", "keep")
    assert [rule["wholePlan"] for rule in off.json("status")["plan"]["otherRules"]] == [True]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"stricterFirst": [True] * 13}, "stricterFirst: the draw of 8 weeks has 14 pairs, and this one has 13"),
        ({"measure": "luck"}, "measure: “luck” is not a measure"),
        ({"weeks": 9}, "weeks: a trial lasts 8 or 12 weeks"),
        ({"stoppedFrom": "2026-01-01"}, "stoppedFrom: it is before"),
        ({"rule": {"boundary": {"kind": "never"}}}, "rule: Choose at least one app"),
    ],
)
def test_invalid_trial_record_is_rejected_with_cause(off, tmp_path, damage, cause):
    file = tmp_path / "damaged.json"
    file.write_text(json.dumps({"format": "off-backup", "version": 2, "trials": [make_trial(TODAY, **damage)]} | PLAN))
    error = off.error("import", file)
    assert error["code"] == "invalidRecord"
    assert f"trials[0].{cause}" in error["message"]
    assert off.export()["plans"] == []


def test_concurrent_trials_merge_to_one_with_notice(new_off, tmp_path):
    devices = laptop, desktop = new_off(), new_off()
    laptop.load(PLAN)
    for name, off in zip(["laptop", "desktop"], devices, strict=True):
        off.env["OFF_SYNC_PASSPHRASE"] = "otter lantern maple drum"
        off.run("sync", "setup", "--folder", tmp_path / "shared", "--name", name)
        off.run("sync")
    laptop.run("trial", "start", "--measure", "focus")
    desktop.advance_clock(hours=1)
    desktop.run("trial", "start", "--measure", "drive")
    for off in devices * 2:
        off.run("sync")
    for off in devices:
        report = off.json("trial")
        assert report["trial"]["measure"] == "focus"
        assert "set aside the other, of drive" in report["notice"]
    desktop.run("trial", "stop")
    desktop.run("sync")
    laptop.run("sync")
    assert laptop.json("trial")["trial"]["state"] == "stopped"
    assert laptop.export()["trials"] == desktop.export()["trials"]
    laptop.advance_clock(hours=2)
    assert "notice" not in laptop.json("trial", "start")


def test_observational_comparison_states_caveat_and_suggests_trial(off):
    off.load(generate_history(120, TODAY))
    output = off.run("insight").stdout.partition("Kept days against slips\n")[2]
    assert output.partition(".")[0].endswith("but good days may simply be easier to keep")
    assert output.rstrip().endswith("See: off trial")
