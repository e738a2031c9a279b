"""Browser tests of pairing, device removal and the passcode."""

import re

import pytest
from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.history import make_plan
from harness.server import wait_until


@pytest.fixture(autouse=True)
def default_plan(off):
    off.load({"plans": [make_plan("2026-03-02")]})


def click_button(page, name):
    page.get_by_role("button", name=name).last.click()


def test_device_can_be_paired_and_removed(off, new_page):
    server = off.serve("--public-url", "http://off.test")
    computer, phone = new_page(1280, 800), new_page()
    computer.goto(wait_until(lambda: re.search(r"\S+/pair\?code=\S+", server.output))[0])
    click_button(computer, "Pair this device")
    expect(computer.get_by_role("navigation")).to_be_visible()
    computer.goto(f"{server.url}/settings")
    click_button(computer, "Phone and devices")
    expect(computer.get_by_text("This connection is not encrypted")).to_be_visible()
    click_button(computer, "Show a pairing code")
    code = computer.get_by_text(re.compile(r"^\d{4} \d{4}$")).inner_text()
    assert_accessible(computer)

    phone.goto(server.url)
    phone.get_by_label("Pairing code").fill("wrong")
    phone.get_by_label("Name of this device").fill("<b>Pocket</b>")
    click_button(phone, "Pair this device")
    expect(phone.get_by_role("alert")).to_contain_text("That code is wrong")
    assert_accessible(phone)
    phone.get_by_label("Pairing code").fill(code)
    click_button(phone, "Pair this device")
    expect(phone.get_by_role("navigation")).to_be_visible()
    assert phone.evaluate("document.cookie") == ""
    assert phone.context.new_cdp_session(phone).send("Page.getAppManifest")["errors"] == []

    expect(computer.get_by_text("<b>Pocket</b> is paired.")).to_be_visible()
    click_button(computer, "Remove <b>Pocket</b>")
    computer.get_by_role("button", name="Remove", exact=True).click()
    expect(phone.get_by_role("heading", name="Pair this device")).to_be_visible()


def test_automation_token_is_displayed_once(off, page):
    server = off.serve()
    page.goto(f"{server.url}/settings")
    click_button(page, "Phone and devices")
    click_button(page, "Make a token")
    token = page.get_by_text(re.compile(r"^[\w-]{43}$")).inner_text()
    assert server.get("/api/nothing", {"Authorization": f"Bearer {token}"}).status == 404
    assert_accessible(page)
    click_button(page, "Done")
    expect(page.get_by_text(token)).to_have_count(0)


def test_passcode_can_be_set_locked_and_removed(off, page):
    def unlock_app():
        expect(page.get_by_role("heading", name="Off is locked")).to_be_visible()
        assert_accessible(page)
        page.get_by_label("Passcode").fill("2468")
        click_button(page, "Unlock")
        click_button(page, "Passcode")

    page.goto(f"{off.serve().url}/settings")
    click_button(page, "Passcode")
    page.get_by_label("New passcode").fill("2468")
    page.get_by_label("Once more").fill("2469")
    click_button(page, "Save the passcode")
    expect(page.get_by_text("not the same").first).to_be_visible()
    page.get_by_label("Once more").fill("2468")
    click_button(page, "Save the passcode")
    unlock_app()
    click_button(page, "Lock now")
    unlock_app()
    page.get_by_label("Current passcode").fill("2468")
    assert_accessible(page)
    click_button(page, "Remove the passcode")
    expect(page.get_by_role("heading", name="Set a passcode")).to_be_visible()
    assert off.json("passcode") == {"passcode": False}
