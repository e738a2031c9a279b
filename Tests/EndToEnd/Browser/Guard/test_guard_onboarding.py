"""Tests of onboarding up to the first pause, and of pairing request authorization."""

import contextlib
import sys

import pytest
from guard_steps import get_outcomes
from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.guard import launch_guarded_browser
from harness.screens import click_buttons, get_visible_text, serve_with_plan, write_configuration
from harness.server import wait_until
from harness.systemd import get_unit_path, install_systemctl_stub

requires_systemd = pytest.mark.skipif(sys.platform != "linux", reason="it stands in for systemd")

COUNT_ACTIONS = """() => {
    window.actions = 0;
    for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => window.actions++, true);
}"""
PAIR_REQUEST_SCRIPT = """async ([address, mode]) => {
    const body = JSON.stringify({ticket: "t".repeat(32), name: "Chrome"});
    const options = {method: "POST", mode, body, headers: {"Content-Type": "application/json"}};
    await fetch(address + "/api/pair/request", options).catch(() => {});
}"""


@requires_systemd
@pytest.mark.parametrize(("now", "quiet_times"), [("2026-03-18 09:00", 0), ("2026-03-18 20:00", 1)])
def test_onboarding_reaches_first_pause_in_seven_actions(playwright, off, sites, now, quiet_times):
    off.set_clock(now)
    calls = install_systemctl_stub(off)
    server = off.serve()
    with launch_guarded_browser(playwright, off, sites) as guard:
        # Tests cannot operate the installation dialog. The extension requests pairing only from the page that it opens
        # after installation, so opening that page simulates it.
        page = guard.context.new_page()
        for other in guard.context.pages:
            if other != page:
                other.close()
        page.goto(server.url)
        page.evaluate(COUNT_ACTIONS)
        click_buttons(page, "Instagram", "Continue", "Start my plan")
        expect(get_visible_text(page, "Chrome switches the extension off if")).to_be_visible()
        with page.expect_download() as download:
            click_buttons(page, "Download it for Chrome")
        assert download.value.suggested_filename == "off-guard-chromium.zip"
        guard.open_options()
        expect(get_visible_text(page, "The extension in Chrome has found Off")).to_be_visible()
        assert off.json("status")["protection"]["state"] == "none"
        click_buttons(page, "Pair Chrome")
        expect(guard.options.get_by_role("heading")).to_have_text("The extension is on")
        page.get_by_text("Start Off when I log in").click()
        with guard.context.expect_page() as opened:
            click_buttons(page, "Try Instagram")
        expect(opened.value.get_by_role("heading", name="Take a moment")).to_be_visible()
        opened.value.get_by_role("button", name="Walk away").wait_for()
        expect(page.get_by_role("heading", name="Blocking works")).to_be_visible()
        assert page.evaluate("actions") == 7
        assert_accessible(page)
        click_buttons(page, "Done")
        expect(get_visible_text(page, "Enforced by Chrome")).to_be_visible()

    assert (get_outcomes(off), len(off.export().get("quietTimes", []))) == (["abandoned"], quiet_times)
    assert f'"--data-dir={off.data}"' in get_unit_path(off).read_text()
    assert calls.read_text() == "--user daemon-reload\n--user enable off.service\n"


def test_declined_extension_stays_unpaired_until_next_request(new_guarded_browser, off):
    guard = new_guarded_browser(paired=False)
    expect(guard.options.get_by_role("status")).to_contain_text("Open Off in this browser")
    assert_accessible(guard.options)
    for other in guard.context.pages:
        if other != guard.options:
            other.close()
    page = guard.open(f"{guard.server.url}/extension")
    click_buttons(page, "I did not add it")
    expect(guard.options.get_by_role("status")).to_contain_text("it is not paired")
    assert off.json("status")["protection"]["state"] == "none"
    click_buttons(guard.options, "Ask again")
    click_buttons(page, "Pair Chrome")
    expect(guard.options.get_by_role("heading")).to_have_text("The extension is on")


def test_pairing_request_from_web_page_is_rejected(off, page, mock_service):
    server = serve_with_plan(off, page, "/extension")
    with contextlib.closing(page.context.new_page()) as site:
        # Use a loopback origin, so that Chromium's private network restrictions do not block the request.
        site.route(mock_service.url + "/", lambda route: route.fulfill(content_type="text/html", body="<p>A site"))
        site.goto(mock_service.url)
        for mode in ["cors", "no-cors"]:
            site.evaluate(PAIR_REQUEST_SCRIPT, [server.url, mode])
    origin = {"Origin": "chrome-extension://abc"}
    server.post("/api/pair/request", {"ticket": "e" * 32, "name": "Edge"}, origin)
    expect(page.get_by_role("button", name="Pair ")).to_have_text(["Pair Edge"])


def test_store_listing_replaces_manual_install_steps(off, page):
    write_configuration(off, services={"extension": {"chromium": "https://store.test/off"}})
    page.context.route("https://store.test/*", lambda route: route.fulfill(body="The listing"))
    serve_with_plan(off, page, "/extension")
    with page.context.expect_page() as opened:
        click_buttons(page, "Add Off to Chrome")
    expect(opened.value).to_have_url("https://store.test/off")
    expect(page.get_by_text("Developer mode")).to_have_count(0)
    click_buttons(page, "Use another browser", "Firefox")
    expect(get_visible_text(page, "Firefox forgets this extension")).to_be_visible()


@requires_systemd
def test_login_service_toggle_handles_failure_removal_and_other_installation(off, page):
    calls = install_systemctl_stub(off)
    (calls.parent / "refuse").touch()
    serve_with_plan(off, page, "/extension")
    switch = page.get_by_role("switch", name="Start Off when I log in")
    switch.click()
    expect(get_visible_text(page, "No bus")).to_be_visible()
    expect(switch).not_to_be_checked()
    assert not get_unit_path(off).exists()

    (calls.parent / "refuse").unlink()
    off.run("service", "install")
    page.reload()
    expect(switch).to_be_checked()
    switch.click()
    wait_until(lambda: not get_unit_path(off).exists())
    assert calls.read_text().endswith("--user disable off.service\n")

    off.run("service", "install", "--data-dir", f"{off.data}-2")
    page.reload()
    expect(get_visible_text(page, "already starts another Off")).to_be_visible()
