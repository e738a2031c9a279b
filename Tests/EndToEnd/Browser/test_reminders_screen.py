"""Browser tests of reminder setup."""

from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.history import make_plan
from harness.mock_service import MockResponse


def test_reminders_screen_configures_ntfy_and_downloads_calendar(off, page, mock_service):
    off.load({"plans": [make_plan("2026-03-02")]})
    mock_service.queue(MockResponse(status=403), MockResponse({"id": "a1"}))
    page.goto(f"{off.serve().url}/settings")
    page.get_by_role("button", name="Reminders").click()
    page.get_by_label("Remind me at").fill("20:15")
    page.get_by_role("switch", name="Phone, through ntfy").click()
    page.get_by_label("Topic address").fill(f"{mock_service.url}/evenings")
    assert_accessible(page)
    assert off.json("reminders")["ntfy"] is None
    page.get_by_role("button", name="Use this topic").click()
    expect(page.get_by_text(f"{mock_service.url}/evenings")).to_be_visible()

    for outcome in ["Check the access token", "It should arrive in a moment"]:
        page.get_by_role("button", name="Send a test").click()
        expect(page.get_by_text(outcome).first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the calendar file").click()
    assert b"DTSTART:20260318T201500" in download.value.path().read_bytes()


def test_disabled_reminders_flag_hides_settings_row(off, page):
    off.load({"plans": [make_plan("2026-03-02")]})
    (off.data / "config.json").write_text('{"reminders": false}')
    page.goto(f"{off.serve().url}/settings")
    expect(page.get_by_role("button", name="Passcode")).to_be_visible()
    expect(page.get_by_role("button", name="Reminders")).to_have_count(0)
