"""Tests that the extension's text and records match its behaviour."""

import pytest
from guard_steps import expect_feed, expect_pause, expect_plain_pause, get_outcomes
from playwright.sync_api import expect

from harness.browser import assert_accessible


def test_pause_names_the_closed_feed_and_its_open_links_record_no_urge(new_guarded_browser, off):
    guard = new_guarded_browser(apps=["youtube"], feedsOnly=["youtube"])
    page = guard.open("https://www.youtube.com/")
    expect_pause(page)
    expect(page.get_by_text("YouTube\N{RIGHT SINGLE QUOTATION MARK}s home page is closed until 19:00.")).to_be_visible()
    assert get_outcomes(off) == ["abandoned"]
    page.get_by_role("searchbox").fill("knots")
    page.keyboard.press("Enter")
    expect_feed(page, "https://www.youtube.com/results?search_query=knots")
    assert get_outcomes(off) == []

    expect_pause(guard.open("https://www.youtube.com/shorts/1", page))
    expect(page.get_by_text("YouTube\N{RIGHT SINGLE QUOTATION MARK}s feed is closed until 19:00.")).to_be_visible()
    page.get_by_role("link", name="Subscriptions").click()
    expect_feed(page, "https://www.youtube.com/feed/subscriptions")
    assert get_outcomes(off) == []


def test_help_link_opens_the_help(new_guarded_browser, off):
    page = new_guarded_browser().open("https://www.reddit.com/")
    page.get_by_role("link", name="Help me through it").click()
    expect(page.get_by_role("heading", name="Let the urge pass")).to_be_visible()
    expect(page.get_by_role("button", name="Tiredness")).to_be_in_viewport()
    expect(page.get_by_text("Help me through it")).to_have_count(0)
    assert_accessible(page)
    assert get_outcomes(off) == ["abandoned"]


@pytest.mark.parametrize("is_server_running", [True, False])
def test_pending_disconnection_gives_its_time_and_can_be_cancelled(new_guarded_browser, off, is_server_running):
    guard = new_guarded_browser()
    off.run("quiet", "--minutes", "30")
    guard.refresh()
    dialog_messages = []
    guard.options.on("dialog", lambda dialog: (dialog_messages.append(dialog.message), dialog.accept()))
    guard.options.get_by_role("button", name="Disconnect").click()
    expect(guard.options.get_by_text("This browser disconnects at 04:00 tomorrow.")).to_be_visible()
    assert dialog_messages[0].startswith("Disconnect at 04:00 tomorrow?")
    assert_accessible(guard.options)

    if not is_server_running:
        guard.server.stop()
    guard.options.get_by_role("button", name="Stay connected").click()
    expect(guard.options.get_by_role("button", name="Disconnect")).to_be_visible()
    if not is_server_running:
        guard.server.start()
    guard.refresh()
    guard.advance_clocks(seconds=24 * 3600)
    guard.refresh()
    expect_plain_pause(guard.open("https://www.reddit.com/"))
    assert off.json("status")["protection"]["state"] == "on"
