"""Tests of DNS guard setup in Settings, and of a phone's Chromium that resolves through Off."""

import json
import plistlib

import pytest
from phone_steps import HTTPS_URL, pair_phone
from playwright.sync_api import Error, expect

from harness.browser import assert_accessible
from harness.certificates import write_root_certificate
from harness.dns import run_dig
from harness.dns_guard import start_mock_internet
from harness.namespaces import COMPUTER
from harness.screens import click_buttons, get_visible_text, go_back
from harness.server import wait_until


@pytest.fixture(autouse=True)
def mock_upstream(off, network, default_plan):
    off.run("plan", "set", "--rule", "clips", "--apps", "tiktok", "--days", "all", "--never")
    off.run("plan", "set", "--rule", "shorts", "--sites", "youtube.com/shorts", "--days", "all", "--never")
    with start_mock_internet(off, network.computer):
        yield


def test_phone_downloads_profile_passes_self_test_and_takes_pass(off, network, new_browser_page, tmp_path):
    off.serve("--lan")
    phone = new_browser_page(network.phone, trusted_certificate=write_root_certificate(off), profile="phone")
    pair_phone(off, phone)
    phone.goto(f"{HTTPS_URL}/settings")
    click_buttons(phone, "DNS guard")
    expect(get_visible_text(phone, "Your rule about youtube.com/shorts closes nothing here.")).to_be_visible()
    click_buttons(phone, "iPhone or iPad", "The apps are closed")
    phone.get_by_role("textbox", name="Name").fill("Pocket")
    with phone.expect_download() as download:
        click_buttons(phone, "Download the profile")
    settings = plistlib.loads(download.value.path().read_bytes())["PayloadContent"][0]["DNSSettings"]
    assert "AllowFailover" not in settings
    with phone.expect_download() as download:
        click_buttons(phone, "New profile", "Open")
    assert b"AllowFailover" in download.value.path().read_bytes()
    click_buttons(phone, "Test this device")
    expect(get_visible_text(phone, "No lookup arrived")).to_be_visible(timeout=30_000)
    assert_accessible(phone)

    phone.context.close()
    state = tmp_path / "browser-phone/profile/Local State"
    secure_dns = {"dns_over_https": {"mode": "secure", "templates": settings["ServerURL"] + "{?dns}"}}
    state.write_text(json.dumps(json.loads(state.read_text()) | secure_dns))
    phone = new_browser_page(network.phone, profile="phone")
    phone.goto(HTTPS_URL)
    click_buttons(phone, "Your plan may not be enforced", "Test this device")
    expect(get_visible_text(phone, "This device’s lookups reach Off, by way of Pocket.")).to_be_visible()
    assert_accessible(phone)

    app = phone.context.new_page()
    with pytest.raises(Error, match="ERR_NAME_NOT_RESOLVED"):
        app.goto("http://www.tiktokcdn.com/")
    phone.bring_to_front()
    click_buttons(phone, "Get a pass for TikTok")
    phone.get_by_role("button", name="5 minutes", exact=True).click(timeout=40_000)
    wait_until(lambda: off.json("gate", "tiktok")["reason"] == "pass")
    app = phone.context.new_page()
    app.goto("http://m.tiktokcdn.com/")
    expect(app.get_by_role("heading", name="The feed")).to_be_visible()
    app.goto(HTTPS_URL)
    expect(get_visible_text(app, "Enforced by DNS on Pocket")).to_be_visible()


def test_settings_enables_plain_dns_exports_recipe_and_disables_guard(off, network, new_browser_page):
    server, page = off.serve(), new_browser_page(network.computer)

    def get_status():
        return run_dig(6353, "+timeout=1", "tiktok.com", server=COMPUTER, prefix=network.phone.prefix).status

    page.goto(f"{server.url}/settings")
    click_buttons(page, "DNS guard", "Android")
    address = page.get_by_role("textbox", name="This computer’s address")
    expect(address).to_have_value(f"{COMPUTER}:6353")
    address.fill("192.168.77.9:6353")
    click_buttons(page, "Save")
    expect(get_visible_text(page, "this computer does not have that address")).to_be_visible()
    address.fill(f"{COMPUTER}:6353")
    click_buttons(page, "Save")
    expect(get_visible_text(page, "No lookup has arrived yet.")).to_be_visible()
    wait_until(lambda: get_status() == "NXDOMAIN")
    expect(get_visible_text(page, "Last lookup just now.")).to_be_visible()
    page.get_by_role("combobox", name="Your resolver").select_option(label="AdGuard Home")
    with page.expect_download() as download:
        click_buttons(page, "Download the lines")
    assert f"[/tiktokv.com/]{COMPUTER}:6353\n" in download.value.path().read_text()
    assert_accessible(page)

    page.goto(f"{server.url}/settings")
    click_buttons(page, "DNS guard", "Turn the DNS guard off", "Turn off")
    wait_until(lambda: get_status() == "silence")


def test_profile_download_requires_phone_access_enabled(off, network, new_browser_page):
    server, page = off.serve(), new_browser_page(network.computer)
    page.goto(f"{server.url}/settings")
    click_buttons(page, "DNS guard", "iPhone or iPad", "Use Off on your phone")
    page.get_by_role("switch", name="Use Off on my phone").click()
    expect(get_visible_text(page, f"http://{COMPUTER}")).to_be_visible()
    go_back(page)
    expect(page.get_by_role("button", name="Download the profile")).to_be_visible()
