from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.history import make_plan


@pytest.fixture
def off_with_plan(off):
    off.load({"plans": [make_plan("2026-03-02")]})
    return off


def test_check_in_stores_only_provided_fields(off_with_plan):
    note = 'a, "b"\n眠い café 🌙'
    off_with_plan.run("check-in", "--kept", "yes", "--focus", 7, "--urge", "tookOver", "--note", note)
    [saved] = off_with_plan.export()["checkIns"]
    assert saved.pop("updatedAt").startswith("2026-03-18T09:0")
    assert saved == {
        "day": "2026-03-18",
        "adherence": "yes",
        "ratings": {"focus": 7},
        "urgeLevel": "tookOver",
        "note": note,
    }


def test_edit_changes_only_provided_fields(off_with_plan):
    off_with_plan.run("check-in", "--day", "yesterday", "--kept", "yes", "--focus", 7, "--drive", 2, "--note", "kept")
    edited = off_with_plan.json("check-in", "--day", "2026-03-17", "--edit", "--energy", 3, "--drive", "none")[
        "checkIn"
    ]
    assert (edited["adherence"], edited["ratings"], edited["note"]) == ("yes", {"focus": 7, "energy": 3}, "kept")


def test_measurement_wrong_flag_persists_until_cleared(off_with_plan):
    off_with_plan.run("check-in", "--kept", "yes", "--measurement-wrong")
    off_with_plan.run("check-in", "--edit", "--focus", 4)
    assert off_with_plan.export()["checkIns"][0]["measurementWrong"] is True
    assert off_with_plan.run("export", "--format", "csv").stdout.splitlines()[1].endswith(",true,,")
    off_with_plan.run("check-in", "--edit", "--no-measurement-wrong")
    assert "measurementWrong" not in off_with_plan.export()["checkIns"][0]


def test_mood_is_stored_in_moods_table(off_with_plan):
    assert off_with_plan.json("check-in", "--kept", "yes", "--mood", 4)["mood"]["value"] == 4
    assert (
        off_with_plan.run("export", "--format", "csv", "--table", "moods").stdout.splitlines()[1]
        == "2026-03-18,4.0,off"
    )
    assert "--mood" in off_with_plan.run("check-in", "--edit", "--mood", 6, status=2).stderr
    off_with_plan.run("check-in", "--edit", "--mood", "none")
    assert off_with_plan.export()["moods"] == []


def test_concurrent_edits_are_merged(off_with_plan):
    off_with_plan.run("check-in", "--kept", "yes")
    with ThreadPoolExecutor() as pool:
        for iteration in range(1, 9):
            edits = [("--focus", iteration), ("--energy", iteration), ("--note", f"turn {iteration}")]
            list(pool.map(lambda edit: off_with_plan.run("check-in", "--edit", *edit), edits))
            [saved] = off_with_plan.export()["checkIns"]
            assert (saved["ratings"], saved["note"]) == ({"focus": iteration, "energy": iteration}, f"turn {iteration}")


def test_adherence_is_ignored_on_rest_day(off):
    off.load({"plans": [make_plan("2026-03-02", days=["mon"])]})
    assert "rest day" in off.run("check-in", "--kept", "no", "--focus", 5).stdout
    assert "adherence" not in off.export()["checkIns"][0]


@pytest.mark.parametrize(
    ("command_line", "code"),
    [
        ("--day 2026-03-11 --kept no", "alreadyCheckedIn"),
        ("--kept yes --focus 11", "invalidRating"),
        ("--kept yes --focus -1", "invalidRating"),
        ("--kept yes --focus 6.5", "invalidRating"),
        ("--kept yes --day 2026-03-19", "futureDay"),
        ("--kept yes --day 2026-03-10", "dayTooOld"),
        ("--focus 5", "missingAdherence"),
        pytest.param("--kept yes --note " + "x" * 2001, "noteTooLong", id="noteTooLong"),
    ],
)
def test_invalid_check_in_returns_error_code_without_changes(off_with_plan, command_line, code):
    off_with_plan.run("check-in", "--day", "2026-03-11", "--kept", "yes")
    before = off_with_plan.export()
    assert off_with_plan.error("check-in", *command_line.split())["code"] == code
    assert off_with_plan.export() == before


def test_empty_check_in_is_rejected(off):
    assert off.error("check-in", "--note", " ")["code"] == "emptyCheckIn"
