"""Tests of the HTTP API in docs/api.md."""

import json

import pytest

from harness.history import make_plan

ROUTES = [
    ("GET", "/api/gate?app=instagram"),
    ("GET", "/api/schedule"),
    ("POST", "/api/heartbeat"),
    ("POST", "/api/usage"),
    ("POST", "/api/disconnect"),
    ("POST", "/api/disconnect/cancel"),
    ("POST", "/api/pauses"),
    ("POST", "/api/pauses/discard"),
    ("POST", "/api/pauses/walk-away"),
    ("POST", "/api/pauses/go-on"),
    ("POST", "/api/passes"),
    ("POST", "/api/rules/sites"),
    ("POST", "/api/quiet"),
    ("POST", "/api/quiet/end"),
]


def make_interval(start="08:00", end="08:10", **fields):
    return {"app": "instagram", "start": f"2026-03-18T{start}:00Z", "end": f"2026-03-18T{end}:00Z"} | fields


def make_usage_report(*intervals):
    return {"source": "phone", "intervals": list(intervals)}


class Phone:
    def __init__(self, off, **plan_fields):
        off.load({"plans": [make_plan("2026-03-02", **plan_fields)]})
        self.off = off
        self.device = off.json("devices", "token", "--name", "Phone")
        self.headers = {"Authorization": f"Bearer {self.device['token']}"}
        self.server = off.serve()

    def call_api(self, path, body=None):
        response = self.server.request("GET" if body is None else "POST", path, body, self.headers)
        assert response.status == 200, response.text
        return response.json()

    def get_rejection(self, path, body=None):
        """Sends a request, asserts that the export is unchanged, and returns the status and error code."""
        before = self.off.export()
        response = self.server.request("GET" if body is None else "POST", path, body, self.headers)
        assert self.off.export() == before
        self.message = response.json()["error"]["message"]
        return response.status, response.json()["error"]["code"]


@pytest.fixture
def phone(off):
    return Phone(off)


def test_phone_automation_opens_pause_once_without_loop(phone, off):
    def open_instagram():
        """Simulates the phone automation: queries the gate and returns the `pause` URL, if any."""
        return phone.call_api("/api/gate?app=instagram").get("pause")

    assert phone.call_api("/api/gate?app=instagram") == {
        "decision": "block",
        "reason": "outsideHours",
        "app": "instagram",
        "rule": "main",
        "until": "2026-03-18T19:00:00Z",
        "pause": "/pause?app=instagram",
    }
    assert off.export()["urges"] == [], "asking records nothing"
    pause = phone.call_api("/api/pauses", {"app": "instagram"})
    assert (pause["passMinutes"], pause["waitSeconds"], pause["reason"]) == ([5, 10, 15], 10, "I want my mornings back")
    off.advance_clock(seconds=10)
    phone.call_api("/api/passes", {"pause": pause["id"], "minutes": 5})
    assert [open_instagram(), open_instagram()] == [None, None]
    assert phone.call_api("/api/gate?app=reddit")["decision"] == "block"
    off.advance_clock(minutes=5)
    assert open_instagram() == "/pause?app=instagram"
    assert [urge["outcome"] for urge in off.export()["urges"]] == ["gaveIn"]


def test_duplicate_usage_report_counts_once(off):
    phone = Phone(off, boundary={"kind": "anytime"}, dailyMinutes=15)
    for _ in range(2):
        assert phone.call_api("/api/usage", make_usage_report(make_interval())) == {
            "day": "2026-03-18",
            "minutes": 10,
            "opens": 1,
        }
    assert phone.call_api("/api/gate?address=https%3A%2F%2Fold.reddit.com%2F")["reason"] == "withinPlan"
    phone.call_api("/api/usage", make_usage_report(make_interval(start="08:05", end="08:15", app="reddit")))
    assert phone.call_api("/api/gate?app=reddit")["reason"] == "budgetSpent"


def test_phone_automation_does_not_count_blocked_visits(off):
    phone = Phone(off, boundary={"kind": "anytime"}, dailyOpens=1)

    def simulate_visit(minutes):
        """Simulates a visit of `minutes`, reports usage only if the gate allows it, and returns the gate's reason."""
        decision = phone.call_api("/api/gate?app=instagram")
        start = None if "pause" in decision else off.now.isoformat()
        off.advance_clock(minutes=minutes)
        if start:
            phone.call_api(
                "/api/usage", make_usage_report({"app": "instagram", "start": start, "end": off.now.isoformat()})
            )
        return decision["reason"]

    assert simulate_visit(minutes=3) == "withinPlan"
    off.advance_clock(minutes=10)
    assert [simulate_visit(minutes=0.1), simulate_visit(minutes=0.1)] == ["opensSpent", "opensSpent"]
    assert [row["opens"] for row in off.json("usage")["days"]] == [1]


def test_app_parameter_accepts_any_case_or_domain(off):
    phone = Phone(off, sites=["tiktok.com"])
    for name, app in [("Instagram", "instagram"), ("instagram.com", "instagram"), ("TikTok.com", "tiktok.com")]:
        assert phone.call_api(f"/api/gate?app={name}")["app"] == app
        phone.call_api("/api/usage", make_usage_report(make_interval(app=name)))
    assert [row["app"] for row in off.json("usage")["days"]] == ["instagram", "tiktok.com"]


def test_invalid_usage_report_is_rejected_atomically(phone):
    good = make_interval()
    assert phone.get_rejection("/api/usage", make_usage_report(good, make_interval("08:30", "08:20"))) == (
        400,
        "intervalReversed",
    )
    assert "intervals[1]" in phone.message
    assert phone.get_rejection("/api/usage", make_usage_report(good, make_interval("08:30", "09:30"))) == (
        400,
        "intervalInFuture",
    )
    assert phone.get_rejection("/api/usage", make_usage_report(*[good] * 501)) == (400, "tooManyIntervals")
    assert phone.get_rejection("/api/usage", make_usage_report(good, make_interval(app="myspace"))) == (
        400,
        "invalidRequest",
    )
    assert "intervals[1].app" in phone.message
    for body in [b"", b"[]", b"\xff", b"[" * 100_000, {"intervals": [good]}, make_usage_report(good | {"end": 5})]:
        assert phone.get_rejection("/api/usage", body) == (400, "invalidRequest")


def test_pause_requires_blocked_http_url_or_app(phone, off):
    for address in ["javascript:alert(1)", "file:///etc/hosts", "ftp://instagram.com/"]:
        assert phone.get_rejection("/api/pauses", {"address": address}) == (400, "invalidAddress")
    assert phone.get_rejection("/api/pauses", {"address": "https://instagram.com.shop.test/"}) == (409, "notCovered")
    assert phone.get_rejection("/api/gate?app=myspace") == (400, "unknownApp")
    assert phone.get_rejection("/api/gate") == (400, "invalidRequest")
    off.set_clock("2026-03-18 19:00")
    assert phone.get_rejection("/api/pauses", {"app": "instagram"}) == (409, "notBlocked")


def test_pass_requires_elapsed_wait_and_open_pause(phone, off):
    pause = phone.call_api("/api/pauses", {"address": "https://www.instagram.com/"})["id"]
    assert phone.get_rejection("/api/passes", {"pause": pause, "minutes": 5}) == (409, "passTooSoon")
    off.advance_clock(seconds=10)
    assert phone.get_rejection("/api/passes", {"pause": pause, "minutes": 60}) == (400, "invalidPassLength")
    unknown = "00000000-0000-4000-8000-000000000000"
    assert phone.get_rejection("/api/passes", {"pause": unknown, "minutes": 5}) == (404, "noSuchPause")
    assert phone.call_api("/api/pauses/walk-away", {"pause": pause})["outcome"] == "resisted"
    assert phone.get_rejection("/api/passes", {"pause": pause, "minutes": 5}) == (409, "pauseEnded")


def test_strict_plan_rejects_pass(off):
    phone = Phone(off, strict=True)
    pause = phone.call_api("/api/pauses", {"app": "instagram"})
    assert pause["passMinutes"] == []
    off.advance_clock(minutes=1)
    assert phone.get_rejection("/api/passes", {"pause": pause["id"], "minutes": 5}) == (409, "strictPlan")


def test_routes_require_valid_token_and_reject_web_origins(phone, off):
    before = off.export()
    body = make_usage_report(make_interval()) | {"app": "instagram"}

    def get_error_codes(headers):
        responses = [phone.server.request(m, path, body if m == "POST" else None, headers) for m, path in ROUTES]
        return {(response.status, response.json()["error"]["code"]) for response in responses}

    assert get_error_codes({}) == {(401, "noToken")}
    assert get_error_codes(phone.headers | {"Origin": "https://www.instagram.com"}) == {(403, "foreignOrigin")}
    off.run("devices", "revoke", phone.device["id"])
    assert get_error_codes(phone.headers) == {(401, "unknownToken")}
    assert off.export() == before


def test_schedule_excludes_check_ins(phone, off):
    off.run("check-in", "--kept", "yes", "--note", "a private note")
    schedule = phone.call_api("/api/schedule")
    assert set(schedule) == {
        *("now", "periods", "plans", "otherRules", "quiet", "places", "passes", "goOns", "usage"),
        *("quietPlaces", "openGapMilliseconds", "pagesNeedSignIn"),
    }
    assert "private note" not in json.dumps(schedule)


def test_disabled_guard_flag_removes_routes(off):
    off.run("status", status=None)
    (off.data / "config.json").write_text('{"guard": false}')
    phone = Phone(off)
    assert {phone.server.request(method, path, None, phone.headers).status for method, path in ROUTES} == {404}
