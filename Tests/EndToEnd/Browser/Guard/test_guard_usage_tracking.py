"""Tests of the extension's usage tracking, with the server running and stopped."""

import json

import pytest
from guard_steps import (
    ANYTIME,
    Stopwatch,
    expect_pause,
    expect_plain_pause,
    get_outcomes,
    get_usage_minutes,
    make_usage,
    open_feed,
)
from playwright.sync_api import expect

from harness.browser import assert_accessible

# Allows for the delay between starting the stopwatch and the extension's first sample.
TOLERANCE_MINUTES = 0.15

PICTURE_IN_PICTURE_SCRIPT = """async () => {
  const canvas = document.createElement("canvas");
  const video = Object.assign(document.createElement("video"), { srcObject: canvas.captureStream() });
  document.body.append(video);
  canvas.getContext("2d").fillRect(0, 0, 9, 9);
  await video.play();
  await video.requestPictureInPicture();
}"""


def test_usage_excludes_system_sleep(new_guarded_browser, off):
    guard = new_guarded_browser(boundary=ANYTIME, dailyMinutes=30)
    open_feed(guard, "https://www.reddit.com/r/secret?q=private")
    stopwatch = Stopwatch(off)
    guard.simulate_minutes(minutes=2)
    guard.advance_clocks(seconds=3 * 3600)
    guard.simulate_minutes(minutes=1)
    assert get_usage_minutes(off) == pytest.approx(stopwatch.minutes - 180, abs=TOLERANCE_MINUTES)
    stored = off.export()["usage"]
    assert len(stored) == 2, "expected one row per interval, regardless of the report count"
    assert "secret" not in json.dumps([stored, guard.evaluate_script("chrome.storage.local.get(null)")])


def test_usage_counts_concurrent_tabs_once(new_guarded_browser, off):
    guard = new_guarded_browser(boundary=ANYTIME, dailyMinutes=30)
    open_feed(guard, "https://www.reddit.com/")
    stopwatch = Stopwatch(off)
    open_feed(guard, "https://www.youtube.com/")
    guard.simulate_minutes(minutes=5)
    with guard.context.expect_page() as opened:
        guard.evaluate_script("chrome.windows.create({url: 'https://www.instagram.com/'})")
    expect(opened.value.get_by_role("heading")).to_have_text("The feed")
    guard.simulate_minutes(minutes=5)
    assert get_usage_minutes(off) == pytest.approx(stopwatch.minutes, abs=TOLERANCE_MINUTES)
    by_app = {row["app"]: row["minutes"] for row in off.json("usage")["days"]}
    assert by_app["youtube"] >= 5 and by_app["instagram"] >= 5


def test_usage_counts_only_active_foreground_tab(new_guarded_browser, off):
    guard = new_guarded_browser(boundary=ANYTIME, dailyMinutes=30)
    page = open_feed(guard, "https://www.reddit.com/")

    def is_usage_counted(state):
        # Headless Chromium never reports an idle state, so stub it.
        guard.context.service_workers[0].evaluate("state => { chrome.idle.queryState = async () => state }", state)
        before = get_usage_minutes(off)
        guard.simulate_minutes(minutes=0.5)
        return get_usage_minutes(off) - before >= 0.5

    assert is_usage_counted("active")
    assert not is_usage_counted("idle")
    page.evaluate("document.querySelector('audio').play()")
    guard.wait_until("chrome.tabs.query({audible: true}).then((tabs) => tabs.length)")
    assert is_usage_counted("idle")
    assert not is_usage_counted("locked")
    open_feed(guard, "https://work.test/")
    assert not is_usage_counted("active")


def test_picture_in_picture_counts_as_usage_and_is_blocked_at_limit(new_guarded_browser, off):
    guard = new_guarded_browser(boundary=ANYTIME, dailyMinutes=2)
    page = open_feed(guard, "https://www.youtube.com/watch?v=1")
    page.evaluate(PICTURE_IN_PICTURE_SCRIPT)
    open_feed(guard, "https://work.test/")
    guard.simulate_minutes(minutes=3)
    expect_plain_pause(page)
    assert get_usage_minutes(off) == pytest.approx(2.25, abs=0.35)


def test_limit_persists_across_browser_restart(new_guarded_browser, off):
    guard = new_guarded_browser(boundary=ANYTIME, dailyMinutes=20, records={"usage": [make_usage("07:00", "07:17")]})
    guard.server.stop()
    open_feed(guard, "https://www.reddit.com/")
    guard.simulate_minutes(minutes=1)
    guard.restart()
    popup = guard.open(f"{guard.origin}/pages/popup.html")
    expect(popup.get_by_text("18 of 20")).to_be_visible()
    assert_accessible(popup)

    guard.server.start()
    page = open_feed(guard, "https://www.reddit.com/")
    guard.simulate_minutes(minutes=2)
    expect_pause(page)
    assert off.json("gate", "reddit.com")["reason"] == "budgetSpent"


def test_offline_extension_enforces_plan_and_reports_usage_once(new_guarded_browser, off):
    guard = new_guarded_browser(now="2026-03-18 20:57")
    guard.server.stop()
    page = open_feed(guard, "https://www.reddit.com/")
    stopwatch = Stopwatch(off)
    guard.simulate_minutes(minutes=2)
    guard.options.bring_to_front()
    guard.refresh()
    used = stopwatch.minutes
    guard.advance_clocks(seconds=60)
    guard.refresh()
    page.bring_to_front()
    expect_plain_pause(page)
    expect(page.get_by_text("Reddit is closed until 19:00 tomorrow.")).to_be_visible()
    expect(page.get_by_role("button")).to_have_text(["Walk away"])
    assert_accessible(page)
    page.get_by_role("button", name="Walk away").click()
    expect(page.get_by_text("Perhaps now: Read two pages")).to_be_visible()

    queue = {
        key: value for key, value in guard.evaluate_script("chrome.storage.local.get(null)").items() if "use:" in key
    }
    guard.server.start()
    guard.refresh()
    counted = get_usage_minutes(off)
    assert counted == pytest.approx(used, abs=TOLERANCE_MINUTES)
    assert not queue.keys() & guard.evaluate_script("chrome.storage.local.get(null)").keys()
    # Restore the queue to simulate a lost response.
    guard.evaluate_script("queue => chrome.storage.local.set(queue)", queue)
    guard.refresh()
    assert get_usage_minutes(off) == counted


def test_plan_is_enforced_after_schedule_expires(new_guarded_browser):
    guard = new_guarded_browser()
    guard.server.stop()
    guard.advance_clocks(seconds=100 * 86_400)
    expect_plain_pause(guard.open("https://www.reddit.com/"))
    guard.advance_clocks(seconds=10.5 * 3600)
    open_feed(guard, "https://www.reddit.com/")


def test_private_window_shows_pause_and_shares_limit(new_guarded_browser, off):
    guard = new_guarded_browser(boundary=ANYTIME, dailyMinutes=20, records={"usage": [make_usage("07:00", "07:19")]})
    expect(guard.options.get_by_text("Private windows are not blocked")).to_be_visible()
    guard.allow_private_windows()
    expect(guard.options.get_by_role("heading")).to_have_text("The extension is on")
    expect(guard.options.get_by_text("Private windows are not blocked")).to_be_hidden()

    page = guard.open_private_window("https://www.reddit.com/")
    expect(page.get_by_role("heading")).to_have_text("The feed")
    guard.simulate_minutes(minutes=1)
    expect_pause(page)
    assert get_usage_minutes(off) >= 20

    # With a passcode, Off's pages require a session cookie, which a private window lacks.
    off.run("passcode", "set", input="correct horse\n")
    off.advance_clock(seconds=10)
    expect_plain_pause(guard.open("https://www.reddit.com/", page))
    page.get_by_role("button", name="5 minutes", exact=True).click()
    expect(page.get_by_role("heading")).to_have_text("The feed")
    assert get_outcomes(off) == ["gaveIn"]
