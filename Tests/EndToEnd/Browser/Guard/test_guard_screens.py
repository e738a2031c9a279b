"""Tests of extension installation and pairing in Settings, and of the usage screens."""

import json
import re
import zipfile

from guard_steps import ANYTIME, expect_plain_pause, get_outcomes, make_usage, open_feed
from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.history import make_plan


def test_settings_offers_download_and_pairing_code_and_lists_gaps(new_guarded_browser, off, page):
    guard = new_guarded_browser(paired=False, sites=["feed.test"])
    # A separate browser, in which the extension cannot discover Off.
    settings = page
    settings.goto(f"{guard.server.url}/settings")
    settings.get_by_text("Not installed yet").click()
    settings.get_by_role("button", name="Use another browser, or a code").click()
    settings.get_by_role("button", name="Firefox").click()
    with settings.expect_download() as download:
        settings.get_by_role("button", name="Download it for Firefox").click()
    assert download.value.suggested_filename == "off-guard-firefox.zip"
    with zipfile.ZipFile(download.value.path()) as archive:
        assert "gecko" in json.loads(archive.read("manifest.json"))["browser_specific_settings"]
    settings.get_by_role("button", name="Show a pairing code").click()
    code = settings.get_by_text(re.compile(r"^\d{4} \d{4}$")).inner_text()

    guard.submit_code(guard.server, code)
    expect(guard.options.get_by_role("heading")).to_have_text("The extension is on")
    guard.refresh()
    settings.bring_to_front()
    for text in ["Last heard from just now", "Private windows in Chrome", "closes feed.test"]:
        expect(settings.get_by_text(text)).to_be_visible()
    assert_accessible(settings)

    # Revoking the browser does not disable blocking, and the pairing code is single-use.
    settings.get_by_role("button", name="Remove Chrome").click()
    settings.get_by_role("button", name="Remove", exact=True).click()
    expect(settings.get_by_text("Your browsers")).to_be_hidden()
    page = guard.open("https://www.reddit.com/")
    expect_plain_pause(page)
    expect(page.get_by_text("Off no longer knows this browser")).to_be_visible()
    guard.open_options()
    guard.submit_code(guard.server, code)
    expect(guard.options.get_by_role("alert")).to_contain_text("code")
    assert_accessible(guard.options)

    guard.options.on("dialog", lambda dialog: dialog.accept())
    guard.options.get_by_role("button", name="Disconnect").click()
    expect(guard.options.get_by_role("heading")).to_have_text("Pair with Off")
    open_feed(guard, "https://www.reddit.com/")
    assert get_outcomes(off) == []


def test_pause_page_links_to_app_only_when_signed_in(new_guarded_browser, off):
    guard = new_guarded_browser()
    off.run("passcode", "set", input="correct horse\n")
    page = guard.open("https://www.reddit.com/")
    expect(page.get_by_text("You can take a pass in")).to_be_visible()
    expect(page.get_by_role("link")).to_have_count(0)
    page = guard.open(guard.server.url)
    page.get_by_label("Passcode").fill("correct horse")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Check in")).to_be_visible()
    guard.open("https://www.reddit.com/", page).get_by_role("link", name="Help me through it").click()
    expect(page).to_have_url(re.compile(f"^{guard.server.url}/pause"))
    page.get_by_role("button", name="Walk away").click()
    expect(page.get_by_role("heading", name="You walked away")).to_be_visible()
    assert get_outcomes(off) == ["resisted"]


def test_phone_automation_takes_pass_on_pause_screen(off, page):
    off.load({"plans": [make_plan("2026-03-02")]})
    token = {"Authorization": "Bearer " + off.json("devices", "token", "--name", "Phone")["token"]}
    server = off.serve()
    page.goto(server.url + server.get("/api/gate?app=instagram", token).json()["pause"])
    expect(page.get_by_role("button", name="Walk away")).to_be_visible()
    off.advance_clock(seconds=10)
    page.get_by_role("button", name="5 minutes", exact=True).click()
    expect(page.get_by_role("heading", name="Instagram is open")).to_be_visible()
    assert "pause" not in server.get("/api/gate?app=instagram", token).json()


def test_home_and_check_in_show_measured_usage(off, page):
    hours = {"kind": "windows", "windows": [{"start": "07:00", "end": "08:00"}]}
    off.load({"plans": [make_plan("2026-03-02", boundary=hours, dailyMinutes=60)]})
    token = {"Authorization": "Bearer " + off.json("devices", "token", "--name", "Phone")["token"]}
    server = off.serve()
    page.goto(server.url)
    expect(page.get_by_text("0 of 60")).to_be_visible()
    server.post("/api/usage", {"source": "phone", "intervals": [make_usage("07:28", "08:20")]}, token)
    expect(page.get_by_text("52 of 60")).to_be_visible()
    page.get_by_role("button", name="Check in").click()
    expect(page.get_by_role("dialog")).to_contain_text("Off measured 52 minutes, 20 of them beyond your plan.")


def test_progress_shows_old_usage_and_skips_empty_periods(off, page):
    def make_past_usage(day, end):
        return make_usage("10:00", "10:01") | {"day": day, "start": f"{day}T10:00:00Z", "end": f"{day}T{end}:00Z"}

    usage = [make_past_usage("2019-05-01", "10:40"), make_past_usage("2021-08-20", "11:30") | {"estimated": True}]
    off.load({"plans": [make_plan("2026-03-02", boundary=ANYTIME, dailyMinutes=30)], "usage": usage})
    page.goto(f"{off.serve().url}/progress")
    page.get_by_role("button", name="Use By day").click()
    for text in ["22 Jul to 20 Aug 2021", "1 h 30 min, 1 open", "Some of these minutes are estimates"]:
        expect(page.get_by_text(text)).to_be_visible()
    expect(page.get_by_role("img", name="The most were in the hour from 10:00")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Earlier use").click()
    expect(page.get_by_text("40 min, 1 open")).to_be_visible()
    expect(page.get_by_role("button", name="Earlier use")).to_be_disabled()


def test_disabled_guard_flag_hides_settings_row(off, page):
    off.load({"plans": [make_plan("2026-03-02")]})
    (off.data / "config.json").write_text('{"guard": false}')
    page.goto(f"{off.serve().url}/settings")
    expect(page.get_by_text("Phone and devices")).to_be_visible()
    expect(page.get_by_text("Browser extension")).to_have_count(0)
