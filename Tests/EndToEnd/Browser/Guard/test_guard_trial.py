"""The extension during a trial."""

from datetime import date

from guard_steps import expect_plain_pause, open_feed
from playwright.sync_api import expect

from harness.history import make_trial

FEED = "https://www.reddit.com/"


def test_offline_extension_enforces_trial_without_revealing_assignment(new_guarded_browser):
    guard = new_guarded_browser(
        records={"trials": [make_trial(date(2026, 3, 17))]}, boundary={"kind": "after", "time": "08:00"}
    )
    guard.server.stop()
    page = guard.open(FEED)
    expect_plain_pause(page)
    expect(page.get_by_text("Reddit is closed by your trial.")).to_be_visible()
    guard.advance_clocks(seconds=86400)
    open_feed(guard, FEED)
