"""Tests of reminders, with a mock ntfy server and a notify-send stub."""

import json
import os
import sys
from datetime import datetime

import icalendar
import pytest

from harness.history import generate_history, make_plan
from harness.mock_service import MockResponse
from harness.server import wait_until

PUBLISHED = MockResponse({"id": "a1", "event": "message"})
requires_linux = pytest.mark.skipif(sys.platform != "linux", reason="macOS has another program for notifications")


@pytest.fixture
def ntfy(off, mock_service):
    mock_service.fallback = lambda _: PUBLISHED
    off.run("reminders", "set", "--ntfy", f"{mock_service.url}/evenings")
    return mock_service


def install_notify_send_stub(off, script):
    program = off.directory / "notify-send"
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    off.env["PATH"] = f"{off.directory}:{os.environ['PATH']}"
    off.run("reminders", "set", "--notification", "on")


def wait_for_background_ticks(off, server):
    """Waits for two background ticks, each detected by a change of the device's `lastHeardAt`."""
    token = off.json("devices", "token")["token"]
    for _ in range(2):
        before = off.json("devices")
        off.advance_clock(minutes=2)
        server.get("/api/nothing", {"Authorization": f"Bearer {token}"})
        wait_until(lambda before=before: off.json("devices") != before, interval=0.2)


def test_server_sends_one_reminder_without_personal_data(off, ntfy):
    off.load({"plans": [make_plan("2026-03-02", reason="A private reason")]})
    server = off.serve()
    off.set_clock("2026-03-18 21:00")
    (request,) = wait_until(lambda: ntfy.requests)
    assert (request.method, request.path) == ("POST", "/")
    assert request.json() == {
        "topic": "evenings",
        "title": "Time to check in",
        "message": "How was today? It takes a few seconds.",
    }

    server.restart()
    wait_for_background_ticks(off, server)
    off.set_clock("2026-03-19 20:00")
    off.run("check-in", "--kept", "yes")
    off.set_clock("2026-03-19 21:30")
    wait_for_background_ticks(off, server)
    assert len(ntfy.requests) == 1


def test_server_syncs_before_sending_reminder(off, new_off, ntfy, tmp_path):
    desktop = new_off()
    for device in [off, desktop]:
        device.env["OFF_SYNC_PASSPHRASE"] = "otter lantern maple drum"
        device.run("sync", "setup", "--folder", tmp_path / "shared")
    desktop.run("check-in", "--focus", 7)
    desktop.run("sync")
    off.set_clock("2026-03-18 21:30")
    server = off.serve()
    wait_until(lambda: off.export()["checkIns"], interval=0.2)
    wait_for_background_ticks(off, server)
    assert ntfy.requests == []

    off.set_clock("2026-03-19 21:30")
    wait_until(lambda: ntfy.requests)


def test_new_insight_triggers_notification(off, ntfy):
    off.load(generate_history(20, today=off.now.date()))
    off.run("reminders", "set", "--check-in", "off")
    off.set_clock("2026-03-18 21:00")
    off.serve()
    assert wait_until(lambda: ntfy.requests)[0].json()["title"] == "Your week is ready"


def test_disabled_reminders_flag_prevents_command_and_requests(off, ntfy):
    (off.data / "config.json").write_text('{"reminders": false}')
    off.set_clock("2026-03-18 21:00")
    server = off.serve()
    assert off.error("reminders", "test")["code"] == "featureOff"
    off.run("doctor")
    wait_for_background_ticks(off, server)
    assert ntfy.requests == []


def test_ntfy_token_is_sent_and_credentials_are_not_exported(off, ntfy):
    off.run("reminders", "set", "--ntfy-token-stdin", input="tk_secret\n")
    assert off.json("reminders", "test") == {"sent": ["ntfy"]}
    assert ntfy.requests[0].headers["Authorization"] == "Bearer tk_secret"
    exported = json.dumps(off.export())
    assert "tk_secret" not in exported and "evenings" not in exported


@pytest.mark.parametrize(
    ("response", "code", "expected_text"),
    [
        (MockResponse({"code": 40301, "error": "forbidden"}, 403), "ntfyRefused", "access token"),
        (
            MockResponse({"code": 42908, "error": "daily message quota reached"}, 429),
            "ntfyRefused",
            "daily message quota",
        ),
        (MockResponse("<h1>Bad gateway</h1>", 502), "ntfyRefused", "status 502"),
        (MockResponse(), "notNtfy", "Check the address"),
        (MockResponse({"id": "a1"}, is_truncated=True), "connectionLost", "broke"),
        (MockResponse({"id": "a1"}, delay=30), "timedOut", "10 seconds"),
    ],
)
def test_ntfy_failure_is_reported_and_not_retried(off, ntfy, response, code, expected_text):
    ntfy.queue(response)
    error = off.error("reminders", "test")
    assert error["code"] == code and expected_text in error["message"]
    assert len(ntfy.requests) == 1


def test_doctor_checks_ntfy_health_without_publishing(off, ntfy):
    ntfy.queue(MockResponse({"healthy": True}))
    off.run("doctor")
    assert [(request.method, request.path) for request in ntfy.requests] == [("GET", "/v1/health")]
    ntfy.stop()
    assert off.error("doctor")["code"] == "unreachable"


@pytest.mark.parametrize(
    ("flags", "code"), [(["--ntfy", "evenings"], "invalidTopic"), (["--wording", "x" * 201], "wordingTooLong")]
)
def test_invalid_reminder_change_is_rejected_atomically(off, ntfy, flags, code):
    before = off.json("reminders")
    assert off.error("reminders", "set", "--time", "08:00", *flags)["code"] == code
    assert off.json("reminders") == before


@requires_linux
def test_desktop_notification_text_is_escaped(off):
    install_notify_send_stub(off, 'printf "%s\\n" "$@" > "$HOME/new" && mv "$HOME/new" "$HOME/shown"')
    off.run("reminders", "set", "--wording=-u <b>$(tea)</b> & \\n")
    off.set_clock("2026-03-18 21:00")
    off.serve()
    wait_until((off.home / "shown").exists)
    displayed_text = (off.home / "shown").read_text().splitlines()
    assert displayed_text[-3:] == ["--", "Time to check in", "-u &lt;b&gt;$(tea)&lt;/b&gt; &amp; \\\\n"]


@requires_linux
def test_desktop_notification_failure_is_reported(off):
    install_notify_send_stub(off, "exit 1")
    assert "desktop session" in off.error("reminders", "test")["message"]
    off.env["PATH"] = str(off.home)
    assert "libnotify" in off.error("doctor")["message"]


def test_calendar_file_round_trips(new_off):
    off = new_off(zone="Asia/Tokyo")
    reminder_text = 'Tea, then; "Off" \\ café\nEND:VEVENT\n' + "眠い🌙" * 30
    off.run("reminders", "set", "--time", "20:45", "--wording", reminder_text)
    off.run("reminders", "calendar", "--output", "off.ics")
    data = (off.directory / "off.ics").read_bytes()
    for line in data.removesuffix(b"\r\n").split(b"\r\n"):
        assert len(line) <= 75 and "\n" not in line.decode()

    (event,) = icalendar.Calendar.from_ical(data).walk("VEVENT")
    assert event["DESCRIPTION"] == reminder_text
    assert event["DTSTART"].dt == datetime(2026, 3, 18, 20, 45)
    assert event["RRULE"]["FREQ"] == ["DAILY"]
    assert [alarm["ACTION"] for alarm in event.walk("VALARM")] == ["DISPLAY"]


def test_calendar_uid_is_stable_and_unique_per_installation(new_off):
    def get_event_id(off):
        return icalendar.Calendar.from_ical(off.run("reminders", "calendar").stdout).walk("VEVENT")[0]["UID"]

    ana, ben = new_off(), new_off()
    first = get_event_id(ana)
    ana.run("reminders", "set", "--time", "20:00")
    assert get_event_id(ana) == first != get_event_id(ben)
