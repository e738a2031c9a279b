"""Tests of the delivery of check-ins that a phone queued offline."""

import pytest

from harness.history import make_plan

OFFLINE_CHECK_IN = {
    "day": "2026-03-03",
    "answeredAt": "2026-03-03T21:00:00.123Z",
    "adherence": "yes",
    "mood": 4,
    "note": "Late",
}


@pytest.fixture(autouse=True)
def default_plan(off):
    off.load({"plans": [make_plan("2026-03-02")]})


def test_offline_check_in_is_synced(off, new_off, tmp_path):
    other = new_off()
    for item in [off, other]:
        item.env["OFF_SYNC_PASSPHRASE"] = "otter lantern maple drum"
        item.run("sync", "setup", "--folder", tmp_path / "shared")
    assert off.serve().post("/offline/check-in", OFFLINE_CHECK_IN).status == 204
    off.run("sync")
    other.run("sync")
    assert [item["note"] for item in other.export()["checkIns"]] == ["Late"]
    assert other.export()["moods"] == off.export()["moods"] != []


def test_offline_check_in_survives_undo_of_same_day_import(off):
    day = {"day": OFFLINE_CHECK_IN["day"], "updatedAt": "2026-03-10T08:00:00Z"}
    off.load({"checkIns": [day | {"ratings": {"focus": 3}}], "moods": [day | {"value": 1, "source": "daylio"}]})
    assert off.serve().post("/offline/check-in", OFFLINE_CHECK_IN).status == 204
    assert off.export()["moods"][0]["value"] == 4
    off.run("imports", "undo")
    assert [(item["note"], item["ratings"]) for item in off.export()["checkIns"]] == [("Late", {})]


def test_check_in_answered_before_erase_is_rejected(off):
    server = off.serve()
    off.run("erase", "--yes")
    response = server.post("/offline/check-in", OFFLINE_CHECK_IN)
    assert (response.status, response.json()["error"]["code"]) == (410, "erased")
    off.advance_clock(hours=1)
    later = OFFLINE_CHECK_IN | {"day": "2026-03-18", "answeredAt": "2026-03-18T09:30:00Z", "note": "Later"}
    assert server.post("/offline/check-in", later).status == 204
    assert [check_in["note"] for check_in in off.export()["checkIns"]] == ["Later"]


def test_erase_with_future_clock_does_not_reject_later_check_ins(off):
    off.advance_clock(days=30)
    off.run("erase", "--yes")
    off.advance_clock(days=-30)
    server = off.serve()
    erased_at = server.get("/offline/outlook").json()["erasedAt"]
    assert server.post("/offline/check-in", OFFLINE_CHECK_IN | {"erasedAt": erased_at}).status == 204


def test_invalid_offline_check_in_returns_error_code(off):
    server = off.serve()
    for change, code in [
        ({"day": "2026-02-30"}, "invalidRequest"),
        ({"mood": 6}, "invalidRequest"),
        ({"ratings": {"focus": 11}}, "invalidRequest"),
        ({"note": "x" * 2001}, "noteTooLong"),
        ({"note": "x" * 200_000}, "tooLarge"),
        ({"day": "2026-03-19"}, "futureDay"),
        ({"answeredAt": "2099-01-01T00:00:00Z"}, "dayTooOld"),
    ]:
        assert server.post("/offline/check-in", OFFLINE_CHECK_IN | change).json()["error"]["code"] == code
    assert off.export()["checkIns"] == []


def test_offline_routes_require_paired_browser(off):
    server = off.serve("--public-url", "https://off.test")
    token = {"Authorization": f"Bearer {off.json('devices', 'token')['token']}"}
    assert server.post("/offline/check-in", OFFLINE_CHECK_IN, token).status == 401
    assert server.get("/offline/outlook", token).status == 401


@pytest.mark.parametrize("identity", [{}, {"id": "0b6c1f0e"}])
def test_resend_from_a_fast_clock_changes_nothing(off, identity):
    server = off.serve()
    body = OFFLINE_CHECK_IN | identity | {"day": "2026-03-18", "answeredAt": "2026-03-18T09:10:00Z"}
    assert server.post("/offline/check-in", body).status == 204
    off.advance_clock(minutes=2)
    off.run("check-in", "--edit", "--kept", "no", "--mood", "2", "--note", "Corrected")
    expected = off.export()
    for _ in range(2):
        off.advance_clock(minutes=5)
        assert server.post("/offline/check-in", body).status == 204
        actual = off.export()
        assert (actual["checkIns"], actual["moods"]) == (expected["checkIns"], expected["moods"])
