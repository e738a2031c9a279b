"""Tests of `off insight` with built-in text, and of its evidence."""

from datetime import date

from harness.history import generate_history
from harness.weeks import make_two_week_backup


def test_new_installation_has_no_insight_or_evidence(off):
    report = off.json("insight")
    assert report["insight"] is None
    assert [(row["verdict"], row["difference"], row["missing"]) for row in report["evidence"]] == [
        ("tooEarly", None, 16)
    ] * 6


def test_insight_reports_missing_check_in_count(off):
    off.load(make_two_week_backup("yyyyyyy y.y.y.."))
    report = off.json("insight")
    assert (report["insight"], report["missingCheckIns"]) == (None, 1)
    assert "Last week had 3." in off.run("insight").stdout
    assert off.json("insight", "--week", "2026-03-05")["insight"]["week"] == "2026-03-02"


def test_insight_is_generated_after_import_and_updated_after_edit(off):
    off.load(make_two_week_backup())
    insight = off.json("insight")["insight"]
    assert (insight["week"], insight["wordedBy"]) == ("2026-03-09", "off")
    assert "on 6 of 7 days, up from 5 the week before." in insight["text"]
    assert "average for focus rose from 5.0 to 7.0." in insight["text"]
    assert "Thursday was the exception" in insight["text"]

    off.run("check-in", "--day", "2026-03-12", "--edit", "--kept", "yes")
    [stored] = off.export()["insights"]
    assert "on all 7 days" in stored["text"]
    assert off.json("insight")["insight"]["text"] == stored["text"]


def test_insight_includes_later_imported_usage(off):
    off.load(make_two_week_backup())
    assert "minutes to" not in off.json("insight")["insight"]["text"]
    intervals = [("2026-03-03", "20:30"), ("2026-03-10", "19:40")]
    usage = [
        {"day": day, "app": "reddit", "start": f"{day}T19:00:00Z", "end": f"{day}T{end}:00Z", "source": "extension"}
        for day, end in intervals
    ]
    off.load({"usage": usage})
    assert "Your use fell from 90 minutes to 40." in off.json("insight")["insight"]["text"]


def test_evidence_detects_true_effect_and_no_false_effect(off):
    off.load(generate_history(180, date(2026, 3, 18), intervals=3))
    evidence = off.json("insight")["evidence"]
    assert [(row["comparison"], row["verdict"]) for row in evidence] == [("kept", "higher")] * 6 + [
        ("lowUse", "unclear")
    ] * 6
    assert all(row["low"] < 1.5 < row["high"] for row in evidence[:6])
    assert "Keeping your plan goes with higher clarity" in off.run("insight").stdout


def test_scores_are_unchanged_after_months_of_inactivity(off):
    off.load(make_two_week_backup() | {"baseline": {"focus": 3}})
    assert off.json("status")["scores"] == {"focus": {"score": 5.5, "momentum": "rising"}}
    off.set_clock("2026-08-05 09:00")
    assert off.json("status")["scores"] == {"focus": {"score": 5.5, "momentum": "steady"}}
    assert off.json("insight")["insight"] is None


def test_disabled_ai_flag_prevents_model_requests(off, mock_service):
    off.load(make_two_week_backup())
    off.run("ai", "set", "--provider", "local", "--model", "tiny", "--address", mock_service.url)
    off.run("ai", "allow")
    (off.data / "config.json").write_text('{"ai": false}')
    assert off.json("insight")["insight"]["wordedBy"] == "off"
    assert off.error("ai")["code"] == "featureOff"
    off.run("doctor")
    assert mock_service.requests == []
